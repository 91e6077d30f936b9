# The native libraries and the command.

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

if(NOT ZERMELO_INSTALL AND NOT zermelo_is_top_level)
  set_target_properties(zermelo_objects zermelo_shared zermelo_static zermelo zermelo-verify
                        PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
