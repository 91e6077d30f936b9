# The libraries, the command and the verifier.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c verifier/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|manual)/[^/]*$|/verifier/main\\.c$")
zermelo_choose_kernels(library_sources)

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

add_library(zermelo_shared SHARED $<TARGET_OBJECTS:zermelo_objects>)
target_link_options(zermelo_shared PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_target_properties(zermelo_shared PROPERTIES EXPORT_NAME zermelo
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive ignores visibility, so its inner names would clash with a program's own. Once the
# objects are joined into one, those names can be local.
set(joined ${PROJECT_BINARY_DIR}/zermelo.o)
add_custom_command(
  OUTPUT ${joined}
  COMMAND ${CMAKE_LINKER} -r -o ${joined}.all $<TARGET_OBJECTS:zermelo_objects>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=zm_* ${joined}.all ${joined}
  DEPENDS zermelo_objects $<TARGET_OBJECTS:zermelo_objects>
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(zermelo_static STATIC ${joined})
set_target_properties(zermelo_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library zermelo_shared zermelo_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME zermelo)
  target_link_libraries(${library} PRIVATE ${zermelo_libraries})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
add_library(zermelo::zermelo ALIAS zermelo_shared)
add_library(zermelo::static ALIAS zermelo_static)

# With the static library the command starts sooner, runs from any folder, and still reaches only
# the public names.
file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(zermelo ${command_sources})
target_include_directories(zermelo PRIVATE src)
target_link_libraries(zermelo PRIVATE zermelo::static PkgConfig::ZERMELO_EDIT)

add_subdirectory(verifier)

if(NOT ZERMELO_INSTALL AND NOT zermelo_is_top_level)
  set_target_properties(zermelo_objects zermelo_shared zermelo_static zermelo zermelo-verify
                        PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
