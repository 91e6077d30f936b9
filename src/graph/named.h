/* Graphs that need no file: `petersen`, `grid:4x5`, `grid:3x1..12`, `graph6:Cl`. */
#pragma once

#include "graph/families.h"

/* Whether the word is a graph's name, or starts as one with its colon. Case is ignored. */
bool graph_is_named(const char *word);

/* The graphs that one word stands for, with the last size varying fastest. It owns nothing. */
typedef struct NamedGraphs {
    const char *word;
    const GraphKind *kind; /* NULL for a code */
    Sizes first, last, next;
    bool is_range, ended;
} NamedGraphs;

/* Refuses the word if any of its graphs is out of bounds, or if they are too many ever to build. A
 * word that is no name is reported as being neither a file nor a name. It must outlive `out`. */
zm_status named_graphs_open(Context *context, const char *word, NamedGraphs *out);

/* Builds the next graph, which must exist. One of a range gets its own name, and any other is
 * called by the word. The caller frees `out`, whatever the status. */
zm_status named_graphs_next(Context *context, NamedGraphs *graphs, Direction direction, Graph *out);
