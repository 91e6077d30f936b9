/* Saves the bounds that took much work, as they are proved. docs/formats.md has the layout. */
#include "base/cleanup.h"
#include "base/pack.h"
#include "engines/alphabeta/parts.h"

enum { VERSION = 1, KIND_NIM = 1, KIND_KEYED = 2, LARGEST_PART = RECORD_LIMIT / 2 };

/* An entry must have taken this share of all the work so far, so the file grows ever more slowly.
 */
enum { LEAST_SHARE = 1 << 16, USUAL_PART = 1 << 14 };

static uint64_t kind_of(const AlphaBeta *search) {
    return (search->setup.finds_nim ? KIND_NIM : 0U) | (search->setup.keyed ? KIND_KEYED : 0U);
}

void note_entry(Worker *worker, const Node *node, uint64_t work) {
    AlphaBeta *search = worker->search;
    Position key = node->position;
    if (work < search->counts[COUNT_WORK] / LEAST_SHARE)
        return;
    if ((search->setup.keyed && !check(worker, worker->rules->ops.key(worker->rules, &key))) ||
        !spell(worker, &key, worker->spellings))
        return;
    const uint64_t head[] = {(uint64_t)node->known.low, (uint64_t)node->known.high, work,
                             (uint64_t)key.turn, key.count};
    Text *out = &search->unsaved;
    mutex_lock(&search->lock);
    if (out->length < LARGEST_PART) {
        for (size_t i = 0; i < COUNT_OF(head); i++)
            pack_number(out, head[i]);
        for (uint32_t i = 0; i < key.count; i++)
            pack_number(out, (uint64_t)key.items[i]);
    }
    search->has_much_unsaved = out->length >= USUAL_PART;
    mutex_unlock(&search->lock);
}

/* Another search of the same file may have stopped in the middle of reading it. */
static zm_status append(Journal *journal, const Text *record) {
    const void *bytes;
    size_t size;
    TRY(text_status(record));
    do
        TRY(journal_read(journal, &bytes, &size));
    while (bytes);
    return journal_append(journal, record->bytes, record->length);
}

zm_status save_entries(AlphaBeta *search, bool syncs) {
    Context *context = search->setup.rules->context;
    Journal *journal = search->setup.checkpoint.journal;
    mutex_lock(&search->lock);
    CLEANUP(text_free) Text entries = search->unsaved;
    search->unsaved = text_new(&search->fork);
    search->has_much_unsaved = false;
    if (entries.failed)
        context->error = search->fork.error;
    mutex_unlock(&search->lock);
    if (entries.failed)
        return ZM_LIMIT;
    if (entries.length) {
        CLEANUP(text_free) Text record = text_new(context);
        pack_number(&record, VERSION);
        pack_string(&record, search->setup.checkpoint.label);
        pack_number(&record, kind_of(search));
        pack_number(&record, search->latest_line.length);
        for (uint32_t i = 0; i < search->latest_line.length; i++)
            pack_number(&record, search->latest_line.hashes[i]);
        text_add_bytes(&record, entries.bytes, entries.length);
        TRY(append(journal, &record));
    }
    return syncs ? journal_sync(journal) : ZM_OK;
}

static zm_status read_entry(AlphaBeta *search, Unpacker *in) {
    Context *context = search->setup.rules->context;
    IntList *items = search->workers[0]->spellings;
    Interval bounds;
    bounds.low = (int64_t)unpack_number(in);
    bounds.high = (int64_t)unpack_number(in);
    uint64_t work = unpack_number(in), turn = unpack_number(in), count = unpack_number(in);
    in->broken |= turn > 1 || count > MOST_LIST_WORDS || !(work & INT64_MAX) ||
                  bounds.low < -UNBOUNDED || bounds.low >= UNBOUNDED || bounds.high > UNBOUNDED ||
                  bounds.high <= -UNBOUNDED;
    in->broken |= search->setup.finds_nim &&
                  (bounds.low < 0 || bounds.low >> NIM_VALUES ||
                   (bounds.high != UNBOUNDED && (uint64_t)bounds.high >= NIM_VALUES));
    for (items->count = 0; items->count < count && !in->broken;)
        TRY(int_list_push(context, items, (int64_t)unpack_number(in)));
    if (in->broken)
        return ZM_OK;
    uint64_t key[MOST_KEY_WORDS];
    TableShape shape = search->table.shape;
    TableShape wanted = {.key_words =
                             pack_key(int_list_position(items, (int)turn), key, MOST_KEY_WORDS),
                         .is_wide = !bound_is_narrow(bounds.low) || !bound_is_narrow(bounds.high)};
    in->broken = wanted.key_words > MOST_KEY_WORDS;
    if (in->broken)
        return ZM_OK;
    if (wanted.key_words > shape.key_words || wanted.is_wide > shape.is_wide ||
        search->counts[COUNT_ENTRIES] > search->crowded)
        TRY(fit_table(search, wanted));
    uint64_t hash = bound_key_hash(key, search->table.shape.key_words);
    search->counts[COUNT_ENTRIES] += bound_table_put(&search->table, key, hash, bounds, work);
    return ZM_OK;
}

static zm_status read_record(AlphaBeta *search, Unpacker *in) {
    in->broken = unpack_number(in) != VERSION;
    const char *label = unpack_bytes(in, NULL);
    if (strcmp(label, search->setup.checkpoint.label) != 0 || unpack_number(in) != kind_of(search))
        return ZM_OK;
    uint64_t length = unpack_number(in);
    in->broken |= length > DEEPEST;
    search->latest_line.length = in->broken ? 0 : (uint32_t)length;
    for (uint32_t i = 0; i < search->latest_line.length; i++)
        search->latest_line.hashes[i] = unpack_number(in);
    while (in->left && !in->broken)
        TRY(read_entry(search, in));
    return ZM_OK;
}

/* Bounds can be kept only if another run of the rules means the same by a position. */
static zm_status check_rules(AlphaBeta *search) {
    Rules *rules = search->setup.rules, *clone;
    TRY(rules_clone(rules, &search->fork, &clone));
    rules_close(clone);
    if (!clone) {
        context_note(rules->context, "warning: this search cannot be saved, as %s",
                     rules->ops.reopen ? "its rules may keep state" : "it treats sums whole");
        search->setup.checkpoint.journal = NULL;
    }
    return ZM_OK;
}

zm_status read_saved_entries(AlphaBeta *search) {
    Context *context = search->setup.rules->context;
    TRY(check_rules(search));
    Journal *journal = search->setup.checkpoint.journal;
    if (!journal)
        return ZM_OK;
    journal_rewind(journal);
    for (;;) {
        const void *bytes;
        size_t size;
        TRY(journal_read(journal, &bytes, &size));
        search->has_read_checkpoint = !bytes;
        if (!bytes)
            return ZM_OK;
        Unpacker in = {bytes, size, false};
        TRY(read_record(search, &in));
        if (in.broken)
            return fail_in_file(context, search->setup.checkpoint.path, 0,
                                "a record is not one that this version of zermelo writes: use a "
                                "newer one, or another file");
        TRY(context_poll(context));
    }
}

bool alphabeta_is_saving(const AlphaBeta *search) { return search && search->has_read_checkpoint; }
