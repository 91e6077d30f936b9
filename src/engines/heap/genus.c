#include "engines/heap/genus.h"

#include "base/memory.h"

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
