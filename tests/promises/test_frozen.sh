#!/usr/bin/env bash
# No sample or released file changes, and the programs here use all that the released headers offer.
# To add a file, append its line to SHA256SUMS: run  sha256sum FILE  in the folder tests.
# shellcheck source=tests/promises/promises.sh
source "$ZERMELO_ROOT/tests/promises/promises.sh"

frozen_now() (cd "$ZERMELO_ROOT/tests" && sha256sum samples/* promises/[0-9]*/*)
diff <(sort -k 2 "$ZERMELO_ROOT/tests/promises/SHA256SUMS") <(frozen_now | sort -k 2) ||
    fail "a frozen file was changed or removed, or a new one is not in tests/promises/SHA256SUMS"

program=$ZERMELO_BUILD/tests/test_promises_library
readelf -d "$program" >dynamic
contains dynamic "[libzermelo.so.1]"
imported() { nm --dynamic --undefined-only "$program" | grep -o 'zm_.*' | sort; }
prints "$(declared_in "$release/zermelo.h")" imported

# The rules files are programs of that release. They are run in test_rules.sh.
for file in "$release"/*.c; do
    exits 0 cc -fsyntax-only -Wall -Werror -I "$release" "$file"
done
