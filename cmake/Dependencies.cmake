# The system's libraries. docs/architecture.md says what each is for.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
set(zermelo_modules libxxhash zlib expat gmp)
include(${CMAKE_CURRENT_LIST_DIR}/zermelo-lua.cmake)
if(zermelo_lua_fault)
  message(FATAL_ERROR "${zermelo_lua_fault}")
endif()
pkg_check_modules(ZERMELO_LIBS REQUIRED IMPORTED_TARGET ${zermelo_modules})
pkg_check_modules(ZERMELO_EDIT REQUIRED IMPORTED_TARGET libedit)
# Only Cairo's headers: it is loaded when a picture needs it, since it would slow every start.
pkg_check_modules(ZERMELO_CAIRO REQUIRED cairo)

set(zermelo_libraries PkgConfig::ZERMELO_LUA PkgConfig::ZERMELO_LIBS Threads::Threads
    ${CMAKE_DL_LIBS} m)
