#!/usr/bin/env bash
# table --pivot.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

csv() { zermelo table "$@" --format csv | tr '\n' ' '; }

# Either range may head the columns. Both sides rise, in whatever order the positions come.
prints "x,0,1,2 0,0,1,2 1,,2,0 2,,,1 " csv wythoff x=0..2 y=x..2 --fields nim --pivot y
prints "y,0,1,2 0,,,2 1,,2,0 2,2,0,1 " csv wythoff x=0..2 y=2-x..2 --fields nim --pivot x
prints "x,2,10,300 0,2,10,300 " csv wythoff x=0,0 y=300,2,10 --fields nim --pivot y
prints "x,0,1,2 0,0,, 1,,,0 2,,0, " csv wythoff x=0..3 y=0..3 --fields nim --where 'nim == 0' --pivot y
prints "x " csv wythoff x=0..3 y=0..3 --where false --pivot y
prints "x,1,2 1,,second 2,second, " csv wythoff x=1..2 y=1..2 --min nim --pivot y
prints "n,3,4 nim,3,1 " csv 0.77 n=3..4 --pivot n
prints "x,5 0,5 1,3 " csv wythoff x=0..1 y=5 --fields nim --pivot y
prints "a,b,2,3 2,1,first,first 2,2,first,first 3,1,first,first 3,2,first,first " \
    csv catch-me n=2..3 m=n a=2..3 b=1..2 --pivot n
prints "heaps[1],0,1 2,3,2 3,2,3 " csv nim heaps=2..3,1,0..1 --fields nim --pivot 'heaps[3]'
prints "heaps[2],0,1 nim,4,5 " csv nim heaps=4,0..1 --fields nim --pivot heaps

# Other values keep the order of their family, even where --where drops their first positions.
cat >length.lua <<'END'
params = { "n", "s:text" }
function moves(n, s) if n > 0 then to(n - 1, s) end end
END
prints "n,b,a -1,,0 0,0,0 1,1,1 " \
    csv length.lua n=-1..1 s=text:1:ba --fields nim --where 'n >= 0 or s == "a"' --pivot s

# Graphs head columns by their names, or by one number of those.
prints "G,path:2,path:3 nim,1,2 " csv node-kayles G=path:2..3 --fields nim --pivot G
prints "G,1,2,3,4 grid:2xn,1,0,1,0 grid:3xn,2,1,1,0 " csv node-kayles G=grid:2..3x1..4 --fields nim --pivot 'G[2]'
prints "G,2,3 grid:nx1,1,2 grid:nx2,0,1 " csv node-kayles G=grid:2..3x1..2 --fields nim --pivot 'G[1]'
prints "k,graph,3,4 1,cycle:n,first,second 2,cycle:n,first,first " \
    csv cops graph=cycle:3..4 k=1..2 --fields winner --pivot 'graph[1]'

# In text, a cell that is left out is blank, and one with no value has a dash.
prints "   capture, by b
a  1  2  3
1  -
2  2  3  -" zermelo table catch-me n=4 m=4 a=1..2 b=1..2*a-1 --fields capture --pivot b

# Every cell of a large table is that of the plain one.
zermelo table wythoff x=0..150 y=x..300 --fields nim --format csv | tail -n +2 >plain
zermelo table wythoff x=0..150 y=x..300 --fields nim --format csv --pivot y |
    awk -F, 'NR == 1 { split($0, y); next } { for (i = 2; i <= NF; i++) if ($i != "") print $1 "," y[i] "," $i }' |
    cmp - plain

refuses() {
    local message=$1
    shift
    exits 2 zermelo table "$@"
    contains err "$message"
    [ ! -s out ] || fail "$* printed $(cat out)"
}
refuses "one field in each cell" wythoff x=0..3 y=0..3 --pivot y --fields nim,winner
refuses "'nim' is not one range of this table: name x or y" wythoff x=0..3 y=0..3 --pivot nim
refuses "name heaps[1] or heaps[2]" nim heaps=0..3,0..3 --pivot heaps
refuses "path:1 has no number 2" node-kayles G=path:1..3 --pivot 'G[2]'
refuses "petersen has no number 1" node-kayles G=petersen --pivot 'G[1]'
for name in 'G[0]' 'G[]' 'G[' 'G[x]' ''; do
    refuses "is not one range of this table: name G" node-kayles G=path:1..3 --pivot "$name"
done
printf 'A_ twin\nA? twin\n' >twins.g6
refuses "two positions are both called G=twin" node-kayles G=twins.g6 --fields nim --pivot G
refuses "drop one of --pivot and --shard" wythoff x=0..3 y=0..3 --pivot y --shard 0/2 -o part
refuses "no page has room" 0.77 n=0..1e12 --pivot n --format latex
for format in jsonl bfile tests; do
    refuses "use --format text, csv or latex" 0.77 n=0..3 --pivot n --format $format
done
exits 3 zermelo table 0.77 n=0..1e9 --pivot n --memory 8M -o table
[ ! -e table ] || fail "half of a table was written"
