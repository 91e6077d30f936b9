# The library's code, and the verifier.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c verifier/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|manual)/[^/]*$|/verifier/main\\.c$")
zermelo_choose_kernels(library_sources)
# For WebAssembly, FOLDER/wasm/NAME.c takes the place of FOLDER/NAME.c.
if(EMSCRIPTEN)
  list(TRANSFORM library_sources REPLACE "/wasm/([^/]*)$" "/\\1" OUTPUT_VARIABLE native_sources)
  foreach(source native IN ZIP_LISTS library_sources native_sources)
    if(NOT source STREQUAL native)
      list(REMOVE_ITEM library_sources ${native})
    endif()
  endforeach()
  list(FILTER library_sources EXCLUDE REGEX "/src/os/(imports|machine)\\.c$")
else()
  list(FILTER library_sources EXCLUDE REGEX "/wasm/[^/]*$")
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Compiled once, for both libraries and for the tests, which see the inner names too.
add_library(zermelo_objects OBJECT ${library_sources})
target_include_directories(zermelo_objects PUBLIC include src .)
target_include_directories(zermelo_objects SYSTEM PRIVATE ${ZERMELO_CAIRO_INCLUDE_DIRS}
                           ${ZERMELO_IGRAPH_INCLUDE_DIRS} ${ZERMELO_CGRAPH_INCLUDE_DIRS}
                           ${ZERMELO_NAUTY_INCLUDE_DIRS})
set_source_files_properties(src/graph/formats/igraph_parse.c src/graph/formats/graphviz.c
                            src/graph/canonical.c
                            PROPERTIES COMPILE_DEFINITIONS "${zermelo_parsers}")
target_link_libraries(zermelo_objects PUBLIC ${zermelo_libraries})
# objcopy cannot hide a name in the compiler's intermediate code.
target_compile_options(zermelo_objects PRIVATE -fno-lto)
# The interpreter's rules make a few calls into Lua's library for each move.
set_source_files_properties(src/rules/lua/lua_words.c src/rules/lua/lua_calls.c
                            PROPERTIES COMPILE_OPTIONS -fno-plt)
include(cmake/Embed.cmake)
add_subdirectory(verifier)
