# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
cp scripts/pnglibconf.h.prebuilt pnglibconf.h
cp png.h pngconf.h pnglibconf.h "$prefix/include"
CFLAGS+=" -Os"
compile libpng "$version" png.c png{error,get,mem,set,trans}.c pngw*.c
