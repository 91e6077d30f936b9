#!/usr/bin/env bash
# Includes only point down, as docs/architecture.md has it.
set -euo pipefail
cd "$ZERMELO_ROOT"

# From the bottom up. A folder may include those of lower floors, and not its neighbours.
floors=(base os "io parallel" "lua store print" "forms graph" "rules expr charts" formulas engines games
    positions question verbs api command manual)
declare -A floor_of=([cli]=0) # the command is a host like any other, and sees zermelo.h alone
for i in "${!floors[@]}"; do
    for name in ${floors[i]}; do floor_of[$name]=$i; done
done

faults=0
fault() { echo "$*" && faults=1; }

for folder in src/*/; do
    [[ -v floor_of[$(basename "$folder")] ]] || { echo "$folder has no floor" && exit 1; }
done
while IFS=: read -r file included; do
    IFS=/ read -r _ name part _ <<<"$file"
    IFS=/ read -r other other_part rest <<<"$included"
    if [ "$other" = verifier ]; then
        [ "$name/$part" = verbs/verify ] || fault "$file includes the verifier"
    elif [ "$other" != "$name" ]; then
        ((floor_of[$other] < floor_of[$name])) || fault "$file includes $other/, which is not below it"
        # Above the games, only the verb cops knows a particular game or an engine.
        if ((floor_of[$name] > floor_of[games])) && [[ $name/$part != verbs/cops ]]; then
            [[ $other != engines && ($other != games || -z $rest) ]] ||
                fault "$file includes $included, and not just the interface of games"
        fi
    elif [[ $name =~ ^(engines|verbs|games)$ && -n $rest && $part != *.[ch] ]]; then
        # Engines, verbs and games do not know their own kind. One folder chooses among engines.
        [[ $part == "$other_part" || $name/$part == engines/general ]] ||
            fault "$file includes its neighbour $included"
    fi
done < <(grep -roP '^#\s*include "\K[^"]+/[^"]+' src)

# Outside os/ and cli/, a header is the C standard's or a library's, and never the system's. That
# goes for the headers of os/ too, so that no type of the system's reaches the floors above.
mapfile -t portable_files < <(find src -name '*.[ch]' ! -path 'src/cli/*' ! -path 'src/os/*.c')
portable='assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|strings?'
portable+='|immintrin|arm_neon|wasm_simd128|simde/.*|lua|lualib|lauxlib|gmp|xxhash|zlib|expat|utf8proc|cairo|cairo-pdf|png|igraph|cgraph|nauty'
while IFS=: read -r file header; do
    [[ $header =~ ^($portable)\.h$ ]] || fault "$file includes <$header>: only os/ and cli/ may"
done < <(grep -oP '^#\s*include <\K[^>]+' "${portable_files[@]}")

# Nor does that code reach the system through the standard's headers, or through a library's.
calls='(f|fd|fre|p|gz)open|tmpfile|tmpnam|tempnam|mk[a-z]*temps?|remove|rename(at)?|realpath|system'
calls+='|canonicalize_file_name|(secure_get|get|set|unset|put|clear)env|exit|_Exit|quick_exit|abort'
calls+='|atexit|v?d?printf|puts|putchar|getchar|v?scanf|perror|fileno|getloadavg'
calls+='|luaL_(openlibs|loadfilex?|dofile)|luaopen_(io|os|package)'
comment_or_string='/\*.*?\*/|//[^\n]*|"(\\.|[^"\\])*"|\x27(\\.|[^\x27\\])*\x27'
while IFS=: read -r -d '' file name; do
    # The program that writes the manual during the build is no part of the library.
    [ "$file" = src/manual/write_pages.c ] || fault "$file uses $name: only os/ and cli/ may"
done < <(grep -zoP "(?s)($comment_or_string)(*SKIP)(*FAIL)|(?<![\w.>])(($calls)(?=\()|std(in|out|err)\b)" \
    "${portable_files[@]}")

# Bare descriptors would get round zm_confine.
while read -r file; do
    fault "$file includes os/descriptor.h, which is for os/ alone"
done < <(grep -l '"os/descriptor.h"' "${portable_files[@]}")

# The verifier shares no code with the solvers, and the public headers stand alone.
for file in verifier/*.[ch] include/*.h; do
    while read -r included; do
        [[ $included != */* && -e $(dirname "$file")/$included || $included == zermelo_rules.* ]] ||
            fault "$file includes $included, which is outside its folder"
    done < <(grep -oP '^#\s*include "\K[^"]+' "$file")
done
exit $faults
