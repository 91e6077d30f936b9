#!/usr/bin/env bash
# Paths that a rename must not replace, or cannot.
# shellcheck source=tests/support/shell.sh
. "$ZERMELO_ROOT/tests/support/shell.sh"

holds() { [ "$(cat "$1")" = "$2" ] || fail "$1 holds '$(cat "$1")', not '$2'"; }
question=(count dot n=1..10)
answer=$(zermelo "${question[@]}")

# A descriptor is written from where it stands, under any of its names.
ln -s /dev/stdout link
ln -s /dev/fd descriptors
for path in /dev/stdout /dev/stderr /dev/fd/7 /proc/self/fd/7 /proc/thread-self/fd/1 link \
    descriptors/7 /dev/./fd//1; do
    echo kept >log
    zermelo "${question[@]}" -o $path >>log 2>&1 7>&1
    holds log "kept"$'\n'"$answer"
    { echo before && zermelo "${question[@]}" -o $path && echo after; } >log 2>&1 7>&1
    holds log "before"$'\n'"$answer"$'\n'"after"
done
echo kept >log
exec 7>>log
zermelo "${question[@]}" -o /proc/$$/fd/7
exec 7>&-
holds log "kept"$'\n'"$answer"

# appends TEXT WORD...: the command adds TEXT to the file on descriptor 7.
appends() {
    echo kept >log
    zermelo "${@:2}" 7>>log >out 2>err </dev/null || true
    [ "$(head -n 1 log)" = kept ] || fail "${*:2} replaced the file"
    contains log "$1"
}
echo 1 5 >input
zermelo solve dot --cases --moves 1 <input >jury
ln -s /dev/fd/7 picture.svg
appends "zermelo certificate" solve dot n=5 --certificate /dev/fd/7
appends "zermelo certificate" period 0.77 --certificate /dev/fd/7
appends "zermelo shard" "${question[@]}" --shard 0/2 -o /dev/fd/7
appends "<svg" plot dot n=1..9 -o picture.svg
appends nonsense judge dot n=5 --program 'echo nonsense' --transcript /dev/fd/7
appends "1 case" judge dot --as checker input jury jury /dev/fd/7

echo kept >log
exits 2 zermelo "${question[@]}" -o /dev/stdin <log
holds log kept
exits 2 zermelo solve dot n=5 -o result --certificate /dev/fd/3 3>&-
contains err "descriptor 3 is not open"
exits 2 zermelo period 0.77 --checkpoint /dev/stdout
contains err "plain file"

# replaces FILE COMMAND...: under the command, which limits our rights, each kind of file is written
# whole or left alone, and no draft stays.
replaces() {
    local file=$1 before
    shift
    before=$(ls -Ai "$(dirname "$file")")
    seq 1000 >"$file"
    exits 2 "$@" zermelo table dot n=1..1e5 --where '1 // (n - 90000) < 9' -o "$file"
    holds "$file" "$(seq 1000)"
    exits 0 "$@" zermelo "${question[@]}" -o "$file"
    holds "$file" "$answer"
    exits 0 "$@" zermelo table dot n=1..9000 -o "$file"
    zermelo table dot n=1..9000 | cmp - "$file"
    exits 0 "$@" zermelo solve dot n=5 --certificate "$file"
    exits 0 zermelo verify "$file"
    exits 0 "$@" zermelo judge dot --as checker input jury jury "$file"
    holds "$file" "1 case"
    : >"$file"
    exits 0 "$@" zermelo period 0.77 --checkpoint "$file"
    contains "$file" "zermelo checkpoint"
    [ "$(ls -Ai "$(dirname "$file")")" = "$before" ] || fail "$file was replaced, or a draft stays"
}

# Root is bound by modes once it lacks these capabilities.
humbly=(env)
[ "$(id -u)" != 0 ] || humbly=(setpriv '--bounding-set=-dac_override,-fowner' --inh-caps=-all)
mkdir closed sticky bound
touch {closed,sticky,bound}/file
trap 'chmod u+w closed; rm -rf "$scratch"' EXIT
chmod a-w closed
if "${humbly[@]}" sh -c '! touch closed/new' 2>err; then
    replaces closed/file "${humbly[@]}"
    exits 2 "${humbly[@]}" zermelo count dot n=1..1e18 --method search -o closed/new
    TMPDIR=closed exits 2 "${humbly[@]}" zermelo count dot n=1..1e18 --method search -o closed/file
else
    echo "Not tested, for want of a way to drop root's rights: a folder that is not writable"
fi

chmod 1777 sticky
chmod 666 sticky/file
# The test itself writes the file, which fs.protected_regular allows if the folder has its owner.
if chown 65534 sticky sticky/file 2>err && "${humbly[@]}" true; then
    replaces sticky/file "${humbly[@]}"
else
    echo "Not tested, for want of root: another user's file in a sticky folder"
fi

mounted=(unshare --map-root-user --mount sh -c 'mount --bind bound/file bound/file && "$@"' sh)
if "${mounted[@]}" true 2>err; then
    replaces bound/file "${mounted[@]}"
else
    echo "Not tested, for want of namespaces: a file that is a mount"
fi
