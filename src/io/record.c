#include "io/record.h"

#include "base/pack.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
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

zm_status read_at(Context *context, int descriptor, const char *path, uint64_t offset, void *bytes,
                  size_t size, size_t *got) {
    for (*got = 0; *got < size;) {
        ssize_t more = pread(descriptor, (char *)bytes + *got, size - *got, (off_t)(offset + *got));
        if (more == 0)
            break;
        if (more > 0)
            *got += (size_t)more;
        else if (errno != EINTR)
            return fail_limit(context, "%s: cannot read it: %s", path, strerror(errno));
    }
    return ZM_OK;
}

zm_status record_read(int descriptor, const char *path, RecordCursor *cursor, Text *out,
                      RecordFound *found) {
    unsigned char head[RECORD_HEAD] = {0}, expected[RECORD_HEAD];
    size_t got;
    struct stat file;
    TRY(read_at(out->context, descriptor, path, cursor->offset, head, RECORD_HEAD, &got));
    *found = got ? RECORD_DAMAGED : RECORD_END;
    uint64_t size = load_little(head), start = cursor->offset + RECORD_HEAD;
    if (got < RECORD_HEAD || size > RECORD_LIMIT || fstat(descriptor, &file) != 0 ||
        start + size > (uint64_t)file.st_size)
        return ZM_OK;
    text_cut(out, 0);
    if (!text_reserve(out, size))
        return ZM_LIMIT;
    TRY(read_at(out->context, descriptor, path, start, out->bytes, size, &out->length));
    out->bytes[out->length] = '\0';
    RecordCursor after = *cursor;
    record_frame(&after, out->bytes, out->length, expected);
    if (!memcmp(head, expected, RECORD_HEAD)) {
        *cursor = after;
        *found = RECORD_WHOLE;
    }
    return ZM_OK;
}

zm_status record_check_kind(Context *context, int descriptor, const char *path, const char *kind) {
    char line[64] = {0}, prefix[32];
    size_t length = (size_t)snprintf(prefix, sizeof prefix, "zermelo %s ", kind), got;
    struct stat file;
    if (fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode))
        TRY(read_at(context, descriptor, path, 0, line, sizeof line - 1, &got));
    size_t digits = strspn(line + length, "0123456789");
    if (strncmp(line, prefix, length) != 0 || !digits || line[length + digits] != '\n')
        return fail_input(context, "%s: this is not a %s file: check the path", path, kind);
    if (digits != 1 || line[length] != '1')
        return fail_input(context,
                          "%s: this %s has format version %.*s, and this release reads version 1: "
                          "use a newer zermelo",
                          path, kind, (int)digits, line + length);
    return ZM_OK;
}
