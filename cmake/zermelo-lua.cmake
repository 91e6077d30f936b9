# Finds Lua 5.4 as PkgConfig::ZERMELO_LUA, or else says why not in zermelo_lua_fault. The build and
# the installed package share it. Lua 5.5 has another C interface, and refuses some rules files.

pkg_search_module(ZERMELO_LUA QUIET IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua)
set(zermelo_lua_fault "")
if(NOT ZERMELO_LUA_FOUND OR NOT ZERMELO_LUA_VERSION MATCHES "^5\\.4(\\.|$)")
  set(zermelo_lua_found "none")
  if(ZERMELO_LUA_FOUND)
    set(zermelo_lua_found "Lua ${ZERMELO_LUA_VERSION}")
  endif()
  string(CONCAT zermelo_lua_fault
         "Zermelo needs Lua 5.4, and pkg-config finds ${zermelo_lua_found}: install its development "
         "files (liblua5.4-dev on Debian), or add their folder to PKG_CONFIG_PATH")
  # So that the next run searches again.
  unset(ZERMELO_LUA_FOUND CACHE)
endif()
