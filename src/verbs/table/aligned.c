#include "verbs/table/aligned.h"

#include "base/cleanup.h"
#include "base/escape.h"

enum { NUMBER_WIDTH = 4, FORM_WIDTH = 20, LONGEST_REPEATED = 40, LONGEST_SHOWN = 400 };

static int wider(int a, int b) { return a > b ? a : b; }
static int digits_of(int64_t number) { return (int)strlen(wide_text(number).text); }
static int span_width(Span span) { return wider(digits_of(span.low), digits_of(span.high)); }

static int widest_name(const Value *graphs) {
    size_t widest = 0;
    for (const Value *graph = graphs->items; graph < graphs->items + graphs->count; graph++) {
        size_t width = count_characters(graph->text, strlen(graph->text));
        widest = width > widest ? width : widest;
    }
    return widest < LONGEST_SHOWN ? (int)widest : LONGEST_SHOWN;
}

/* That of the longest value. Those too long for a line are left ragged. */
static int family_width(const Ranges *ranges, const Axis *axis) {
    enum { WIDEST = 100 };
    const Family *family = axis->family;
    FamilyBounds bounds = family_widest_bounds(family, ranges->spans);
    const Value *choice = family->choices.kind == VALUE_LIST ? family->choices.items : NULL;
    Wide cells = ranges->spans[axis->parameter].high, rows = bounds.size.high, width;
    int vertex = digits_of(bounds.size.high) + 1; /* as each of these, with its comma */
    int item = !family->has_items                     ? 0
               : choice && choice->kind == VALUE_TEXT ? (int)strlen("'x',")
               : choice                               ? span_width(axis->cell_sums) + 1
                                                      : span_width(bounds.items) + 1;
    if (family->kind == FAMILY_GRAPHS)
        width = widest_name(&family->choices);
    else if (family->kind == FAMILY_TEXT)
        width = cells;
    else if (family->kind == FAMILY_GRID)
        width = 1 + (family->parameter->depth == 1 ? cells + 3 * rows : cells * item + 2 * rows);
    else
        width = 1 + cells * (family_has_edges(family) ? 2 * vertex + item + 2
                             : item                   ? item
                                                      : vertex);
    return (int)wide_min(wide_max(width, strlen("[]")), WIDEST);
}

/* The most characters that a parameter's value takes. */
static zm_status measure(const Ranges *ranges, size_t parameter, int *width, bool *varies) {
    const Value *value = &ranges->values[parameter];
    CLEANUP(text_free) Text text = text_new(ranges->context);
    value_write(&text, value);
    TRY(text_status(&text));
    size_t characters = count_characters(text_string(&text), text.length);
    *width = characters < LONGEST_SHOWN ? (int)characters : LONGEST_SHOWN;
    *varies = false;
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++) {
        if (axis->owner != parameter)
            continue;
        *varies = true;
        if (axis->family) {
            *width = family_width(ranges, axis);
            break;
        }
        const Value *typed = axis->parameter == parameter ? value : NULL;
        Span span = ranges->spans[axis->parameter];
        *width += span_width(span) - digits_of(typed ? value_int64(typed) : span.low);
    }
    return ZM_OK;
}

static int field_width(const Game *game, Field field, int widest_integer) {
    const char *const *players = game->players;
    if (field == FIELD_WINNER)
        return -(int)strlen("second");
    if (field == FIELD_NAME && players[0] && players[1])
        return -wider((int)count_characters(players[0], strlen(players[0])),
                      (int)count_characters(players[1], strlen(players[1])));
    if (field_table[field].kind == VALUE_GAME || field_table[field].kind == VALUE_TEXT)
        return field == FIELD_VALUE ? -FORM_WIDTH : -NUMBER_WIDTH;
    /* A guess: games seldom last longer than their numbers are large. */
    return field == FIELD_PLIES ? wider(NUMBER_WIDTH, widest_integer + 1) : NUMBER_WIDTH;
}

static void add_column(AlignedTable *table, const char *name, int width) {
    table->names[table->columns.count] = name;
    table->widths[table->columns.count++] = width;
}

zm_status aligned_begin(AlignedTable *table, const Ranges *ranges, const Row *row) {
    const Game *game = ranges->game;
    *table = (AlignedTable){.ranges = ranges,
                            .columns = {FORMAT_TEXT, 0, table->names, table->widths, NULL}};
    int widest_integer = 0;
    for (size_t i = 0; i < game->parameter_count; i++) {
        int width;
        bool varies, is_integer = ranges->values[i].kind == VALUE_INTEGER;
        TRY(measure(ranges, i, &width, &varies));
        widest_integer = is_integer ? wider(widest_integer, width) : widest_integer;
        if (!varies && width > LONGEST_REPEATED)
            table->left_out |= UINT64_C(1) << i;
        else
            add_column(table, row->names[i], is_integer ? width : -width);
    }
    for (size_t i = game->parameter_count; i < row->count; i++)
        add_column(table, row->names[i], field_width(game, row->fields[i], widest_integer));
    return ZM_OK;
}

static void write_fixed_value(const char *name, const Value *value, Text *out) {
    CLEANUP(text_free) Text text = text_new(out->context);
    value_write(&text, value);
    out->failed |= text.failed;
    if (text.length <= LONGEST_SHOWN)
        text_format(out, "%s = %s\n", name, text_string(&text));
    else if (value->kind == VALUE_LIST)
        text_format(out, "%s = %s (%zu item%s)\n", name, excerpt(text.bytes, text.length).text,
                    value->count, value->count == 1 ? "" : "s");
    else
        text_format(out, "%s = %s (%zu characters)\n", name, excerpt(text.bytes, text.length).text,
                    count_characters(value->text, strlen(value->text)));
}

void aligned_header(const AlignedTable *table, Text *out) {
    const Game *game = table->ranges->game;
    for (size_t i = 0; i < game->parameter_count; i++)
        if (table->left_out >> i & 1)
            write_fixed_value(game->parameters[i].name, &table->ranges->values[i], out);
    text_add(out, table->left_out ? "\n" : "");
    columns_header(&table->columns, out);
}

void aligned_row(const AlignedTable *table, const Row *row, Text *out) {
    Value kept[ROW_ROOM];
    for (size_t i = 0, count = 0; table->left_out && i < row->count; i++)
        if (i >= MAX_PARAMETERS || !(table->left_out >> i & 1))
            kept[count++] = row->cells[i];
    columns_row(&table->columns, table->left_out ? kept : row->cells, out);
}
