# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# Only the reader of GML, and what it calls. Its integers have 64 bits, as the native ones have, so
# that the same files are read.
for template in include/*.h.in src/config.h.in; do
    sed -E -e 's/^#cmakedefine (HAVE_(STR\w+|USELOCALE|BUILTIN_OVERFLOW))/#define \1/' \
        -e 's/^#cmakedefine01 (\w+)/#define \1 0/; /^#cmakedefine/d' \
        -e 's/@IGRAPH_INTEGER_SIZE@/64/; s/@\w+@//' "$template" >"${template%.in}"
done
printf '#define IGRAPH_%s\n' {,NO_,PRIVATE_}EXPORT DEPRECATED >include/igraph_export.h
cp include/*.h "$prefix/include"
CFLAGS+=" -Os -Iinclude -Isrc"
compile igraph "$version" src/io/{gml*,parsers/gml*,parse_utils}.c src/internal/qsort*.c \
    src/core/{error,interruption,memory,printing,strvector,trie,vector,vector_ptr}.c \
    src/graph/{attributes,caching,type_*}.c src/math/{complex,safe_intop,utils}.c
