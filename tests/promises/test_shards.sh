#!/usr/bin/env bash
# Stored shards merge with each other, and with shards that are made now.
# shellcheck source=tests/promises/promises.sh
source "$ZERMELO_ROOT/tests/promises/promises.sh"

# merges NAME CODE WORD...: NAME-0-of-2.shard and NAME-1-of-2.shard are the halves of this question.
merges() {
    local name=$1 code=$2 first second
    shift 2
    exits "$code" zermelo "$@"
    mv out whole
    [ -s whole ] || fail "$name has no answer"
    exits 0 zermelo "$@" --shard 0/2 -o new.0
    exits 0 zermelo "$@" --shard 1/2 -o new.1
    for first in "$samples/$name-0-of-2.shard" new.0; do
        for second in "$samples/$name-1-of-2.shard" new.1; do
            exits "$code" zermelo merge "$second" "$first"
            cmp out whole || fail "$first and $second merge into: $(head out)"
        done
    done
}

write_graphs
cp "$release/wythoff.lua" .

merges table 0 table paper-strip n=0..3 --format csv --fields nim
merges table-text 0 table catch-me n=2..4 m=n a=2 b=1,2 --fields name,capture --method search
merges table-bfile 0 table 0.77 n=0..12 --format bfile
merges table-lists 0 table 0.77 heaps=1..3,2,4..5 --misere --format jsonl
merges table-rules 0 table wythoff.lua x=0..9 y=x..9 --where 'winner == "second"' --json
merges table-gallery 0 table domineering rows=1..4 columns=1..4 --format csv
merges table-graph 0 table cops graph=rook:3x3 k=1..3 --variant lazy --format csv

merges count 0 count catch-me n=1..3 m=n..n+1 a=2 b=1,2 --sum n --mod 1000
merges count-period 0 count paper-strip n=1..1e18 --winner second --json
merges count-where 0 count subtract:1,3,4 n=0..999 --where 'nim == 2' --sum 'n * n' --method search
merges count-copies 0 count 0.77 n=1..20 --copies 30
merges count-unordered 0 count 0.77 n=1..20 --copies 1e6 --unordered --winner second --mod 10^9+7

# A census of a graph game, and a range of named graphs.
merges count-census 0 count node-kayles G=sample.g6 --by nim
merges count-graphs 0 count snort G=path:1..6 --by value --format csv

merges check-json 1 check paper-strip n=1..6 --claim 'n % 2 == 0' --json
merges check-field 0 check subtract:1,2,3 n=0..99 --field nim --claim 'n % 4' --json
merges check-where 0 check dot n=1..99 --where 'n > 50' --claim 'n % 2 == 0' --json
merges check-program 0 check dot n=1..9 --program 'zermelo solve dot --cases' --time-limit 99 --json

merges period 0 period '0.?' subtract:1,3,4 --limit 1000 --format csv
merges period-stats 0 period 0.77 0.6 grundy --limit 300 --stats --json
merges period-text 0 period 0.77 0.137 0.07

merges cops-count 0 cops sample.g6 sample.lists --count --json
merges cops-rows 0 cops petersen cycle:4 sample.lists cube:3 --throttling --format csv
merges cops-where 0 cops cycle:4 path:9 rook:3x3 --variant lazy --where 'cops > 1' --format graph6
merges cops-fields 0 cops petersen cycle:5 grid:3x3 --fields order,cops --format jsonl
printf 'Cl\nC\nCx\n' >broken.g6
merges cops-broken 2 cops broken.g6 petersen --keep-going --count

exits 0 zermelo cops sample.g6 sample.lists grid:20x20 --count --shard 1/2 -o new.1
prints $'1 4002\n2 2001' zermelo merge "$samples/census.shard" new.1
exits 0 zermelo cops cycle:4 path:3 --format csv --fields order,cops --own-input --shard 1/2 -o new.1
prints $'graph,order,cops\npetersen,10,3\ncycle:4,4,2\npath:3,3,1' \
    zermelo merge "$samples/cops-own-0-of-2.shard" new.1

# These hold a report in words, which a later release may put otherwise.
exits 0 zermelo check paper-strip n=1..6 --claim 'n % 2 == 0' --shard 1/2 -o new.1
for second in "$samples/check-1-of-2.shard" new.1; do
    exits 1 zermelo merge "$second" "$samples/check-0-of-2.shard"
    contains out "fails at n=3"
done

# This one is from after 1.0, and holds the command that made it.
prints $'n,nim\n0,0\n1,0\n2,1\n3,1' zermelo merge "$samples"/{table-0,command-1}-of-2.shard

# The games of the gallery keep the fingerprints by which their stored shards name them.
released=(
    berzerk:90fe87b83bb660d7 cards:2cd8ce89d8848a1f cat-and-mouse:ba04fc3c148e8fd2
    chomp:3751e15a274bbb81 coprime-nim:9c2a38e81016849e deque:148cf002097dbcdc
    divisor-game:e22ce5d4f199abde domineering:cb07c5812dcb6d53 fibonacci-nim:b28a335d17040932
    grundys-game:202af3d80569ed7b misere-nim:4f2f93d84e697b33 nim-square:cb0fa465fa385a0a
    nim:24413f7becf69175 sticks:2922fbb3a4818b93 stone-game-c:4fe9e1bfc2099a52
    stone-game-ii:4120350d2310db72 stone-game:644740b2566a07dc tic-tac-toe:ec4a351961816fc5
    wythoff:ea3272d8dd6b302d
)
for entry in "${released[@]}"; do
    game=${entry%:*}
    read -ra example <<<"$(sed -n 's/.*Example: //p' "$ZERMELO_ROOT/games/$game".*)"
    exits 0 zermelo count "$game" "${example[@]}" --shard 0/2 -o new.0
    grep -qaF "$game (contents ${entry#*:})" new.0 ||
        fail "$game has a new fingerprint: keep the old one in gallery_fingerprint"
done
