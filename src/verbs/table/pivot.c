#include "verbs/table/pivot.h"

#include "base/escape.h"
#include "base/number.h"
#include "positions/axis_read.h"

const Option option_pivot = {TAKES(TEXT, "pivot", "NAME"),
                             .help = "give each value of this parameter a column"};

enum { MOST_LATEX_COLUMNS = 200 }; /* TeX cannot span 256 */

static Rank rank_new(bool is_kept, int64_t number) {
    Rank rank = {.is_kept = is_kept};
    for (int i = 0; i < 8; i++)
        rank.number[i] = (unsigned char)(((uint64_t)number ^ UINT64_C(1) << 63) >> (56 - 8 * i));
    return rank;
}

Value pivot_ranked_value(const Pivot *pivot, const Rank *rank) {
    uint64_t number = 0;
    for (int i = 0; i < 8; i++)
        number = number << 8 | rank->number[i];
    number ^= UINT64_C(1) << 63;
    return rank->is_kept ? pivot->kept.items[number] : value_integer((int64_t)number);
}

static zm_status refuse_options(const Question *question, const Row *row) {
    Context *context = question->context;
    Format format = question->output.format;
    if (option_given(&question->options, &option_shard))
        return fail_input(context, "--pivot needs all of the rows at once, and a shard has only "
                                   "some: drop one of --pivot and --shard");
    if (format != FORMAT_TEXT && format != FORMAT_CSV && format != FORMAT_LATEX)
        return fail_input(context, "--pivot lays out a printed table: use --format text, csv or "
                                   "latex, or drop it");
    if (row->count != row->game->parameter_count + 1)
        return fail_input(context,
                          "--pivot has room for one field in each cell: name one, as in "
                          "--fields %s",
                          field_name(leading_field(row->game)));
    return ZM_OK;
}

static zm_status refuse_name(const Ranges *ranges, const char *name) {
    CLEANUP(text_free) Text names = text_new(ranges->context);
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (!axis_follows_others(axis))
            text_format(&names, "%s%s", names.length ? " or " : "name ",
                        axis_name(ranges, axis).text);
    TRY(text_status(&names));
    return fail_input(ranges->context, "--pivot: '%s' is not one range of this table: %s",
                      excerpt(name, strlen(name)).text,
                      names.length ? names.bytes : "give a parameter a range, such as 1..9");
}

/* A list stands for its item, if only one of them has a range. */
static zm_status find_across(const Ranges *ranges, const char *name, size_t *place, AxisName *out) {
    const Axis *end = ranges->axes + ranges->axis_count;
    for (const Axis *axis = ranges->axes; axis < end; axis++) {
        *place = axis->parameter;
        *out = axis_name(ranges, axis);
        if (!strcmp(out->text, name))
            return ZM_OK;
    }
    size_t parameter, items = 0;
    if (!parameter_find(ranges->game, name, strlen(name), &parameter))
        return refuse_name(ranges, name);
    *place = parameter;
    *out = (AxisName){""};
    strncat(out->text, ranges->game->parameters[parameter].name, sizeof out->text - 1);
    for (const Axis *axis = ranges->axes; axis < end; axis++)
        if (axis->owner == parameter && !axis_follows_others(axis)) {
            *place = axis->parameter;
            *out = axis_name(ranges, axis);
            items++;
        }
    return items > 1 ? refuse_name(ranges, name) : ZM_OK;
}

/* Reads a name such as G[2]. Gives that number, and the graph's parameter; or else 0. */
static size_t find_graph_size(const Game *game, const char *name, size_t *parameter) {
    const char *open = strchr(name, '[');
    uint64_t size;
    if (!open || name[strlen(name) - 1] != ']' ||
        !slice_to_count((Slice){open + 1, strlen(open) - 2}, &size) || size > UINT8_MAX ||
        !parameter_find(game, name, (size_t)(open - name), parameter))
        return 0;
    return game->parameters[*parameter].is_name ? (size_t)size : 0;
}

static void add_place(Pivot *pivot, size_t place, AxisName name) {
    pivot->places[pivot->count] = place;
    pivot->names[pivot->count++] = name;
}

zm_status pivot_begin(Pivot *pivot, Question *question, const Row *row) {
    const char *name = option_text(&question->options, &option_pivot);
    if (!name)
        return ZM_OK;
    const Ranges *ranges = &question->ranges;
    size_t across = 0;
    AxisName across_name;
    TRY(refuse_options(question, row));
    pivot->graph_size = find_graph_size(ranges->game, name, &across);
    TRY(find_across(ranges, pivot->graph_size ? ranges->game->parameters[across].name : name,
                    &across, &across_name));
    pivot->question = question;
    pivot->field = row->fields[row->count - 1];
    pivot->heads.context = pivot->cells.context = pivot->columns.context = question->context;
    pivot->key = text_new(question->context);
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (axis->parameter != across && !axis_follows_others(axis))
            add_place(pivot, axis->parameter, axis_name(ranges, axis));
    add_place(pivot, across, across_name);
    if (pivot->graph_size)
        add_place(pivot, across, (AxisName){"n"});
    return ZM_OK;
}

