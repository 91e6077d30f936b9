/* Lists and dictionaries as Python, Sage, NumPy and JSON print them. Each is one graph, and its
 * items stand for the lines of a file: `[(1, 2), (2, 3)]` has the rows `(1, 2)` and `(2, 3)`, and
 * `{1: [2], 2: [1]}` has `1: [2]` and `2: [1]`. */
#pragma once

#include "base/slice.h"
#include "graph/graph.h"

typedef struct Literal {
    Slice items;                   /* those that are left */
    bool is_dictionary, has_lists; /* the second, if its first item opens with [ or { */
    Direction direction;           /* that a call such as DiGraph(...) around it states */
} Literal;

/* Whether the text starts with one, after any blanks. */
bool starts_with_literal(Slice text);

/* Takes the literal that starts `rest`, with a `name =` before it and a call around it. It is false
 * if there is none, or if it does not close. */
bool take_literal(Slice *rest, Literal *out);

/* Takes the next item. It is empty after the last. */
Slice take_item(Literal *literal);
