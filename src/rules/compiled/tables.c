/* The tables of compiled rules. A hashed key stays in its slot when its value becomes nil. */
#include "rules/compiled/runtime.h"

#include <stdlib.h>
#include <xxhash.h>

enum { LEAST_ROOM = 7, FIRST_SLOTS = 8, WIDEST_GAP = 64 };

typedef struct TableSlot {
    Any key, value;
} TableSlot;

static void settle(Table *table) {
    for (; table->count && table->items[table->count].kind == KIND_NIL; table->count--)
        table->holes--;
    table->is_plain = !table->holes && !table->is_sparse && !table->is_shared;
}

/* Returns how many are nil. A value that was just written by its members is slow to load whole. */
ALWAYS_INLINE int64_t copy_items(Any *items, Many values) {
    int64_t holes = 0;
    for (int64_t i = 0; i < values.count; i++) {
        items[i].bits = values.at[i].bits;
        holes += (items[i].kind = values.at[i].kind) == KIND_NIL;
    }
    return holes;
}

Table *table_make(Run *run, Many head, Many tail) {
    int64_t count = head.count + tail.count, room = count < LEAST_ROOM ? LEAST_ROOM : count;
    Table *table = runtime_allocate(run, 1, sizeof *table + (size_t)(room + 1) * sizeof(Any));
    if (!table)
        return NULL;
    Any *items = (Any *)(table + 1);
    items[0] = any_nil();
    int64_t holes = copy_items(items + 1, head) + copy_items(items + 1 + head.count, tail);
    *table = (Table){.items = items, .count = count, .room = room, .is_plain = true};
    if ((table->holes = holes))
        settle(table);
    return table;
}

void table_share(Table *table) {
    table->is_shared = true;
    settle(table);
}

uint64_t table_hash(Any key) {
    if (key.kind != KIND_TEXT)
        return XXH3_64bits(&key.bits, sizeof key.bits);
    const Bytes *text = bytes_of(key);
    return text->hash ? text->hash : XXH3_64bits(text->at, (size_t)text->length);
}

/* The key's slot, or the empty one where it belongs. */
ALWAYS_INLINE TableSlot *find_slot(const Table *table, Any key) {
    for (uint64_t hash = table_hash(key);; hash++) {
        TableSlot *slot = &table->slots[hash & (uint64_t)(table->slot_count - 1)];
        if (is_same(slot->key, key) || slot->key.kind == KIND_NIL ||
            (is_text(key) && is_text(slot->key) &&
             is_same_text(bytes_of(slot->key), bytes_of(key))))
            return slot;
    }
}

/* Any other float is no key of a table here. */
Any table_get(const Table *table, Any key) {
    if (make_integer(&key) && (uint64_t)key.bits <= (uint64_t)table->count)
        return table->items[key.bits];
    return table->slots ? find_slot(table, key)->value : any_nil();
}

/* Adds holes up to this index. */
static bool lengthen(Run *run, Table *table, int64_t count) {
    if (count > table->room) {
        Any *items = runtime_allocate(run, 2 * count + 1, sizeof(Any));
        if (!items)
            return false;
        table->items = memcpy(items, table->items, (size_t)(table->count + 1) * sizeof(Any));
        table->room = 2 * count;
    }
    int64_t more = count - table->count;
    for (; table->count < count; table->holes++)
        table->items[++table->count] = any_nil();
    return runtime_spend(run, more);
}

static bool is_index(Any key) { return is_integer(key) && key.bits >= 0; }

static void store(Table *table, Any key, Any value) {
    if (is_index(key) && key.bits <= table->count) {
        Any *item = &table->items[key.bits];
        table->holes += key.bits ? (value.kind == KIND_NIL) - (item->kind == KIND_NIL) : 0;
        *item = value;
        return;
    }
    TableSlot *slot = find_slot(table, key);
    table->hashed += slot->key.kind == KIND_NIL;
    table->is_sparse |= is_index(key);
    *slot = (TableSlot){key, value};
}

static bool is_dense(const Table *table, int64_t largest, int64_t more) {
    return largest <= 2 * (table->count - table->holes + more) + WIDEST_GAP;
}

/* Hashed indices that have come to be dense become items, as in a list that is filled from its end.
 */
static bool add_slots(Run *run, Table *table) {
    Table old = *table;
    int64_t count = old.slot_count ? 2 * old.slot_count : FIRST_SLOTS, indices = 0, largest = 0;
    for (int64_t i = 0; i < old.slot_count; i++)
        if (is_index(old.slots[i].key)) {
            indices++;
            largest = old.slots[i].key.bits > largest ? old.slots[i].key.bits : largest;
        }
    TableSlot *slots = runtime_allocate(run, count, sizeof *slots);
    if (!slots || (indices && is_dense(table, largest, indices) && !lengthen(run, table, largest)))
        return false;
    table->slots = memset(slots, 0, (size_t)count * sizeof *slots);
    table->slot_count = count;
    table->hashed = 0;
    table->is_sparse = false;
    for (int64_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].value.kind != KIND_NIL)
            store(table, old.slots[i].key, old.slots[i].value);
    return true;
}

bool table_set(Run *run, Table *table, Any key, Any value) {
    (void)make_integer(&key);
    if (table->is_shared || key.kind == KIND_NIL || key.kind > KIND_TEXT)
        return false;
    if (value.kind == KIND_NIL && table_get(table, key).kind == KIND_NIL)
        return true;
    if (is_index(key) && key.bits > table->count && !table->is_sparse &&
        is_dense(table, key.bits, 0) && !lengthen(run, table, key.bits))
        return false;
    if (!(is_index(key) && key.bits <= table->count) && 2 * table->hashed >= table->slot_count &&
        !add_slots(run, table))
        return false;
    store(table, key, value);
    settle(table);
    return true;
}

/* As src/lua/sandbox_keys.c orders booleans, integers and strings. */
static int compare_keys(const void *left, const void *right) {
    const Any *a = left, *b = right;
    if (a->kind != b->kind || a->kind != KIND_TEXT)
        return a->kind != b->kind ? ORDER(a->kind, b->kind) : ORDER(a->bits, b->bits);
    const Bytes *x = bytes_of(*a), *y = bytes_of(*b);
    int order = memcmp(x->at, y->at, (size_t)(x->length < y->length ? x->length : y->length));
    return order ? order : ORDER(x->length, y->length);
}

bool table_keys(Run *run, Many arguments, Many *out) {
    if (!is_table(nth(arguments, 0)))
        return false;
    const Table *table = table_of(arguments.at[0]);
    Any *keys = runtime_allocate(run, table->count + 1 + table->hashed, sizeof(Any));
    int64_t count = 0;
    if (!keys)
        return false;
    for (int64_t i = 0; i <= table->count; i++)
        if (table->items[i].kind != KIND_NIL)
            keys[count++] = any_integer(i);
    for (int64_t i = 0; i < table->slot_count; i++) {
        const TableSlot *slot = &table->slots[i];
        if (slot->key.kind == KIND_RESULT || slot->key.kind == KIND_TABLE)
            return false;
        if (slot->value.kind != KIND_NIL)
            keys[count++] = slot->key;
    }
    if (table->hashed)
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    *out = (Many){keys, count};
    return runtime_spend(run, count + table->slot_count);
}
