/* A checkpoint file: records are only ever appended, and each has a checksum, so that a kill at
 * any moment loses the last record at most. docs/formats.md has the layout. */
#pragma once

#include "io/record.h"

typedef struct Journal Journal;

/* Opens and locks the file, or creates it. `subject` is one line that says whose it is, such as
 * "heap values of 0.6". A file that is no checkpoint, is newer, has another subject or is in use
 * is ZM_BAD_INPUT, and is left untouched. */
zm_status journal_open(Context *context, const char *path, const char *subject, Journal **out);
void journal_close(Journal *journal);

/* Gives the next saved record, which lasts until the next call, or NULL after the last whole one.
 * A damaged tail gets a warning, and the first append replaces it. */
zm_status journal_read(Journal *journal, const void **bytes, size_t *size);

/* Goes back to the first record. */
void journal_rewind(Journal *journal);

/* Appends a record, of RECORD_LIMIT bytes at most, once all have been read. It works in a
 * context that was stopped, allocates nothing, and leaves the message alone unless it fails. */
zm_status journal_append(Journal *journal, const void *bytes, size_t size);

/* Starts the records on their way to the disk, so that the next sync has little to wait for. */
void journal_write_behind(Journal *journal);

/* Whether it is time to save again. It reads the clock. */
bool journal_is_due(const Journal *journal);

/* Ends a save: has the records put on disk, and starts the timer again. */
zm_status journal_sync(Journal *journal);
