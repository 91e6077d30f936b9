#!/usr/bin/env bash
# --format latex: pdflatex sets each table, and the page reads as the rows do.
# shellcheck disable=SC1003,SC2016 # the dollars and backslashes are LaTeX's
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

command -v pdflatex pdftotext >/dev/null || skip "needs pdflatex and pdftotext"
export TEXMFVAR=$PWD/fonts

# Sets the file `out` with only the packages that its first line names, and leaves the text in `page`.
typeset_table() {
    {
        printf '%s\n' '\documentclass{article}' '\pagestyle{empty}\pdfpagewidth=90in\pdfpageheight=40in'
        head -1 out | grep -o '\\usepackage[^}]*}'
        printf '%s\n' '\begin{document}\input{table}\end{document}'
    } >article.tex
    cp out table.tex
    pdflatex -interaction=batchmode -halt-on-error -no-shell-escape article.tex >/dev/null 2>&1 ||
        fail "pdflatex refused $(cat table.tex; grep -A3 '^!' article.log)"
    pdftotext -raw article.pdf page
}

# has_row TEXT
has_row() { grep -qxF -- "$1 \\\\" out || fail "no row '$1' in $(cat out)"; }

# Mathematics.
exits 0 zermelo table domineering rows=1..3 columns=1..4 --fields value,mean,outcome --format latex
contains out '\begin{tabular}{rrlrl}'
has_row '1 & 4 & $-2$ & $-2$ & $\mathcal{R}$'
has_row '2 & 2 & ${\pm}1$ & 0 & $\mathcal{N}$'
has_row '2 & 3 & $\{2 \mid -\frac{1}{2}\}$ & $\frac{3}{4}$ & $\mathcal{N}$'
has_row '2 & 4 & ${-}_{2}$ & 0 & $\mathcal{R}$'
typeset_table
contains page "2 2 ±1 0 N"
exits 0 zermelo table 0.77 n=4..5 --misere --fields genus --format latex
has_row '5 & $4^{146}$'
typeset_table
exits 0 zermelo table clobber board=text:1..7:xo --fields value,atomic_weight --format latex
typeset_table
exits 0 zermelo table domineering rows=1..4 columns=1..5 --fields value --pivot columns --format latex
contains out ' & \multicolumn{5}{c}{columns} \\'
typeset_table

# Users' text: each name comes back from the page as it was given.
cat >names <<'END'
[1em]
*star
\input{x}%
a_b^c~d#e&f$g
}{]|<<>>"
--and---
?`!`,,''
café Ærø
END
sed 's/^/Cl /' names >named.g6
exits 0 zermelo cops named.g6 --fields order --format latex
typeset_table
sed 's/ 4$//; 1d; /^\f/d' page | cmp - names || fail "the names came back as $(cat page)"
printf 'Cl a\033b\nCl Ж中😀\nCl a\377b\n' >odd.g6
exits 0 zermelo cops odd.g6 --fields order --format latex
typeset_table
contains page 'a\x1bb 4'
contains page '[U+0416][U+4E2D][U+1F600] 4'
contains page 'a\xffb 4'
python3 -c 'for code in [*range(0xa1, 0x180), *range(0x2010, 0x2028)]: print(f"Cl {code:c}")' |
    zermelo cops --format latex >out
typeset_table
# Codes need booktabs alone.
nauty-geng -q 5 | zermelo cops --format latex | sed '1s/, and.*//' >out
typeset_table
sed 's/ .*//; 1d; /^\f/d' page | cmp - <(nauty-geng -q 5)

cat >players.lua <<'END'
params = { "heap_size", "s:text" } players = { "[A]--B", "*&\\" }
function moves(n, s) if n > 0 then to(n - 1, s) end end
END
exits 0 zermelo table players.lua heap_size=0..1 's=%  x' --fields name --format latex
has_row '0 & \texttt{\%~ x} & {}*\&\textbackslash{}'
typeset_table
contains page 'heap_size s name'
contains page '[A]--B'

# Each verb's table is whole, and so is one that was merged from shards.
for question in "table nim heaps=0..2,0..2" "period 0.7?" "cops grid:1..4x1..9" "cops cycle:3..9 --count"; do
    read -ra words <<<"$question"
    for shard in 0 1 2; do
        zermelo "${words[@]}" --format latex --shard $shard/3 -o part.$shard
    done
    prints "$(zermelo merge part.*)" zermelo "${words[@]}" --format latex
    typeset_table
done
exits 0 zermelo table nim heaps=0..2,0..2 --where false --format latex
typeset_table
