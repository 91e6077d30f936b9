#!/usr/bin/env bash
# What is read off the pictures by their own axes and legends is what the tables say.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
python3 "$ZERMELO_ROOT/tests/charts/images.py"
