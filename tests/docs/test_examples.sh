#!/usr/bin/env bash
# The examples in the README and the manual do what they show.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

if [ $# -gt 0 ]; then
    pages=("${@/#/$ZERMELO_ROOT/}")
else
    # The library's page needs an installed library, so tests/install runs it.
    mapfile -t pages < <(find "$ZERMELO_ROOT"/*.md "$ZERMELO_ROOT/docs" -name '*.md' ! -name library.md | sort)
fi
python3 "$ZERMELO_ROOT/tests/docs/examples.py" "${pages[@]}"
