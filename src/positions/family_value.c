#include "positions/family_value.h"

#include "base/memory.h"

void family_value_free(FamilyValue *value) {
    memory_free(value->context, value->cells);
    memory_free(value->context, value->items);
    memory_free(value->context, value->characters);
    memory_free(value->context, value->leaders);
}

/* Whether the cells are the characters of one text, or of a text for each row. */
static bool is_text(const Family *family) {
    return family->kind == FAMILY_TEXT ||
           (family->kind == FAMILY_GRID && family->parameter->depth == 1);
}

static size_t edge_length(const Family *family) { return 2 + (size_t)family->has_items; }

zm_status family_value_reshape(FamilyValue *value, int64_t size, int64_t width) {
    Context *context = value->context;
    const Family *family = value->family;
    size_t count = (size_t)family_cell_count(family, size, width);
    size_t rows = family->kind == FAMILY_GRID ? (size_t)size : 0;
    size_t items = family_has_edges(family) ? count * (1 + edge_length(family))
                   : is_text(family)        ? rows
                                            : rows + count;
    TRY(memory_grow(context, &value->cells, &value->room, count + 1, sizeof(FamilyCell)));
    TRY(memory_grow(context, &value->items, &value->item_room, items + 1, sizeof(Value)));
    if (is_text(family))
        TRY(memory_grow(context, &value->characters, &value->character_room, count + rows + 1, 1));
    if (family_has_edges(family))
        TRY(memory_grow(context, &value->leaders, &value->leader_room, (size_t)size + 1,
                        sizeof(int32_t)));
    value->size = size;
    value->width = width;
    value->count = count;
    return ZM_OK;
}

/* Values are set in place: to build one and then copy it would stall the processor. */
static inline void set_integer(Value *out, int64_t number) {
    out->kind = VALUE_INTEGER;
    out->number = number;
}

static inline void set_list(Value *out, const Value *items, size_t count) {
    out->kind = VALUE_LIST;
    out->items = items;
    out->count = count;
}

static inline void set_item(Value *out, const Family *family, const FamilyCell *cell) {
    if (family->choices.kind == VALUE_LIST)
        *out = family->choices.items[cell->item];
    else
        set_integer(out, cell->item);
}

static const char *spell(const Family *family, const FamilyCell *cells, size_t count, char *out) {
    for (size_t i = 0; i < count; i++)
        out[i] = *family->choices.items[cells[i].item].text;
    out[count] = '\0';
    return out;
}

static Value show_grid(FamilyValue *value) {
    const Family *family = value->family;
    size_t rows = (size_t)value->size, width = (size_t)value->width;
    for (size_t row = 0; row < rows; row++) {
        const FamilyCell *cells = value->cells + row * width;
        if (is_text(family)) {
            value->items[row] =
                value_text(spell(family, cells, width, value->characters + row * (width + 1)));
            continue;
        }
        Value *items = value->items + rows + row * width;
        for (size_t i = 0; i < width; i++)
            set_item(&items[i], family, &cells[i]);
        set_list(&value->items[row], items, width);
    }
    return value_list(value->items, rows);
}

static Value show_edges(FamilyValue *value) {
    size_t length = edge_length(value->family);
    Value *edge = value->items + value->count;
    for (size_t i = 0; i < value->count; i++, edge += length) {
        set_list(&value->items[i], edge, length);
        set_integer(&edge[0], value->cells[i].from);
        set_integer(&edge[1], value->cells[i].to);
        if (value->family->has_items)
            set_item(&edge[2], value->family, &value->cells[i]);
    }
    return value_list(value->items, value->count);
}

Value family_value_show(FamilyValue *value) {
    const Family *family = value->family;
    if (family->kind == FAMILY_GRAPHS)
        return family->choices.items[value->cells->item];
    if (family->kind == FAMILY_TEXT)
        return value_text(spell(family, value->cells, value->count, value->characters));
    if (family->kind == FAMILY_GRID)
        return show_grid(value);
    if (family_has_edges(family))
        return show_edges(value);
    for (size_t i = 0; i < value->count; i++)
        set_item(&value->items[i], family, &value->cells[i]);
    return value_list(value->items, value->count);
}

Wide family_value_sum(const FamilyValue *value) {
    const Value *choices = &value->family->choices;
    bool lists_numbers = choices->kind == VALUE_LIST && choices->items->kind == VALUE_INTEGER;
    Wide sum = 0;
    for (const FamilyCell *cell = value->cells; cell < value->cells + value->count; cell++)
        sum += (lists_numbers ? choices->items[cell->item].number : cell->item) + cell->from +
               cell->to;
    return sum;
}

static int32_t find_leader(int32_t *leaders, int32_t vertex) {
    while (leaders[vertex] != vertex)
        vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
}

bool family_value_is_connected(FamilyValue *value) {
    int32_t *leaders = value->leaders;
    int64_t components = value->size;
    for (int32_t vertex = 1; vertex <= value->size; vertex++)
        leaders[vertex] = vertex;
    for (size_t i = 0; i < value->count && components > 1; i++) {
        int32_t from = find_leader(leaders, value->cells[i].from);
        int32_t to = find_leader(leaders, value->cells[i].to);
        components -= from != to;
        leaders[to] = from;
    }
    return components == 1;
}
