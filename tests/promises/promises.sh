# shellcheck shell=bash
# What the tests of the promises share. Release 1.0 itself passes these scripts, so change one only
# to add to it.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

export samples=$ZERMELO_ROOT/tests/samples release=$ZERMELO_ROOT/tests/promises/1.0

# The input of the stored censuses. It makes several pieces.
write_graphs() {
    for _ in {1..2000}; do printf 'Cl\nCx\n:An\n'; done >sample.g6
    printf '1: 2\n2: 1\n\n1:\n' >sample.lists
}

# has MEMBER...: the JSON in the file out has each of these, such as "n":6. It may have others.
has() {
    local member
    for member; do
        grep -qF -e "$member," -e "$member}" out || fail "no $member in $(cat out)"
    done
}
