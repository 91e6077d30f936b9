/* Remembers comparisons and sums. A cache doubles while it is busy, but only up to a size that the
 * number of forms sets. So memory grows with the distinct values, however many sums are taken.
 *
 * It passes that size only if the work on one result has filled much of it. Such work would
 * otherwise forget its own steps, and take exponential time. */
#include "forms/parts.h"

typedef struct ResultSlot {
    Form a, b, result;
    uint32_t recipe;
} ResultSlot;

static uint64_t result_key(Recipe recipe, Form a, Form b) { return order_key(a, b) + recipe; }

static bool cache_open(Forms *forms, Cache *cache, size_t slot_size) {
    cache->slots = memory_new(forms->context, (size_t)1 << cache->bits, slot_size);
    return forms_note(forms, cache->slots ? ZM_OK : ZM_LIMIT);
}

/* The stops soon settle a comparison of hot games, so that it costs less than a cache miss. */
bool caches_open(Forms *forms) {
    enum { FIRST_BITS = 7 };
    forms->orders[0] = (Cache){.bits = FIRST_BITS, .free_bits = 20, .slots_per_16_forms = 256};
    forms->orders[1] = (Cache){.bits = FIRST_BITS, .free_bits = 16, .slots_per_16_forms = 1};
    forms->results = (Cache){.bits = FIRST_BITS, .free_bits = 18, .slots_per_16_forms = 32};
    return cache_open(forms, &forms->orders[0], sizeof(uint64_t)) &&
           cache_open(forms, &forms->orders[1], sizeof(uint64_t)) &&
           cache_open(forms, &forms->results, sizeof(ResultSlot));
}

static uint64_t key_in_order_slot(const void *slot) { return *(const uint64_t *)slot >> 1 << 1; }

static uint64_t key_in_result_slot(const void *slot) {
    const ResultSlot *result = slot;
    return result_key((Recipe)result->recipe, result->a, result->b);
}

OUT_OF_LINE void grow(Forms *forms, Cache *cache, bool is_needed, size_t slot_size,
                      uint64_t (*key_in)(const void *)) {
    size_t count = (size_t)1 << cache->bits;
    cache->stores_at_growth = cache->stores;
    Cache larger = *cache;
    larger.bits++;
    if ((!is_needed && larger.bits > cache->free_bits &&
         2 * count > forms->count / 16 * cache->slots_per_16_forms) ||
        2 * count * slot_size > memory_available(forms->context) / 4 ||
        !cache_open(forms, &larger, slot_size))
        return;
    for (size_t i = 0; i < count; i++) {
        const char *slot = (const char *)cache->slots + i * slot_size;
        uint64_t key = key_in(slot);
        if (key)
            memcpy((char *)larger.slots + cache_place(&larger, key) * slot_size, slot, slot_size);
    }
    memory_free(forms->context, cache->slots);
    *cache = larger;
}

ALWAYS_INLINE void store(Forms *forms, Cache *cache, uint64_t began, const void *slot,
                         size_t slot_size, uint64_t (*key_in)(const void *)) {
    if (forms->status != ZM_OK)
        return;
    memcpy((char *)cache->slots + cache_place(cache, key_in(slot)) * slot_size, slot, slot_size);
    bool is_needed = (++cache->stores - began) >> (cache->bits - 2);
    if (is_needed || (cache->stores - cache->stores_at_growth) >> (cache->bits - 1))
        grow(forms, cache, is_needed, slot_size, key_in);
}

void order_keep(Forms *forms, Cache *cache, uint64_t key, bool result, uint64_t began) {
    store(forms, cache, began, &(uint64_t){key | result}, sizeof key, key_in_order_slot);
}

bool result_find(const Forms *forms, Recipe recipe, Form a, Form b, Form *out) {
    const ResultSlot *slots = forms->results.slots;
    const ResultSlot *slot = &slots[cache_place(&forms->results, result_key(recipe, a, b))];
    *out = slot->result;
    return slot->a == a && slot->b == b && slot->recipe == recipe;
}

void result_keep(Forms *forms, Recipe recipe, Form a, Form b, Form result, uint64_t began) {
    store(forms, &forms->results, began, &(ResultSlot){a, b, result, recipe}, sizeof(ResultSlot),
          key_in_result_slot);
}
