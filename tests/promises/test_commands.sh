#!/usr/bin/env bash
# Each verb, option, choice, game and field in the help and the reference of release 1.0 is still
# taken, by each verb that took it, and the answers that scripts may depend on are the same.
# shellcheck source=tests/promises/promises.sh
source "$ZERMELO_ROOT/tests/promises/promises.sh"

# says WORDS COMMAND...: the command succeeds, and prints these words on any number of lines.
says() {
    local expected=$1
    shift
    exits 0 "$@"
    [ "$(paste -sd ' ' out)" = "$expected" ] || fail "$* printed '$(cat out)', not '$expected'"
}

exec </dev/null
exits 0 zermelo --version
exits 0 zermelo --help
exits 0 zermelo solve dot n=6 --certificate dot.cert
exits 0 zermelo count dot n=1..9 --shard 0/1 -o all.shard

# The options of every verb.
perfect() { echo "zermelo play $* --machine"; }
while read -ra words; do
    [ "${words[0]}" != judge ] || words+=(--program "$(perfect dot)" --time-limit 99)
    exits 0 zermelo "${words[0]}" -h
    exits 0 zermelo "${words[0]}" --help
    exits 0 zermelo "${words[@]}" --method auto --kernel auto --threads 2 --memory 512M --time 10m \
        --checkpoint "${words[0]}.saved" -o first.svg </dev/null
    exits 0 zermelo "${words[@]}" --method search --kernel scalar --time 999.5 --output second.svg \
        </dev/null
    [[ -s first.svg && -s second.svg ]] || fail "${words[0]} wrote no file"
    rm first.svg second.svg
done <<'END'
solve dot n=6
table dot n=1..9
count dot n=1..9
period 0.77
check dot n=1..9 --claim n%2==0
guess dot n=1..99
verify dot.cert
play dot n=6
judge dot n=1..2
plot dot n=1..9
cops petersen
merge all.shard
games
END
for kernel in avx2 avx512 neon; do
    zermelo count dot n=1..9 --kernel $kernel >out 2>err || contains err processor
done

