# The target python_package lays out the Python package in python/zermelo of the build folder. The
# tests import it from there, and bindings/python/backend makes a wheel of it.

set(ZERMELO_PYTHON_INCLUDE "" CACHE PATH "The folder of Python.h, if not that of pkg-config's Python")
set(python_include ${ZERMELO_PYTHON_INCLUDE})
if(NOT python_include AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(ZERMELO_PYTHON QUIET python3>=3.11)
  set(python_include ${ZERMELO_PYTHON_INCLUDE_DIRS})
endif()
if(NOT python_include)
  return()
endif()

set(binding ${PROJECT_SOURCE_DIR}/bindings/python)
file(GLOB native_sources CONFIGURE_DEPENDS ${binding}/native/*.c)
add_library(python_native MODULE EXCLUDE_FROM_ALL ${native_sources})
target_include_directories(python_native SYSTEM PRIVATE ${python_include})
# Rules make several calls into Python for each move.
target_compile_options(python_native PRIVATE -fno-plt)
target_link_libraries(python_native PRIVATE zermelo::static)
target_link_options(python_native PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${binding}/native/exports.map)
set_target_properties(python_native PROPERTIES PREFIX "" OUTPUT_NAME native SUFFIX .abi3.so)

# The library looks for the gallery's files in share/zermelo, above its own folder.
set(package ${PROJECT_BINARY_DIR}/python/zermelo)
file(GLOB_RECURSE package_files CONFIGURE_DEPENDS ${binding}/zermelo/*.py* games/*)
add_custom_command(
  OUTPUT ${package}/py.typed
  COMMAND ${CMAKE_COMMAND} -E remove_directory ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${binding}/zermelo ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/games
          ${package}/share/zermelo/games
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:python_native> $<TARGET_FILE:zermelo>
          $<TARGET_FILE:zermelo-verify> ${package}/_lib
  COMMAND ${CMAKE_COMMAND} -E touch ${package}/py.typed
  DEPENDS ${package_files} python_native zermelo zermelo-verify
  VERBATIM)
add_custom_target(python_package DEPENDS ${package}/py.typed)
