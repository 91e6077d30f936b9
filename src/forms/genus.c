#include "forms/genus.h"

zm_status genus_add(Context *context, Genus *genus, uint32_t value) {
    TRY(memory_grow(context, &genus->values, &genus->room, genus->count + 1, sizeof value));
    genus->values[genus->count++] = value;
    return ZM_OK;
}

void genus_shorten(Genus *genus) {
    while (genus->count > 3 && genus->values[genus->count - 1] == genus->values[genus->count - 3])
        genus->count--;
}

void genus_write(const Genus *genus, Text *out) {
    bool has_commas = false;
    for (size_t i = 1; i < genus->count; i++)
        has_commas |= genus->values[i] > 9;
    text_add_number(out, genus->values[0]);
    text_add(out, has_commas ? "^(" : "^");
    for (size_t i = 1; i < genus->count; i++) {
        text_add(out, has_commas && i > 1 ? "," : "");
        text_add_number(out, genus->values[i]);
    }
    text_add(out, has_commas ? ")" : "");
}

void genera_free(Genera *genera) {
    memory_free(genera->table.context, genera->latest.values);
    memory_free(genera->table.context, genera->seen);
    key_table_free(&genera->table);
}

static const uint32_t *values_of(const Genera *genera, GenusCode code, size_t *count) {
    const void *bytes = key_table_bytes(&genera->table, code / 2, count);
    *count /= sizeof(uint32_t);
    return bytes;
}

/* With k copies of *2, a game's misère nim value is the mex of its options' values with k copies,
 * of its own value v with k - 1 copies, and of v xor 1. `*longest` is the most that an option has.
 */
static zm_status add_mex(Genera *genera, const GenusCode *options, size_t option_count,
                         size_t *longest) {
    Context *context = genera->table.context;
    Genus *genus = &genera->latest;
    size_t index = genus->count, bound = option_count + 4;
    TRY(memory_grow(context, &genera->seen, &genera->seen_room, bound + 1, sizeof *genera->seen));
    bool *seen = memset(genera->seen, 0, bound + 1);
    for (size_t i = 0, count; i < option_count; i++) {
        const uint32_t *values = values_of(genera, options[i], &count);
        uint32_t value = values[index < count ? index : count - 2 + (index - count) % 2];
        if (value < bound)
            seen[value ^ (options[i] & 1)] = true;
        *longest = count > *longest ? count : *longest;
    }
    if (index > 1)
        seen[genus->values[index - 1]] = seen[genus->values[index - 1] ^ 1] = true;
    seen[0] |= index == 1 && !option_count; /* a player with no move has won */
    uint32_t mex = 0;
    while (seen[mex])
        mex++;
    return genus_add(context, genus, mex);
}

/* Once the options' values alternate, so do the game's from the first that repeats. */
zm_status genera_combine(Genera *genera, const GenusCode *options, size_t count, GenusCode *out) {
    Genus *genus = &genera->latest;
    size_t longest = 3;
    for (genus->count = 0; genus->count <= longest ||
                           genus->values[genus->count - 1] != genus->values[genus->count - 3];)
        TRY(add_mex(genera, options, count, &longest));
    genus_shorten(genus);
    Handle handle;
    TRY(key_table_add_bytes(&genera->table, genus->values, genus->count * sizeof *genus->values,
                            &handle));
    *out = 2 * handle;
    return ZM_OK;
}

zm_status genera_read(const Genera *genera, GenusCode code, Genus *out) {
    size_t count;
    const uint32_t *values = values_of(genera, code, &count);
    for (out->count = 0; out->count < count;)
        TRY(genus_add(genera->table.context, out, values[out->count] ^ (uint32_t)(code & 1)));
    return ZM_OK;
}
