#!/usr/bin/env bash
# Each stored certificate still proves its statement.
# shellcheck source=tests/promises/promises.sh
source "$ZERMELO_ROOT/tests/promises/promises.sh"

for sample in "$samples"/*.cert; do
    statement=$(sed -n "s/^${sample##*/} //p" "$ZERMELO_ROOT/tests/promises/statements.txt")
    prints "Proved. $statement" zermelo-verify --trust-rules "$sample"
    prints "Proved. $statement" zermelo verify --trust-rules "$sample"
done
