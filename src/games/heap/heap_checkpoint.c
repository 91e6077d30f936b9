/* A record holds consecutive values, and starts where the one before it ended:
 *
 *     version (1 byte)   width (1 byte)   first heap (8 bytes)   values (`width` bytes each)
 *
 * Numbers are little-endian. */
#include "games/heap/heap_checkpoint.h"

#include "base/memory.h"
#include "io/journal.h"

#include <endian.h>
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

static HeapWatcher keep_up;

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
    table->watcher = keep_up;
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

/* Turns little-endian values into this machine's, or back. */
static void copy_values(uint8_t *to, const uint8_t *from, size_t width, size_t count) {
    if (width == 1 || htole16(1) == 1)
        memcpy(to, from, width * count);
    else
        for (size_t i = 0; i < 2 * count; i++)
            to[i] = from[i ^ 1];
}

static bool continues_table(const HeapTable *table, const uint8_t *record, size_t size) {
    if (size <= HEADER_SIZE || record[0] != VERSION || (record[1] != 1 && record[1] != 2))
        return false;
    uint64_t first;
    memcpy(&first, record + 2, sizeof first);
    size_t bytes = size - HEADER_SIZE;
    return le64toh(first) == table->count && bytes % record[1] == 0 &&
           bytes / record[1] <= RECORD_VALUES;
}

static zm_status load_record(HeapCheckpoint *checkpoint, const uint8_t *record, size_t size) {
    HeapTable *table = checkpoint->table;
    if (!continues_table(table, record, size))
        return fail_input(table->context,
                          "%s: the record after %" PRIu64 " values is not one that this version "
                          "of zermelo writes: use a newer one, or another file",
                          checkpoint->path, table->count);
    size_t width = record[1], count = (size - HEADER_SIZE) / width;
    copy_values(checkpoint->record, record + HEADER_SIZE, width, count);
    TRY(heap_table_append(table, checkpoint->record, width, count));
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
    uint64_t first = htole64(checkpoint->saved), left = table->count - checkpoint->saved;
    size_t count = left < RECORD_VALUES ? left : RECORD_VALUES;
    checkpoint->record[0] = VERSION;
    checkpoint->record[1] = (uint8_t)table->width;
    memcpy(checkpoint->record + 2, &first, sizeof first);
    copy_values(checkpoint->record + HEADER_SIZE,
                (const uint8_t *)table->values + checkpoint->saved * table->width, table->width,
                count);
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

/* Between saves, a fast table sends whole records ahead, and the disk works while it does. */
static zm_status keep_up(void *user, const HeapTable *table) {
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
