#!/usr/bin/env bash
# The command with a closed pipe, a full disk, a limit on file size, and a kill.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

nauty-geng -cq 8 >graphs
zermelo table dot n=1..1e5 --shard 0/1 -o part
zermelo solve dot n=6 --certificate proof >/dev/null

# The endless ones must notice that nobody reads.
for question in "table dot n=1..1e18" "cops graphs" "period 0.?????? --limit 50" "merge part"; do
    read -ra words <<<"$question"
    zermelo "${words[@]}" 2>err | head -n 1 >out || fail "$question: a closed pipe is no error"
    [ -s out ] || fail "$question printed nothing"
    [ ! -s err ] || fail "$question: a closed pipe was not quiet: $(cat err)"
done

into_full_disk() { "$@" >/dev/full; }
into_nothing() { "$@" >&-; }
for question in --help "solve dot n=6" "table dot n=1..1e18" "count grundy n=1..99" "cops graphs" \
    "period 0.77" "merge part" "verify proof" games; do
    read -ra words <<<"$question"
    exits 3 into_full_disk zermelo "${words[@]}"
    contains err "No space left"
    exits 3 into_nothing zermelo "${words[@]}"
done
exits 3 into_full_disk zermelo-verify proof
exits 3 zermelo solve dot n=6 -o /dev/full
exits 3 zermelo solve dot n=6 --certificate /dev/full

mkdir small
echo old >small/table
with_small_files() { (ulimit -f 8 && "$@"); }
exits 3 with_small_files zermelo table dot n=1..1e5 -o small/table
contains err "small/table"
[ "$(cat small/table) $(ls -A small)" = "old table" ] || fail "a failed write left its mark"

# A run that is stopped as it writes leaves the old file.
mkfifo feed
for signal in TERM KILL; do
    zermelo cops -o small/table <feed 2>err &
    exec 3>feed
    cat graphs graphs graphs >&3
    kill -s $signal $!
    status=0
    wait $! 2>/dev/null || status=$?
    exec 3>&-
    [ $status = "$([ $signal = TERM ] && echo 3 || echo 137)" ] || fail "$signal gave exit $status"
    [ "$(cat small/table)" = old ] || fail "$signal left half a file"
done
