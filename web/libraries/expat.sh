# shellcheck shell=bash disable=SC2154 # scripts/sysroot-wasm sets the variables
cp expat/lib/expat{,_external}.h "$prefix/include"
printf '#define %s\n' 'BYTEORDER 1234' XML_{DTD,GE,NS,DEV_URANDOM}' 1' 'XML_CONTEXT_BYTES 1024' \
    >expat/lib/expat_config.h
CFLAGS+=" -Iexpat/lib"
compile expat "$version" expat/lib/xml{parse,role,tok}.c
