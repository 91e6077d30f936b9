/* A graph with no loops and no repeated edges, on the vertices 0 to order - 1. */
#pragma once

#include "base/text.h"

#include <assert.h>

enum { SMALL_ORDER = 64, MAX_ORDER = 1 << 24 };

/* A small graph is its rows of bits, so that a census allocates nothing:
 *
 *     bit w of row[v]  <=>  there is an arc from v to w
 *
 * A larger one is its lists: v's arcs lead to ends[first[v]] .. ends[first[v + 1] - 1], ascending.
 * An undirected edge is two arcs. Zero bytes are the graph with no vertices. */
typedef struct Graph {
    uint32_t order;
    bool directed;
    uint64_t row[SMALL_ORDER]; /* if order <= SMALL_ORDER; rows past the order are undefined */
    size_t *first;             /* otherwise */
    uint32_t *ends;

    const char *format;   /* what people call the format that it was read in, or NULL */
    char *name;           /* or NULL */
    char *labels;         /* what the file calls the vertices, each ended by a NUL; or NULL, */
    size_t *label_at;     /* where each starts; */
    uint32_t first_label; /* without labels, v is called v + first_label */
} Graph;

/* What --directed and --undirected ask. */
typedef enum Direction { DIRECTION_OF_FILE, DIRECTED, UNDIRECTED } Direction;

/* Leaves the graph with no vertices, to be used or freed again. */
void graph_free(Context *context, Graph *graph);

/* Gives the ends of v's arcs, ascending, and their number. A small graph's are put in `room`. */
static inline const uint32_t *graph_neighbours(const Graph *graph, uint32_t v,
                                               uint32_t room[SMALL_ORDER], size_t *count) {
    assert(v < graph->order);
    if (graph->order > SMALL_ORDER) {
        *count = graph->first[v + 1] - graph->first[v];
        return graph->ends + graph->first[v];
    }
    *count = 0;
    for (uint64_t left = graph->row[v]; left; left &= left - 1)
        room[(*count)++] = (uint32_t)__builtin_ctzll(left);
    return room;
}

bool graph_has_arc(const Graph *graph, uint32_t from, uint32_t to);

/* Adds an edge or an arc to a small graph, unless it is a loop. */
static inline void graph_join_small(Graph *graph, uint32_t from, uint32_t to) {
    assert(graph->order <= SMALL_ORDER && from < graph->order && to < graph->order);
    graph->row[from] |= (uint64_t)(from != to) << to;
    graph->row[to] |= (uint64_t)(from != to && !graph->directed) << from;
}

/* Whether they have the same vertices and arcs, whatever their labels. */
bool graphs_equal(const Graph *a, const Graph *b);

/* Adds its format, if it has one, and such words as "5 vertices, 4 edges, undirected". */
void graph_describe(Text *out, const Graph *graph);

/* A vertex's label as the file spells it, so it may need escaping. A number is put in `room`. */
const char *graph_label(const Graph *graph, uint32_t v, char room[WIDE_DIGITS]);
void graph_write_label(Text *out, const Graph *graph, uint32_t v);

/* Finds the vertex that has this label, in time linear in the order. */
bool graph_find_label(const Graph *graph, const char *label, size_t length, uint32_t *out);

/* Orders two uint32_t, for qsort(). */
int compare_vertices(const void *a, const void *b);

/* Refuses more than MAX_ORDER vertices, with ZM_LIMIT. */
zm_status graph_check_order(Context *context, uint64_t order);

/* Edges on their way to being a graph. Once an addition fails for want of memory the rest do
 * nothing, and graph_build fails. */
typedef struct Edges {
    Context *context;
    struct Edge {
        uint32_t from, to;
    } * items;
    size_t count, room;
    bool failed;
} Edges;

static inline Edges edges_new(Context *context) { return (Edges){.context = context}; }
void edges_add(Edges *edges, uint32_t from, uint32_t to);
void edges_free(Edges *edges);

/* Makes a graph without name or labels, dropping loops and repeats. Every end must be less than
 * `order`. The edges stay the caller's. After a failure there is nothing in `out` to free. */
zm_status graph_build(const Edges *edges, uint32_t order, bool directed, Graph *out);

/* Makes each arc an edge. After a failure the graph is as it was. */
zm_status graph_undirect(Context *context, Graph *graph);
