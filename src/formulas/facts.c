#include "formulas/facts.h"

#include <stdlib.h>

static int by_size(const Facts *facts, const int64_t *a, const int64_t *b) {
    size_t width = facts->width;
    Wide excess = 0;
    if (facts->structure_count) {
        if (a[width + CELL_LENGTH] != b[width + CELL_LENGTH])
            return ORDER(a[width + CELL_LENGTH], b[width + CELL_LENGTH]);
        excess = (Wide)a[width + CELL_SUM] - b[width + CELL_SUM];
    }
    for (size_t i = 0; i < width; i++)
        excess += (Wide)a[i] - b[i];
    return ORDER(excess, 0);
}

static int by_content(const Value *a, const Value *b) {
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    if (a->kind != VALUE_LIST)
        return value_has_text(a) ? strcmp(a->text, b->text) : ORDER(a->number, b->number);
    int order = ORDER(a->count, b->count);
    for (size_t i = 0; i < a->count && !order; i++)
        order = by_content(&a->items[i], &b->items[i]);
    return order;
}

static const Value *structures_of(const Facts *facts, const int64_t *row) {
    return &facts->structures[row[facts->width + CELL_STRUCTURES]];
}

static int by_size_and_content(const void *left, const void *right, void *user) {
    const Facts *facts = user;
    const int64_t *a = left, *b = right;
    int order = by_size(facts, a, b);
    for (size_t i = 0; i < facts->width && !order; i++)
        order = ORDER(a[i], b[i]);
    for (size_t i = 0; i < facts->structure_count && !order; i++)
        order = by_content(&structures_of(facts, a)[i], &structures_of(facts, b)[i]);
    return order;
}

/* Emscripten has no qsort_r, to pass this as an argument. */
static _Thread_local Facts *being_ordered;
static int by_rows(const void *a, const void *b) {
    return by_size_and_content(a, b, being_ordered);
}

static void measure(const Value *value, int64_t *length, Wide *sum) {
    if (value->kind == VALUE_INTEGER) {
        *sum += value->number;
        ++*length;
    }
    for (size_t i = 0; value->kind == VALUE_TEXT && value->text[i]; i++, ++*length)
        *sum += (unsigned char)value->text[i];
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++)
        measure(&value->items[i], length, sum);
}

zm_status facts_order(Facts *facts) {
    for (size_t i = 0; i < facts->count && facts->structure_count; i++) {
        int64_t *row = facts_row(facts, i), length = 0;
        Wide sum = 0;
        for (size_t j = 0; j < facts->structure_count; j++)
            measure(&structures_of(facts, row)[j], &length, &sum);
        row[facts->width + CELL_LENGTH] = length;
        row[facts->width + CELL_SUM] = sum > INT64_MAX   ? INT64_MAX
                                       : sum < INT64_MIN ? INT64_MIN
                                                         : (int64_t)sum;
    }
    size_t size = facts_row_size(facts), kept = 0;
    being_ordered = facts;
    if (facts->count)
        qsort(facts->cells, facts->count, size, by_rows);
    for (size_t i = 0; i < facts->count; i++)
        if (!kept || by_size_and_content(facts_row(facts, kept - 1), facts_row(facts, i), facts))
            memmove(facts_row(facts, kept++), facts_row(facts, i), size);
    facts->count = kept;
    return context_poll(facts->context);
}

bool facts_have_one_size(const Facts *facts, size_t row, size_t other) {
    return !by_size(facts, facts_row(facts, row), facts_row(facts, other));
}

size_t facts_find(const Facts *facts, const int64_t *variables) {
    for (size_t low = 0, high = facts->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = by_size_and_content(facts_row(facts, middle), variables, (void *)facts);
        if (!order)
            return middle;
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    return SIZE_MAX;
}

Value facts_value(const Facts *facts, size_t row, const FormulaName *symbol,
                  Value variables[MAX_VARIABLES]) {
    const int64_t *cells = facts_row(facts, row);
    if (symbol->is_structure)
        return structures_of(facts, cells)[symbol->first];
    if (!symbol->items)
        return value_integer(cells[symbol->first]);
    for (size_t i = symbol->first; i < symbol->first + symbol->items; i++)
        variables[i] = value_integer(cells[i]);
    return value_list(&variables[symbol->first], symbol->items);
}

void write_variable(Text *out, const Facts *facts, size_t variable) {
    const FormulaName *symbol = &facts->symbols[facts->symbol_count - 1];
    while (symbol->is_structure || symbol->first > variable)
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
