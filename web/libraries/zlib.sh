# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
cp zlib.h zconf.h "$prefix/include"
CFLAGS+=" -DHAVE_UNISTD_H"
compile zlib "$version" ./*.c
