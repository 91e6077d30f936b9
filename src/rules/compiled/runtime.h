/* The solver's side of compiled rules: their memory, and the Helpers that they call. */
#pragma once

#include "rules/compiled/values.h"
#include "rules/lua/lua_parts.h"

#include "rules/compiled/operators.h"

#include "rules/compiled/inline_calls.h"

_Static_assert(ITEM_TAG == SYMBOL_TAG && HANDLE_BITS == 40, "is_item knows the tag");

typedef struct Chunk {
    struct Chunk *next;
    char *end;
    Any bytes[]; /* of any type; this one aligns them */
} Chunk;

/* A place in the chunks. */
typedef struct Mark {
    Chunk *chunk;
    char *unused;
} Mark;

/* Memory is cut from chunks, and never collected. First come the copies of the values that the code
 * reads from the file's variables. What a call takes after `kept` is dropped when it ends. */
typedef struct Runtime {
    Run run;
    LuaRules *rules;
    const atomic_bool *is_distrusted; /* once it is set, the code gives up */
    Chunk *chunks;
    Mark top, kept;
    size_t held, most_held; /* bytes */
    IntList constants, position;

    /* How the code depends on the graph among the settings. */
    unsigned graph_fields; /* a bit for each that it reads. Their copies are kept last, */
    Mark before_graph;     /* from here on. */
    bool uses_sets;
    bool holds_graph; /* among its constants, so it serves no other */

    Function running;
    MoveList *out;
    int64_t largest;
    size_t batch;
    uint64_t drains; /* of the list, in this call */
    bool is_stopped; /* the code gave up only because the solver has seen enough moves */
} Runtime;

static inline Runtime *runtime_of(Run *run) { return (Runtime *)run; }

void runtime_init(Runtime *self, LuaRules *rules, const atomic_bool *is_distrusted);

/* Frees the memory, and makes the runtime ready for new constants. */
void runtime_clear(Runtime *self);
void runtime_free(Runtime *self);

/* Keeps all that was allocated so far, and makes the runtime ready for calls. */
zm_status runtime_keep(Runtime *self);

/* Each gives NULL if memory is short. The bytes are not cleared. */
void *runtime_allocate_more(Runtime *self, size_t size);
ALWAYS_INLINE void *runtime_allocate(Run *run, int64_t count, size_t size) {
    Mark *top = &runtime_of(run)->top;
    size = ((size_t)count * size + 7) & ~(size_t)7;
    if (!top->chunk || size > (size_t)(top->chunk->end - top->unused))
        return runtime_allocate_more(runtime_of(run), size);
    top->unused += size;
    return top->unused - size;
}

/* Counts the steps of a long loop in a helper, as `spend` counts one. */
static inline bool runtime_spend(Run *run, int64_t steps) {
    run->fuel -= (int)(steps < run->fuel ? steps : run->fuel);
    return spend(run);
}

/* Copies the values of two lists into one. */
bool runtime_join(Run *run, Many head, Many tail, Many *out);

/* Copy a parameter; and a value of Lua's, which is foreign if it is a table. */
bool runtime_copy_value(Run *run, const Value *value, Any *out);
bool runtime_copy_scalar(Run *run, lua_State *lua, int index, Any *out);

/* tables.c */
Table *table_make(Run *run, Many head, Many tail);
Any table_get(const Table *table, Any key);
bool table_set(Run *run, Table *table, Any key, Any value);
uint64_t table_hash(Any key);
Multiple table_keys; /* in the order of `pairs` */
void table_share(Table *table);

static inline Many table_items(const Table *table) {
    return (Many){table->items + 1, table->count};
}

static inline bool table_is_list(const Table *table) {
    return !table->holes && !table->hashed && table->items[0].kind == KIND_NIL;
}

/* lists.c: the library `table`, and more. A second argument of list_sort makes the order fall. */
Single list_insert, list_remove, list_move, list_sort, list_pack;
Multiple list_unpack, list_sorted, list_next;

/* Reads an optional argument that is an integer. */
bool list_read_index(Many arguments, int64_t place, int64_t otherwise, int64_t *out);

/* Replaces each table by its items, as lua_lists_spread does. */
bool list_spread(Run *run, Many values, Many *out);

/* strings.c. The two checks only test that a string could be made, and give a label. */
bool string_make(Run *run, const char *bytes, size_t length, Any *out);
Single string_concatenate, string_concat, string_sub, string_of_type;
Single string_collate; /* gives an integer with the sign of the first string less the second */
Single string_check_concat, string_check_format;
Multiple string_byte;

/* Calls Lua's own function number `asked`, on numbers and strings. It must change nothing. */
Multiple runtime_ask_lua;

/* sets.c. The first copies a parameter. The second makes the code ready for the rules' present
 * graph.
 */
bool sets_copy_graph(Run *run, const Value *value, Any *out);
bool sets_follow_graph(Runtime *self);
bool sets_gather(Run *run, Many vertices, bool with_own, bool with_neighbours, Any *out);
Single sets_label, sets_vertices, sets_components, sets_split;

/* records.c. Positions come in as items, and go out as records or as a RECORD_POSITION. */
bool records_read_items(Run *run, const int64_t *items, int64_t count, Many *out);
bool records_add(Run *run, int kind, Many head, Many tail);
Single records_from;

/* Lets compiled `moves` write into the list, and takes what it has written. */
ALWAYS_INLINE void records_lend(Runtime *self) {
    const MoveList *out = self->out;
    size_t room = (size_t)(out->limit - out->records);
    room = room > SHORT_RECORD ? room - SHORT_RECORD : 0;
    self->run.next = out->next;
    self->run.first = out->records;
    self->run.room_end = out->records + room;
    self->run.batch_end = out->records + (room < self->batch ? room : self->batch);
    self->run.used = out->used;
}

ALWAYS_INLINE void records_collect(Runtime *self) {
    self->out->next = self->run.next;
    self->out->used = self->run.used;
}
