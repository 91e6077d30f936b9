#!/usr/bin/env bash
# Every Lua game of the gallery, interpreted and compiled. Even the counts of positions must agree.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

declare -A values=(
    [berzerk]="place=1..299 n=300 mine=2,3 yours=1,2,3" [breakthrough]="rows=5 columns=2..3"
    [cards]="n=1..60 l=1 r=3" [cat-and-mouse]="graph=[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]"
    [chomp]="rows=1..5 columns=1..6" [connect-four]="width=4 height=4" [coprime-nim]="n=0..200"
    [cram]="rows=4 columns=3..5" [deque]="a=$(seq -s, 7 11 400)" [divisor-game]="n=2..400"
    [domineering]="rows=4..5 columns=4" [dots-and-boxes]="rows=2 columns=2" [fibonacci-nim]="n=1..60"
    [grundys-game]="n=1..300" [misere-nim]="heaps=0..6,0..6,0..6" [nim-square]="n=0..999"
    [nim]="heaps=0..90,77" [othello]="rows=4 columns=4" [sticks]="n=0..300 takes=1,3,4"
    [stone-game-ii]="piles=$(seq -s, 3 5 200)" [stone-game]="x=0..12 y=0..12 z=0..12"
    [wythoff]="x=0..60 y=0..60" [amazons]="board=x..#|....|.#.o" [clobber]="board=3x4"
    [hackenbush]="board=text:1..5:lre|" [toads-and-frogs]="board=text:1..7:tf."
    [toppling-dominoes]="board=text:1..6:lre" [node-kayles]="G=grid:1..3x1..8"
    [arc-kayles]="G=grid:1..3x1..5" [domination]="G=petersen:3..6" [col]="G=wheel:4..9"
    [snort]="G=path:7 marks=text:7:L.")

for file in "$ZERMELO_ROOT"/games/*.lua; do
    game=$(basename "$file" .lua)
    if [ "$game" = tic-tac-toe ]; then
        exits 2 zermelo solve tic-tac-toe --compile always
        contains err "tic-tac-toe.lua:"
        continue
    fi
    read -ra words <<<"${values[$game]}"
    for fields in winner winner,wins; do
        question=(table "$game" "${words[@]}" --fields "$fields" --stats --threads 1)
        exits 0 zermelo "${question[@]}" --compile never
        mv err notes
        prints "$(cat out)" zermelo "${question[@]}" --compile always
        cmp notes err || fail "$game: $(cat notes err)"
    done
done

# On each kernel and number of threads, and with names, certificates and a sieve.
for kernel in scalar avx2 avx512 neon; do
    zermelo solve dot n=1 --kernel $kernel &>/dev/null || continue
    for threads in 1 3; do
        prints '{"width":5,"height":4,"winner":"draw","method":"search"}' zermelo solve connect-four \
            width=5 height=4 --fields winner --json --kernel $kernel --threads $threads --compile always
        [ ! -s err ] || fail "$(cat err)"
    done
done
exits 0 zermelo solve chomp rows=4 columns=5 --every-move --compile never --certificate never.cert
prints "$(sed s/never.cert/always.cert/ out)" zermelo solve chomp rows=4 columns=5 --every-move --compile always \
    --certificate always.cert
cmp never.cert always.cert
exits 0 zermelo count stone-game x=0..6 y=0..6 z=0..6 --audit --compile always
contains err "key and unmoves agree"
