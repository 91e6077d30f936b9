# zermelo-verify is built from this folder alone: it cannot even see the headers in src/.

# Rules in C are compiled against the header of this very build, which the checker carries.
set(rules_header ${PROJECT_SOURCE_DIR}/include/zermelo_rules.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rules_header})
file(READ ${rules_header} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(GENERATE OUTPUT zermelo_rules.bytes CONTENT "${bytes}\n")
target_include_directories(zermelo_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(EMSCRIPTEN)
  return()
endif()

file(GLOB verifier_sources CONFIGURE_DEPENDS *.c)
add_executable(zermelo-verify ${verifier_sources})
target_include_directories(zermelo-verify PRIVATE ${PROJECT_SOURCE_DIR}/include
                           ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zermelo-verify PRIVATE PkgConfig::ZERMELO_LUA PkgConfig::ZERMELO_LIBS
                      ${CMAKE_DL_LIBS})
