#!/usr/bin/env bash
# The default budget keeps within an rlimit.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"

[ -z "$ZERMELO_SANITIZE${ZERMELO_EMULATOR:-}" ] || skip "a sanitizer or an emulator needs the addresses"
exits 3 bash -c 'ulimit -v 200000; zermelo solve catch-me n=256 m=256 a=2 b=2 --method search'
contains err "MiB of memory"
