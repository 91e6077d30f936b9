# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
# Debian's copy has no manual, and configure still names one.
mkdir -p doc
echo 'all install:' >doc/Makefile.in
# The many trial programs link in half the time without optimisation.
emconfigure ./configure --prefix="$prefix" --host=none --disable-assembly --disable-shared \
    CC_FOR_BUILD=cc CPP_FOR_BUILD=cpp CFLAGS=-w
make install CFLAGS="$CFLAGS" AUTOMAKE=: AUTOCONF=: ACLOCAL=: AUTOHEADER=:
