#!/usr/bin/env bash
# The examples in docs/python.md do what they show.
# shellcheck source=tests/python/package.sh
source "$ZERMELO_ROOT/tests/python/package.sh"

with_package "$ZERMELO_ROOT/tests/docs/examples.py" "$ZERMELO_ROOT/docs/python.md"
