# Puts the gallery and the header for C rules into the library, so that both work wherever it lies.

set(embedded ${PROJECT_BINARY_DIR}/embedded)

# The file's bytes as a C initialiser. CMake runs again when the file changes.
function(zermelo_read_bytes path out)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  set(${out} "${bytes}" PARENT_SCOPE)
endfunction()

zermelo_read_bytes(${PROJECT_SOURCE_DIR}/include/zermelo_rules.h bytes)
file(GENERATE OUTPUT ${embedded}/rules_header.inc CONTENT "${bytes}\n")

file(GLOB gallery RELATIVE ${PROJECT_SOURCE_DIR}/games CONFIGURE_DEPENDS games/*.lua games/*.c)
string(REPLACE "." " " gallery "${gallery}") # so that nim sorts before nim-square
list(SORT gallery)
string(REPLACE " " "." gallery "${gallery}")
set(entries "")
foreach(name IN LISTS gallery)
  zermelo_read_bytes(${PROJECT_SOURCE_DIR}/games/${name} bytes)
  string(APPEND entries "{\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(GENERATE OUTPUT ${embedded}/rules_gallery.inc CONTENT "${entries}")

set_property(SOURCE src/rules/c/c_compiler.c src/games/rules/rules_gallery.c APPEND PROPERTY
             INCLUDE_DIRECTORIES ${embedded})
set_property(SOURCE src/games/rules/rules_gallery.c APPEND PROPERTY COMPILE_DEFINITIONS
             CHECKOUT_GALLERY="${PROJECT_SOURCE_DIR}/games")
