#!/usr/bin/env bash
# When Lua rules are compiled, and what becomes of a run when that goes wrong.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
export XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/tmp
mkdir tmp

# A compiler that counts its runs, and first applies the script in $EDIT to the source.
cat >counted-cc <<END
#!/bin/sh
echo >>"$PWD/runs"
for word; do case \$word in *.c) sed -i "\${EDIT:-}" "\$word" ;; esac; done
exec ${CC:-cc} "\$@"
END
chmod +x counted-cc
export CC=$PWD/counted-cc
: >runs
compiled() { [ "$(wc -l <runs)" = "$1" ] || fail "the compiler ran $(wc -l <runs) times, not $1"; }
quiet() { [ ! -s err ] || fail "it said: $(cat err)"; }

# rules STATEMENT: a game of one move, which the first player wins from odd n.
rules() { printf 'params = {"n"}\nfunction moves(n)\n%s\nif n > 0 then to(n - 1) end\nend\n' "$1" >g.lua; }

# The C compiler removes this loop, and the interpreter would need hours for a row of n=0..99999.
idle='for _ = 1, 15 do for _ = 1, 15 do for _ = 1, 15 do for _ = 1, 15 do end end end end'
rules "$idle"
prints 2 zermelo count g.lua n=0..3
[ ! -e cache ] || fail "a short question made a cache"
prints 300 zermelo count g.lua n=0..599 --compile never
compiled 0
prints 50000 zermelo count g.lua n=0..99999
quiet
compiled 1
prints 50000 zermelo count g.lua n=0..99999
compiled 1

# The verifier neither compiles nor loads.
rm -r cache
exits 0 zermelo solve g.lua n=900 --certificate proof --compile never
exits 0 zermelo verify proof
compiled 1

# Two runs at once, a damaged entry, a cache that cannot be made, and one that is full.
zermelo count g.lua n=0..9 --compile always >first &
prints 5 zermelo count g.lua n=0..9 --compile always
wait $!
[ "$(cat first)" = 5 ] || fail "the other run printed $(cat first)"
for entry in cache/zermelo/*; do printf damage | dd of="$entry" bs=1 seek=900 conv=notrunc status=none; done
: >runs
prints 50000 zermelo count g.lua n=0..99999
compiled 1
prints 50000 env XDG_CACHE_HOME="$PWD/g.lua" zermelo count g.lua n=0..99999
quiet
cat >full-cc <<END
#!/bin/sh
case "\$*" in *"$PWD/cache"*) echo "ld: No space left on device" >&2 && exit 1 ;; esac
exec $CC "\$@"
END
chmod +x full-cc
prints 5 env CC="$PWD/full-cc" zermelo count g.lua n=0..9 --compile always
[ -z "$(find tmp cache/zermelo -mindepth 1 ! -name '*.so')" ] || fail "a work folder is left"

# until_told TEXT COMMAND...: a long run says this, once.
until_told() {
    local text=$1
    shift
    "$@" n=0..1e9 --time 300 2>err &
    while is_running $! && ! grep -qF -- "$text" err; do sleep 0.1; done
    kill $!
    wait $! || true
    [ "$(grep -cF -- "$text" err)" = 1 ] || fail "no single '$text' in: $(cat err)"
}

# With no compiler, or one that fails or hangs.
printf '#!/bin/sh\nsleep 1000\n' >hanging-cc
chmod +x hanging-cc
for broken in ./no-such-compiler false ./hanging-cc; do
    prints 500 env CC="$broken" zermelo count g.lua n=0..999
done
until_told "the C compiler did not run" env CC=./no-such-compiler zermelo count g.lua
exits 3 env CC=./no-such-compiler zermelo count g.lua n=0..9 --compile always
contains err "install one"
exits 3 env CC=./hanging-cc zermelo count g.lua n=0..9 --compile always --time 0.2
contains err "raise --time"

rules "$idle pcall(type, n)"
until_told "g.lua:3: the rules run in the interpreter, which is slower, since this line calls pcall" \
    zermelo count g.lua
rules "$idle params[2] = nil"
until_told "g.lua:3: the rules run in the interpreter, which is slower, since this line does what" \
    zermelo count g.lua

# Code that is wrong is never believed.
rules ""
prints 500 env EDIT=s/op_subtract/op_shift_right/ zermelo count g.lua n=999,0..998 --compile always
contains err "the compiled rules disagree with the interpreter"
rm -r cache

# The budgets hold past the trial, which is in the interpreter.
for endless in "while true do end" "::again:: goto again" "for _ = 1, math.maxinteger do end" \
    "local function f(k) if k > 0 then f(k - 1) f(k - 1) end end f(200)"; do
    rules "if n == 500 then $endless end"
    prints 5 zermelo count g.lua n=0..9 --compile always
    exits 3 timeout 60 zermelo count g.lua n=0..999 --compile always --time 0.3
    contains err "raise --time"
done
for greedy in "local t = {} while true do t[#t + 1] = n end" "while true do to(n + 1) end" \
    "local s = 'ab' while true do s = s .. s end"; do
    rules "if n == 500 then $greedy end"
    exits 3 timeout 60 zermelo solve g.lua n=900 --certificate proof --compile always --memory 40M
    contains err "--memory"
done
