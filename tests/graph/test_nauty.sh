#!/usr/bin/env bash
# The readers and the named graphs, against what nauty's tools write.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

# reads_as FILE COMMAND...: what the command writes holds the graphs of the file.
reads_as() {
    local expected=$1
    shift
    "$@" >written
    exits 0 zermelo cops written --format graph6
    cmp -s out "$expected" || fail "the output of $* was misread"
}

# The padding of sparse6 is special at 2, 4, 8 and 16 vertices, and the size grows at 63.
{
    for order in 1 2 3 4 5 6; do nauty-geng -q $order; done
    for order in 8 15 16 17 28 32 60 62 63 64 65 130; do
        nauty-genrang -q -g -S1 -P1/2 $order 5
        nauty-genrang -q -g -S2 -e3 $order 60
    done
} >all.g6
reads_as all.g6 cat all.g6
reads_as all.g6 nauty-copyg -q -h all.g6
reads_as all.g6 nauty-copyg -q -s all.g6
reads_as all.g6 nauty-copyg -q -s -h all.g6
reads_as all.g6 nauty-copyg -q -i all.g6
reads_as all.g6 gzip -c all.g6
for style in -l78 -a -A -e -b; do
    reads_as all.g6 nauty-listg $style all.g6
done

nauty-geng -q 4 | nauty-directg -q >all.d6
nauty-genrang -q -z -S3 -P1/3 70 3 >>all.d6
reads_as all.d6 cat all.d6
reads_as all.d6 nauty-copyg -q -h all.d6
nauty-listg all.d6 >lists
exits 0 zermelo cops lists --directed --format graph6
cmp out all.d6

# A line may start with [ or {.
for order in 28 60; do
    nauty-genrang -q -g -S4 $order 1 >one.g6
    reads_as one.g6 cat one.g6
done

# Loops and repeated edges change nothing. listg would cancel a pair of edges, so it gets none.
nauty-genrang -q -s -S5 -r4 -l2 -m1 8 50 >multi.s6
nauty-listg -e -l0 multi.s6 >edges
exits 0 zermelo cops edges --format graph6
mv out simple.g6
reads_as simple.g6 cat multi.s6
printf '%s %s\n' 0 2 0 3 0 6 1 3 1 5 2 3 2 6 3 6 4 4 5 6 5 7 | zermelo cops --format graph6 >simple.g6
reads_as simple.g6 echo ':Ge?_QpH_bVT^' # with 0-2, 4-4 and 5-7 twice

# The size grows again at 258048 vertices.
nauty-genspecialg -q -p258047 -p258048 >paths.s6
prints "1 2" zermelo cops paths.s6 --count
exits 0 zermelo cops paths.s6 --fields order --format csv
[ "$(cut -d, -f2 out | xargs)" = "order 258047 258048" ] || fail "the long paths were misread"

same_graph() {
    exits 0 zermelo cops "$1" --format graph6
    [ "$(nauty-labelg -q out)" = "$(nauty-genspecialg -q -g "$2" | nauty-labelg -q)" ] ||
        fail "$1 is not genspecialg $2"
}
same_graph petersen -P5,2
same_graph dodecahedron -P10,2
same_graph petersen:3x1 -P3,1
same_graph petersen:41x7 -P41,7
same_graph star:7 -b1,6
same_graph path:10 -p10
same_graph cycle:12 -c12
same_graph complete:6 -k6
same_graph bipartite:3x4 -b3,4
same_graph cube:5 -Q5
same_graph grid:4x5 -G-4,-5
same_graph grid:2x3x4 -G-2,-3,-4
same_graph torus:9x8 -G9,8

# The two cages are known by their degree and girth.
for cage in "heawood -n14 -d3 -D3 -g6" "robertson -n19 -d4 -D4 -g5"; do
    read -ra words <<<"$cage"
    exits 0 zermelo cops "${words[0]}" --format graph6
    [ -n "$(nauty-pickg -q "${words[@]:1}" out)" ] || fail "${words[0]} is not the cage"
done
