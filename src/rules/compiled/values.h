/* Lua's values as compiled rules hold them, and all that such code can reach of the solver.
 *
 * This header, operators.h and inline_calls.h are put before the C that the translator writes. A
 * value carries its kind, and the C compiler removes each test of a kind that it can foresee.
 *
 * A function that returns false *gives up*: it has met an error, a limit, or a case that it does
 * not cover. The interpreter then runs the whole call again, so giving up is always right. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

/* The translator clears each for rules that have no such values, which then give up on one. */
#ifndef USES_FLOATS
#define USES_FLOATS 1
#define USES_TEXT 1
#endif

/* Up to KIND_TABLE, values are equal if their kinds and bits are. */
typedef enum Kind {
    KIND_NIL,
    KIND_BOOLEAN,
    KIND_INTEGER,
    KIND_RESULT,
    KIND_TABLE,
    KIND_TEXT,
    KIND_FLOAT,
    KIND_LABEL,  /* a string for a name or a message that nobody will read, so it is not made */
    KIND_FOREIGN /* a value with no form here, such as a function in a table */
} Kind;

typedef struct Any {
    int64_t bits;
    Kind kind;
} Any;

/* Arguments or results. They may be a table's own items, so copy them before one may change. */
typedef struct Many {
    const Any *at;
    int64_t count;
} Many;

typedef struct Bytes {
    const char *at;
    int64_t length;
    uint64_t hash; /* or 0, if it is not known */
} Bytes;

/* The keys from 0 to `count` are in `items`, and all others are hashed. The last item is not nil,
 * unless it is item 0. */
typedef struct Table {
    Any *items;
    int64_t count, room;
    int64_t holes; /* how many items from 1 on are nil */
    struct TableSlot *slots;
    int64_t slot_count, hashed;
    bool is_sparse; /* a positive integer is hashed, so `count` may not grow */
    bool is_shared; /* it is a copy of a table that outlives the call, and may only be read */
    bool is_plain;  /* it is neither of those, and has no holes */
} Table;

typedef struct Run Run;

/* A function of Lua's library, with one result or none; and one with any number. */
typedef bool Single(Run *run, Many arguments, Any *out);
typedef bool Multiple(Run *run, Many arguments, Many *out);

/* What is too long or too rare to compile with each file. runtime.h describes them. */
typedef struct Helpers {
    bool (*refuel)(Run *run);
    bool (*add)(Run *run, int kind, Many head, Many tail);
    bool (*read_items)(Run *run, const int64_t *items, int64_t count, Many *out);
    bool (*join)(Run *run, Many head, Many tail, Many *out);
    Table *(*make_table)(Run *run, Many head, Many tail);
    Any (*get)(const Table *table, Any key);
    bool (*set)(Run *run, Table *table, Any key, Any value);
    double (*power)(double base, double exponent);
    double (*remainder)(double dividend, double divisor);
    Single *from, *insert, *remove, *move, *sort, *pack, *type, *log;
    Single *concatenate, *concat, *sub, *collate, *check_concat, *check_format;
    bool (*gather)(Run *run, Many vertices, bool with_own, bool with_neighbours, Any *out);
    Single *label, *vertices, *components, *split;
    Multiple *sorted, *unpack, *keys, *next, *byte, *ask_lua;
} Helpers;

enum { SHORT_RECORD = 16, RECORD_POSITION = -1 };

/* What rules read of a graph, besides its functions. A parameter has only the first two. */
typedef enum GraphField { GRAPH_ORDER, GRAPH_NEIGHBOURS, GRAPH_ALL, GRAPH_FIELD_COUNT } GraphField;

struct Run {
    /* The list of moves. A short record fits at `next` if that is before `room_end`, and a move may
     * start there if it is before `batch_end`. All are NULL outside `moves` and `regions`. */
    int64_t *next, *first, *batch_end, *room_end;
    unsigned used;
    int fuel; /* how many more steps may pass before the budgets are polled */
    int turn, result;
    int asked; /* the function of Lua's that `ask_lua` is to call */
    bool is_scored, is_preferring;
    uintptr_t stack_floor;
    int64_t *position, position_count; /* what `key` or `start` returned; a short one fits */
    const int64_t *constants;
    Many parameters;
    int64_t order;                       /* of the graph among the settings, */
    const uint64_t *rows;                /* each vertex's neighbours if it is small, */
    Any graph_fields[GRAPH_FIELD_COUNT]; /* and those of its fields that the code reads */
    Helpers host;
};

/* A compiled function of the rules. It returns 0, or the line on which it gave up. */
typedef int Entry(Run *run, const int64_t *items, int64_t count);

typedef union Bits {
    int64_t integer;
    double real;
    Table *table;
    const Bytes *text;
} Bits;

INLINE Any any_nil(void) { return (Any){0, KIND_NIL}; }
INLINE Any any_boolean(bool truth) { return (Any){truth, KIND_BOOLEAN}; }
INLINE Any any_integer(int64_t integer) { return (Any){integer, KIND_INTEGER}; }
INLINE Any any_float(double real) { return (Any){(Bits){.real = real}.integer, KIND_FLOAT}; }
INLINE Any any_table(Table *table) { return (Any){(int64_t)(uintptr_t)table, KIND_TABLE}; }
INLINE Any any_text(const Bytes *text) { return (Any){(int64_t)(uintptr_t)text, KIND_TEXT}; }

INLINE double float_of(Any value) { return (Bits){value.bits}.real; }
INLINE Table *table_of(Any value) { return (Bits){value.bits}.table; }
INLINE const Bytes *bytes_of(Any value) { return (Bits){value.bits}.text; }

INLINE bool is_true(Any value) { return value.kind > KIND_BOOLEAN || value.bits; }
INLINE bool is_integer(Any value) { return LIKELY(value.kind == KIND_INTEGER); }
INLINE bool is_float(Any value) { return USES_FLOATS && value.kind == KIND_FLOAT; }
INLINE bool is_number(Any value) { return is_integer(value) || is_float(value); }
INLINE bool is_table(Any value) { return LIKELY(value.kind == KIND_TABLE); }
INLINE bool is_text(Any value) { return USES_TEXT && value.kind == KIND_TEXT; }

/* Whether it stands for itself in a position, as an integer without the tag of a symbol does. */
#define ITEM_TAG 0x9d5c37
INLINE bool is_item(Any value) {
    return is_integer(value) && LIKELY((uint64_t)value.bits >> 40 != ITEM_TAG);
}

INLINE Any nth(Many values, int64_t index) {
    return index < values.count ? values.at[index] : any_nil();
}

INLINE Many after(Many values, int64_t count) {
    return count < values.count ? (Many){values.at + count, values.count - count} : (Many){0};
}

/* What `prefer` records: an integer that grows with the number, and is 0 for 0 and for NaN. */
INLINE int64_t rank_of_preference(double number) {
    int64_t bits = any_float(number).bits;
    return number > 0 ? bits : number < 0 ? -(bits & INT64_MAX) : 0;
}
