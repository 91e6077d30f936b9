#!/usr/bin/env bash
# The tarball and the Debian package hold a whole tree, and the package names what it needs.
# shellcheck source=tests/install/installed.sh
source "$ZERMELO_ROOT/tests/install/installed.sh"

exits 0 cpack --config "$ZERMELO_BUILD/CPackConfig.cmake" -B "$scratch/packages"
tar -xf packages/zermelo-*.tar.gz
check_tree "$scratch"/zermelo-*/.

command -v dpkg-shlibdeps >/dev/null || skip "the Debian package needs dpkg-dev"
package=$(echo packages/zermelo_*_"$(dpkg --print-architecture)".deb)
dpkg-deb --raw-extract "$package" root
check_tree "$scratch/root/usr"
[ -s root/usr/share/zsh/vendor-completions/_zermelo ] || fail "Debian's zsh has no completion"
grep -rq ldconfig root/DEBIAN || fail "the package does not run ldconfig"
dpkg-deb --contents "$package" >contents
exits 1 grep -v '^[-dl]rw.r..r.. root/root ' contents # each file has the right owner and rights

dpkg-deb --field "$package" Depends | tr ',' '\n' | awk '{ print $1 }' >depends
needed=$(readelf -d root/usr/bin/* | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort -u)
[ -n "$needed" ] || fail "readelf names no library"
xargs dpkg-query --listfiles <depends >provided || fail "a dependency is no installed package"
for library in $needed libcairo.so.2; do
    grep -q "/$library\$" provided || fail "no dependency has $library: $(cat depends)"
done
