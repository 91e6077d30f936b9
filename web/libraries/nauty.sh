# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# What configure would find. It has all that it asks for, but for other processors' instructions.
configure_header() {
    sed -E -e 's/@use_tls@/#define USE_TLS/; s/@ac_cv_tls@/_Thread_local/' \
        -e '/LONG_LONG/s/@\w+@/8/; s/@ac_cv_sizeof_(int|long|voidp)@/4/' \
        -e 's/@(ac_cv_\w+|default_wordsize|have_mm\w+|runtime_popcnt|is_\w+)@/0/; s/@\w+@/1/' "$1"
}
configure_header nauty-h.in >nauty.h
configure_header naututil-h.in >naututil.h
cp ./*.h nauty
cp nauty.h "$prefix/include"
# The size that src/graph/canonical.c asks for.
CFLAGS+=" -I. -DWORDSIZE=64 -DMAXN=WORDSIZE"
compile nauty "$version" nauty.c nautil.c naugraph.c schreier.c naurng.c
