# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# Only what reads a TrueType font, hints it slightly and draws it in grey.
sed -i -E '/FT_USE_MODULE/{/ (autofit|tt|psnames|sfnt|ft_smooth)_/!d}' \
    include/freetype/config/ftmodule.h
sed -i -E '/^#define FT_CONFIG_OPTION_(USE_|MAC_FONTS|SVG)/d' include/freetype/config/ftoption.h
cp -r include/* "$prefix/include"
CFLAGS+=" -Os -DFT2_BUILD_LIBRARY"
compile freetype2 "$version" src/base/ft{base,bitmap,debug,init,mm,synth,system}.c \
    src/{autofit/autofit,psnames/psnames,sfnt/sfnt,smooth/smooth,truetype/truetype}.c
