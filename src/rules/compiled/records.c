/* Positions on their way into compiled rules, and out of them. This mirrors lua_words.c, and drains
 * the list at the very same moves, so that a search cannot tell which of the two lists them. */
#include "rules/compiled/runtime.h"

bool records_read_items(Run *run, const int64_t *items, int64_t count, Many *out) {
    Any *values = runtime_allocate(run, count, sizeof(Any));
    *out = (Many){values, count};
    for (int64_t i = 0; values && i < count; i++) {
        values[i] = any_integer(items[i]);
        if (is_item(values[i]))
            continue;
        size_t length;
        const char *text =
            rules_read_item(&runtime_of(run)->rules->rules, items[i], &length, &values[i].bits);
        if (text && !string_make(run, text, length, &values[i]))
            return false;
    }
    return values;
}

/* Where the items of a record go, after the `count` that it has so far. */
static int64_t *reserve(Runtime *self, int kind, int64_t count, int64_t more) {
    size_t size = (size_t)(count + more);
    if (size > LONGEST_MANY)
        return NULL;
    if (kind != RECORD_POSITION)
        return move_list_reserve(self->out, size) == ZM_OK ? self->out->next + 1 + count : NULL;
    if (int_list_reserve(self->rules->rules.context, &self->position, size) != ZM_OK)
        return NULL;
    return (self->run.position = self->position.at) + count;
}

/* Returns whether all the values stand for themselves. */
ALWAYS_INLINE bool write_plain(Many values, int64_t *items) {
    for (int64_t i = 0; i < values.count; i++) {
        if (!is_item(values.at[i]))
            return false;
        items[i] = values.at[i].bits;
    }
    return true;
}

static bool write_item(Rules *rules, Any value, int64_t *item) {
    if (is_text(value))
        return rules_item_of_text(rules, bytes_of(value)->at, (size_t)bytes_of(value)->length,
                                  item) == ZM_OK;
    return make_exact_integer(&value) && rules_item_of_integer(rules, value.bits, item) == ZM_OK;
}

/* Adds to the `*count` items of a record. */
static bool write_values(Runtime *self, int kind, Many values, int64_t *count) {
    int64_t *items = reserve(self, kind, *count, values.count);
    if (!items || !write_plain(values, items)) {
        if (!list_spread(&self->run, values, &values) ||
            !(items = reserve(self, kind, *count, values.count)))
            return false;
        for (int64_t i = 0; i < values.count; i++)
            if (!write_item(&self->rules->rules, values.at[i], &items[i]))
                return false;
    }
    *count += values.count;
    return true;
}

static bool may_add(Runtime *self, int kind) {
    if (kind == RECORD_POSITION)
        return true;
    if (!function_lists_moves(self->running))
        return self->running == FUNCTION_START && kind <= ZM_RULES_PLUS;
    if (kind != ZM_RULES_TO)
        return move_list_size(self->out);
    if (move_list_size(self->out) < self->batch)
        return true;
    self->drains++;
    self->is_stopped = !move_list_drain(self->out, &self->batch, LARGEST_BATCH);
    return !self->is_stopped;
}

OUT_OF_LINE bool add_any(Run *run, int kind, Many head, Many tail) {
    Runtime *self = runtime_of(run);
    bool is_lent = function_lists_moves(self->running);
    Mark mark = self->top;
    int64_t count = 0;
    if (is_lent)
        records_collect(self);
    bool is_added = may_add(self, kind) && reserve(self, kind, 0, 1);
    if (is_added && kind > ZM_RULES_PLUS && (count = head.count))
        self->out->next[1] = head.at[0].bits;
    else if (is_added)
        is_added = write_values(self, kind, head, &count) && write_values(self, kind, tail, &count);
    if (kind == RECORD_POSITION)
        run->position_count = count;
    else if (is_added)
        move_list_commit(self->out, kind, (size_t)count);
    if (is_lent)
        records_lend(self);
    self->top = mark;
    return is_added && runtime_spend(run, count);
}

/* Integers and then one list of them, as in to(i, heaps), go straight into the room that is lent.
 */
bool records_add(Run *run, int kind, Many head, Many tail) {
    Many first = head, list = tail;
    if (!tail.count && head.count && head.at[head.count - 1].kind == KIND_TABLE) {
        const Table *table = table_of(head.at[head.count - 1]);
        first.count -= table_is_list(table);
        list = table_items(table);
    }
    int64_t count = first.count + list.count;
    if (kind == RECORD_POSITION || !has_room(run, kind) || count > LONGEST_MANY ||
        count >= SHORT_RECORD + (run->room_end - run->next) || !write_plain(first, run->next + 1) ||
        !write_plain(list, run->next + 1 + first.count))
        return add_any(run, kind, head, tail);
    add_record(run, kind, count);
    return true;
}

bool records_from(Run *run, Many arguments, Any *out) {
    Runtime *self = runtime_of(run);
    int64_t count = 0;
    if (self->running != FUNCTION_UNMOVES || !write_values(self, ZM_RULES_FROM, arguments, &count))
        return false;
    bool is_inside = true;
    for (int64_t i = 1; i <= count; i++)
        is_inside &= (uint64_t)self->out->next[i] <= (uint64_t)self->largest;
    if (is_inside)
        move_list_commit(self->out, ZM_RULES_FROM, (size_t)count);
    *out = any_boolean(is_inside);
    return true;
}
