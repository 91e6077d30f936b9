#include "engines/search/sieve.h"

zm_status sieve_open(Sieve *sieve, Context *context, Position corner) {
    *sieve = (Sieve){.sources.context = context};
    if (corner.count == 0 || corner.count > BOX_MAX_ARITY)
        return ZM_OK;
    Box box = {.arity = corner.count};
    for (uint32_t i = 0; i < corner.count; i++) {
        if (corner.items[i] < 0)
            return ZM_OK;
        box.extent[i] = (uint64_t)corner.items[i] + 1;
        sieve->largest = corner.items[i] > sieve->largest ? corner.items[i] : sieve->largest;
    }
    if (box_volume(&box) / 8 > (double)memory_available(context) * 3 / 4)
        return ZM_OK;
    sieve->won = memory_new(context, (size_t)box_volume(&box) / 64 + 1, sizeof(uint64_t));
    if (!sieve->won)
        return ZM_LIMIT;
    sieve->box = box;
    return ZM_OK;
}

void sieve_close(Sieve *sieve) {
    memory_free(sieve->sources.context, sieve->won);
    int_list_free(sieve->sources.context, &sieve->indices);
    move_list_free(&sieve->sources);
    *sieve = (Sieve){0};
}

/* The bits lie far apart. So a batch's are all fetched while its keys are worked out, and used
 * afterwards. The index of a key outside the box is -1. */
static zm_status find_indices(Sieve *sieve, Rules *rules, const int64_t *record,
                              const int64_t *end) {
    sieve->indices.count = 0;
    TRY(int_list_reserve(rules->context, &sieve->indices, (size_t)(end - record)));
    for (int64_t *out = sieve->indices.at; record < end; record = record_after(record)) {
        Position key = record_position(record, 0);
        size_t index;
        if (rules->ops.key)
            TRY(rules->ops.key(rules, &key));
        bool inside = key.count == 3 ? box_index(&sieve->box, (Position){key.items, 3, 0}, &index)
                                     : box_index(&sieve->box, key, &index);
        if (inside)
            __builtin_prefetch(&sieve->won[index / 64], 0, 2);
        *out++ = inside ? (int64_t)index : -1;
    }
    return ZM_OK;
}

zm_status sieve_drop_won(Sieve *sieve, Rules *rules, MoveList *list) {
    TRY(find_indices(sieve, rules, list->records, list->next));
    const int64_t *index = sieve->indices.at, *end = list->next;
    list->next = list->records;
    for (const int64_t *record = list->records; record < end; index++) {
        size_t size = 1 + (size_t)record_count(record);
        if (*index < 0 || !(sieve->won[(size_t)*index / 64] >> (size_t)*index % 64 & 1)) {
            items_copy(list->next, record, size);
            list->next += size;
        }
        record += size;
    }
    return ZM_OK;
}

zm_status sieve_mark(Sieve *sieve, Rules *rules, Position lost, Effort *effort) {
    MoveList *sources = &sieve->sources;
    move_list_clear(sources);
    TRY(rules->ops.unmoves(rules, lost, sieve->largest, sources));
    TRY(find_indices(sieve, rules, sources->records, sources->next));
    const int64_t *index = sieve->indices.at;
    for (const int64_t *record = sources->records; record < sources->next; index++) {
        Result result = RESULT_NONE;
        if (*index >= 0 && rules->ops.over)
            TRY(rules->ops.over(rules, record_position(record, 0), &result));
        if (*index >= 0 && !result)
            sieve->won[(size_t)*index / 64] |= UINT64_C(1) << (size_t)*index % 64;
        record = record_after(record);
    }
    effort->work += move_list_size(sources) / 2;
    return ZM_OK;
}
