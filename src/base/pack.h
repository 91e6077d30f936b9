/* The parts of stored records: little-endian 64-bit numbers, and strings after their length. */
#pragma once

#include "base/text.h"

static inline void store_little(unsigned char bytes[8], uint64_t number) {
    for (int i = 0; i < 8; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
}

static inline uint64_t load_little(const unsigned char bytes[8]) {
    uint64_t number = 0;
    for (int i = 0; i < 8; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

void pack_number(Text *out, uint64_t number);

/* The length, the bytes and a NUL. */
void pack_bytes(Text *out, const char *bytes, size_t size);
void pack_string(Text *out, const char *string);

/* The same for bytes that are written in place, between these two calls. */
size_t pack_begin(Text *out);
void pack_end(Text *out, size_t begun);

/* A hash of the number, seeded with the digest so far. Files store such digests. */
uint64_t digest_number(uint64_t digest, uint64_t number);

/* Reading past the end sets `broken` and gives zeros and empty strings, so check it once. */
typedef struct Unpacker {
    const char *at;
    size_t left;
    bool broken;
} Unpacker;

uint64_t unpack_number(Unpacker *in);

/* The bytes stay in the record, and have a NUL after them. `size` may be NULL. */
const char *unpack_bytes(Unpacker *in, size_t *size);
