/* The frame of checkpoints and shards. A file is a first line, "zermelo KIND VERSION", and records:
 *
 *     size (8 bytes)   checksum (8 bytes)   that many bytes
 *
 * The checksum is XXH3 of the bytes, seeded with the checksum before it, so that a record holds
 * only in its own place in its own file. */
#pragma once

#include "os/file.h"

enum { RECORD_HEAD = 16, RECORD_LIMIT = 64 << 20 };

/* A place between records. */
typedef struct RecordCursor {
    uint64_t offset, checksum;
} RecordCursor;

/* The place after a file's opening text. */
RecordCursor record_start(const char *opening, size_t size);

/* Makes the head of a record at the cursor, and moves the cursor past the record. */
void record_frame(RecordCursor *cursor, const void *bytes, size_t size,
                  unsigned char head[RECORD_HEAD]);

typedef enum RecordFound { RECORD_WHOLE, RECORD_END, RECORD_DAMAGED } RecordFound;

/* Reads the record at the cursor into `out`. The cursor moves only past a whole one. */
zm_status record_read(const File *file, RecordCursor *cursor, Text *out, RecordFound *found);

/* Refuses a file whose first line is not of this kind and of version 1. */
zm_status record_check_kind(const File *file, const char *kind);
