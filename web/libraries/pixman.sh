# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
cd pixman || exit
cp pixman.h pixman-version.h "$prefix/include"
CFLAGS+=" -Os -DPACKAGE -DPIXMAN_NO_TLS"
# shellcheck disable=SC2046 # the names have no blanks
compile pixman-1 "$version" $(listed libpixman_sources)
