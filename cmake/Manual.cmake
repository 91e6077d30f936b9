# The man page and the completions, written by a program that reads the tables behind --help.

set(ZERMELO_MANUAL_WRITER "" CACHE FILEPATH
    "For a cross build with no emulator: zermelo-manual from a native build of the same sources")

if(ZERMELO_MANUAL_WRITER)
  set(writer ${ZERMELO_MANUAL_WRITER})
elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(WARNING "There will be no man page and no completions: set "
                  "CMAKE_CROSSCOMPILING_EMULATOR or ZERMELO_MANUAL_WRITER")
  return()
else()
  set(writer zermelo-manual)
  file(GLOB manual_sources CONFIGURE_DEPENDS src/manual/*.c)
  add_executable(zermelo-manual ${manual_sources})
  target_link_libraries(zermelo-manual PRIVATE zermelo_objects)
  set_target_properties(zermelo-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

set(zermelo_manual_folder ${PROJECT_BINARY_DIR}/manual)
set(pages zermelo.1 zermelo-verify.1 zermelo.bash _zermelo zermelo.fish)
list(TRANSFORM pages PREPEND ${zermelo_manual_folder}/)
add_custom_command(OUTPUT ${pages}
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${zermelo_manual_folder}
                   COMMAND ${writer} ${zermelo_manual_folder}
                   DEPENDS ${writer} VERBATIM)
add_custom_target(zermelo_pages ALL DEPENDS ${pages})
