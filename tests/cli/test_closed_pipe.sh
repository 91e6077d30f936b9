#!/usr/bin/env bash
# A closed pipe hides no verdict.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"

# Descriptor 4 is a pipe whose reader has gone.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-
unread() { "$@" >&4; }

# quietly CODE WORD...
quietly() {
    exits "$1" unread zermelo "${@:2}"
    [ ! -s err ] || fail "${*:2}: a closed pipe gave $(cat err)"
}

zermelo solve dot n=5 --certificate true.cert >out
printf '%s\n' 'zermelo certificate 1' 'game dot' 'n 5' 'plies 6' 'winner first' \
    'end 5320b31c765061d7' >false.cert
quietly 0 verify true.cert
quietly 1 verify false.cert
quietly 1 verify false.cert --json
exits 1 zermelo-verify false.cert
! unread zermelo-verify false.cert || fail "zermelo-verify took a false certificate"
! (trap '' PIPE && unread zermelo-verify false.cert 2>err) || fail "so it did without SIGPIPE"

quietly 0 check dot n=1..2 --claim 'n == 2'
quietly 1 check dot n=1..9 --claim true
quietly 1 guess grundy n=1..200 --field nim
quietly 0 judge dot n=1..3 --program 'zermelo play dot --machine'
quietly 1 judge dot n=1..3 --program 'echo nonsense'
quietly 0 period 0.77
quietly 0 --help

# A failure that came before the pipe's keeps its code and its message.
exits 3 unread zermelo period 0.6 --limit 100 --stats --json
contains err "no period is proved"
exits 3 unread zermelo table dot n=1..9 --where 'n < 3 or pow(n, pow(2, 40)) > 0'
contains err bits
exits 2 unread zermelo table dot n=1..9 --where '1 // (n - 5) < 9'

# Rows may be left unread, unless a verdict comes after them.
quietly 0 table dot n=1..1e18
quietly 0 cops petersen
exits 3 unread zermelo cops petersen lost.g6 --keep-going
contains err "before --keep-going had a verdict"
exits 2 unread zermelo cops petersen lost.g6 --keep-going --count
exits 3 unread zermelo table nim heaps=0..30,0..30,0..9 --audit
contains err "before --audit had a verdict"

# merged CODE WORD...: merge knows the verdict, however many rows come before it.
merged() {
    zermelo "${@:2}" --shard 0/1 -o part 2>err
    exits "$1" unread zermelo merge part
}
nauty-geng -cq 8 >graphs
merged 1 check dot n=1..9 --claim true
merged 0 cops graphs --keep-going
merged 2 cops graphs lost.g6 --keep-going
merged 3 cops graphs torus:30x30 --keep-going --memory 20M
