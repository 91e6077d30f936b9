/* The library's positions are integers, and Python's are any hashable objects. An object becomes:
 *
 *     an int of 64 bits     itself, unless it is below LEAST_PLAIN
 *     a tuple or a list     TUPLE_MARK + its length, and then its items
 *     any other             OBJECT_MARK + its place in a table, which equal objects share
 *
 * So the usual position costs Python no memory, and the library's memo holds it compactly. */
#pragma once

#include "native.h"

#define MARK_ROOM (INT64_C(1) << 40)
#define TUPLE_MARK (-INT64_MAX)
#define OBJECT_MARK (TUPLE_MARK + MARK_ROOM)
#define LEAST_PLAIN (OBJECT_MARK + MARK_ROOM)

/* The one word of a sum of no parts. It is never given to coder_read. */
#define NOTHING_MARK (OBJECT_MARK - 1)

typedef struct Coder {
    PyObject *objects, *places; /* the table: a list, and a dict that finds an object's place */
    int64_t *words;             /* of the position that is being encoded */
    int count, room;
} Coder;

/* All that can fail set an exception. */
bool coder_init(Coder *coder);
void coder_free(Coder *coder);

/* Add to `words`: an object, or each item of a tuple. */
bool coder_add(Coder *coder, PyObject *object);
bool coder_add_items(Coder *coder, PyObject *tuple);

/* The objects that these words stand for, as a tuple whose last `spare` places are left to fill. */
PyObject *coder_read(const Coder *coder, const int64_t *words, int count, int spare);
