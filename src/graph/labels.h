/* A graph whose vertices are known by labels, while it is read. A vertex exists once it is named.
 */
#ifndef GRAPH_LABELS_H
#define GRAPH_LABELS_H

#include "graph/graph.h"
#include "graph/parser.h"

typedef struct Labelled {
    Edges edges;
    uint32_t order;
    Text text; /* the labels, each ended by a NUL */
    struct LabelledVertex {
        size_t at;
        uint64_t line; /* where it was first named */
        bool declared; /* for the reader to set */
    } * vertices;
    size_t room;
    uint32_t *slots; /* open addressing: a vertex + 1, or 0 */
    size_t slot_count;
    bool last_edge_leads; /* it was added last, but stands first in the file */
} Labelled;

Labelled labelled_new(Context *context);

/* Leaves it empty, to be used again. */
void labelled_free(Labelled *graph);

bool labelled_find(const Labelled *graph, Slice label, uint32_t *out);

/* Finds the vertex, or adds it. */
zm_status labelled_vertex(Labelled *graph, Slice label, uint64_t line, uint32_t *out);
zm_status labelled_edge(Labelled *graph, Slice from, Slice to, uint64_t line);

Slice labelled_label(const Labelled *graph, uint32_t v);

/* Looks for labels that are likely slips, unless the format is settled. It refuses a word that
 * stands once among numbers, such as a unit or a total's title, and warns of `Ann` beside `ann`. */
zm_status labelled_check_strays(const Parser *parser, const Labelled *graph);

/* Makes the graph, with its labels. If all are integers the vertices go in their order, and else
 * in the order in which they were named. Unless the format is settled, two spellings of one integer
 * are refused. Afterwards `graph` is good only for labelled_free. */
zm_status labelled_build(const Parser *parser, Labelled *graph, bool directed, Graph *out);

/* Makes undirected a graph that was read as directed. Unless the format is settled, it refuses one
 * that has an arc without its reverse; `format` is then offered for --input. */
zm_status graph_undirect(const Parser *parser, uint64_t line, const char *format, Graph *graph);

#endif
