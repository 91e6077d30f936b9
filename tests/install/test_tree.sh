#!/usr/bin/env bash
# The installed tree works after a move, and the examples build against it.
# shellcheck source=tests/install/installed.sh
source "$ZERMELO_ROOT/tests/install/installed.sh"

# Naming the one component keeps the manifest of a real installation from being replaced.
exits 0 cmake --install "$ZERMELO_BUILD" --component Unspecified --prefix "$scratch/first"
prefix=$scratch/moved
mv first "$prefix"
check_tree "$prefix"
[ -s "$prefix/share/zsh/site-functions/_zermelo" ] || fail "zsh's completion is not installed"

libraries=$prefix/$(cached CMAKE_INSTALL_LIBDIR)
public=$(declared_in "$prefix/include/zermelo.h")
exported() { nm --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort; }
prints "$public" exported --dynamic "$libraries/libzermelo.so"
prints "$public" exported --extern-only "$libraries/libzermelo.a"

examples=$prefix/share/doc/zermelo/examples
export PKG_CONFIG_PATH=$libraries/pkgconfig
prints "$("$prefix/bin/zermelo" --version | cut -d ' ' -f 2)" pkg-config --modversion zermelo
read -ra flags < <(pkg-config --cflags --libs zermelo)
exits 0 "$CC" -std=c99 -Wall -Wextra -Wpedantic -Werror -o shared "$examples/solve.c" "${flags[@]}"
prints "winner: second" env LD_LIBRARY_PATH="$libraries" ./shared
exits 2 env LD_LIBRARY_PATH="$libraries" ./shared "solve dott n=1"
contains err "did you mean dot?"

read -ra flags < <(pkg-config --cflags --libs --static zermelo)
exits 0 "$CC" -o static "$examples/solve.c" "${flags[@]/#-lzermelo/-l:libzermelo.a}"
prints 852938 ./static "count paper-strip n=1..1e6"

exits 0 cmake -S "$examples" -B found "-DCMAKE_PREFIX_PATH=$prefix"
exits 0 cmake --build found
check_examples found
