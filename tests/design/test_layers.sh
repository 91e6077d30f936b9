#!/usr/bin/env bash
# Includes only point down, as docs/architecture.md has it.
set -euo pipefail
cd "$ZERMELO_ROOT"

declare -A may_include=(
    [base]="" [graph]="base" [sums]="base" [expr]="base" [guess]="base expr" [plot]="base"
    [heap]="base" [rules]="base" [chase]="base graph"
    [games]="base graph heap chase rules"
    [ask]="base graph sums expr guess plot games chase verifier"
    [manual]="base games ask" [cli]=""
)

faults=0
for folder in src/*/; do
    name=$(basename "$folder")
    [[ -v may_include[$name] ]] || { echo "$folder has no place in the layers" && exit 1; }
    includes=$(grep -roP '^#\s*include "\K[^/"]+(?=/)' "$folder")
    while IFS=: read -r file included; do
        [[ " $name ${may_include[$name]} " == *" $included "* ]] && continue
        echo "$file includes $included/, which is not below it"
        faults=1
    done <<<"$includes"
done

# The verifier shares no code with the solvers, and the public headers stand alone.
for file in verifier/*.[ch] include/*.h; do
    while read -r included; do
        [[ $included != */* && -e $(dirname "$file")/$included || $included == zermelo_rules.* ]] &&
            continue
        echo "$file includes $included, which is outside its folder"
        faults=1
    done < <(grep -oP '^#\s*include "\K[^"]+' "$file")
done
exit $faults
