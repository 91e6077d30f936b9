/* The formats of graph files, and a reader for each. Only graph/stream.c calls the readers. */
#ifndef GRAPH_FORMATS_H
#define GRAPH_FORMATS_H

#include "graph/graph.h"
#include "graph/parser.h"

typedef enum GraphFormat {
    GRAPH_ANY,   /* to be told from the content */
    GRAPH_CODES, /* graph6, sparse6 and digraph6, in any mix */
    GRAPH_EDGES,
    GRAPH_COUNTED, /* an edge list after a line with the numbers of vertices and edges */
    GRAPH_DIMACS,
    GRAPH_LISTS,
    GRAPH_MATRIX,
    GRAPH_GRAPHML
} GraphFormat;

/* Tells the format from the file's start, and takes nothing. It refuses a file that has two
 * readings, or is in a well-known format that we do not read. */
zm_status sniff_format(Parser *parser, GraphFormat *out);

/* Each reads the next graph, and sets `*found` if there is one. If another follows, its first line
 * is left held. Whatever the status, the caller frees `out`, which starts as zero bytes. */
zm_status read_edge_list(Parser *parser, Graph *out, bool *found);
zm_status read_counted_edges(Parser *parser, Graph *out, bool *found);
zm_status read_dimacs(Parser *parser, Graph *out, bool *found);
zm_status read_adjacency_lists(Parser *parser, Graph *out, bool *found);
zm_status read_adjacency_matrix(Parser *parser, Graph *out, bool *found);

/* Splits a line such as `1: 2 3` at its colon. */
bool split_at_colon(Slice line, Slice *vertex, Slice *neighbours);

typedef struct Graphs {
    Graph *items;
    size_t count, room;
} Graphs;

/* Reads the whole document. Whatever the status, the caller frees `out` and its graphs. */
zm_status read_graphml(Parser *parser, Graphs *out);

#endif
