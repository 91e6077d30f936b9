# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# Only the surfaces for images and for PDF, with FreeType's fonts.
patch -p1 <"$recipes/cairo.patch"
cp cairo-version.h src
cd src || exit
printf '#define CAIRO_%s 1\n' FEATURES_H HAS_{{IMAGE,PDF}_SURFACE,{FT,USER}_FONT} >cairo-features.h
cp cairo.h cairo-{deprecated,features,pdf,version}.h "$prefix/include"

sed -i 's/^cairo_select_font_face/unused_&/' cairo.c
cp "$recipes/cairo.c" fonts.c
for font in DejaVuSans{,-Bold}; do
    od -An -v -to1 "/usr/share/fonts/truetype/dejavu/$font.ttf" |
        sed 's/ /\\/g; s/.*/"&"/' >"$font.inc"
done
cp /usr/share/doc/fonts-dejavu-core/copyright "$prefix/licences/fonts-dejavu"

CFLAGS+=" -Os -DCAIRO_NO_MUTEX $(printf -- '-DHAVE_%s ' STDINT_H UINT64_T FT_LOAD_SFNT_TABLE)"
# shellcheck disable=SC2046 # the names have no blanks
compile cairo "$version" fonts.c $(listed cairo_{,pdf_,ft_}sources)
