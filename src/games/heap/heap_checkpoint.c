/* A record holds consecutive values, and starts where the one before it ended:
 *
 *     version (1 byte)   width (1 byte)   first heap (8 bytes)   values (`width` bytes each)
 *
 * Numbers are little-endian. So are those of the table, as the kernels build on no other machine.
 */
#include "games/heap/heap_checkpoint.h"

#include "base/memory.h"
#include "base/pack.h"
#include "io/journal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum {
    VERSION = 1,
    HEADER_SIZE = 10,
    RECORD_VALUES = 1 << 17,
    SENT_AHEAD = 1 << 20,
    LONGEST_NAME = 100,
    SUBJECT_SIZE = 2 * LONGEST_NAME
};

struct HeapCheckpoint {
    HeapTable *table;
    const char *path;
    Journal *journal;
    uint64_t loaded;  /* values that were read from the file */
    uint64_t saved;   /* those, and the ones written since */
    uint64_t on_disk; /* those of them that a power cut would spare */
    bool read_all;
    uint8_t record[HEADER_SIZE + 2 * RECORD_VALUES];
};

static HeapWatcher save_if_due;

static zm_status write_subject(const HeapTable *table, char subject[SUBJECT_SIZE]) {
    Text name = text_new(table->context);
    heap_rules_spell_out(table->rules, &name);
    if (name.length <= LONGEST_NAME)
        snprintf(subject, SUBJECT_SIZE, "heap values of %.*s", LONGEST_NAME, text_string(&name));
    else
        snprintf(subject, SUBJECT_SIZE, "heap values of %.*s... %016" PRIx64, LONGEST_NAME,
                 name.bytes, (uint64_t)XXH64(name.bytes, name.length, 0));
    zm_status status = text_status(&name);
    text_free(&name);
    return status;
}

zm_status heap_checkpoint_open(HeapTable *table, const char *path, HeapCheckpoint **out) {
    *out = NULL;
    char subject[SUBJECT_SIZE];
    TRY(write_subject(table, subject));
    HeapCheckpoint *checkpoint = memory_new(table->context, 1, sizeof *checkpoint);
    if (!checkpoint)
        return ZM_LIMIT;
    zm_status status = journal_open(table->context, path, subject, &checkpoint->journal);
    if (status != ZM_OK) {
        memory_free(table->context, checkpoint);
        return status;
    }
    checkpoint->table = table;
    checkpoint->path = path;
    table->watcher = save_if_due;
    table->watcher_user = *out = checkpoint;
    return ZM_OK;
}

void heap_checkpoint_close(HeapCheckpoint *checkpoint) {
    if (!checkpoint)
        return;
    checkpoint->table->watcher = NULL;
    journal_close(checkpoint->journal);
    memory_free(checkpoint->table->context, checkpoint);
}

static bool continues_table(const HeapTable *table, const uint8_t *record, size_t size) {
    if (size <= HEADER_SIZE || record[0] != VERSION || (record[1] != 1 && record[1] != 2))
        return false;
    size_t bytes = size - HEADER_SIZE;
    return load_little(record + 2) == table->count && bytes % record[1] == 0 &&
           bytes / record[1] <= RECORD_VALUES;
}

static zm_status load_record(HeapCheckpoint *checkpoint, const uint8_t *record, size_t size) {
    HeapTable *table = checkpoint->table;
    if (!continues_table(table, record, size))
        return fail_in_file(table->context, checkpoint->path, 0,
                            "the record after %" PRIu64 " values is not one that this version "
                            "of zermelo writes: use a newer one, or another file",
                            table->count);
    size_t width = record[1], count = (size - HEADER_SIZE) / width;
    TRY(heap_table_append(table, record + HEADER_SIZE, width, count));
    checkpoint->on_disk = checkpoint->saved = checkpoint->loaded = table->count;
    return context_progress(table->context, "saved heaps", (double)table->count, 0);
}

zm_status heap_checkpoint_load(HeapCheckpoint *checkpoint, uint64_t last) {
    while (!checkpoint->read_all && checkpoint->table->count <= last) {
        const void *record;
        size_t size;
        TRY(journal_read(checkpoint->journal, &record, &size));
        checkpoint->read_all = !record;
        if (record)
            TRY(load_record(checkpoint, record, size));
    }
    return ZM_OK;
}

static zm_status save_record(HeapCheckpoint *checkpoint) {
    const HeapTable *table = checkpoint->table;
    uint64_t left = table->count - checkpoint->saved;
    size_t count = left < RECORD_VALUES ? (size_t)left : RECORD_VALUES;
    checkpoint->record[0] = VERSION;
    checkpoint->record[1] = (uint8_t)table->width;
    store_little(checkpoint->record + 2, checkpoint->saved);
    memcpy(checkpoint->record + HEADER_SIZE, heap_table_from(table, checkpoint->saved),
           count * table->width);
    TRY(journal_append(checkpoint->journal, checkpoint->record,
                       HEADER_SIZE + count * table->width));
    checkpoint->saved += count;
    return ZM_OK;
}

zm_status heap_checkpoint_save(HeapCheckpoint *checkpoint, uint64_t at_least) {
    if (!checkpoint->read_all || checkpoint->table->count - checkpoint->on_disk < at_least)
        return ZM_OK;
    while (checkpoint->saved < checkpoint->table->count)
        TRY(save_record(checkpoint));
    checkpoint->on_disk = checkpoint->saved;
    return journal_sync(checkpoint->journal);
}

/* Between saves, a table that grows fast appends whole records without waiting for the disk. */
static zm_status save_if_due(void *user, const HeapTable *table) {
    HeapCheckpoint *checkpoint = user;
    if (journal_is_due(checkpoint->journal))
        return heap_checkpoint_save(checkpoint, 1);
    if (!checkpoint->read_all || table->count - checkpoint->saved < SENT_AHEAD)
        return ZM_OK;
    while (table->count - checkpoint->saved >= RECORD_VALUES)
        TRY(save_record(checkpoint));
    journal_write_behind(checkpoint->journal);
    return ZM_OK;
}

uint64_t heap_checkpoint_loaded(const HeapCheckpoint *checkpoint) {
    return checkpoint->loaded ? checkpoint->loaded - 1 : 0;
}
