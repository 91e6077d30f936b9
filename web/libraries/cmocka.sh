# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# The header would define uintptr_t for itself.
echo '#define _UINTPTR_T' | cat - include/cmocka.h >"$prefix/include/cmocka.h"
CFLAGS+=" -Iinclude $(printf -- '-DHAVE_%s ' {INTTYPES,SIGNAL,STRINGS}_H VSNPRINTF)"
compile cmocka "$version" src/cmocka.c
