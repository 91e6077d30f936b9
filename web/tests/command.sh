#!/usr/bin/env bash
# Installs the npm package outside the checkout, and holds its command against the native one.
#
#   web/tests/command.sh TARBALL NATIVE      both as absolute paths
# shellcheck disable=SC2016 # the scripts are for another shell
tarball=$1
native=$2
ZERMELO_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export ZERMELO_ROOT ZERMELO_BUILD=installed ZERMELO_SANITIZE=
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
ZERMELO_BUILD=$scratch/installed
PATH=$ZERMELO_BUILD/bin:$PATH
npm install --silent --global --offline --prefix "$ZERMELO_BUILD" "$tarball"
samples=$ZERMELO_ROOT/tests/samples
passed=0

# agrees SCRIPT: it prints the same, exits alike and leaves the same files with either command.
agrees() {
    local side
    for side in ours theirs; do
        rm -rf $side && mkdir $side
        cp -r given/. $side
        [ $side = ours ] || local PATH=${native%/*}:$PATH
        (cd $side && S=$samples bash -c "$1; echo \$? >status" >printed 2>&1 </dev/null)
    done
    diff -r ours theirs >differences || fail "$1 differs from the native: $(head -c 2000 differences)"
    [ "$(cat ours/status)" = "${2:-0}" ] || fail "$1 exited with $(cat ours/status ours/printed)"
    passed=$((passed + 1))
}

mkdir -p "given/my games"
printf '\xef\xbb\xbfparams = {"n"}\r\nfunction moves(n)\r\n  for i = 1, n // 2 do to(n - i) end\r\nend\r\n' \
    >"given/my games/halves é.lua"
printf 'params = {"n"}\nfunction moves(n)\n  to(n .. nil)\nend\n' >given/broken.lua
nauty-geng -cq 7 | gzip >given/seven.g6.gz
printf '1 2\n2 3\n3 4\n4 1\n' | iconv -t UTF-16 >given/square.txt
echo 'graph { a -- b -- c -- d -- a }' >given/square.dot
echo 'graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]' >given/edge.gml

# Answers.
agrees 'zermelo --version; zermelo --help; zermelo games'
agrees 'zermelo count paper-strip n=1..1e6; zermelo solve dot n=98'
agrees 'zermelo solve catch-me n=64 m=64 a=2 b=2 --method search --kernel scalar'
agrees 'zermelo count 0.77 n=1..1e18 --copies 40; zermelo period 0.16 --json'
agrees 'zermelo quotient 0.77; zermelo solve 0.77 heaps=1e18,5,700 --misere'
agrees 'zermelo value "domineering(rows=3, columns=4) - 1/2 + *"'
agrees 'zermelo guess wythoff x=0..30 y=0..30'
agrees 'zermelo check dot n=1..99 --claim "n % 3 == 0"' 1
agrees 'zermelo solve connect-four width=4 height=4 --fields winner --json'
agrees 'zermelo table node-kayles G=grid:3x1..6 --fields nim'
agrees 'zermelo solve dto n=1' 2

# Files, read and written.
agrees 'zermelo table "my games/halves é.lua" n=0..40 --format csv -o "my games/../é.csv"'
agrees 'zermelo solve broken.lua n=1' 2
agrees 'zermelo cops seven.g6.gz --count; zermelo cops square.txt square.dot edge.gml'
agrees 'zermelo cops missing.g6' 2
agrees 'zermelo solve wythoff x=12 y=20 --certificate proof && zermelo verify proof'
agrees 'zermelo plot wythoff x=0..60 y=0..60 -o a.svg; zermelo plot grundy n=0..300 -o b.png'
agrees 'zermelo plot 0.77 n=0..150 -o a.pdf && pdftoppm -r 50 a.pdf page && rm a.pdf'
agrees 'zermelo pack dot n=1..50 --format kattis -o problem'
agrees 'for i in 0 1; do zermelo count dot n=1..99 --shard $i/2 -o part$i; done; zermelo merge part?'
agrees 'echo old >kept; chmod 600 kept; zermelo solve dot n=1 -o kept; stat -c %a kept'
agrees 'echo old >kept; zermelo table dot n=1..1e5 --where "1 // (n - 90000) < 9" -o kept' 2

# What a release stored.
agrees 'for file in "$S"/*.cert; do grep -q "^language c" "$file" || zermelo verify "$file"; done'
agrees 'for file in "$S"/{count,table,period}*-0-of-2.shard; do
    zermelo merge "$file" "${file/-0-/-1-}"; done'

# Streams.
agrees 'echo 2 1 98 | zermelo solve dot --cases'
agrees 'nauty-geng -cq 8 | zermelo cops --count; zermelo cops <(nauty-geng -cq 5) --count'
agrees 'zermelo table dot n=1..1e9 2>/dev/null | head -n 2; echo "${PIPESTATUS[0]}"'
agrees 'echo before; zermelo solve dot n=5 --json -o /dev/stdout --certificate /dev/fd/70 70>proof'
agrees 'printf "hint\n2\n" | zermelo play paper-strip n=6 --side second'
agrees 'echo 2 4 4 2 3 8 8 2 2 >input; mkfifo pipe
    zermelo play catch-me --machine <pipe | zermelo judge catch-me input verdict >pipe && rm pipe'
agrees 'sleep 1 | zermelo solve dot --cases --time 0.3' 3

# What it cannot do, and what it has to stop.
while read -r question; do
    eval "exits 3 zermelo $question"
    contains err "native"
    passed=$((passed + 1))
done <<END
solve stone-game-c x=1 y=2 z=3
solve wythoff x=1 y=2 --compile always
check dot n=1..9 --program cat
verify '$samples/rules-c-nim.cert' --trust-rules
END
echo 'params = {"n"} function moves(n) while true do pcall(string.rep, "x", 1e6) end end' >loop.lua
exits 3 zermelo solve loop.lua n=1 --time 0.5
contains err "time budget"
echo 'params = {"n"} function moves(n) local t = {} for i = 1, 1e12 do t[i] = {} end end' >greedy.lua
exits 3 zermelo solve greedy.lua n=1 --memory 64M
contains err "memory"
exits 3 timeout --preserve-status --signal INT 2 zermelo solve loop.lua n=1 -o unwritten
contains err interrupted
[ -z "$(find . -maxdepth 1 -name '.zermelo*' -o -name unwritten)" ] || fail "a draft is left"
passed=$((passed + 3))

for test in cli/test_limits games/test_heap_signals graph/test_named promises/test_checkpoints \
    verbs/test_pack verbs/test_pivot; do
    bash "$ZERMELO_ROOT/tests/$test.sh" </dev/null || fail "$test fails with the npm package"
    passed=$((passed + 1))
done
echo "npm: $passed passed, 0 failed"
