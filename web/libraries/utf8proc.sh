# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
cp utf8proc.h "$prefix/include"
compile libutf8proc "$version" utf8proc.c
