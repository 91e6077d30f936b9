#include "base/pack.h"

#include <xxhash.h>

void pack_number(Text *out, uint64_t number) {
    unsigned char bytes[8];
    store_little(bytes, number);
    text_add_bytes(out, bytes, sizeof bytes);
}

void pack_bytes(Text *out, const char *bytes, size_t size) {
    pack_number(out, size);
    text_add_bytes(out, bytes, size);
    text_add_char(out, '\0');
}

void pack_string(Text *out, const char *string) { pack_bytes(out, string, strlen(string)); }

size_t pack_begin(Text *out) {
    pack_number(out, 0);
    return out->length;
}

void pack_end(Text *out, size_t begun) {
    if (!out->failed)
        store_little((unsigned char *)out->bytes + begun - 8, out->length - begun);
    text_add_char(out, '\0');
}

uint64_t digest_number(uint64_t digest, uint64_t number) {
    unsigned char bytes[8];
    store_little(bytes, number);
    return XXH3_64bits_withSeed(bytes, sizeof bytes, digest);
}

static const char *take(Unpacker *in, uint64_t size) {
    in->broken |= size > in->left;
    if (in->broken)
        return NULL;
    in->at += size;
    in->left -= (size_t)size;
    return in->at - size;
}

uint64_t unpack_number(Unpacker *in) {
    const char *bytes = take(in, 8);
    return bytes ? load_little((const unsigned char *)bytes) : 0;
}

const char *unpack_bytes(Unpacker *in, size_t *size) {
    uint64_t length = unpack_number(in);
    const char *bytes = take(in, length), *end = take(in, 1);
    in->broken |= end && *end;
    if (size)
        *size = in->broken ? 0 : (size_t)length;
    return in->broken ? "" : bytes;
}
