#include "io/journal.h"

#include "base/escape.h"
#include "base/memory.h"
#include "os/safe_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char FIRST_LINE[] = "zermelo checkpoint 1\n";

/* Saves are a second apart at least, and so far apart that they take a hundredth of the time. */
static const double LEAST_INTERVAL = 1, MOST_INTERVAL = 300, WORK_PER_SAVE = 100;

struct Journal {
    Context *context;
    char *path;
    int descriptor;
    RecordCursor start, cursor;
    Text record;
    bool has_tail, warned; /* whether damaged bytes follow the cursor */
    double due, spent;     /* the seconds spent on appending since the last sync */
    bool appended;
};

static zm_status write_failed(Journal *journal, int cause) {
    return fail_limit(journal->context,
                      "%s: cannot write the checkpoint: %s (what it held before is still good)",
                      journal->path, strerror(cause));
}

static zm_status open_locked(Journal *journal) {
    struct stat file;
    journal->descriptor = open(journal->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (journal->descriptor < 0 && (errno == ENOSPC || errno == EDQUOT))
        return write_failed(journal, errno);
    if (journal->descriptor < 0)
        return fail_input(journal->context, "%s: cannot open the checkpoint: %s (check the path)",
                          journal->path, strerror(errno));
    if (fstat(journal->descriptor, &file) != 0 || !S_ISREG(file.st_mode))
        return fail_input(journal->context, "%s: a checkpoint has to be a plain file: name one",
                          journal->path);
    if (flock(journal->descriptor, LOCK_EX | LOCK_NB) == 0)
        return ZM_OK;
    if (errno == EWOULDBLOCK)
        return fail_input(journal->context,
                          "%s: another run is using this checkpoint: wait for it, or name another "
                          "file",
                          journal->path);
    return fail_limit(journal->context, "%s: cannot lock the checkpoint: %s (use another disk)",
                      journal->path, strerror(errno));
}

/* Accepts a file that starts with the opening, and completes one that is a part of it. */
static zm_status check_opening(Journal *journal, const Text *opening) {
    enum { SHOWN = 200 };
    Context *context = journal->context;
    Text *found = &journal->record;
    size_t got;
    text_repeat(found, '\0', opening->length + SHOWN);
    TRY(text_status(found));
    TRY(read_at(context, journal->descriptor, journal->path, 0, found->bytes, found->length, &got));
    if (memcmp(found->bytes, opening->bytes, got < opening->length ? got : opening->length) != 0) {
        TRY(record_check_kind(context, journal->descriptor, journal->path, "checkpoint"));
        const char *theirs = found->bytes + strlen(FIRST_LINE);
        const char *ours = opening->bytes + strlen(FIRST_LINE);
        return fail_input(context,
                          "%s: this checkpoint is of another question (%.*s), not of this one "
                          "(%.*s): name another file",
                          journal->path, (int)strcspn(theirs, "\n"), theirs,
                          (int)strcspn(ours, "\n"), ours);
    }
    int cause = got < opening->length
                    ? write_fully(journal->descriptor, opening->bytes, opening->length)
                    : 0;
    journal->start = journal->cursor = record_start(opening->bytes, opening->length);
    return cause ? write_failed(journal, cause) : ZM_OK;
}

zm_status journal_open(Context *context, const char *path, const char *subject, Journal **out) {
    Journal *journal = memory_new(context, 1, sizeof *journal);
    if (!journal)
        return ZM_LIMIT;
    *journal = (Journal){.context = context,
                         .path = memory_copy_text(context, path, strlen(path)),
                         .descriptor = -1,
                         .record = text_new(context),
                         .due = clock_seconds() + LEAST_INTERVAL};
    Text opening = text_new(context);
    text_add(&opening, FIRST_LINE);
    escape_terminal(&opening, subject, false);
    text_add_char(&opening, '\n');
    zm_status status = journal->path && !opening.failed ? open_locked(journal) : ZM_LIMIT;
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
    if (journal->descriptor >= 0)
        close(journal->descriptor);
    text_free(&journal->record);
    memory_free(journal->context, journal->path);
    memory_free(journal->context, journal);
}

zm_status journal_read(Journal *journal, const void **bytes, size_t *size) {
    RecordFound found;
    TRY(record_read(journal->descriptor, journal->path, &journal->cursor, &journal->record,
                    &found));
    *bytes = found == RECORD_WHOLE ? journal->record.bytes : NULL;
    *size = found == RECORD_WHOLE ? journal->record.length : 0;
    if (found != RECORD_WHOLE)
        text_free(&journal->record);
    if (found == RECORD_DAMAGED && !journal->warned)
        context_note(journal->context,
                     "warning: %s is damaged or cut short after byte %" PRIu64
                     "; the work goes on from the last whole part",
                     journal->path, journal->cursor.offset);
    journal->has_tail |= found == RECORD_DAMAGED;
    journal->warned = journal->has_tail;
    return ZM_OK;
}

void journal_rewind(Journal *journal) { journal->cursor = journal->start; }

static int append_at_cursor(Journal *journal, const unsigned char *head, const void *bytes,
                            size_t size) {
    off_t end = (off_t)journal->cursor.offset;
    if ((journal->has_tail && ftruncate(journal->descriptor, end) != 0) ||
        lseek(journal->descriptor, end, SEEK_SET) < 0)
        return errno;
    int cause = write_fully(journal->descriptor, head, RECORD_HEAD);
    if (!cause)
        cause = write_fully(journal->descriptor, bytes, size);
    journal->has_tail = cause && ftruncate(journal->descriptor, end) != 0;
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

void journal_write_behind(Journal *journal) {
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(journal->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)journal;
#endif
}

bool journal_is_due(const Journal *journal) { return clock_seconds() >= journal->due; }

zm_status journal_sync(Journal *journal) {
    double started = clock_seconds();
    if (journal->appended && fdatasync(journal->descriptor) != 0)
        return write_failed(journal, errno);
    double now = clock_seconds();
    double interval = journal->appended ? (journal->spent + now - started) * WORK_PER_SAVE : 0;
    journal->due = now + (interval < LEAST_INTERVAL  ? LEAST_INTERVAL
                          : interval > MOST_INTERVAL ? MOST_INTERVAL
                                                     : interval);
    journal->spent = 0;
    journal->appended = false;
    return ZM_OK;
}
