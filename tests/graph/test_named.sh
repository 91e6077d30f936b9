#!/usr/bin/env bash
# Ranges in the names of graphs, and codes given inline.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

names() { zermelo cops "$@" --fields order --format csv | tail -n +2 | cut -d, -f1 | xargs; }
codes() { zermelo cops "$@" --format graph6; }

[ "$(names GRID:2..3x1..2x4)" = "grid:2x1x4 grid:2x2x4 grid:3x1x4 grid:3x2x4" ] || fail "the order"
[ "$(names path:1e1 path:1e1..1e1)" = "path:1e1 path:10" ] || fail "the names of single graphs"
[ "$(names petersen:4..5)" = "petersen:4x1 petersen:5x1 petersen:5x2" ] || fail "every K"
[ "$(codes king:1..9x1..9)" = "$(codes king:{1..9}x{1..9})" ] || fail "a range is not its members"
[ "$(codes petersen:7..8x2..3)" = "$(codes petersen:{7,8}x{2,3})" ] || fail "ranges of N and K"

# networkx counts the leaves of a star, and all vertices of a wheel.
python=python3
$python -c 'import networkx' 2>/dev/null || python=/usr/bin/python3 # Debian's has its packages
$python - >expected <<'PYTHON'
import sys
import networkx as nx
for graph in [nx.star_graph(n - 1) for n in range(1, 71)] + [nx.wheel_graph(n) for n in range(1, 71)]:
    sys.stdout.buffer.write(nx.to_graph6_bytes(graph, header=False))
PYTHON
codes star:1..70 wheel:1..70 | cmp - expected

# Threads, shards and checkpoints change nothing.
zermelo cops grid:1..4x1..20 --format csv --threads 1 >whole
prints "$(cat whole)" zermelo cops grid:1..4x1..20 --format csv --threads 3
for shard in 0 1 2; do
    zermelo cops grid:1..4x1..20 --format csv --shard $shard/3 -o part$shard
done
prints "$(cat whole)" zermelo merge part0 part1 part2
zermelo cops grid:1..4x1..20 --format csv --checkpoint saved -o resumed
cmp whole resumed

# refuses CODE WORD TEXT: before any row.
refuses() {
    exits "$1" zermelo cops "$2"
    contains err "$3"
    [ ! -s out ] || fail "$2 printed rows"
}
refuses 2 path:0..3 "path needs one size of 1 or more"
refuses 2 path:3.. "path needs one size"
refuses 2 path:1..2..3 "path needs one size"
refuses 2 grid:1..3 "grid needs 2 to 24 sizes"
refuses 2 grid:2x5..3 "the range 5..3 is empty"
refuses 2 petersen:5..9x1..3 "fails for N = 5 and K = 3"
refuses 2 petersen:6x3 "needs N > 2K"
refuses 2 petersen:2..9 "fails for N = 2 and K = 1"
refuses 2 wheal:5 "did you mean wheel:7?"
refuses 2 heawood:5 "did you mean heawood?"
refuses 3 cube:1..25 "the last graph would pass the limit"
refuses 3 path:1..1e18 "the last graph would pass the limit"
refuses 3 grid:1..4000x1..4000 "too many to build"
refuses 2 graph6: "needs one code"
refuses 2 'graph6:Cl Cl' "needs one code"
refuses 2 'graph6:D?' "needs 3 (give the whole code"

# Each kind of code, a long one, and one with the header and line end of networkx.
for code in Cl "$(nauty-genrang -q -g -S1 -P1/2 400 1)" "$(nauty-genrang -q -z -S1 -P1/2 9 1)"; do
    prints "$code" codes "graph6:$code"
done
prints "$(codes petersen)" codes "graph6:$(codes petersen | nauty-copyg -q -s)"
prints Cl codes $'graph6:>>graph6<<Cl\n'
prints "2 1" zermelo cops 'graph6:&BP_' --count
prints "1 1" zermelo cops 'graph6:&BP_' --count --undirected

for graph in petersen:7x2 wheel:6 star:5 "graph6:$(codes grid:3x40)"; do
    exits 0 zermelo solve cops "graph=$graph" k=2 --certificate proof
    exits 0 zermelo verify proof
done
exits 2 zermelo solve cops graph=path:1..3 k=1
exits 3 zermelo cops "graph6:$(codes torus:20x20)" --memory 2M
contains err "memory"
