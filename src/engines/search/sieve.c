#include "engines/search/sieve.h"

void sieve_init(Sieve *sieve, Rules *rules, Effort *effort) {
    *sieve = (Sieve){.rules = rules, .effort = effort};
    sieve->lost.context = sieve->sources.context = rules->context;
}

void sieve_free(Sieve *sieve) {
    memory_free(sieve->lost.context, sieve->won);
    int_list_free(sieve->lost.context, &sieve->indices);
    move_list_free(&sieve->lost);
    move_list_free(&sieve->sources);
}

/* The bits lie far apart. So a batch's are all fetched while its keys are worked out, and used
 * afterwards. The index of a key outside the box is -1. */
static zm_status find_indices(Sieve *sieve, const int64_t *record, const int64_t *end) {
    Rules *rules = sieve->rules;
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

zm_status sieve_drop_won(Sieve *sieve, MoveList *list) {
    TRY(find_indices(sieve, list->records, list->next));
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

static zm_status mark(Sieve *sieve, Position lost) {
    Rules *rules = sieve->rules;
    MoveList *sources = &sieve->sources;
    move_list_clear(sources);
    TRY(rules->ops.unmoves(rules, lost, sieve->largest, sources));
    TRY(find_indices(sieve, sources->records, sources->next));
    const int64_t *index = sieve->indices.at;
    for (const int64_t *record = sources->records; record < sources->next; index++) {
        Result result = RESULT_NONE;
        if (*index >= 0 && rules->ops.over)
            TRY(rules->ops.over(rules, record_position(record, 0), &result));
        if (*index >= 0 && !result)
            sieve->won[(size_t)*index / 64] |= UINT64_C(1) << (size_t)*index % 64;
        record = record_after(record);
    }
    sieve->effort->work += move_list_size(sources) / 2;
    return ZM_OK;
}

/* If this is interrupted, the next call goes on where it stopped. */
static zm_status mark_the_rest(Sieve *sieve) {
    while (sieve->won && sieve->marked < move_list_size(&sieve->lost)) {
        Position lost = record_position(sieve->lost.records + sieve->marked, 0);
        TRY(mark(sieve, lost));
        sieve->marked += 1 + (size_t)lost.count;
        if (sieve->marked < move_list_size(&sieve->lost))
            TRY(context_poll(sieve->rules->context));
    }
    return ZM_OK;
}

zm_status sieve_add_lost(Sieve *sieve, Position lost) {
    if (sieve->is_too_large && !sieve->won)
        return ZM_OK;
    TRY(move_list_add(&sieve->lost, ZM_RULES_TO, lost.items, lost.count));
    return mark_the_rest(sieve);
}

bool sieve_covers(const Sieve *sieve, Position corner) {
    size_t index;
    return sieve->won && (sieve->rules->ops.key ? position_largest(corner) <= sieve->largest
                                                : box_index(&sieve->box, corner, &index));
}

/* A key may move items about, so with one each side of the box is the longest. The box is empty if
 * none can hold the corner. */
static zm_status find_box(Rules *rules, Position corner, Box *out) {
    int64_t largest = position_largest(corner);
    if (rules->ops.key)
        TRY(rules->ops.key(rules, &corner));
    *out = (Box){.arity = corner.count <= BOX_MAX_ARITY ? corner.count : 0};
    for (uint32_t i = 0; i < out->arity; i++) {
        int64_t high = rules->ops.key ? largest : corner.items[i];
        out->extent[i] = high < 0 ? 0 : (uint64_t)high + 1;
    }
    return ZM_OK;
}

/* Marking a new box costs as much as all the marking before it. So a side that has to grow gains a
 * quarter at least, and a run of ever larger questions needs few boxes. */
static Box with_room_to_grow(Box box, const Box *old) {
    Box roomy = box;
    for (uint32_t i = 0; i < box.arity && box.arity == old->arity; i++) {
        uint64_t least = old->extent[i] + (box.extent[i] > old->extent[i] ? old->extent[i] / 4 : 0);
        roomy.extent[i] = box.extent[i] > least ? box.extent[i] : least;
    }
    return box_volume(&roomy) <= 4 * (box_volume(&box) + box_volume(old)) ? roomy : box;
}

static bool fits_memory(const Context *context, const Box *box) {
    double bits = box_volume(box);
    return bits > 0 && bits < (double)SIZE_MAX &&
           bits / 8 <= (double)memory_available(context) * 3 / 4;
}

zm_status sieve_cover(Sieve *sieve, Position corner) {
    Context *context = sieve->rules->context;
    Box box;
    assert(sieve->is_allowed);
    TRY(find_box(sieve->rules, corner, &box));
    sieve->is_too_large = !fits_memory(context, &box);
    if (sieve->is_too_large)
        return ZM_OK;
    Box roomy = with_room_to_grow(box, &sieve->box);
    box = fits_memory(context, &roomy) ? roomy : box;
    uint64_t *won = memory_new(context, (size_t)box_volume(&box) / 64 + 1, sizeof *won);
    if (!won)
        return ZM_LIMIT;
    memory_free(context, sieve->won);
    sieve->won = won;
    sieve->box = box;
    sieve->marked = 0;
    sieve->largest = 0;
    for (uint32_t i = 0; i < box.arity; i++)
        if (box.extent[i] - 1 > (uint64_t)sieve->largest)
            sieve->largest = (int64_t)(box.extent[i] - 1);
    return mark_the_rest(sieve);
}