void pivot_free(Pivot *pivot) {
    if (!pivot->question)
        return;
    for (size_t i = 0; i < pivot->kept.count; i++)
        value_free(pivot->question->context, &pivot->kept.items[i]);
    memory_free(pivot->question->context, pivot->kept.items);
    key_table_free(&pivot->heads);
    key_table_free(&pivot->cells);
    key_table_free(&pivot->columns);
    text_free(&pivot->key);
}

/* Gives the index of the value that is kept under the key. If there was none, it is this one. */
static zm_status keep(Pivot *pivot, KeyTable *table, const void *key, size_t size,
                      const Value *value, size_t *index) {
    Handle handle;
    TRY(key_table_add_bytes(table, key, size, &handle));
    uint64_t *cell = key_table_cell(table, handle);
    if (!*cell) {
        Value *copy;
        TRY(list_add(table->context, &pivot->kept, &copy));
        TRY(value_copy(table->context, value, copy));
        *cell = pivot->kept.count;
    }
    *index = (size_t)*cell - 1;
    return ZM_OK;
}

static zm_status find_rank(Pivot *pivot, size_t place, const Value *value, Rank *out) {
    if (value->kind == VALUE_INTEGER) {
        *out = rank_new(false, value_int64(value));
        return ZM_OK;
    }
    text_cut(&pivot->key, 0);
    text_add_char(&pivot->key, (char)place);
    value_write(&pivot->key, value);
    TRY(text_status(&pivot->key));
    size_t index;
    TRY(keep(pivot, &pivot->heads, pivot->key.bytes, pivot->key.length, value, &index));
    *out = rank_new(true, (int64_t)index);
    return ZM_OK;
}

/* Ranks grid:3x4 as grid:3xn and as 4. */
static zm_status rank_graph(Pivot *pivot, size_t place, const Value *graph, Rank ranks[2]) {
    const char *name = graph->text, *size = strchr(name, ':');
    for (size_t i = 1; size && i < pivot->graph_size; i++)
        size = strchr(size + 1, 'x');
    size_t length = size ? strcspn(++size, "x") : 0;
    int64_t number;
    if (!size || number_parse(size, length, &number) != NUMBER_OK)
        return fail_input(pivot->question->context,
                          "--pivot: the name %s has no number %zu: give graphs such as "
                          "grid:1..3x1..9, or pivot on %s itself",
                          excerpt(name, strlen(name)).text, pivot->graph_size,
                          pivot->names[pivot->count - 2].text);
    CLEANUP(text_free) Text rest = text_new(pivot->question->context);
    text_format(&rest, "%.*sn%s", (int)(size - name), name, size + length);
    TRY(text_status(&rest));
    Value head = value_text(rest.bytes);
    ranks[1] = rank_new(false, number);
    return find_rank(pivot, place, &head, &ranks[0]);
}

zm_status pivot_add(Pivot *pivot, const Value *values, const Value *cell) {
    Question *question = pivot->question;
    Rank ranks[COUNT_OF(pivot->places)];
    size_t whole = pivot->count - (pivot->graph_size ? 2 : 0);
    for (size_t i = 0; i < whole; i++)
        TRY(find_rank(pivot, pivot->places[i], &values[pivot->places[i]], &ranks[i]));
    if (pivot->graph_size)
        TRY(rank_graph(pivot, pivot->places[whole], &values[pivot->places[whole]], &ranks[whole]));
    if (!cell)
        return ZM_OK;
    size_t index;
    TRY(keep(pivot, &pivot->cells, ranks, pivot->count * sizeof *ranks, cell, &index));
    if (!value_equal(cell, &pivot->kept.items[index])) {
        text_cut(&pivot->key, 0);
        write_position(&pivot->key, question->game, values);
        return fail_input(question->context,
                          "--pivot: two positions are both called %.200s, and differ in %s: give "
                          "each graph a name of its own",
                          text_string(&pivot->key), field_name(pivot->field));
    }
    Handle handle;
    TRY(key_table_add_bytes(&pivot->columns, &ranks[pivot->count - 1], sizeof *ranks, &handle));
    if (question->output.format == FORMAT_LATEX && pivot->columns.count > MOST_LATEX_COLUMNS)
        return fail_input(question->context,
                          "--pivot: %s has more than %d values, and no page has room for so many "
                          "columns: narrow its range",
                          pivot->names[pivot->count - 1].text, MOST_LATEX_COLUMNS);
    return ZM_OK;
}
