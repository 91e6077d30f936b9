# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
patch -p1 <"$recipes/lua5.4.patch"
echo '#define DEB_HOST_MULTIARCH "wasm32"' >src/lua5.4-deb-multiarch.h
cp src/{lua,luaconf,lualib,lauxlib,lua5.4-deb-multiarch}.h "$prefix/include"
for file in ldo ltable lvm; do mv src/$file.{c,inc}; done
cp "$recipes/lua5.4.c" src
rm src/lua{,c}.c
compile lua5.4 "$version" src/*.c
