# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
patch -p1 <"$recipes/lua5.4.patch"
# Where size_t has 32 bits, Lua cuts a string's index to that, packs 'l', 'T' and 's' in 4 bytes,
# and lets the size of a concatenation wrap.
sed -i -e 's/return (size_t)pos;/return pos - 1 > (lua_Integer)len ? len + 2 : (size_t)pos;/' \
    -e "/case '[lLTs]': \*size/s/sizeof(\(long\|size_t\))/8/" \
    -e 's/size_t len = (size_t)unpackint/lua_Unsigned len = unpackint/' src/lstrlib.c
sed -i 's/^#define MAX_SIZET\t.*/#define MAX_SIZET (~(size_t)0 >> 1)/' src/llimits.h
echo '#define DEB_HOST_MULTIARCH "wasm32"' >src/lua5.4-deb-multiarch.h
cp src/{lua,luaconf,lualib,lauxlib,lua5.4-deb-multiarch}.h "$prefix/include"
for file in ldo ltable lvm; do mv src/$file.{c,inc}; done
cp "$recipes/lua5.4.c" src
rm src/lua{,c}.c
compile lua5.4 "$version" src/*.c
