/* A graph that is being read, whose vertices have labels. A vertex exists once it is named. */
#ifndef GRAPH_PARSING_LABELS_H
#define GRAPH_PARSING_LABELS_H

#include "graph/parsing/pairs.h"
#include "store/key_table.h"

typedef struct Labelled {
    Context *context;
    Pairs pairs;
    uint32_t order;
    KeyTable labels; /* the cell of each is its vertex + 1 */
    struct LabelledVertex {
        Handle label;
        uint64_t line; /* where it was first named */
        uint32_t mark; /* these two are for the reader to set */
        bool declared;
    } * vertices;
    size_t room;
    bool has_first_edge;
    struct Edge first_edge; /* stands first in the file, but was added last */
} Labelled;

Labelled labelled_new(Context *context);

/* Leaves it empty, to be used again. */
void labelled_free(Labelled *graph);

bool labelled_find(const Labelled *graph, Slice label, uint32_t *out);

/* Finds the vertex, or adds it. */
zm_status labelled_vertex(Labelled *graph, Slice label, uint64_t line, uint32_t *out);
zm_status labelled_edge(Labelled *graph, Slice from, Slice to, Way way, uint64_t line);

/* It lasts until the next vertex is added. */
Slice labelled_label(const Labelled *graph, uint32_t v);

/* Whether some label passes the test. */
bool labelled_any(const Labelled *graph, bool (*test)(Slice label));

/* Finds the first vertex that the reader has not marked as declared. */
bool labelled_find_undeclared(const Labelled *graph, uint32_t *out);

/* For the formats in which any word may be a label, so that a typing error makes another graph.
 * It doubts the labels that are more likely something else, and warns of `Ann` beside `ann`. With
 * `in_columns` a header has told where each label starts and ends. */
zm_status labelled_check_labels(Parser *parser, const Labelled *graph, bool in_columns);

/* Warns of two labels that are one text in Unicode, such as é and e with an accent after it, or
 * two that differ in the kind of a blank. */
zm_status labelled_check_unicode(const Parser *parser, const Labelled *graph);

/* Makes the graph, with its labels. If all are integers the vertices go in their order, and else
 * in the order in which they were named. Two spellings of one integer are a doubt, unless the
 * format's labels are `exact`. Whatever the status, free both `graph` and `out`. */
zm_status labelled_build(Parser *parser, Labelled *graph, bool exact, Graph *out);

/* The same if all `order` vertices have labels. Otherwise they are numbered from 1. */
zm_status labelled_build_or_number(Parser *parser, Labelled *graph, uint32_t order, bool exact,
                                   Graph *out);

#endif
