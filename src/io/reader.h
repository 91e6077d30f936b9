/* Text files as people save them. A reader undoes gzip and UTF-16, drops a BOM and turns CRLF and
 * CR into LF. It never waits for more than it was asked for, so it also serves a dialogue. */
#pragma once

#include "base/text.h"

typedef struct Reader Reader;

/* Opens a file, or the host's input for NULL or "-". */
zm_status reader_open(Context *context, const char *path, Reader **out);

/* Opens what a contestant wrote, where gzip and UTF-16 are not undone. A line of over
 * `longest_line` bytes is ZM_BAD_INPUT, so no file can use up the memory. */
zm_status reader_open_raw(Context *context, const char *path, size_t longest_line, Reader **out);

/* Reads bytes that outlive the reader. Messages call them `name`. */
zm_status reader_open_bytes(Context *context, const char *name, const void *bytes, size_t size,
                            Reader **out);

void reader_close(Reader *reader);

/* The path, or "standard input". */
const char *reader_name(const Reader *reader);

/* The number of the line that reader_line gave last, from 1. */
uint64_t reader_line_number(const Reader *reader);

/* Gives the next line without its end, or NULL after the last. The line has a NUL after it and
 * none inside, and is the caller's to change until the next call. */
zm_status reader_line(Reader *reader, char **line, size_t *length);

/* Shows the bytes ahead without taking them: `wanted` or more, unless the file ends first. */
zm_status reader_peek(Reader *reader, size_t wanted, const char **bytes, size_t *size);

/* Takes bytes that reader_peek showed, which held `lines` line ends. */
void reader_skip(Reader *reader, size_t size, uint64_t lines);

/* Adds each line that is left to `out`, with an LF. */
zm_status reader_rest(Reader *reader, Text *out);

/* Opens a file, calls reader_rest, and closes it. */
zm_status read_text_file(Context *context, const char *path, Text *out);
