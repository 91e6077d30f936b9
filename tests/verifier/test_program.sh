#!/usr/bin/env bash
# The exit codes and the budgets of zermelo-verify.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
samples=$ZERMELO_ROOT/tests/samples

exits 0 zermelo-verify - <"$samples/dot.cert"
head -n 4 "$samples/dot.cert" >cut.cert
exits 1 zermelo-verify cut.cert
contains out "cut short"
exits 2 zermelo-verify none.cert
contains err "none.cert: No such file"
exits 2 zermelo-verify .
exits 2 zermelo-verify
exits 2 zermelo-verify "$samples/dot.cert" --memory lots
exits 3 zermelo-verify "$samples/dot.cert" --memory 1K
exits 3 zermelo-verify "$samples/dot.cert" --time 1e-9

for verify in zermelo-verify "zermelo verify"; do
    # shellcheck disable=SC2086 # the verb is a word of its own
    {
        exits 1 $verify - --memory 8M < <(yes)
        exits 3 $verify - --memory 8M < <(echo zermelo certificate 1; yes)
    }
done
