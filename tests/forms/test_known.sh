#!/usr/bin/env bash
# Published values, outcomes and thermographs.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

python3 "$ZERMELO_ROOT/tests/forms/known.py"
