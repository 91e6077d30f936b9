# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
cp xxhash.h "$prefix/include"
compile libxxhash "$version" xxhash.c
