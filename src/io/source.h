/* A stream of bytes from a file, the host's input or memory, with gzip undone. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "base/context.h"

typedef struct Source Source;

/* As reader_open and reader_open_bytes. */
zm_status source_open(Context *context, const char *path, Source **out);
zm_status source_open_bytes(Context *context, const char *name, const void *bytes, size_t size,
                            Source **out);
void source_close(Source *source);

/* Leaves gzip as it is. Call it before the first read. */
void source_keep_raw(Source *source);

const char *source_name(const Source *source);

/* Stores from 1 to `room` bytes, or none at the end. */
zm_status source_read(Source *source, char *bytes, size_t room, size_t *size);

#endif
