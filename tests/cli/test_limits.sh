#!/usr/bin/env bash
# Input past a limit of docs/reference.md is refused for that reason, and not by a small budget.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"

# refused CODE TEXT WORD...
refused() {
    local code=$1 text=$2
    shift 2
    exits "$code" zermelo "$@" --memory 64M --time 60
    contains err "$text"
}
repeat() { printf "%.0s$1" $(seq "$2"); }

refused 2 "2^63" solve dot n=2^63
refused 2 "31 items" table nim "heaps=$(repeat 0..1, 40)1"
refused 2 "4 parameters" table catch-me n=1 m=1 a=1 b=1..n+n+n+n+n
repeat '[' 100000 >deep
refused 2 nested solve nim heaps=@deep
refused 2 1024 solve dot n=1 --threads 1025
refused 2 1000000 count dot n=1..9 --shard 0/1000001 -o part
refused 2 100 check dot n=1..9 --claim "$(repeat '(' 5000)true$(repeat ')' 5000)"
refused 3 bits count dot n=2 --sum 'pow(n, pow(2, 40))'
refused 2 64 period "0.$(repeat 7 65)"
refused 2 steps solve subtract:1..1e9 n=5
refused 2 "games" period "0.$(repeat '?' 21)"
refused 3 "10000000" solve 0.77 n=1e8 --misere --method search
refused 3 "--mod" count 0.77 n=1..100 --copies 1e12
refused 3 16777216 solve catch-me n=1e6 m=1e6 a=2 b=1 --certificate proof
echo "p edge 1000000000 0" >vast.col
refused 3 vertices cops vast.col
refused 2 "to 24" cops "grid:$(repeat 1x 30)1"
{ echo '<graphml><graph>' && repeat '<a>' 100000; } >deep.graphml
refused 2 256 cops deep.graphml
echo "params = {$(seq -f '"p%g"' -s, 33)} function moves() end" >wide.lua
refused 2 32 solve wide.lua
echo "params = {\"n$(repeat '[]' 9)\"} function moves() end" >nested.lua
refused 2 "8 pairs" solve nested.lua
echo "params = {\"$(repeat n 64)\"} function moves() end" >named.lua
refused 2 63 solve named.lua
refused 3 4000000 guess dot n=1..1e9
