#!/usr/bin/env bash
# No number of 64 bits passes through a `long`, which has 32 on some targets, such as WebAssembly.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

# os/ and cli/ use the system's types, and base/big.c converts to GMP's.
mapfile -t files < <(find "$ZERMELO_ROOT"/{src,verifier,include} -name '*.[ch]' |
    grep -vE '/src/(os/|cli/|base/big\.c$)')

# Prints each line of code that breaks a rule. Where a library's signature asks for a `long`, a
# comment on that line or above it says so, as in /* GMP's type */.
breaches() {
    perl -0777 -ne '
        s{/\*.*?\*/|"(?:\\.|[^"\\])*"|\x27(?:\\.|[^\x27\\])\x27}{
            my $text = $&;
            ($text =~ /^\/\* \w+\x27s type/ ? "EXCUSED" : "") . $text =~ tr/\n//cdr }gse;
        s/\blong (long|double)\b|\(u?int32_t\)mpz_get_[su]i\b//g;
        s/^EXCUSED\n/\nEXCUSED/mg;
        my $number = 0;
        for (split /\n/) {
            $number++;
            print "$ARGV:$number: $_\n" if !/EXCUSED/ &&
                /\b(long|mpz_get_[su]i|strtou?l|atol|labs|U?LONG_M(AX|IN)|\d+U?L|__builtin_\w+(z|t)l)\b/;
        }' "$@"
}

printf '%s\n' 'long a; /* long */' 'long long b = "long";' 'c = mpz_get_ui(d);' 'e = 1UL << 40;' >bad.c
[ "$(breaches bad.c | cut -d: -f2 | xargs)" = "1 3 4" ] || fail "the rules miss their own sample"
breaches "${files[@]}" >found
[ ! -s found ] || fail "use a fixed width, or base/big.h: $(cat found)"

# The compiler checks what GMP's _ui and _si functions are given, against a gmp.h in which they
# take 32 bits.
read -ra flags <<<"$(pkg-config --cflags gmp lua5.4) -D_GNU_SOURCE -I$ZERMELO_ROOT/src \
    -I$ZERMELO_ROOT/include -I$ZERMELO_ROOT"
header=$(echo '#include <gmp.h>' | cc "${flags[@]}" -E - | grep -oP '"\K.*/gmp\.h' | sort -u)
sed -E '/DECLSPEC.*_(ui|si)/s/([(,] ?(un)?(signed )?)long( int)?\b/\1int/g' "$header" >gmp.h
fits() { cc -I. "${flags[@]}" -fsyntax-only -Werror=conversion -Wno-sign-conversion "$@"; }

echo '#include "base/big.h"
void multiply(mpz_t a, uint64_t b) { mpz_mul_ui(a, a, b); }' >bad.c
exits 1 fits bad.c
contains err conversion
mapfile -t callers < <(grep -lE '\bmp[zq]_\w*(ui|si)(_\w+)?\(' "${files[@]}")
exits 0 fits "${callers[@]}"
