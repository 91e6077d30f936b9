# shellcheck shell=bash
# What the tests of installed files share.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

cached() { sed -n "s/^$1:[A-Z]*=//p" "$ZERMELO_BUILD/CMakeCache.txt"; }

[ -z "$ZERMELO_SANITIZE" ] || skip "a sanitized library needs its runtime in every client"
[ -z "${ZERMELO_EMULATOR:-}" ] || skip "a foreign library needs an emulator in every client"
PATH=${PATH#*:}
CC=$(cached CMAKE_C_COMPILER)
export CC
lost_strips=$'1\n5\n9\n15\n21\n25\n29'

# check_tree PREFIX: the programs answer, and all the parts are there.
check_tree() {
    local prefix=$1 file
    prints 852938 "$prefix/bin/zermelo" count paper-strip n=1..1e6
    prints 4 "$prefix/bin/zermelo" count wythoff x=0..7 y=x..7 --winner second
    exits 0 "$prefix/bin/zermelo" solve dot n=98 --certificate dot.cert
    exits 0 "$prefix/bin/zermelo-verify" dot.cert
    for file in include/zermelo.h include/zermelo_rules.h share/man/man1/zermelo.1 \
        share/man/man1/zermelo-verify.1 share/bash-completion/completions/zermelo \
        share/fish/vendor_completions.d/zermelo.fish share/doc/zermelo/docs/library.md; do
        [ -s "$prefix/$file" ] || fail "$file is not installed"
    done
    exits 0 "$prefix/bin/zermelo" games wythoff
    contains out "$(realpath "$prefix")/share/zermelo/games/wythoff.lua"
    exits 0 env XDG_CACHE_HOME="$scratch/cache" "$prefix/bin/zermelo" games stone-game-c
    diff -r "$ZERMELO_ROOT/games" "$prefix/share/zermelo/games"
    # No file holds a path of this build, and no program needs a fixed folder, or a library that it
    # loads on demand, to start.
    exits 1 grep -rlF -e "$ZERMELO_ROOT/" -e "$ZERMELO_BUILD/" -e "$scratch" -I "$prefix"
    readelf -d "$prefix"/bin/* "$prefix/$(cached CMAKE_INSTALL_LIBDIR)/libzermelo.so" >dynamic
    contains dynamic NEEDED
    exits 1 grep -E 'RPATH|RUNPATH|cairo|igraph|cgraph' dynamic
}

# check_examples FOLDER: the examples that CMake built there work.
check_examples() {
    prints "winner: second" "$1/solve" "solve paper-strip n=5"
    prints "$lost_strips" "$1/table"
}
