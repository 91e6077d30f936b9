#!/usr/bin/env bash
# CMake takes each release of Lua 5.4, and refuses any other Lua before anything is compiled.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

mkdir modules project
cat >project/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(probe NONE)
find_package(PkgConfig REQUIRED)
include("$ZERMELO_ROOT/cmake/zermelo-lua.cmake")
message("fault: \${zermelo_lua_fault}.")
END
export PKG_CONFIG_LIBDIR=$scratch/modules PKG_CONFIG_PATH=
offer() { printf 'Name: Lua\nDescription: Lua\nVersion: %s\n' "$1" >modules/lua.pc; }

# One build folder serves throughout, as it does for a user who follows the message.
for version in 5.3.6 5.5.0; do
    offer "$version"
    exits 0 cmake -S project -B built
    contains err "needs Lua 5.4, and pkg-config finds Lua $version: install"
done
exits 1 cmake -S "$ZERMELO_ROOT" -B whole
contains err "Zermelo needs Lua 5.4"
offer 5.4.5
exits 0 cmake -S project -B built
contains err "fault: ."

# These differ between releases of 5.4, in their arguments or in being there at all.
exits 1 grep -rE 'lua_(reset|close)thread' "$ZERMELO_ROOT/src" "$ZERMELO_ROOT/verifier"
