#!/usr/bin/env bash
# The command's streams, signals and exit codes.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"

prints 852938 zermelo count paper-strip n=1..1e6
[ ! -s err ] || fail "an answer came with $(cat err)"
exits 2 zermelo solve dot n=-1
[ ! -s out ] || fail "an error went to standard output"
contains err "zermelo: n=-1"
exits 2 zermelo
exits 2 zermelo solve $'\033[2J'
! grep -q $'\033' err || fail "a control code reached the terminal"

# A closed pipe is quiet, and a failed write is not.
zermelo table dot n=1..1e18 2>err | head -n 1 >out
[ ! -s err ] || fail "a closed pipe gave $(cat err)"
exits 3 bash -c 'zermelo solve dot n=1 >/dev/full'
contains err "No space"
exits 3 bash -c 'zermelo solve dot n=1 >&-'

# Off a terminal there is no progress, and a budget stops even a silent input.
exits 3 zermelo count dot n=1..1e9 --method search --time 1.3
[ "$(wc -l <err) $(tr -cd '\r' <err)" = "1 " ] || fail "progress off a terminal: $(cat err)"
mkfifo silent
exits 3 zermelo solve dot --cases --time 0.1 <>silent

for signal in INT TERM; do
    echo old >table.csv
    zermelo solve dot --cases -o table.csv <>silent 2>err &
    seq 999999 -1 900000 >silent # more than a pipe holds, so the command is now at work
    kill -$signal $!
    status=0
    wait $! || status=$?
    [ $status = 3 ] || fail "SIG$signal gave $status"
    contains err interrupted
    [ "$(cat table.csv; find . -name '*.tmp')" = old ] || fail "SIG$signal left a file"
done

# Nothing polls in this loop, so only a later Ctrl-C can end it.
cat >stuck.c <<'C'
#include <stdio.h>
#include <unistd.h>
#include <zermelo_rules.h>
const char *params = "n";
void moves(const int64_t *p, int count) {
    fputs("stuck\n", stderr);
    for (int i = 0; i < 1000; i++)
        sleep(1);
}
C
zermelo solve stuck.c n=1 2>silent &
exec 3<silent
read -r _ <&3
while kill -INT $! 2>/dev/null; do sleep 0.3; done
contains <(cat <&3) "interrupted again"

# Whether the process is no longer a shell, sleeps, and catches SIGTERM.
is_waiting() {
    grep -qzP '(?s)^Name:\t(?!bash).*\nState:\tS.*\nSigCgt:\t\w+[4-7c-f]\w{3}\n' "/proc/$1/status"
}

# A signal that comes while a named pipe waits for its other end is no end of file, and no bad path.
mkfifo lonely
for words in "verify lonely" "solve nim heaps=@lonely" "count dot n=1..9 -o lonely"; do
    read -ra question <<<"$words"
    zermelo "${question[@]}" >out 2>err &
    deadline=$((SECONDS + 60))
    until is_waiting $!; do
        [ $SECONDS -lt $deadline ] || fail "$words never waited: $(cat out err)"
        sleep 0.05
    done
    kill -TERM $!
    status=0
    wait $! || status=$?
    [ $status = 3 ] || fail "$words: a signal gave $status: $(cat out err)"
    contains err interrupted
done
