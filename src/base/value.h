/* A parameter's value, or one cell of a row. */
#pragma once

#include "base/text.h"

typedef enum ValueKind {
    VALUE_NONE,
    VALUE_INTEGER,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_TRUTH, /* `number` is 0 or 1 */
    /* These are held in `text`, in a spelling that is the same for equal values. */
    VALUE_DIGITS,   /* an integer of any size, in decimal */
    VALUE_FRACTION, /* in its lowest terms: "-5/4", or "2" */
    VALUE_GAME,     /* a game's canonical form: "{1|*}" */
    VALUE_OBJECT    /* a row within a row, as JSON */
} ValueKind;

enum { VALUE_MAX_DEPTH = 32 };

/* What a text names, such as a graph: bytes that hold no pointer, of which this is the start. */
typedef struct Attachment {
    uint64_t size; /* of them all, and a multiple of 8 */
} Attachment;

/* Assignment shares the text or the items. Only value_copy and list_finish make a value that owns
 * them, and only such a value is given to value_free. */
typedef struct Value {
    ValueKind kind;
    const Attachment
        *attachment; /* of VALUE_TEXT; or NULL. It is compared and copied, not written */
    union {
        Wide number; /* a parameter's always fits int64_t */
        const char *text;
        struct {
            const struct Value *items;
            size_t count;
        };
    };
} Value;

static inline Value value_none(void) { return (Value){.kind = VALUE_NONE}; }
static inline Value value_integer(Wide n) { return (Value){.kind = VALUE_INTEGER, .number = n}; }
static inline Value value_truth(bool t) { return (Value){.kind = VALUE_TRUTH, .number = t}; }
static inline Value value_text(const char *t) { return (Value){.kind = VALUE_TEXT, .text = t}; }
static inline Value value_text_or_none(const char *t) { return t ? value_text(t) : value_none(); }
static inline Value value_spelt(ValueKind kind, const char *t) {
    return (Value){.kind = kind, .text = t};
}
static inline Value value_digits(const char *t) { return value_spelt(VALUE_DIGITS, t); }
static inline Value value_list(const Value *items, size_t count) {
    return (Value){.kind = VALUE_LIST, .items = items, .count = count};
}

static inline int64_t value_int64(const Value *value) { return (int64_t)value->number; }

static inline bool value_has_text(const Value *value) {
    return value->kind == VALUE_TEXT || value->kind >= VALUE_DIGITS;
}

bool value_equal(const Value *a, const Value *b);

/* Whether they are equal, or are written alike: the text "-5/4" is like the fraction. */
bool value_alike(const Value *a, const Value *b);

/* On failure `*out` is VALUE_NONE. */
zm_status value_copy(Context *context, const Value *value, Value *out);
void value_free(Context *context, Value *value);

/* Copies of several values in one block, which their items and text share. It starts as zeros, and
 * memory_free frees `values`. */
typedef struct KeptValues {
    Value *values;
    size_t room;
} KeptValues;

/* Replaces the copies. It seldom allocates, so it may run for every row. */
zm_status values_keep(Context *context, KeptValues *kept, const Value *values, size_t count);

/* A list that is being built. It owns its items. */
typedef struct ListBuilder {
    Value *items;
    size_t count, room;
} ListBuilder;

/* Adds an item that is VALUE_NONE, for the caller to set. */
zm_status list_add(Context *context, ListBuilder *list, Value **item);

/* Hands the list to `*out`, or frees it if `status` is a failure. Returns the status. */
zm_status list_finish(Context *context, ListBuilder *list, zm_status status, Value *out);

void value_write_json(Text *out, const Value *value);

/* As it would be typed: text without quotes, a list as in JSON, nothing for VALUE_NONE. */
void value_write(Text *out, const Value *value);

/* The same for people, who get only the start of a long canonical form. */
enum { LONGEST_SHOWN_FORM = 400 };
void value_write_briefly(Text *out, const Value *value);
