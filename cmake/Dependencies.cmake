# The system's libraries. docs/architecture.md says what each is for.

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
set(zermelo_modules libxxhash zlib expat gmp libutf8proc)
include(${CMAKE_CURRENT_LIST_DIR}/zermelo-lua.cmake)
if(zermelo_lua_fault)
  message(FATAL_ERROR "${zermelo_lua_fault}")
endif()
pkg_check_modules(ZERMELO_LIBS REQUIRED IMPORTED_TARGET ${zermelo_modules})
if(NOT EMSCRIPTEN)
  pkg_check_modules(ZERMELO_EDIT REQUIRED IMPORTED_TARGET libedit)
endif()
# Only Cairo's headers: it is loaded when a picture needs it, since it would slow every start.
pkg_check_modules(ZERMELO_CAIRO REQUIRED cairo)

set(zermelo_libraries PkgConfig::ZERMELO_LUA PkgConfig::ZERMELO_LIBS Threads::Threads
    ${CMAKE_DL_LIBS} m)

# WebAssembly links what is otherwise loaded, so no file has a name. Only Node's programs get Cairo.
if(EMSCRIPTEN)
  pkg_check_modules(ZERMELO_LINKED REQUIRED IMPORTED_TARGET libpng igraph libcgraph nauty)
  pkg_check_modules(ZERMELO_PAINTER REQUIRED IMPORTED_TARGET cairo pixman-1 freetype2)
  list(APPEND zermelo_libraries PkgConfig::ZERMELO_LINKED)
  set(zermelo_parsers [[IGRAPH_LIBRARY=""]] [[CGRAPH_LIBRARY=""]] [[NAUTY_LIBRARY=""]])
  return()
endif()

# The parsers of GML and DOT are loaded in the same way, by the name that goes with their
# headers. A build without them refuses those formats.
function(zermelo_find_parser macro module library)
  pkg_check_modules(ZERMELO_${macro} ${module})
  find_library(ZERMELO_${macro}_FILE ${library} HINTS ${ZERMELO_${macro}_LIBDIR})
  get_filename_component(file "${ZERMELO_${macro}_FILE}" REALPATH)
  if(ZERMELO_${macro}_FOUND AND file MATCHES "lib${library}\\.so\\.[0-9]+")
    set(zermelo_parsers ${zermelo_parsers} "${macro}_LIBRARY=\"${CMAKE_MATCH_0}\"" PARENT_SCOPE)
  endif()
endfunction()
set(zermelo_parsers "")
zermelo_find_parser(IGRAPH igraph>=0.10 igraph)
zermelo_find_parser(CGRAPH libcgraph cgraph)
# So is nauty, without which fewer isomorphic positions share their work.
zermelo_find_parser(NAUTY nauty nautyL1)
