/* One parameter's value, as it is typed: a number, a word, or lists of them. */
#ifndef POSITIONS_LITERAL_READ_H
#define POSITIONS_LITERAL_READ_H

#include "games/game.h"

/* Reads and checks a value of the parameter's shape and depth, for the caller to value_free.
 * Messages start with `place`. */
zm_status literal_read(Context *context, const char *place, const Parameter *parameter,
                       const char *text, Value *out);

/* The same for one innermost item, of `length` bytes. */
zm_status literal_read_item(Context *context, const char *place, const Parameter *parameter,
                            const char *text, size_t length, Value *out);

/* For a parameter that takes either. Digits with a leading zero are text, such as a row of bits. */
bool literal_is_number(const char *text, size_t length);

zm_status literal_check_least(Context *context, const char *place, const Parameter *parameter,
                              Wide number);

/* A list that is being built. It owns its items. */
typedef struct ListBuilder {
    Value *items;
    size_t count, room;
} ListBuilder;

/* Adds an item that is VALUE_NONE, for the caller to set. */
zm_status list_add(Context *context, ListBuilder *list, Value **item);

/* Hands the list to `*out`, or frees it if `status` is a failure. Returns the status. */
zm_status list_finish(Context *context, ListBuilder *list, zm_status status, Value *out);

#endif
