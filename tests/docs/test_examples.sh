#!/usr/bin/env bash
# The examples in the README and the manual do what they show.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

if [ $# -gt 0 ]; then
    pages=("${@/#/$ZERMELO_ROOT/}")
else
    # tests/install runs the library's page, and tests/python runs Python's.
    mapfile -t pages < <(find "$ZERMELO_ROOT"/*.md "$ZERMELO_ROOT/docs" -name '*.md' \
        ! -name library.md ! -name python.md | sort)
fi
python3 "$ZERMELO_ROOT/tests/docs/examples.py" "${pages[@]}"
