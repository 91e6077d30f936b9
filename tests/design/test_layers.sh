#!/usr/bin/env bash
# Includes only point down, as docs/architecture.md has it.
set -euo pipefail
cd "$ZERMELO_ROOT"

# From the bottom up. A folder may include those of lower floors, and not its neighbours.
floors=(base os "io parallel" "lua store print" "rules graph expr charts" formulas engines games positions
    question verbs api command manual)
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
    elif [[ $name =~ ^(engines|verbs|games)$ && -n $rest && $part != *.[ch] ]]; then
        # Engines, verbs and games do not know their own kind. One folder chooses among engines.
        [[ $part == "$other_part" || $name/$part == engines/general ]] ||
            fault "$file includes its neighbour $included"
    fi
done < <(grep -roP '^#\s*include "\K[^"]+/[^"]+' src)

# Outside os/ and cli/, a header is the C standard's or a library's, and never the system's.
portable='assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|strings?'
portable+='|immintrin|arm_neon|simde/.*|lua|lualib|lauxlib|gmp|xxhash|zlib|expat|utf8proc|cairo|igraph|cgraph'
while IFS=: read -r file header; do
    [[ $header =~ ^($portable)\.h$ ]] || fault "$file includes <$header>: only os/ and cli/ may"
done < <(grep -roP --exclude-dir=os --exclude-dir=cli '^#\s*include <\K[^>]+' src)

# The verifier shares no code with the solvers, and the public headers stand alone.
for file in verifier/*.[ch] include/*.h; do
    while read -r included; do
        [[ $included != */* && -e $(dirname "$file")/$included || $included == zermelo_rules.* ]] ||
            fault "$file includes $included, which is outside its folder"
    done < <(grep -oP '^#\s*include "\K[^"]+' "$file")
done
exit $faults
