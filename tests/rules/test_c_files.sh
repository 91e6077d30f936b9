#!/usr/bin/env bash
# Rules in C: against the same games in Lua, the cache, and what is said about faults.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
export XDG_CACHE_HOME=$PWD/cache

same() {
    local game=$1
    shift
    exits 0 zermelo table "$game.lua" "$@"
    prints "$(cat out)" zermelo table "$game.c" "$@"
}

rules() {
    printf '#include <zermelo_rules.h>\nconst char *params = "n";\n%s\n' "$1" >g.c
}

# refused BODY TEXT...
refused() {
    rules "$1"
    shift
    exits 2 zermelo solve g.c n=3
    for text; do contains err "$text"; done
}

same "$ZERMELO_ROOT/bench/rules/strip" n=300,0..299 --fields nim
same "$ZERMELO_ROOT/bench/rules/queen" x=90,0..20 y=80,0..20 --fields winner,wins
same "$ZERMELO_ROOT/bench/rules/ends" i=1..9 j=0..40
prints 173895 zermelo count stone-game-c x=0..100 y=x..100 z=y..100 --winner second --sum x+y+z
exits 0 zermelo count stone-game-c x=0..6 y=0..6 z=0..6 --audit
contains err "key and unmoves agree"

# key and moves may share a variable.
cat >shared.c <<'END'
#include <zermelo_rules.h>
const char *params = "a b";
static int64_t a, b;
int key(int64_t *p, int count) { a = p[0]; b = p[1]; return sorted(p, count); }
void moves(const int64_t *p, int count) {
    a = p[0]; b = p[count - 1];
    for (int64_t k = 0; k < a; k++) to(k, b);
    for (int64_t k = 0; k < b; k++) to(a, k);
}
END
prints 41 zermelo count shared.c a=0..40 b=0..40 --winner second

# A family of seeded games with cycles, draws, extra turns, a key and wide positions.
cat >wild.lua <<'END'
params = {"v"} settings = {"seed", "sizes[]"} partisan = true endless = wins(2) stuck = DRAW
players = {"Ann", "Bob"}
local function mix(v, i) return ((v * 64 + i) * 2 + turn + seed * 7919) * 48271 % 65537 end
function start(v) return v, 0 end
function key(v) return v end
function over(v) return mix(v, 0) % 5 == 0 and wins(1 + mix(v, 0) % 2) end
function moves(v)
  for i = 1, mix(v, 1) % 7 == 0 and sizes[2] or mix(v, 1) % 3 do
    local reach = seed % 2 == 0 and sizes[1] or v
    if reach > 0 then
      to(mix(v, i + 1) % reach, i % 2) as("move", i)
      if mix(v, i + 2) % 9 == 0 then again() end
    end
  end
end
function show(v) return "at " .. v end
END
cat >wild.c <<'END'
#include <zermelo_rules.h>
const char *params = "v", *settings = "seed sizes[]", *players[2] = {"Ann", "Bob"};
const int partisan = 1, endless = wins(2), stuck = DRAW;
static int64_t seed;
static const zm_value *sizes;
void setup(const zm_value *setting) { seed = setting[0].number, sizes = setting[1].items; }
static int64_t mix(int64_t v, int i) { return ((v * 64 + i) * 2 + turn + seed * 7919) * 48271 % 65537; }
void start(const zm_value *parameter) { to(parameter[0].number, 0); }
int key(int64_t *p, int count) { return 1; }
int over(const int64_t *p, int count) { return mix(*p, 0) % 5 ? 0 : wins(1 + mix(*p, 0) % 2); }
void moves(const int64_t *p, int count) {
    for (int i = 1; i <= (mix(*p, 1) % 7 ? mix(*p, 1) % 3 : sizes[1].number); i++) {
        int64_t reach = seed % 2 ? *p : sizes[0].number;
        if (reach > 0) {
            to(mix(*p, i + 1) % reach, i % 2);
            as("move %d", i);
            if (mix(*p, i + 2) % 9 == 0) again();
        }
    }
}
void show(const int64_t *p, int count) { as("at "); as("%d", (int)*p); }
END
same wild seed=1..30 v=0..59 sizes=60,200 --fields name,plies,wins
same wild v=0..59 seed=1..30 sizes=60,200
for seed in 1 2 3 4; do
    for language in lua c; do
        zermelo solve wild.$language v=57 seed=$seed sizes=60,200 --certificate proof |
            grep -v 'wild\.\|Proved' >$language.txt
    done
    cmp lua.txt c.txt
done
exits 0 zermelo verify proof --trust-rules
exits 0 zermelo play wild.c v=57 seed=1 sizes=60,200 --side second </dev/null
contains out "at 57"

