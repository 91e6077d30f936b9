#include "api/rows.h"

#include "api/solver_handle.h"
#include "base/escape.h"
#include "base/number.h"

#include <stdlib.h>

static void show(LatestRow *row, const char *const *names, const Value *cells, size_t count) {
    assert(count <= ROW_ROOM);
    for (size_t i = 0; i < row->count; i++) {
        text_cut(&row->spelt[i], 0);
        row->spelt[i].failed = false;
    }
    row->names = names;
    row->cells = cells;
    row->count = count;
}

static void show_kept(LatestRow *row) { show(row, row->kept_names, row->kept, row->kept_count); }

static void drop_kept(LatestRow *row) {
    free(row->kept);
    row->kept = NULL;
    row->kept_count = 0;
    show_kept(row);
}

void latest_row_clear(LatestRow *row) {
    drop_kept(row);
    for (size_t i = 0; i < ROW_ROOM; i++)
        if (row->spelt[i].context)
            text_free(&row->spelt[i]);
}

static void measure(const Value *values, size_t count, size_t *items, size_t *bytes) {
    *items += count;
    for (size_t i = 0; i < count; i++)
        if (values[i].kind == VALUE_LIST)
            measure(values[i].items, values[i].count, items, bytes);
        else if (value_has_text(&values[i]))
            *bytes += strlen(values[i].text) + 1;
}

static const char *copy_text(const char *text, char **bytes) {
    char *copy = *bytes;
    *bytes = stpcpy(copy, text) + 1;
    return copy;
}

/* Takes the room that `measure` counted from the two cursors. */
static Value *copy_values(const Value *values, size_t count, Value **items, char **bytes) {
    Value *copy = *items;
    *items += count;
    for (size_t i = 0; i < count; i++) {
        copy[i] = values[i];
        if (values[i].kind == VALUE_LIST)
            copy[i].items = copy_values(values[i].items, values[i].count, items, bytes);
        else if (value_has_text(&values[i]))
            copy[i].text = copy_text(values[i].text, bytes);
    }
    return copy;
}

zm_status latest_row_keep(Context *context, LatestRow *row, const char *const *names,
                          const Value *cells, size_t count) {
    size_t item_count = 0, size = 1;
    measure(cells, count, &item_count, &size);
    for (size_t i = 0; i < count; i++)
        size += strlen(names[i]) + 1;
    drop_kept(row);
    Value *items = malloc(item_count * sizeof *items + size);
    if (!items)
        return fail_limit(context, "the system has no memory for the answer: free some");
    char *bytes = (char *)(items + item_count);
    row->kept = copy_values(cells, count, &items, &bytes);
    for (; row->kept_count < count; row->kept_count++)
        row->kept_names[row->kept_count] = copy_text(names[row->kept_count], &bytes);
    show_kept(row);
    return ZM_OK;
}

void latest_row_lend(LatestRow *row, const char *const *names, const Value *cells, size_t count) {
    show(row, names, cells, count);
    row->ran_out = false;
}

bool latest_row_take_back(LatestRow *row) {
    show_kept(row);
    return !row->ran_out;
}

size_t name_index(const char *const *names, size_t count, Slice name) {
    size_t index = 0;
    while (index < count && !slice_is(name, names[index]))
        index++;
    return index;
}

const char *zm_field_name(const zm_solver *solver, size_t index) {
    return index < solver->latest.count ? solver->latest.names[index] : NULL;
}

void say_no_field(Context *context, const char *name, const char *const *names, size_t count) {
    Excerpt shown = excerpt(name, strlen(name));
    if (!count)
        context_say(context,
                    "there is no row to read '%s' from: run a request first, and check its status",
                    shown.text);
    else
        context_say(context, "the row has no field '%s': it has %s", shown.text, names[0]);
    for (size_t i = 1; i < count; i++)
        context_amend(context, "%s, %s", context->error.message, names[i]);
}

static zm_status find_cell(zm_solver *solver, const char *name, const void *out,
                           const Value **cell) {
    Context *context = &solver->calls;
    const LatestRow *row = &solver->latest;
    if (!name || !out)
        return fail_input(context, "a getter needs a field's name, and a place for its value");
    const char *rest = name + strcspn(name, "[");
    size_t index = name_index(row->names, row->count, (Slice){name, (size_t)(rest - name)});
    if (index == row->count)
        return refuse_field(context, name, row->names, row->count);
    for (*cell = &row->cells[index]; *rest;) {
        Slice digits = {rest + 1, strcspn(rest + 1, "]")};
        uint64_t item;
        if (*rest != '[' || !digits.start[digits.length] || !slice_to_count(digits, &item) ||
            (*cell)->kind != VALUE_LIST || item >= (*cell)->count)
            return fail_input(context,
                              "'%s' is no item of a list: write one such as %s[0], below the "
                              "length that zm_get_length gives",
                              excerpt(name, strlen(name)).text, row->names[index]);
        *cell = &(*cell)->items[item];
        rest += digits.length + 2;
    }
    return ZM_OK;
}

