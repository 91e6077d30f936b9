/* A stream of bytes from a file, the host's input or memory, with gzip undone. */
#pragma once

#include "base/context.h"

typedef struct Source Source;

typedef struct SourceOrigin {
    const char *name;  /* a path, or NULL or "-" for the host's input; or what to call `bytes` */
    const char *bytes; /* if set they are the stream, and must outlive it */
    size_t size;
    bool is_raw; /* leaves gzip as it is */
} SourceOrigin;

zm_status source_open(Context *context, SourceOrigin origin, Source **out);
void source_close(Source *source);

const char *source_name(const Source *source);

/* Stores from 1 to `room` bytes, or none at the end. */
zm_status source_read(Source *source, char *bytes, size_t room, size_t *size);