# The solver beats its own judge, in games with draws, scores, sums and endless play.
judged() {
    local game=$1
    shift
    exits 0 zermelo judge "$game" "$@" --rounds 3 --program "zermelo play $game --machine"
}
judged wild.c v=50..59 seed=1..4 sizes=60,9
judged cards n=1..12 l=1..2 r=3
judged deque a=4,9,1,7,7,2
judged berzerk place=1..4 n=5 mine=2,3 yours=1,2,3
exits 1 zermelo judge wythoff x=2 y=2 --program 'echo first; echo 9 9; cat >/dev/null'

# Text is a list of bytes, a start may be a sum, and --misere reaches the certificate.
rules 'void start(const zm_value *v) { to(v[0].count); plus(v[0].items[0].number - 96); }
void moves(const int64_t *p, int count) { for (int i = 0; i < *p; i++) to(i); }'
prints "n,nim
bxyzw,7" zermelo table g.c n=bxyzw --fields nim --format csv
exits 0 zermelo solve g.c n=a --misere --certificate proof
exits 0 zermelo verify proof --trust-rules
contains out "the first player wins"

# The compiler runs once for a source, and a damaged or foreign copy is not loaded.
printf '#!/bin/sh\necho >>"%s/runs"\nexec %s "$@"\n' "$PWD" "${CC:-cc}" >counting-cc
chmod +x counting-cc
compiles() {
    : >runs
    CC=$PWD/counting-cc prints "$2" zermelo count g.c n=1..9
    [ "$(wc -l <runs)" = "$1" ] || fail "the compiler ran $(wc -l <runs) times, not $1"
}
rm -r cache
rules 'void moves(const int64_t *p, int count) { if (*p > 0) to(*p - 1); }'
compiles 1 5
compiles 0 5
[ "$(stat -c %a cache/zermelo)" = 700 ] || fail "others can read the cache"
truncate -s 3000 cache/zermelo/*.so
compiles 1 5
chmod g+w cache/zermelo/*.so
compiles 1 5
[ "$(find cache/zermelo -mindepth 1 | wc -l)" = 1 ] || fail "stray files: $(ls cache/zermelo)"
chmod o+w cache/zermelo
compiles 1 5
chmod o-w cache/zermelo
XDG_CACHE_HOME=/dev/null compiles 1 5
rules '#include "step.h"
void moves(const int64_t *p, int count) { if (*p >= STEP) to(*p - STEP); }'
echo '#define STEP 1' >step.h
compiles 1 5
echo '#define STEP 2' >step.h
compiles 1 4
exits 2 zermelo solve g.c n=3 --certificate other
contains err "cannot carry"

# A program that was moved has the header and the gallery in it, and finds an installed source.
mkdir -p moved/bin moved/share/zermelo/games
cp "$(command -v zermelo)" moved/bin
cp "$ZERMELO_ROOT/games/nim.lua" moved/share/zermelo/games
prints 1 moved/bin/zermelo count stone-game-c x=1 y=1 z=1
exits 0 moved/bin/zermelo games nim
contains out "Source: $(pwd -P)/moved/share/zermelo/games/nim.lua"

step='void moves(const int64_t *p, int count) { if (*p > 0) to(*p - 1); }'
refused 'void moves(const int64_t *p, int count) { oops; }' "g.c:3:" "oops"
refused 'void moves(const int64_t *p, int count) { to(oops); }' "g.c:3:" "oops"
refused 'void moves(const int64_t *p, int count) { too(1); }' "g.c:3:" "too"
refused 'int gone(void); void moves(const int64_t *p, int count) { to(gone()); }' "gone"
refused '' "define  void moves"
refused 'void moves(const int64_t *p, int count) { plus(0); }' "call to first" "in moves(3)"
refused 'void moves(const int64_t *p, int count) { to(0); gain(1); }' "scored = 1" "in moves(3)"
refused 'void moves(const int64_t *p, int count) { to(turn); }' "partisan = 1" "in moves(3)"
refused 'void moves(const int64_t *p, int count) { to_array(p, -1); }' "negative count"
refused "$step const int partizan = 1;" "g.c:3:" "did you mean partisan?"
refused "$step int over(const int64_t *p, int count) { return 9; }" "over must return" "over(3)"
refused "$step int over(const int64_t *p, int count) { to(1); return 0; }" "to belongs in moves"
refused "$step int key(int64_t *p, int count) { return 2; }" "key must return" "key(3)"
refused "$step void start(const zm_value *v) {}" "start must call to" "start(3)"

rules 'void moves(const int64_t *p, int count) { for (;;) to(*p + 1); }'
exits 3 zermelo solve g.c n=3 --memory 8M
rules "$step /* new */"
CC=./no-such-compiler exits 3 zermelo solve g.c n=3
contains err "\$CC"
printf '#!/bin/sh\nexec sleep 600\n' >slow-cc
chmod +x slow-cc
CC=./slow-cc exits 3 zermelo solve g.c n=3 --time 0.1
