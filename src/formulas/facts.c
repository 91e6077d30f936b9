#include "formulas/facts.h"

#include <stdlib.h>

static int by_size(const void *left, const void *right, void *user) {
    const int64_t *a = left, *b = right;
    Wide excess = 0;
    int order = 0;
    for (size_t i = 0; i < ((const Facts *)user)->width; i++) {
        excess += (Wide)a[i] - b[i];
        order = order ? order : (a[i] > b[i]) - (a[i] < b[i]);
    }
    return excess ? (excess > 0) - (excess < 0) : order;
}

zm_status facts_order(Facts *facts) {
    size_t size = (facts->width + 1) * sizeof(int64_t), kept = 0;
    if (facts->count)
        qsort_r(facts->cells, facts->count, size, by_size, facts);
    for (size_t i = 0; i < facts->count; i++)
        if (!kept || by_size(facts_row(facts, kept - 1), facts_row(facts, i), facts))
            memmove(facts_row(facts, kept++), facts_row(facts, i), size);
    facts->count = kept;
    return context_poll(facts->context);
}

void write_variable(Text *out, const Facts *facts, size_t variable) {
    const FormulaName *symbol = &facts->symbols[facts->symbol_count - 1];
    while (symbol->first > variable)
        symbol--;
    text_add(out, symbol->name);
    if (symbol->items)
        text_format(out, "[%zu]", variable - symbol->first + 1);
}

void write_offset(Text *out, int64_t offset) {
    if (offset) {
        text_add(out, offset < 0 ? " - " : " + ");
        text_add_number(out, offset < 0 ? -(Wide)offset : offset);
    }
}
