#!/usr/bin/env bash
# The recipe for GNU Parallel gives the whole command's answer, and after a failure does the rest.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
recipe=$ZERMELO_ROOT/examples/cluster/parallel.sh
export PARALLEL_HOME=$scratch PARALLEL="--jobs 2"

question=(table 0.77 n=1..3000 --where '({[1] = true})[nim] or winner == '"'second'" --format csv)
prints "$(zermelo "${question[@]}")" "$recipe" "my parts" 5 "${question[@]}"

# A folder serves one question.
exits 2 "$recipe" "my parts" 5 count dot n=1..9
contains err "name another folder"

# Damage is found, and only the shard that was removed is run again.
truncate -s -1 "my parts/part.3"
exits 2 "$recipe" "my parts" 5 "${question[@]}"
contains err "--shard 3/5"
rm "my parts/part.3"
before=$(ls -i "my parts/part.2")
prints "$(zermelo "${question[@]}")" "$recipe" "my parts" 5 "${question[@]}" --memory 1G
[ "$(ls -i "my parts/part.2")" = "$before" ] || fail "a finished shard was run again"

prints "$(zermelo count 0.77 n=1..12 --misere)" "$recipe" misere 2 count 0.77 n=1..12 --misere

exits 1 "$recipe" claim 3 check paper-strip n=1..99 --claim 'n % 2 == 0'
mv out merged
exits 1 zermelo check paper-strip n=1..99 --claim 'n % 2 == 0'
contains out "fails at n=3"
cmp out merged

for threads in "--threads 2" --threads=2; do
    # shellcheck disable=SC2086 # one word or two
    prints "$(zermelo count dot n=1..99)" "$recipe" n=threads 2 count dot n=1..99 $threads
done
prints "1 1" "$recipe" literal 2 cops --count -- path:3

# The shards would each read an empty input, and answer nothing.
nauty-geng -cq 5 >graphs
for words in "cops --count" "cops --format csv --where cops>1" "cops petersen -" "cops /dev/stdin" \
    "period @-" "count sticks n=1..9 takes=@-" "table cops graph=- k=1..2"; do
    read -ra question <<<"$words"
    exits 2 "$recipe" piped 2 "${question[@]}" <graphs
    contains err "cannot read standard input"
    exits 2 "${recipe%/*}/shard.sh" piped 2 0 "${question[@]}" </dev/null
done
GRAPHS="nauty-geng -cq 5" exits 2 "$recipe" piped 1 cops petersen
[ ! -e piped ] || fail "a refused question took the folder"
prints "$(zermelo cops --count graphs)" "$recipe" named 2 cops --count graphs
exits 0 "${recipe%/*}/shard.sh" piped 1 0 cops --count <graphs
prints "$(zermelo cops --count graphs)" zermelo merge piped/part.0

# The recipes tell a file from an option's value.
# shellcheck source=examples/cluster/question.sh
source "${recipe%/*}/question.sh"
for flag in --keep-going --count --json -h; do
    ! reads_stream cops "$flag" graphs || fail "question.sh gives $flag a value"
done
for option in -o --output --format --where --threads; do
    reads_stream cops "$option" graphs || fail "question.sh gives $option no value"
done

# A generator that dies leaves no part, though zermelo saw a whole input.
cat >generate <<'EOF'
if [ "$1" = 1/3 ] && [ -e broken ]; then
    nauty-geng -cq 7 "$1" | head -n 5
    exit 9
fi
nauty-geng -cq 7 "$1"
EOF
export GRAPHS="sh generate"
touch broken
exits 9 "$recipe" census 3 cops --count
[ ! -e census/part.1 ] || fail "the part of a dead generator was kept"
rm broken
prints "$(nauty-geng -cq 7 | zermelo cops --count)" "$recipe" census 3 cops --count
