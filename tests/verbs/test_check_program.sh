#!/bin/bash
# check --program, against solutions of dot that each have one fault.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

# solution NAME CODE: writes a solution that runs CODE before it answers the case $n.
solution() {
    cat >"$1" <<END
#!/bin/sh
read t
while read n; do
    $2
    [ \$((n % 2)) = 0 ] && echo SAKURAKO || echo second
    before=\$n
done
END
    chmod +x "$1"
}

# fails_on VERDICT INPUT ARGUMENT...
fails_on() {
    exits 1 zermelo check dot n=1..3000 --json "${@:3}"
    contains out "\"verdict\":\"$1\",\"input\":\"$2\"}"
}

# shellcheck disable=SC2016 # the code is for the solutions' shell
{
    solution right :
    solution wrong '[ $n -ge 777 ] && n=$((n + 1))'
    solution crashes '[ $((n % 500)) = 433 ] && { echo oops >&2; kill -SEGV $$; }'
    solution hangs '[ $n = 3 ] && { sleep 600 & echo $! >>sleepers; wait; }'
    solution chats '[ $n = 40 ] && echo debug'
    solution quits '[ $n = 41 ] && exit 0'
    solution floods '[ $n = 2 ] && cat /dev/zero'
    solution remembers '[ "$before" = 100 ] && n=$((n + 1))'
    solution dawdles '[ $t -gt 2 ] && sleep 600'
}

prints 'The program is right at all 3000 positions of dot n=1..3000.' \
    zermelo check dot n=1..3000 --program ./right --time-limit 600
exits 0 zermelo check catch-me n=1..5 m=1..5 a=1..4 b=1..4 --program 'zermelo solve catch-me --cases'
exits 0 zermelo check nim heaps=0..4,0..4,0..4 --program 'zermelo solve nim --cases'
exits 0 zermelo check catch-me n=1..3 m=1..3 a=1..2 b=1..2 --field capture \
    --program 'zermelo solve catch-me --cases --fields capture'
exits 1 zermelo check dot n=1..9 --field plies --program 'tail -n +2'
contains out "it printed '1'"

exits 1 zermelo check dot n=1..3000 --program ./wrong
contains out "Wrong answer: it printed 'SAKURAKO'."
contains out 'In truth Kosuke wins.'
[ "$(tail -n 2 out | zermelo solve dot --cases)" = Kosuke ] || fail "the input does not paste"
fails_on wrong '1\n777\n' --program ./wrong
contains out '"checked":777,"counterexample":{"n":777,'

fails_on crash '1\n433\n' --program ./crashes
exits 1 zermelo check dot n=1..3000 --program ./crashes
contains out SIGSEGV
contains out '  oops'
fails_on crash '1\n1\n' --program './right; exit 1'
fails_on malformed '1\n40\n' --program ./chats
fails_on malformed '1\n41\n' --program ./quits
fails_on malformed '1\n2\n' --program ./floods
fails_on malformed '1\n1\n' --program './right; echo first'
fails_on wrong '2\n100\n101\n' --program ./remembers

# The least sum comes before the table's order: the chaser wins all these boards.
exits 1 zermelo check catch-me n=1..60 m=1..60 a=200 b=1 --program \
    "awk 'NR > 1 { print (\$2 > 50 || \$1 * \$2 >= 400) ? \"Alex\" : \"Yahor\" }'"
contains out 'fails at n=20 m=20 '

fails_on timeout '1\n3\n' --program ./hangs --time-limit 2
while read -r sleeper; do
    ! is_running "$sleeper" || fail "a time-out left a process behind"
done <sleepers
exits 0 zermelo check dot n=1..4 --program ./dawdles --time-limit 2

rm sleepers
zermelo check dot n=1..9 --program ./hangs --time-limit 600 >out 2>err &
checker=$!
until [ -s sleepers ]; do sleep 0.01; done
kill -TERM "$checker"
exits 3 wait "$checker"
! is_running "$(cat sleepers)" || fail "an interrupt left a process behind"

for shard in 0 1 2; do
    exits 0 zermelo check dot n=1..1200 --program ./wrong --shard $shard/3 -o part$shard
done
exits 1 zermelo check dot n=1..1200 --program ./wrong -o whole
exits 1 zermelo merge part0 part1 part2
cmp out whole

exits 2 zermelo check dot n=1..9 --program right
contains err 'was not found'
exits 2 zermelo check dot n=1..9 --program ''
