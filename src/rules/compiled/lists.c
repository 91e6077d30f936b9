/* Lua's library `table`, `next` and `sorted`, for compiled rules. */
#include "rules/compiled/runtime.h"

bool list_read_index(Many arguments, int64_t place, int64_t otherwise, int64_t *out) {
    Any index = nth(arguments, place);
    if (index.kind == KIND_NIL)
        index = any_integer(otherwise);
    bool is_whole = make_integer(&index);
    *out = index.bits;
    return is_whole;
}

static Table *plain_list(Many arguments) {
    Any list = nth(arguments, 0);
    return is_table(list) && table_of(list)->is_plain ? table_of(list) : NULL;
}

bool list_insert(Run *run, Many arguments, __attribute__((unused)) Any *out) {
    Table *list = plain_list(arguments);
    Any value = nth(arguments, 2);
    int64_t place;
    if (!list || arguments.count != 3 || value.kind == KIND_NIL ||
        !list_read_index(arguments, 1, 0, &place) || place < 1 || place > list->count + 1 ||
        !op_set(run, any_table(list), any_integer(list->count + 1), value))
        return false;
    memmove(list->items + place + 1, list->items + place,
            (size_t)(list->count - place) * sizeof(Any));
    list->items[place] = value;
    return runtime_spend(run, list->count - place);
}

bool list_remove(Run *run, Many arguments, Any *out) {
    Table *list = plain_list(arguments);
    int64_t place;
    if (!list || !list_read_index(arguments, 1, list->count, &place) || place < (list->count > 0) ||
        place > list->count + 1)
        return false;
    *out = table_get(list, any_integer(place));
    if (!place || place > list->count)
        return table_set(run, list, any_integer(place), any_nil());
    list->count--;
    for (int64_t i = place; i <= list->count; i++)
        list->items[i] = list->items[i + 1];
    return runtime_spend(run, list->count + 1 - place);
}

/* Copies the items from `first` to `last`. */
static bool take_range(Run *run, const Table *table, int64_t first, int64_t last, Many *out) {
    if (first <= last && (uint64_t)last - (uint64_t)first >= LONGEST_MANY)
        return false;
    int64_t count = first <= last ? last - first + 1 : 0;
    Any *items = runtime_allocate(run, count, sizeof(Any));
    for (int64_t i = 0; items && i < count; i++)
        items[i] = table_get(table, any_integer(first + i));
    *out = (Many){items, count};
    return items;
}

bool list_unpack(Run *run, Many arguments, Many *out) {
    Any list = nth(arguments, 0);
    int64_t first, last;
    return (nth(arguments, 2).kind == KIND_NIL ? has_length(list) : is_table(list)) &&
           list_read_index(arguments, 1, 1, &first) &&
           list_read_index(arguments, 2, table_of(list)->count, &last) &&
           take_range(run, table_of(list), first, last, out);
}

bool list_move(Run *run, Many arguments, Any *out) {
    Any to = nth(arguments, 3);
    Many items;
    *out = nth(arguments, nth(arguments, 4).kind == KIND_NIL ? 0 : 4);
    if (!is_table(*out) || !make_integer(&to) || to.bits > INT64_MAX - LONGEST_MANY ||
        arguments.at[1].kind == KIND_NIL || arguments.at[2].kind == KIND_NIL ||
        !list_unpack(run, arguments, &items))
        return false;
    for (int64_t i = 0; i < items.count; i++)
        if (!op_set(run, *out, any_integer(to.bits + i), items.at[i]))
            return false;
    return true;
}

bool list_pack(Run *run, Many arguments, Any *out) {
    static const Bytes name = {"n", 1, 0};
    return op_table(run, arguments, (Many){0}, out) &&
           table_set(run, table_of(*out), any_text(&name), any_integer(arguments.count));
}

/* Sorts integers, of which equal ones cannot be told apart. `out` may be where they are. */
static bool sort_integers(Run *run, Many values, bool falls, Any *out) {
    Mark mark = runtime_of(run)->top;
    int64_t *integers = runtime_allocate(run, values.count, sizeof *integers);
    for (int64_t i = 0; integers && i < values.count; i++) {
        if (!is_integer(values.at[i]))
            return false;
        integers[i] = values.at[i].bits;
    }
    if (!integers)
        return false;
    items_sort(integers, (size_t)values.count);
    for (int64_t i = 0; i < values.count; i++)
        out[i] = any_integer(integers[falls ? values.count - 1 - i : i]);
    runtime_of(run)->top = mark;
    return runtime_spend(run, 8 * values.count);
}

bool list_sort(Run *run, Many arguments, __attribute__((unused)) Any *out) {
    const Table *list = plain_list(arguments);
    return list && sort_integers(run, table_items(list), arguments.count > 1, list->items + 1);
}

/* Counts the items into `*count`, and copies them unless `out` is NULL. Tables count towards
 * `*work` too, since many may be empty. */
static bool spread(Many values, int depth, Any *out, int64_t *count, int64_t *work) {
    if ((*work += values.count) > LONGEST_MANY)
        return false;
    for (int64_t i = 0; i < values.count; i++) {
        const Table *table = table_of(values.at[i]);
        if (values.at[i].kind != KIND_TABLE) {
            if (out)
                out[*count] = values.at[i];
            ++*count;
        } else if (depth == RULES_MAX_DEPTH || !table_is_list(table) ||
                   !spread(table_items(table), depth + 1, out, count, work)) {
            return false;
        }
    }
    return true;
}

bool list_spread(Run *run, Many values, Many *out) {
    int64_t count = 0, work = 0;
    Any *items =
        spread(values, 0, NULL, &count, &work) ? runtime_allocate(run, count, sizeof(Any)) : NULL;
    *out = (Many){items, 0};
    return items && spread(values, 0, items, &out->count, &(int64_t){0}) &&
           runtime_spend(run, work);
}

bool list_sorted(Run *run, Many arguments, Many *out) {
    bool has_table = false;
    for (int64_t i = 0; i < arguments.count; i++)
        has_table |= arguments.at[i].kind == KIND_TABLE;
    Any table;
    if (!list_spread(run, arguments, out) || !sort_integers(run, *out, false, (Any *)out->at))
        return false;
    return !has_table || (op_table(run, *out, (Many){0}, &table) &&
                          runtime_join(run, (Many){&table, 1}, (Many){0}, out));
}

/* Only the first entry, which tells whether a table is empty. */
bool list_next(Run *run, Many arguments, Many *out) {
    Many keys;
    if (nth(arguments, 1).kind != KIND_NIL || !table_keys(run, arguments, &keys))
        return false;
    Any entry[] = {nth(keys, 0), table_get(table_of(arguments.at[0]), nth(keys, 0))};
    return runtime_join(run, (Many){entry, keys.count ? 2 : 1}, (Many){0}, out);
}
