/* The formats of graph files. Each has a reader in formats/, built from the parts in parsing/.
 * Code outside graph/ reads files through graph/stream.h. */
#pragma once

#include "graph/parsing/draft.h"

typedef enum GraphFormat {
    GRAPH_ANY,   /* to be told from the content */
    GRAPH_CODES, /* graph6, sparse6 and digraph6, in any mix */
    GRAPH_EDGES,
    GRAPH_COUNTED, /* an edge list after a line with the numbers of vertices and edges */
    GRAPH_LISTS,
    GRAPH_MATRIX,
    GRAPH_METIS,
    GRAPH_MARKET,
    GRAPH_DIMACS,  /* and PACE */
    GRAPH_GRAPHML, /* and GEXF */
    GRAPH_GML,
    GRAPH_PAJEK,
    GRAPH_DOT,
    GRAPH_FORMAT_COUNT
} GraphFormat;

enum { SURE_MATRIX_ORDER = 4 }; /* the rows of a smaller matrix are also those of an edge list */

typedef struct Graphs {
    Graph *items;
    size_t count, room;
} Graphs;

/* Adds a graph without vertices, for the caller to fill. */
zm_status graphs_add(Context *context, Graphs *graphs, Graph **out);
void graphs_free(Context *context, Graphs *graphs);

/* Reads the next graph, and sets `*found` if there is one. If another follows, its first line is
 * left held. The draft and `out` start empty, and the caller frees both whatever the status. */
typedef zm_status ReadNext(Draft *graph, Graph *out, bool *found);
ReadNext read_edge_list, read_counted_edges, read_adjacency_lists, read_adjacency_matrix,
    read_metis, read_matrix_market, read_dimacs;

/* Reads the whole document. Whatever the status, the caller frees the draft and `out`. */
typedef zm_status ReadAll(Draft *graph, Graphs *out);
ReadAll read_graphml, read_gml, read_pajek, read_dot;

typedef struct FormatEntry {
    const char *names;      /* for --input; here and below, each word has a blank after it */
    const char *extensions; /* of files */
    const char *title;      /* for people */
    ReadNext *read_next;    /* the codes have neither */
    ReadAll *read_all;
} FormatEntry;

extern const FormatEntry graph_formats[GRAPH_FORMAT_COUNT];

/* Reads a format's name, as --input spells it. NULL is GRAPH_ANY. */
zm_status graph_format_parse(Context *context, const char *name, GraphFormat *out);

/* What follows the last dot of the file's name, but for `.gz`. */
Slice file_extension(const Parser *parser);

/* Whether the file's extension is one of the format's. */
bool format_is_expected(const Parser *parser, GraphFormat format);

static inline bool format_takes_literals(GraphFormat format) {
    return format == GRAPH_EDGES || format == GRAPH_LISTS || format == GRAPH_MATRIX;
}

/* Readies a new parser for format_next. */
zm_status format_begin(Parser *parser, GraphFormat format);

/* Calls the format's `read_next`. Afterwards format_has_more tells whether to call it again. */
zm_status format_next(Parser *parser, GraphFormat format, Graph *out, bool *found);
bool format_has_more(const Parser *parser);

/* Tells the format, and takes nothing. It refuses a file that has two readings or none, or is in a
 * well-known format that we do not read. */
zm_status sniff_format(Parser *parser, GraphFormat *out);

/* The same, for a file that is nothing but rows: it tries each format that the rows may have. */
zm_status try_formats(Parser *parser, GraphFormat *out);

/* Splits a line such as `1: 2 3` at its colon. */
bool split_at_colon(Slice line, Slice *vertex, Slice *neighbours);

/* Whether the line is the first of a file in that format. */
bool is_matrix_market_banner(Slice line);
bool is_konect_banner(Slice line);

/* Reads networkx's adjacency lists that have a line for each neighbour, if the file is one. */
ReadNext read_multiline_lists;
