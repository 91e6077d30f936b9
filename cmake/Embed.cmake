# Puts the gallery, the headers for compiled rules and the templates of `pack` into the library, so
# that they work wherever it lies.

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

# What compiled Lua rules start with, as one header.
set(all_bytes "")
foreach(header include/zermelo_rules.h src/rules/compiled/values.h src/rules/compiled/operators.h
        src/rules/compiled/inline_calls.h)
  zermelo_read_bytes(${PROJECT_SOURCE_DIR}/${header} bytes)
  string(APPEND all_bytes "${bytes}\n")
endforeach()
file(GENERATE OUTPUT ${embedded}/compiled_header.inc CONTENT "${all_bytes}")

# Writes an initialiser for each file of a folder: its name, and its bytes with a NUL after them.
function(zermelo_embed_folder folder output)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB names RELATIVE ${PROJECT_SOURCE_DIR}/${folder} CONFIGURE_DEPENDS ${patterns})
  string(REPLACE "." " " names "${names}") # so that nim sorts before nim-square
  list(SORT names)
  string(REPLACE " " "." names "${names}")
  set(entries "")
  foreach(name IN LISTS names)
    zermelo_read_bytes(${PROJECT_SOURCE_DIR}/${folder}/${name} bytes)
    string(APPEND entries "{\"${name}\", (const unsigned char[]){${bytes}0}},\n")
  endforeach()
  file(GENERATE OUTPUT ${embedded}/${output} CONTENT "${entries}")
endfunction()

zermelo_embed_folder(games rules_gallery.inc *.lua *.c)
zermelo_embed_folder(templates pack_templates.inc *.c *.cpp *.h *.tex *.xml *.yaml)

set_property(SOURCE src/rules/c/c_compiler.c src/rules/compiled/builder.c
             src/games/rules/rules_gallery.c src/verbs/pack/template.c
             APPEND PROPERTY INCLUDE_DIRECTORIES ${embedded})
set_property(SOURCE src/games/rules/rules_gallery.c APPEND PROPERTY COMPILE_DEFINITIONS
             CHECKOUT_GALLERY="${PROJECT_SOURCE_DIR}/games")
