#!/usr/bin/env bash
# Settings in two groups, of which a question gives one.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

# A move takes up to `most`, or exactly `only`.
cat >take.lua <<'END'
params = { "n" }
settings = { "most", "|", "only" }
function moves(n) for k = only or 1, math.min(n, only or most) do to(n - k) as(k) end end
END
cat >take.c <<'END'
#include <zermelo_rules.h>
const char *params = "n", *settings = "most | only";
static int64_t low, high;
void setup(const zm_value *setting) {
    low = setting[1].count < 0 ? 1 : setting[1].number;
    high = setting[0].count < 0 ? low : setting[0].number;
}
void moves(const int64_t *p, int count) {
    for (int64_t k = low; k <= high && k <= p[0]; k++)
        to(p[0] - k);
}
END
for file in take.lua take.c; do
    prints $'n,most,winner\n4,3,second' zermelo table $file n=4 most=3 --format csv
    prints $'n,only,winner\n4,3,first' zermelo table $file ONLY=3 n=4 --format csv
    exits 2 zermelo solve $file n=4 most=3 only=3
    contains err "takes only in place of most"
    exits 2 zermelo solve $file only=3
    contains err "needs n"
    for setting in most only; do
        exits 0 zermelo solve $file n=4 $setting=3 --certificate c
        exits 0 zermelo verify c --trust-rules
        contains out "with n = 4, $setting = 3, the"
    done
done

# A checkpoint tells the forms apart, though their values are the same.
prints 2500 zermelo count take.lua n=0..9999 most=3 --winner second --checkpoint saved
prints 5001 zermelo count take.lua n=0..9999 only=3 --winner second --checkpoint saved

for bad in '"|", "a"' '"a", "|"' '"a", "|", "b", "|", "c"'; do
    echo "settings = { $bad } function moves() end" >bad.lua
    exits 2 zermelo games bad.lua
    contains err "'|' may stand once, between two groups of settings"
done
echo 'params = { "a", "|", "b" } function moves() end' >bad.lua
exits 2 zermelo games bad.lua
contains err "between two groups of settings"

exits 0 zermelo games domineering
contains out "Or else:"
exits 2 zermelo solve domineering bord=2x2
contains err "it takes rows, columns, or else board (did you mean board?)"
exits 0 zermelo solve domineering rows=3 columns=4 --every-move
prints "$(sed 's/rows=3 columns=4/board=3x4/' out)" zermelo solve domineering board=3x4 --every-move
prints $'Vertical\nHorizontal' zermelo solve domineering --cases --answer name <<<$'2 2 1 1 2'
prints $'Vertical\nHorizontal' zermelo solve domineering --cases --layout 'cases / board' \
    --answer name <<<$'2\n#.|#.\n##|..'
exits 0 zermelo play domineering 'board=#..|...' --side first <<<quit
contains out "#"

for shard in 0 1; do
    exits 0 zermelo count domineering 'board=text:1..4:.#' --first 2 --shard $shard/2 -o part$shard
done
prints 12 zermelo merge part0 part1
exits 0 zermelo count domineering rows=1..4 columns=2 --shard 1/2 -o part1 --first 2
exits 2 zermelo merge part0 part1
