#include "io/journal.h"

#include "base/escape.h"
#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

static const char FIRST_LINE[] = "zermelo checkpoint 1\n";

/* Saves are a second apart at least, and so far apart that they take a hundredth of the time. */
static const double LEAST_INTERVAL = 1, MOST_INTERVAL = 300, WORK_PER_SAVE = 100;

struct Journal {
    Context *context;
    File file;
    RecordCursor start, cursor;
    Text record;
    bool has_tail;     /* whether damaged bytes follow the cursor */
    double due, spent; /* the seconds spent on appending since the last sync */
    bool appended;
    char path[];
};

static zm_status write_failed(Journal *journal, int cause) {
    return fail_limit_in_file(journal->context, journal->path, 0,
                              "cannot write the checkpoint: %s (what it held before is still good)",
                              strerror(cause));
}

/* Accepts a file that starts with the opening, and completes one that is a part of it. */
static zm_status check_opening(Journal *journal, const Text *opening) {
    enum { SHOWN = 200 };
    Context *context = journal->context;
    Text *found = &journal->record;
    size_t got;
    text_repeat(found, '\0', opening->length + SHOWN);
    TRY(text_status(found));
    TRY(file_read_at(&journal->file, 0, found->bytes, found->length, &got));
    if (memcmp(found->bytes, opening->bytes, got < opening->length ? got : opening->length) != 0) {
        TRY(record_check_kind(&journal->file, "checkpoint"));
        const char *theirs = found->bytes + strlen(FIRST_LINE);
        const char *ours = opening->bytes + strlen(FIRST_LINE);
        return fail_in_file(context, journal->path, 0,
                            "this checkpoint is of another question (%.*s), not of this one "
                            "(%.*s): name another file",
                            (int)strcspn(theirs, "\n"), theirs, (int)strcspn(ours, "\n"), ours);
    }
    int cause = got < opening->length
                    ? file_write_at(&journal->file, 0, opening->bytes, opening->length)
                    : 0;
    journal->start = journal->cursor = record_start(opening->bytes, opening->length);
    return cause ? write_failed(journal, cause) : ZM_OK;
}

zm_status journal_open(Context *context, const char *path, const char *subject, Journal **out) {
    Journal *journal = memory_new(context, 1, sizeof *journal + strlen(path) + 1);
    if (!journal)
        return ZM_LIMIT;
    *journal = (Journal){
        .context = context, .record = text_new(context), .due = clock_seconds() + LEAST_INTERVAL};
    memcpy(journal->path, path, strlen(path) + 1);
    Text opening = text_new(context);
    text_add(&opening, FIRST_LINE);
    escape_terminal(&opening, subject, false);
    text_add_char(&opening, '\n');
    zm_status status =
        opening.failed ? ZM_LIMIT : file_open_checkpoint(context, journal->path, &journal->file);
    if (status == ZM_OK)
        status = check_opening(journal, &opening);
    text_free(&opening);
    if (status == ZM_OK)
        *out = journal;
    else
        journal_close(journal);
    return status;
}

void journal_close(Journal *journal) {
    if (!journal)
        return;
    file_close(&journal->file);
    text_free(&journal->record);
    memory_free(journal->context, journal);
}

zm_status journal_read(Journal *journal, const void **bytes, size_t *size) {
    RecordFound found;
    TRY(record_read(&journal->file, &journal->cursor, &journal->record, &found));
    *bytes = found == RECORD_WHOLE ? journal->record.bytes : NULL;
    *size = found == RECORD_WHOLE ? journal->record.length : 0;
    if (found != RECORD_WHOLE)
        text_free(&journal->record);
    if (found == RECORD_DAMAGED && !journal->has_tail)
        context_note(journal->context,
                     "warning: %s is damaged or cut short after byte %" PRIu64
                     "; the work goes on from the last whole part",
                     journal->path, journal->cursor.offset);
    journal->has_tail |= found == RECORD_DAMAGED;
    return ZM_OK;
}

void journal_rewind(Journal *journal) { journal->cursor = journal->start; }

static int append_at_cursor(Journal *journal, const unsigned char *head, const void *bytes,
                            size_t size) {
    const File *file = &journal->file;
    uint64_t end = journal->cursor.offset;
    int cause = journal->has_tail ? file_cut(file, end) : 0;
    if (!cause)
        cause = file_write_at(file, end, head, RECORD_HEAD);
    if (!cause)
        cause = file_write_at(file, end + RECORD_HEAD, bytes, size);
    journal->has_tail = cause && file_cut(file, end) != 0;
    return cause;
}

zm_status journal_append(Journal *journal, const void *bytes, size_t size) {
    double started = clock_seconds();
    unsigned char head[RECORD_HEAD];
    RecordCursor after = journal->cursor;
    record_frame(&after, bytes, size, head);
    int cause = size > RECORD_LIMIT ? EFBIG : append_at_cursor(journal, head, bytes, size);
    if (cause)
        return write_failed(journal, cause);
    journal->cursor = after;
    journal->appended = true;
    journal->spent += clock_seconds() - started;
    return ZM_OK;
}

void journal_write_behind(Journal *journal) { file_start_sync(&journal->file); }

bool journal_is_due(const Journal *journal) { return clock_seconds() >= journal->due; }

zm_status journal_sync(Journal *journal) {
    double started = clock_seconds();
    int cause = journal->appended ? file_sync(&journal->file) : 0;
    if (cause)
        return write_failed(journal, cause);
    double now = clock_seconds();
    double interval = journal->appended ? (journal->spent + now - started) * WORK_PER_SAVE : 0;
    journal->due = now + fmin(fmax(interval, LEAST_INTERVAL), MOST_INTERVAL);
    journal->spent = 0;
    journal->appended = false;
    return ZM_OK;
}
