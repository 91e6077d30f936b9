# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# Only cgraph, the reader of DOT, and its containers.
patch -p1 <"$recipes/graphviz.patch"
cd lib/cgraph || exit
bison -y -d grammar.y
flex -i scan.l
sed s/yy/aag/g y.tab.c >grammar.c
sed s/yy/aag/g y.tab.h >grammar.h
sed s/yy/aag/g lex.yy.c >scan.c
rm y.tab.c lex.yy.c main*.c tester.c cmpnd.c
printf '#define %s\n' HAVE_{UNISTD_H,STRCASECMP} "PACKAGE_VERSION \"$version\"" >config.h
cp cgraph.h ../cdt/cdt.h "$prefix/include"
CFLAGS+=" -Os -I. -I../cdt"
compile libcgraph "$version" ./*.c ../cdt/*.c
