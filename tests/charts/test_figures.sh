#!/usr/bin/env bash
# Figures for print, as poppler reads them.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

for tool in pdftotext pdftoppm pdffonts pdfimages; do
    command -v $tool >/dev/null || skip "needs $tool"
done
python3 "$ZERMELO_ROOT/tests/charts/figures.py"

# The same question gives the same bytes.
zermelo plot 0.77 n=0..99 -o first.pdf
exits 1 grep -q CreationDate first.pdf
zermelo plot 0.77 n=0..99 -o second.PDF --width 237.6pt --font-size 8pt
cmp first.pdf second.PDF

zermelo plot 0.77 n=0..99 -o figure.svg --width 2.5in
contains figure.svg 'width="180.00pt"'

refuses() {
    local message=$1
    shift
    exits 2 zermelo "$@"
    contains err "$message"
    [ -z "$(compgen -G 'bad.*')" ] || fail "$* left a file"
}
vast=(plot grundy n=0..1e12)
for width in 3.3 8.5ft cm 0cm -1in 1e9in nan; do
    refuses "is no length in cm, mm, in or pt" "${vast[@]}" -o bad.pdf --width=$width
done
for size in 0 3 73 9px; do
    refuses "no size from 4 to 72 points" "${vast[@]}" -o bad.pdf --font-size $size
done
refuses "from 96pt to 2400pt, and it is 72pt" "${vast[@]}" -o bad.pdf --width 1in
refuses "give a larger --font-size" "${vast[@]}" -o bad.pdf --width 50in
refuses "--size counts pixels" "${vast[@]}" -o bad.pdf --size 800x600
refuses "--size counts pixels" "${vast[@]}" -o bad.svg --size 800x600 --width 3in
refuses "--width is for a figure in print" "${vast[@]}" -o bad.png --width 3in
refuses "--font-size is for a figure in print" "${vast[@]}" --font-size 9
refuses "--width is for a picture" value 1 --width 3in
