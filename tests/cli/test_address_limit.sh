#!/usr/bin/env bash
# Where the system refuses memory that the budget allows, GMP's work ends in exit 3, and no abort.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"

[ -z "$ZERMELO_SANITIZE${ZERMELO_EMULATOR:-}" ] || skip "a sanitizer or an emulator needs the addresses"

within() { (ulimit -v "$1" && shift && exec zermelo "$@" --memory 1G); }

least=1000
until within $least count dot n=1 >/dev/null 2>&1; do
    least=$((least + 250))
    [ $least -lt 1000000 ] || fail "zermelo never starts"
done 2>/dev/null

# survives STEP WORD...: raises the limit by STEP KiB until the answer comes, which must be right.
survives() {
    local step=$1 limit status
    shift
    zermelo "$@" >expected
    for ((limit = least; ; limit += step)); do
        status=0
        within $limit "$@" >out 2>err || status=$?
        [ $status = 3 ] || break
        contains err memory
    done
    [ $status = 0 ] || fail "exit $status within $limit KiB: $*: $(cat err)"
    [ $limit -gt $least ] || fail "no limit was too small for: $*"
    cmp expected out
}

survives 250 count paper-strip n=1..1000 --copies 2e5
survives 250 count dot n=1..3 --sum '(pow(3, 300000) / 7 + math.sqrt(2)) * pow(5, 200000) > n and pow(7, 350000) or 0'
survives 250 count dot n=1..3 --where '1e300000 > n'
zermelo count dot n=2 --sum 'pow(2, 1000000)' --shard 0/1 -o part
survives 100 merge part
