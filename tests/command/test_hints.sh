#!/usr/bin/env bash
# Each command that a message suggests is given to a shell as it was printed, and has to work.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"
shopt -s failglob # as in zsh

# A command starts after two blanks or "Try: ", and ends before two blanks or with its line.
suggestions() {
    zermelo "$@" >said 2>&1 </dev/null || true
    grep -oP '(  |^Try: )\Kzermelo [^ ].*?(?=,?  |, and |$)' said || fail "$*: no command in $(cat said)"
}

# follow WORD...: the commands that these words provoke are answered, if only with a no.
follow() {
    local commands command status
    commands=$(suggestions "$@")
    while IFS= read -r command; do
        status=0
        (eval "$command") >out 2>err </dev/null || status=$?
        [ $status -le 1 ] || fail "$* suggests  $command  which gives $status: $(cat err)"
    done <<<"$commands"
}

# parses WORD...: the same for commands that may be long or name files. Only their time runs out.
parses() {
    local commands command
    commands=$(suggestions "$@")
    while IFS= read -r command; do
        (eval "$command --time 0.000001") >out 2>err </dev/null || contains err "time budget"
    done <<<"$commands"
}

follow
follow slove-it
follow solve dot --nothing-like-it
follow cops k=3
parses verify
parses value
for verb in solve table count period quotient check guess play judge pack plot; do
    contestant=()
    [ $verb != judge ] || contestant=(--program true)
    parses $verb "${contestant[@]}"
done

# A missing parameter, in each verb that takes a game, with the options that the verb needs.
for game in dot catch-me 0.77 cops nim wythoff cat-and-mouse; do
    follow games $game
    follow solve $game
    follow table $game --format csv
    follow count $game --where 'winner ~= "draw"'
    follow check $game --claim "winner == 'first'"
    follow judge $game --program 'echo first'
    [ $game = cat-and-mouse ] || follow guess $game
    [ $game = cat-and-mouse ] || follow plot $game --title="--it's mine"
done
exits 2 zermelo plot cat-and-mouse
contains err "plot also needs a range"
follow solve nim heaps=-
follow solve 0.77 heaps=-
follow solve sticks takes=-
follow solve sticks "takes=[$(seq -s ', ' 40)]"
contains said "39, 40]' n=10"
exits 2 zermelo solve sticks "takes=$(seq -s , 900)"
contains err ": add  n=10"

# Users' text stays text, whether it is a path or a rules file's own example.
write_game() {
    printf '%s\n' "$2" 'params = {"n", "word"}' 'function start(n, word) return n end' \
        'function moves(n) if n > 0 then to(n - 1) end end' >"$1"
}
# shellcheck disable=SC2016 # no shell may expand them
for name in 'my game.lua' "it's.lua" '$(touch ran);*.lua' -dash.lua n=1.lua $'\033bé\377.lua'; do
    write_game "./$name" '-- Example: n=3 word="a b;$(touch ran)"'
    follow games -- "$name"
    follow solve word='`touch ran` *' -- "$name"
    follow guess n=0..20 word="it's" -- "$name"
    zermelo count n=0..20 word='a|b' --shard 0/2 -o part.0 -- "$name"
    follow merge part.0
    prints 10 zermelo merge part.0 part.1
    rm part.0 part.1
done
[ ! -e ran ] || fail "a suggested command ran a user's text"
write_game bare.lua ''
follow games bare.lua
write_game stray.lua "-- Example: n='3"
follow games stray.lua

# Words that a message offers.
printf 'Bw\nBg\n' >'two graphs'
follow solve cops graph='two graphs' k=1
zermelo count dot n=100,200 >out 2>err
eval "prints 2 zermelo count dot $(sed 's/.*write //' err) --where true"
exits 2 zermelo check wythoff x=0..3 y=0..3
eval "exits 1 zermelo check wythoff x=0..3 y=0..3 $(grep -oP "such as  \K.*(?=  )" err)"
exits 2 zermelo cops path:3 --variant speed
eval "exits 0 zermelo cops path:3 $(sed 's/.*try //' err)"

printf '2\n4\n5\n' >'my input'
echo nonsense >jury
write_game 'my game.lua' ''
checker=(judge './my game.lua' word='a b' --misere --as checker 'my input' jury jury)
follow "${checker[@]}"
mv out jury
exits 0 zermelo "${checker[@]}"

# completes WORD...: with one shard of three, the commands of merge lead to the whole answer.
completes() {
    rm -rf 'my parts'
    mkdir 'my parts'
    zermelo "$@" >whole 2>err || true
    zermelo "$@" --shard=1/3 --threads 1 --output 'my parts/01 of 3' 2>err
    follow merge 'my parts/01 of 3'
    zermelo merge 'my parts'/0{0,1,2}' of 3' >out 2>err || true
    [ -s out ] || fail "$*: $(cat err)"
    cmp out whole || fail "$*: $(cat said err)"
}
mkdir folder
write_game 'folder/my game.lua' ''
seq 300 >numbers
echo 0.77 0.137 >'my games'
nauty-geng -cq 8 >'my graphs'
completes table 'folder/my game.lua' n=0..9 word=x --where "word == 'x'" --json
completes count sticks n=0..9 takes=@numbers
completes check dot n=1..9 --program 'zermelo solve dot --cases' --time-limit 100
completes period '0.1?' '@my games' --limit 200 --stats --format csv
completes cops 'my graphs' lost petersen --count --keep-going

# No command overwrites a file but a corrupt shard, and none reads an input that was not meant.
zermelo count dot n=1..9 --shard 0/3 -o part.0
zermelo count dot n=1..9 --shard 1/3 -o part.1
truncate -s -1 part.1
zermelo count dot n=1..99 --shard 2/3 -o part.2
cp part.2 foreign
follow merge part.0 part.0 part.1 part.2
cmp part.2 foreign
prints "$(zermelo count dot n=1..9)" zermelo merge part.0 part.1 part.2.new

zermelo cops --count --shard 0/2 -o piped.0 <'my graphs'
cp 'my graphs' INPUT
follow merge piped.0
prints "$(zermelo cops --count INPUT)" zermelo merge piped.0 piped.1
echo Bw >INPUT
zermelo table cops graph=- k=1..2 --shard 0/2 -o piped.0 <INPUT
rm piped.1
follow merge piped.0
prints "$(zermelo table cops graph=- k=1..2 <INPUT)" zermelo merge piped.0 piped.1
zermelo cops <(cat INPUT) --shard 0/2 -o lent.0
exits 2 zermelo merge lent.0
contains err "of the command that made lent.0"
zermelo cops 'my graphs' --count --shard 0/2 --own-input -o own.0
[ "$(suggestions merge own.0)" = "zermelo cops --count --own-input --shard 1/2 -o own.1 < INPUT" ] ||
    fail "$(cat said)"
