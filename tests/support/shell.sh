# shellcheck shell=bash
# What every test script needs. It runs in a new, empty folder, with the built programs on PATH.

set -euo pipefail
unset PYTHONOPTIMIZE # it would turn every assert off
PATH="${ZERMELO_BUILD:?run the tests through ctest}/bin:$PATH"
[ -z "${ZERMELO_EMULATOR:-}" ] || PATH="$ZERMELO_BUILD/emulated:$PATH"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# skip REASON: ctest lists the test as skipped, and not as passed.
skip() {
    echo "SKIPPED: $*" >&2
    exit 77
}

# exits CODE COMMAND...: runs the command, and leaves what it printed in the files out and err.
exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" = "$expected" ] || fail "$* exited with $status, not $expected: $(cat out err)"
}

# prints TEXT COMMAND...: the command succeeds, and prints exactly this.
prints() {
    local expected=$1
    shift
    exits 0 "$@"
    [ "$(cat out)" = "$expected" ] || fail "$* printed '$(cat out)', not '$expected'"
}

# contains FILE TEXT
contains() {
    grep -qF -- "$2" "$1" || fail "no '$2' in $1: $(cat "$1")"
}

# is_running PID: a zombie is not.
is_running() { [ -e "/proc/$1" ] && ! grep -qs '^State:.*Z' "/proc/$1/status"; }

# declared_in HEADER: the functions that it marks with ZM_API, sorted. A line may break anywhere.
declared_in() { grep -zoP '\nZM_API\s[^(;]*\b\Kzm_\w+(?=\()' "$1" | tr '\0' '\n' | sort; }