# The options that choose a game's rules, and the verbs that take them.
printf '1 2\n2 3\n3 1\n' >ring
declare -A paths=([auto]=Bg [graph6]=Bg [sparse6]=:Bd [digraph6]='&BTO' [edges]='1 2\n2 3'
    [counted]='3 2\n1 2\n2 3' [dimacs]='p edge 3 2\ne 1 2\ne 2 3' [lists]='1: 2\n2: 1 3\n3: 2'
    [matrix]='010\n101\n010' [graphml]='<graphml><graph edgedefault="undirected"><node id="a"/>
    <node id="b"/><node id="c"/><edge source="a" target="b"/><edge source="b" target="c"/>
    </graph></graphml>')

# takes RULES PARAMETER
takes() {
    local rules=$1 range=$2=1..12 words
    read -ra words <<<"$rules"
    exits 0 zermelo solve "${words[@]}" "$2=2"
    exits 0 zermelo play "${words[@]}" "$2=2"
    exits 0 zermelo table "${words[@]}" "$range"
    exits 0 zermelo count "${words[@]}" "$range"
    exits 0 zermelo plot "${words[@]}" "$range"
    exits 0 zermelo check "${words[@]}" "$range" --claim true --where 'winner == "first"'
    exits 0 zermelo guess "${words[@]}" "$2=1..24"
    # The judge's line starts with the name of a graph, which the contestant has been told.
    exits 0 zermelo judge "${words[@]}" "$2=1..2" --time-limit 99 \
        --program "sed -uE 's/^(path|ring) //' | $(perfect "$rules")"
}
takes "subtract:1,2 --misere" n
cp "$release/take.c" .
takes "take.c --audit" n
for format in "${!paths[@]}"; do
    printf '%b\n' "${paths[$format]}" >path
    takes "cops graph=path --input $format" k
    exits 0 zermelo cops path --input "$format" --json
    has '"order":3' '"cops":1'
done
takes "cops graph=ring --input edges --directed --variant lazy" k

# The games and their fields.
exits 0 zermelo solve dot N=98 --json
has '"n":98' '"winner":"first"' '"name":"Sakurako"' '"plies":99' '"method":"closed-form"'
exits 0 zermelo solve catch-me n=3 m=4 a=2 b=2 --fields name,capture --method search --stats --json
has '"n":3' '"m":4' '"a":2' '"b":2' '"name":"Yahor"' '"capture":2' '"method":"search"'
exits 0 zermelo solve paper-strip n=1e9 --json
has '"n":1000000000' '"nim":3' '"method":"period"'
exits 0 zermelo solve paper-strip n=6 --moves 3 --after 2 --json
has '"winner_after":"second"' '"mistake":1' '"moves":["4","5"]'
exits 0 zermelo solve cops graph=petersen k=3 --json
has '"graph":"petersen"' '"k":3' '"winner":"first"' '"capture":1'
says "n,nim 9,1" zermelo table grundy n=9 --fields nim --format csv
says "9 0" zermelo table subtract:1,3,4 n=9 --format bfile
says "n,winner 1,second 2,first" zermelo table 0.77 n=1..2 --misere --format csv
while read -r winner game; do
    read -ra words <<<"$game"
    exits 0 zermelo solve "${words[@]}" --json
    has "\"winner\":\"$winner\""
done <<'END'
draw berzerk place=1 n=4 mine=2 yours=2,3
first cards n=4 l=1 r=2
draw cat-and-mouse graph=[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]
first chomp rows=3 columns=4
first coprime-nim n=5
first divisor-game n=4
first domineering rows=3 columns=3
first fibonacci-nim n=13
second grundys-game n=7
first misere-nim heaps=1,2
second nim-square n=7
second sticks n=9 takes=1,2
second stone-game x=0 y=1 z=2
second stone-game-c x=0 y=1 z=2
second stone-game-ii piles=2,7,9,4,4
draw tic-tac-toe
second wythoff x=3 y=5
END
exits 0 zermelo solve nim heaps=3,4,5 --fields winner,nim,plies,wins --json
has '"heaps":[3,4,5]' '"nim":2' '"plies":11' '"wins":1'
exits 0 zermelo solve deque a=10,80,90,30 --fields score --json
has '"score":10'
exits 0 zermelo games dot --json
has '"game":"dot"' '"parameters":["n"]' '"source":null'
for name in rules fields example; do contains out "\"$name\":"; done
has '"meanings":["how far from 0 the dot may be"]' '"players":["Sakurako","Kosuke"]'
exits 0 zermelo games paper-strip --json
has '"other_parameters":["heaps"]' '"players":[]'

# Values.
for million in 1000000 1e6 10^6 1_000_000 1,000,000; do
    prints 852938 zermelo count paper-strip n=1..$million
done
says 8 zermelo count dot n=1,5,10..20,2,4
says 5 zermelo count wythoff x=0..7 'y=x..2*x+1' --winner second
says 8 zermelo count nim heaps=0..7,0..7,5 --winner second
echo 3,4,5 >heaps
says 1 zermelo count nim heaps=@heaps
says "second first" zermelo solve paper-strip heaps=- --cases <<<"2  2 6 6  1 6"
says "Alex Yahor" zermelo solve catch-me a=2 b=3 --cases <<<"2  4 4  8 1"

# table and count.
exits 0 zermelo table dot n=1..2 --format text --stats
for json in --json --format=jsonl; do
    exits 0 zermelo table dot n=1..9 --where 'plies == 5' $json
    has '"n":4' '"plies":5'
done
exits 0 zermelo count dot n=1..9 --json --stats
has '"count":4'
says 4 zermelo count dot n=1..9 --winner first
says 5 zermelo count dot n=1..9 --winner Kosuke
says 0 zermelo count dot n=1..9 --winner draw
says 3 zermelo count dot n=1..9 --where 'n > 5' --sum n --mod 9
says 12 zermelo count subtract:1,2,3 n=0..3 --copies 2
says 6 zermelo count subtract:1,2,3 n=0..3 --copies 2 --unordered

# period, check, guess and verify.
exits 0 zermelo period 0.77 --limit 1000 --certificate kayles.cert --stats --json
has '"game":"0.77"' '"period":12' '"preperiod":71' '"last_heap":167' '"largest":8' \
    '"largest_at":27' '"rare":9' '"last_rare":70' '"mask":15' '"mask_parity":false'
exits 0 zermelo period 0.77 0.07 --format text
exits 0 zermelo period 0.6 --limit 300 --format jsonl
has '"period":null'
says "game,period,preperiod,last_heap 0.77,12,71,167" zermelo period - --format csv <<<0.77
exits 3 zermelo period 0.6 --limit 300
exits 1 zermelo check dot n=1..9 --claim 'n > 0' --json --stats
has '"holds":false' '"checked":1' '"counterexample":{"n":1'
exits 0 zermelo check dot n=1..9 --field plies --claim 'n + 1' --json
has '"holds":true' '"checked":9'
exits 0 zermelo check dot n=1..9 --program 'zermelo solve dot --cases' --time-limit 99
exits 0 zermelo guess subtract:1,2 n=0..99 --field nim --where 'n > 3' --json --stats
claim=$(sed 's/.*"claim":"\([^"]*\)".*/\1/' out)
exits 0 zermelo check subtract:1,2 n=4..999 --field nim --claim "$claim"
exits 0 zermelo verify kayles.cert --trust-rules --json
has '"valid":true' '"reason":null'
contains out '"statement":"'
exits 1 zermelo verify - <<<"zermelo certificate 1"
exits 2 zermelo solve dot n=six

# play and judge.
says "first 2" zermelo play paper-strip n=4 --machine
exits 0 zermelo play catch-me n=3 m=3 a=1 b=2 --move-limit 9
for side in first second; do
    exits 0 zermelo play paper-strip n=12 --side $side --moves 3 \
        <<<$'hint\nmoves\nundo\nboard\nhelp\nquit'
done
exits 0 zermelo judge paper-strip n=1..3 --program "$(perfect paper-strip)" --time-limit 99 \
    --rounds 2 --seed 7 --json
has '"verdict":"accepted"' '"games":6' '"case":null' '"seed":null' '"ply":null' '"move":null' \
    '"better":null' '"reason":null'
exits 0 zermelo judge catch-me n=3 m=3 a=1 b=2 --move-limit 9 --time-limit 99 \
    --program "$(perfect catch-me --move-limit 9)"
exits 1 zermelo judge paper-strip n=4 --program 'echo second; cat >/dev/null' --time-limit 99 \
    --transcript game --json
has '"verdict":"wrong-side"'
contains game second
echo 4 >case
mkdir feedback
printf 'first\n2\n' >right
exits 0 zermelo judge paper-strip --as interactor --testset tests --group 1 case tout <right
exits 0 zermelo judge paper-strip --as checker case right right
exits 42 zermelo judge paper-strip --as checker case right feedback/ <<<"first 2"
exits 43 zermelo judge paper-strip --as checker case right feedback/ <<<second

# plot.
exits 0 zermelo plot paper-strip n=0..99 --field nim --wrap 34 --title Strips --size 640x480 -o a.svg
contains a.svg Strips
exits 0 zermelo plot wythoff x=0..9 y=0..9 -o a.png
contains a.png PNG

# cops.
says "graph,order,cops,capture petersen,10,3,1" zermelo cops petersen --format csv
for json in --json --format=jsonl; do
    exits 0 zermelo cops petersen --throttling $json
    has '"graph":"petersen"' '"order":10' '"cops":3' '"capture":1' '"throttling":4'
done
says "1 3 2 9 3 3" zermelo cops petersen heawood dodecahedron path:10 cycle:12 complete:6 \
    bipartite:3x4 cube:3 grid:4x5 torus:3x3 rook:4x4 king:6x6 queen:4x4 knight:4x4 cube:2 --count
exits 0 zermelo cops robertson --format text
says Cl zermelo cops cycle:4 path:9 --where 'cops > 1' --format graph6
exits 2 zermelo cops --keep-going --count <<<$'Cl\nC\nCx'
exits 0 zermelo cops ring --input edges --directed --fields cops --json
has '"cops":2'
for case in lazy:3 zombies:2 surround:4 active:2 speed=2:3 reach=1:1; do
    says "${case#*:} 1" zermelo cops rook:3x3 --variant "${case%:*}" --count
done
