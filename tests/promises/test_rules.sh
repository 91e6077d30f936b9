#!/usr/bin/env bash
# Rules files of release 1.0 give the same answers. Together they use every name that it offered.
# shellcheck source=tests/promises/promises.sh
source "$ZERMELO_ROOT/tests/promises/promises.sh"
cp "$release"/*.c "$release"/*.lua .

for language in c lua; do
    prints "strips,width,name,nim
\"[4,3]\",2,Ann,3
\"[4,3]\",3,Ben,0
\"[5,3]\",2,Ann,1
\"[5,3]\",3,Ben,0" zermelo table strips.$language strips=4..5,3 width=2..3 --fields name,nim --format csv
    exits 0 zermelo solve strips.$language strips=6 width=2 --moves 9 --json
    has '"nim":3' '"plies":3' '"wins":1' '"moves":["at 3"]'
    exits 0 zermelo play strips.$language strips=6 width=2 </dev/null
    contains out "2 free"

    exits 0 zermelo solve coins.$language row=1,5,9,1,3 --json
    has '"winner":"first"' '"score":1'
    exits 0 zermelo table ring.$language place=0..7 --format csv
    tail -n +2 out >rows
    prints "0,second 1,draw 2,first 3,draw 4,first 5,first 6,first 7,draw" xargs <rows
done

prints 26 zermelo count take.c n=0..100 --winner second --audit
contains err "unmoves agrees"
prints 173895 zermelo count stone-game.c x=0..100 y=x..100 z=y..100 --winner second --sum x+y+z
prints 3101 zermelo count wythoff.lua x=0..99 y=x..99 --winner second --sum x+y
