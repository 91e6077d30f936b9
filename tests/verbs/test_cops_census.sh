#!/usr/bin/env bash
# A census from geng: whole, in shards, and from a checkpoint.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

for census in "4 5 1" "5 16 5" "6 68 44" "7 403 450" "8 3791 7326" "9 65561 195519"; do
    read -r order one two <<<"$census"
    nauty-geng -qc "$order" >"$order.g6"
    prints "1 $one"$'\n'"2 $two" zermelo cops --count --threads 2 --memory 3M <"$order.g6"
done

# same_as FILE: the last command printed this.
same_as() { cmp -s out "$1" || fail "the answer differs from $1: $(head -3 out err)"; }

# Shards of one input give what the whole run gives, with its exit code.
sed -e '5000s/.$//' -e '9000s/$/?/' 8.g6 >broken.g6
head -1500 8.g6 | nauty-listg -a >matrices
sharded() {
    local code=$1
    shift
    exits "$code" zermelo cops "$@"
    mv out whole
    tail -1 err >whole.err
    for count in 1 2 5; do
        rm -f part.*
        for ((i = 0; i < count; i++)); do
            exits 0 zermelo cops "$@" --shard $i/$count -o part.$i --threads $((i + 1))
        done
        exits "$code" zermelo merge part.*
        same_as whole
        [ "$code" = 0 ] || cmp err whole.err
    done
}
sharded 0 8.g6 --count
sharded 0 8.g6 matrices petersen --format csv
sharded 0 8.g6 --where 'capture > 3'
sharded 0 /dev/null --format csv
sharded 2 broken.g6 lost.g6 --keep-going --count
sharded 3 petersen torus:30x30 cube:3 --keep-going --memory 20M

exits 0 zermelo cops 8.g6 --count --shard 0/2 -o a.0
exits 0 zermelo cops 7.g6 --count --shard 1/2 -o a.1
exits 2 zermelo merge a.0 a.1
contains err "it read another input"

# Shards that each read their own part of geng.
for i in 0 1 2; do
    nauty-geng -qc 8 $i/3 | zermelo cops --count --shard $i/3 --own-input -o own.$i
    nauty-geng -qc 8 $i/3 | tee -a parts.g6 | zermelo cops --shard $i/3 --own-input -o rows.$i
done
prints $'1 3791\n2 7326' zermelo merge own.*
zermelo cops parts.g6 >whole
exits 0 zermelo merge rows.*
same_as whole
nauty-geng -qc 8 0/3 | zermelo cops --count --shard 1/3 --own-input -o own.1
exits 2 zermelo merge own.*
contains err "it read the same input"

# stopped SIGNAL OPTION...: feeds 9.g6 slowly until the run has saved, and then stops it.
stopped() {
    local signal=$1 run
    shift
    rm -f saved feed
    mkfifo feed
    zermelo cops --checkpoint saved "$@" <feed >/dev/null 2>&1 &
    run=$!
    exec 3>feed
    for ((line = 1; line < 250000; line += 5000)); do
        sed -n "$line,+4999p;$((line + 5000))q" 9.g6 >&3
        sleep 0.2
        [ ! -e saved ] || [ "$(stat -c %s saved)" -lt 120 ] || break
    done
    kill "-$signal" $run
    exits "$([ "$signal" = KILL ] && echo 137 || echo 3)" wait $run
    exec 3>&-
    [ "$(stat -c %s saved)" -ge 120 ] || fail "nothing was saved"
}
stopped KILL --count
prints $'1 65561\n2 195519' zermelo cops --count --checkpoint saved --threads 1 --kernel scalar <9.g6
prints $'1 65561\n2 195519' zermelo cops --count --checkpoint saved <9.g6
cp saved before
exits 2 zermelo cops --count --checkpoint saved <8.g6
contains err "made from another input"
exits 2 zermelo cops --count --variant lazy --checkpoint saved <9.g6
contains err "of another question"
cmp saved before

zermelo cops --format csv --fields cops <9.g6 >whole
stopped TERM --format csv --fields cops --threads 1
truncate -s -7 saved
exits 0 zermelo cops --format csv --fields cops --checkpoint saved <9.g6
contains err "cut short"
same_as whole

# The writer of the pipe died at the end of a line, or within one.
for bytes in 70000 70003; do
    rm saved
    head -c $bytes 8.g6 | zermelo cops --count --checkpoint saved >/dev/null 2>&1 || true
    prints $'1 3791\n2 7326' zermelo cops --count --checkpoint saved <8.g6
done

# A broken line was mended, or is to be skipped.
exits 2 zermelo cops broken.g6 --count --checkpoint mended
cp mended skipping
prints $'1 3791\n2 7326' zermelo cops 8.g6 --count --checkpoint mended
exits 2 zermelo cops broken.g6 --count --keep-going
mv out whole
for _ in first again; do
    exits 2 zermelo cops broken.g6 --count --keep-going --checkpoint skipping
    contains err "leaves out 2 skipped graphs"
    same_as whole
done

# What is saved is not solved again: this budget is too small for that.
exits 3 zermelo cops grid:20x20 --count --threads 1 --memory 1M
prints "2 1" zermelo cops grid:20x20 --count --checkpoint grid
prints "2 1" zermelo cops grid:20x20 --count --threads 1 --memory 1M --checkpoint grid

# A shard has a checkpoint of its own.
for _ in first again; do
    for i in 0 1; do zermelo cops 8.g6 --shard $i/2 -o b.$i --checkpoint b-saved.$i; done
    exits 0 zermelo merge b.0 b.1
    zermelo cops 8.g6 | cmp - out
done

# Files of the first version still serve: the pieces and their digests have not moved.
samples=$ZERMELO_ROOT/tests/samples
for _ in {1..2000}; do printf 'Cl\nCx\n:An\n'; done >sample.g6
printf '1: 2\n2: 1\n\n1:\n' >sample.lists
sample=(zermelo cops sample.g6 sample.lists grid:20x20 --count)
"${sample[@]}" --shard 1/2 -o new.1
prints $'1 4002\n2 2001' zermelo merge "$samples/census.shard" new.1
cp "$samples/census.checkpoint" old
chmod u+w old
prints $'1 4002\n2 2001' "${sample[@]}" --checkpoint old --threads 1 --memory 1M
