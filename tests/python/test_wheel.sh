#!/usr/bin/env bash
# The wheel installs in a bare environment, and uses no library of the system's but the C library.
# shellcheck source=tests/python/installed.sh
source "$ZERMELO_ROOT/tests/python/installed.sh"

command -v dpkg-query >/dev/null || skip "the libraries' licences come from Debian's packages"
exits 0 "$python" -m pip wheel --no-index --no-deps --wheel-dir dist \
    --config-settings "built=$ZERMELO_BUILD" --config-settings bundle=yes "$ZERMELO_ROOT"
install dist/zermelo-*-cp311-abi3-manylinux_*.whl
folder=$(realpath bare/lib/python*/site-packages/zermelo/_lib)

ldd "$folder"/{zermelo*,*.so} | grep -F '=>' >linked
contains linked "$folder/zermelo-liblua"
exits 1 grep -vE "=> $folder/zermelo-|^\s*lib(c|m|dl|rt|pthread|gcc_s)\.so" linked

# An empty file hides each of the system's libraries, but for those that Python itself needs.
mkdir hidden
ldd "$(realpath bare/bin/python)" >pythons
for copy in "$folder"/zermelo-lib*; do
    name=${copy##*/zermelo-}
    grep -qF "$name" pythons || touch "hidden/$name"
    notice=$(sed -n "s/^zermelo-$name: .* in //p" "$folder"/../../zermelo-*/licenses/README.txt)
    grep -qi copyright "$folder"/../../zermelo-*/licenses/"$notice" || fail "$name has no licence"
done
[ -e hidden/libcairo.so.2 ] || fail "the wheel has no Cairo"
LD_LIBRARY_PATH=$scratch/hidden check_environment
