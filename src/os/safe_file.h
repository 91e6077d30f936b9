/* An output file that appears whole or not at all. */
#pragma once

#include "base/text.h"

typedef struct SafeFile SafeFile;

/* Starts a file beside `path`, so that a path that cannot be written is ZM_BAD_INPUT before any
 * work. A device or a pipe is written in place, and so is a descriptor such as /dev/stdout, from
 * where it stands. */
zm_status safe_file_open(Context *context, const char *path, SafeFile **out);

/* Unbuffered. */
zm_status safe_file_write(SafeFile *file, const void *bytes, size_t size);

/* Puts the bytes on disk and the file in the place of `path`. A file that may be written but not
 * replaced has them copied into it, once its disk has room for them. */
zm_status safe_file_commit(SafeFile *file);

/* Writes the text and commits, unless the text is incomplete. Does nothing more with NULL. */
zm_status safe_file_save(SafeFile *file, const Text *text);

/* Frees the file. If it was not committed, `path` stays as it was. */
void safe_file_close(SafeFile *file);

/* The descriptor of this process that a path such as /dev/fd/3 leads to, open or not; or -1. */
int named_descriptor(const Context *context, const char *path);
bool descriptor_is_open(int descriptor);

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };
