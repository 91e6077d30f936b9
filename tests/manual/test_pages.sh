#!/usr/bin/env bash
# The man page and each shell's completion know what --help knows.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"
pages=$ZERMELO_BUILD/manual
touch mine.lua notes.txt

# Each prints what the shell offers at the end of a line.
in_bash() (
    # shellcheck source=/dev/null
    source "$pages/zermelo.bash"
    set +eu
    COMP_LINE=$1 COMP_POINT=${#1} _zermelo
    printf '%s\n' "${COMPREPLY[@]}"
)

in_fish() {
    # shellcheck disable=SC2016 # they are fish's variables
    HOME=$scratch XDG_CONFIG_HOME='' XDG_DATA_HOME='' fish --no-config \
        -c 'source $argv[1]; complete -C $argv[2]' "$pages/zermelo.fish" "$1" | cut -f 1
}

in_zsh() { zsh -f "$ZERMELO_ROOT/tests/manual/complete.zsh" "$pages" "$1"; }

offers() {
    local line=$1 expected=$2 offered
    offered=$("in_$shell" "$line" | sed 's/^--[a-z]*=\(.\)/\1/' | LC_ALL=C sort -u | xargs)
    [ "$offered" = "$expected" ] || fail "$shell offers '$offered' after '$line', not '$expected'"
}

options_of() { zermelo "$1" --help | grep -oP '^  (-., )?\K--[a-z-]+' | LC_ALL=C sort -u; }
verbs=$(zermelo --help | sed -n '/^Verbs:/,/^$/s/^  \([a-z]*\) .*/\1/p' | LC_ALL=C sort | xargs)
[[ $verbs == *solve* ]] || fail "--help lists no verbs"

for shell in bash fish zsh; do
    command -v $shell >/dev/null || fail "$shell is missing: scripts/setup test installs it"
    offers "zermelo " "$verbs"
    offers "zermelo count --" "$(options_of count | xargs)"
    offers "zermelo solve catc" "catch-me"
    offers "zermelo solve --threads 2 mine" "mine.lua"
    offers "zermelo solve catch-me " "a= b= m= n="
    offers "zermelo table dot n=1..9 --method " "auto search"
    offers "zermelo table dot n=1..9 --format=c" "csv"
    offers "zermelo table dot -o no" "notes.txt"
    offers "zermelo verify no" "notes.txt"
done

for page in zermelo-verify.1 zermelo.1; do
    exits 0 groff -man -ww -Tutf8 -P-cbou -rLL=200n "$pages/$page"
    [ ! -s err ] || fail "$page: $(cat err)"
done
for verb in $verbs; do
    sed -n "/^   zermelo $verb /,/^ \{0,3\}[zA-Z]/p; /^OPTIONS OF/,/^GAMES/p" out >section
    options=$(options_of "$verb")
    for option in $options; do
        contains section "$option"
    done
done
contains out "--claim 'n % 2 == 0'"
