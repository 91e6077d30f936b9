#!/usr/bin/env bash
# What networkx and pandas write is read as the graph that they were given, or is refused.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

# Debian's packages are for Debian's Python, which may not be the first on the path.
for python in python3 /usr/bin/python3; do
    if "$python" -c 'import lxml, networkx, pandas, pydot, scipy' 2>/dev/null; then
        "$python" -W ignore "$ZERMELO_ROOT/tests/graph/round_trips.py"
        exit
    fi
done
fail "no Python has networkx, pandas, SciPy, pydot and lxml: run scripts/setup test"
