#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"
python3 "$ZERMELO_ROOT/tests/verbs/terminal.py"
