/* The table starts small, so that a short search stays in the cache, and grows as it fills. It
 * takes at most three quarters of the memory that nothing else has, and leaves most of it to the
 * long search if it belongs to a short one. From then on it forgets. */
#include "engines/alphabeta/parts.h"

enum { SHORT_SEARCH_SHARE = 8, GROWTH = 4, LARGE_GROWTH = 2, LARGE_COUNT = 1 << 18 };

static size_t affordable_count(const AlphaBeta *search, TableShape shape) {
    const BoundTable *table = &search->table;
    size_t bytes = memory_available(search->setup.rules->context) +
                   table->shape.bucket_count * table->bucket_size;
    size_t share = search->setup.rules->context->budget->memory_limit / SHORT_SEARCH_SHARE;
    bytes = search->setup.uses_threads || bytes < share ? bytes : share;
    size_t count = bytes / 4 * 3 / bound_table_bucket_size(shape);
    count = count < search->tuning->most_buckets ? count : search->tuning->most_buckets;
    return count ? count : 1;
}

static TableShape widen(TableShape shape, TableShape wanted) {
    shape.is_wide |= wanted.is_wide;
    shape.key_words = wanted.key_words > shape.key_words ? wanted.key_words : shape.key_words;
    shape.key_words = shape.key_words > 2 ? shape.key_words : 2;
    TableShape wider = shape;
    while (++wider.key_words <= MOST_KEY_WORDS &&
           bound_table_bucket_size(wider) == bound_table_bucket_size(shape))
        shape = wider;
    return shape;
}

zm_status fit_table(AlphaBeta *search, TableShape wanted) {
    Context *context = search->setup.rules->context;
    BoundTable *table = &search->table;
    TableShape old = table->shape, shape = widen(old, wanted);
    bool must_change = shape.key_words != old.key_words || shape.is_wide != old.is_wide;
    size_t count = old.bucket_count, most = affordable_count(search, shape);
    if (!count)
        count = search->tuning->first_buckets;
    else if (search->counts[COUNT_ENTRIES] > search->crowded)
        count *= count < LARGE_COUNT ? GROWTH : LARGE_GROWTH;
    shape.bucket_count = count < most ? count : most;
    if (must_change || shape.bucket_count > old.bucket_count + old.bucket_count / 8) {
        zm_status status =
            bound_table_reshape(table, context, shape, search->has_team ? context->threads : 1);
        if (status != ZM_OK && (must_change || !table->buckets))
            return status;
    }
    if (table->shape.bucket_count < old.bucket_count || !old.bucket_count)
        search->counts[COUNT_ENTRIES] = 0;
    bool has_grown = table->shape.bucket_count > old.bucket_count;
    /* A table that cannot grow tries again much later, as memory may have been freed by then. */
    search->crowded = has_grown || must_change ? 2 * table->shape.bucket_count
                                               : 16 * search->counts[COUNT_ENTRIES];
    if (!has_grown && !must_change && !search->is_full && search->setup.uses_threads) {
        search->is_full = true;
        context_note(context,
                     "the memo is full, so the search now forgets its cheapest work: it may be "
                     "faster with more --memory");
    }
    return ZM_OK;
}
