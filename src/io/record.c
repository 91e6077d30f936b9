#include "io/record.h"

#include "base/pack.h"

#include <stdio.h>
#include <xxhash.h>

RecordCursor record_start(const char *opening, size_t size) {
    return (RecordCursor){size, XXH3_64bits(opening, size)};
}

void record_frame(RecordCursor *cursor, const void *bytes, size_t size,
                  unsigned char head[RECORD_HEAD]) {
    cursor->checksum = XXH3_64bits_withSeed(bytes, size, cursor->checksum);
    cursor->offset += RECORD_HEAD + size;
    store_little(head, size);
    store_little(head + 8, cursor->checksum);
}

zm_status record_read(const File *file, RecordCursor *cursor, Text *out, RecordFound *found) {
    unsigned char head[RECORD_HEAD] = {0}, expected[RECORD_HEAD];
    size_t got;
    TRY(file_read_at(file, cursor->offset, head, RECORD_HEAD, &got));
    *found = got ? RECORD_DAMAGED : RECORD_END;
    uint64_t size = load_little(head), start = cursor->offset + RECORD_HEAD;
    if (got < RECORD_HEAD || size > RECORD_LIMIT || start + size > file_size(file))
        return ZM_OK;
    text_cut(out, 0);
    if (!text_reserve(out, (size_t)size))
        return ZM_LIMIT;
    TRY(file_read_at(file, start, out->bytes, (size_t)size, &out->length));
    out->bytes[out->length] = '\0';
    RecordCursor after = *cursor;
    record_frame(&after, out->bytes, out->length, expected);
    if (!memcmp(head, expected, RECORD_HEAD)) {
        *cursor = after;
        *found = RECORD_WHOLE;
    }
    return ZM_OK;
}

zm_status record_check_kind(const File *file, const char *kind) {
    char line[64] = {0}, prefix[32];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "zermelo %s ", kind), got;
    if (file_size(file))
        TRY(file_read_at(file, 0, line, sizeof line - 1, &got));
    size_t digits = strspn(line + length, "0123456789");
    if (strncmp(line, prefix, length) != 0 || !digits || line[length + digits] != '\n')
        return fail_in_file(file->context, file->path, 0, "this is not a %s file: check the path",
                            kind);
    if (digits != 1 || line[length] != '1')
        return fail_in_file(file->context, file->path, 0,
                            "this %s has format version %.*s, and this release reads version 1: "
                            "use a newer zermelo",
                            kind, (int)digits, line + length);
    return ZM_OK;
}
