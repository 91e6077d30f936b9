#!/usr/bin/env bash
# A rules file on all graphs from geng: on threads, in shards, and from a checkpoint.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

nauty-geng -qc 8 >8.g6
python3 "$ZERMELO_ROOT/bench/baselines/node_kayles.py" whole <8.g6 >counts
for options in "--threads 1" "--threads 3" "--threads 2 --compile never" "--threads 2 --memory 12M"; do
    # shellcheck disable=SC2086 # several words
    prints "$(cat counts)" zermelo count node-kayles G=- --by nim $options <8.g6
done

# Rows keep the graphs' names and order, whether they stream or are listed first.
awk '{ print $1, "no." NR }' 8.g6 >named.g6
zermelo table node-kayles G=named.g6 --fields nim --format csv --threads 2 >rows
[ "$(cut -d, -f1 rows | tail -n +2)" = "$(cut -d' ' -f2 named.g6)" ] || fail "the names: $(head rows)"
prints "$(cat rows)" zermelo table node-kayles G=named.g6 --fields nim --format csv --min 0
prints "$(sed -n '1p;/,4$/p' rows)" zermelo table node-kayles G=named.g6 --fields nim --format csv \
    --where 'nim == 4'
prints "$(sed -n '1p;/^no.9999,/p' rows)" zermelo table node-kayles G=named.g6 --fields nim \
    --format csv --where 'G == "no.9999"'

# Other ranges go with each graph, however many positions they have.
cat >token.lua <<'RULES'
params = { "v" }
settings = { "G:graph" }
function moves(v) for _, w in ipairs(G.neighbours[v] or {}) do if w > v then to(w) end end end
RULES
head -4200 8.g6 >some.g6
for range in 1..3 1..40; do
    question=(table token.lua G=some.g6 "v=$range" --fields "plies,value" --format csv)
    zermelo "${question[@]}" --threads 2 >streamed
    zermelo "${question[@]}" --min 0 | cmp - streamed
done

# sharded WORD...: its shards give what the whole run gives.
sharded() {
    zermelo "$@" >whole
    rm -f part.*
    for i in 0 1 2 3; do
        exits 0 zermelo "$@" --shard $i/4 -o part.$i --threads $((i + 1))
    done
    prints "$(cat whole)" zermelo merge part.*
}
sharded count node-kayles G=8.g6 --by nim
sharded count node-kayles G=8.g6
sharded table node-kayles G=8.g6 --fields nim --where 'nim > 3'
sharded table node-kayles G=grid:2x1..9 --fields nim --format latex

# A file that has changed between two shards is noticed.
head -50 8.g6 >few.g6
head -1 8.g6 >one.g6
for input in some.g6 "few.g6 --random 9" one.g6; do
    read -ra words <<<"G=$input"
    exits 0 zermelo count node-kayles "${words[@]}" --shard 0/2 -o a.0
    sed -i '1s/.*/G~~~~{/' "${input%% *}"
    exits 0 zermelo count node-kayles "${words[@]}" --shard 1/2 -o a.1
    exits 2 zermelo merge a.0 a.1
done

# Shards that each read their own part of geng, which may be empty.
for i in 0 1 2; do
    nauty-geng -qc 8 $i/3 | zermelo count node-kayles G=- --by nim --shard $i/4 --own-input -o own.$i
done
exits 2 zermelo merge own.*
contains err "count node-kayles G=- "
zermelo count node-kayles G=- --by nim --shard 3/4 --own-input -o own.3 </dev/null
prints "$(cat counts)" zermelo merge own.*
exits 2 zermelo count wythoff x=1..9 y=1 --shard 0/2 --own-input -o own
contains err "--own-input needs graphs"

# A fault stops the run at its graph, after the rows before it.
sed '9000s/.$//' 8.g6 >broken.g6
cat >picky.lua <<'RULES'
settings = { "G:graph" }
function moves() assert(#G.neighbours[1] < 7, "a hub") end
RULES
for threads in 1 3; do
    exits 2 zermelo table node-kayles G=broken.g6 --format csv --threads $threads
    contains err "broken.g6:9000:"
    [ "$(wc -l <out)" = 9000 ] || fail "$(wc -l <out) lines came before the broken graph"
    exits 2 zermelo count picky.lua G=8.g6 --threads $threads
    contains err "a hub, in moves() (with G=G"
    cat err >>faults
done
[ "$(uniq faults | wc -l)" = 1 ] || fail "the fault depends on the threads: $(cat faults)"

# The strings of earlier graphs' positions do not pile up.
nauty-geng -qc 9 | sed -n 1,60000p >9.g6
cat >strings.lua <<'RULES'
settings = { "G:graph" }
function start()
  local lists = {}
  for v = 1, G.order do lists[v] = table.concat(G.neighbours[v], ",") end
  return table.concat(lists, ";"):rep(3)
end
function moves(s) if s ~= "" then to("") end end
RULES
prints 60000 zermelo count strings.lua G=9.g6 --threads 1 --memory 6M

# A run that is killed resumes, and so does one whose writer died.
for verb in "count --by nim" "table --fields nim"; do
    read -ra question <<<"$verb node-kayles G=- --checkpoint saved"
    rm -f saved feed
    zermelo "${question[@]:0:5}" <9.g6 >whole
    mkfifo feed
    zermelo "${question[@]}" --threads 1 <feed >/dev/null 2>&1 &
    exec 3>feed
    for ((line = 1; line < 50000; line += 2500)); do
        sed -n "$line,+2499p" 9.g6 >&3
        sleep 0.3
        [ ! -e saved ] || [ "$(stat -c %s saved)" -lt 200 ] || break
    done
    kill -KILL $!
    exits 137 wait $!
    exec 3>&-
    [ "$(stat -c %s saved)" -ge 200 ] || fail "nothing was saved"
    prints "$(cat whole)" zermelo "${question[@]}" --stats <9.g6
    first=$(sed -n 's/^positions: //p' err)
    prints "$(cat whole)" zermelo "${question[@]}" --stats <9.g6
    [ "$(sed -n 's/^positions: //p' err)" -lt "$first" ] || fail "the work was done again"
    exits 2 zermelo "${question[@]}" <8.g6
    contains err "made from another input"
    rm saved
    head -c 100003 9.g6 | zermelo "${question[@]}" >/dev/null 2>&1 || true
    prints "$(cat whole)" zermelo "${question[@]}" <9.g6
done