/* No getter takes an object, so zm_field also gives those that are items of a list. */
static const char *object_in_list(zm_solver *solver, const char *name) {
    const Value *cell;
    bool is_item = name && strchr(name, '[') && find_cell(solver, name, &cell, &cell) == ZM_OK;
    return is_item && cell->kind == VALUE_OBJECT ? cell->text : NULL;
}

const char *zm_field(zm_solver *solver, const char *name) {
    LatestRow *row = &solver->latest;
    size_t index = name ? name_index(row->names, row->count, slice_of(name)) : row->count;
    if (index == row->count)
        return object_in_list(solver, name);
    if (row->cells[index].kind == VALUE_NONE)
        return NULL;
    if (value_has_text(&row->cells[index]))
        return row->cells[index].text;
    Text *spelt = &row->spelt[index];
    spelt->context = &solver->calls;
    if (!spelt->length)
        value_write_json(spelt, &row->cells[index]);
    row->ran_out |= spelt->failed;
    return solver_report(solver, text_status(spelt)) == ZM_OK ? spelt->bytes : NULL;
}

static zm_type type_of(const Value *cell) {
    switch (cell->kind) {
    case VALUE_NONE:
        return ZM_TYPE_NONE;
    case VALUE_INTEGER:
    case VALUE_DIGITS:
        return ZM_TYPE_INTEGER;
    case VALUE_TRUTH:
        return ZM_TYPE_TRUTH;
    case VALUE_LIST:
        return ZM_TYPE_LIST;
    case VALUE_OBJECT:
        return ZM_TYPE_OBJECT;
    default:
        return ZM_TYPE_TEXT;
    }
}

static zm_status require_type(Context *context, const char *name, const Value *cell, zm_type type) {
    static const char *const types[][2] = {[ZM_TYPE_INTEGER] = {"an integer", "zm_get_integer"},
                                           [ZM_TYPE_TRUTH] = {"a truth", "zm_get_truth"},
                                           [ZM_TYPE_TEXT] = {"text", "zm_get_text"},
                                           [ZM_TYPE_LIST] = {"a list", "zm_get_length"},
                                           [ZM_TYPE_OBJECT] = {"an object", "zm_field"}};
    zm_type found = type_of(cell);
    if (found == type || found == ZM_TYPE_NONE)
        return found == type ? ZM_OK : ZM_NO;
    return fail_input(context, "%s is %s, and not %s: read it with %s",
                      excerpt(name, strlen(name)).text, types[found][0], types[type][0],
                      types[found][1]);
}

zm_status cell_integer(Context *context, const char *name, const Value *cell, int64_t *out) {
    TRY(require_type(context, name, cell, ZM_TYPE_INTEGER));
    int64_t number = value_int64(cell);
    if (cell->kind == VALUE_DIGITS
            ? number_parse(cell->text, strlen(cell->text), &number) != NUMBER_OK
            : number != cell->number || number == ZM_NO_VALUE)
        return fail_limit(context, "%s does not fit in 64 bits: read its digits with zm_field",
                          excerpt(name, strlen(name)).text);
    *out = number;
    return ZM_OK;
}

static zm_status get(zm_solver *solver, const char *name, zm_type type, const void *out,
                     const Value **cell) {
    TRY(solver_report(solver, find_cell(solver, name, out, cell)));
    return solver_report(solver, require_type(&solver->calls, name, *cell, type));
}

zm_status zm_get_type(zm_solver *solver, const char *name, zm_type *out) {
    const Value *cell;
    TRY(solver_report(solver, find_cell(solver, name, out, &cell)));
    *out = type_of(cell);
    return ZM_OK;
}

zm_status zm_get_integer(zm_solver *solver, const char *name, int64_t *out) {
    const Value *cell;
    TRY(solver_report(solver, find_cell(solver, name, out, &cell)));
    return solver_report(solver, cell_integer(&solver->calls, name, cell, out));
}

zm_status zm_get_truth(zm_solver *solver, const char *name, int *out) {
    const Value *cell;
    TRY(get(solver, name, ZM_TYPE_TRUTH, out, &cell));
    *out = cell->number != 0;
    return ZM_OK;
}

zm_status zm_get_text(zm_solver *solver, const char *name, const char **out) {
    const Value *cell;
    TRY(get(solver, name, ZM_TYPE_TEXT, out, &cell));
    *out = cell->text;
    return ZM_OK;
}

zm_status zm_get_length(zm_solver *solver, const char *name, size_t *out) {
    const Value *cell;
    TRY(get(solver, name, ZM_TYPE_LIST, out, &cell));
    *out = cell->count;
    return ZM_OK;
}
