/* The pairs of vertices that a file joins, each with its direction. This is the one place that
 * combines what the file says with --directed and --undirected. */
#ifndef GRAPH_PARSING_PAIRS_H
#define GRAPH_PARSING_PAIRS_H

#include "graph/parsing/text_parser.h"

/* How the file joins two vertices. --directed makes an EDGE an arc, and leaves BOTH as two. */
typedef enum Way { WAY_EDGE, WAY_FORWARD, WAY_BACK, WAY_BOTH } Way;

/* For a drawn edge, from the arrowheads at its start and at its end. */
static inline Way way_of_arrowheads(bool at_start, bool at_end) {
    return at_start ? at_end ? WAY_BOTH : WAY_BACK : at_end ? WAY_FORWARD : WAY_EDGE;
}

typedef struct Pairs {
    Edges edges, arcs;
    bool directed;   /* the file says so; this decides only if it has no edge or arc */
    bool keeps_arcs; /* build a digraph whatever the options say, for settle_direction */
} Pairs;

static inline Pairs pairs_new(Context *context) {
    return (Pairs){.edges = edges_new(context), .arcs = edges_new(context)};
}

void pairs_free(Pairs *pairs);
zm_status pairs_add(Pairs *pairs, uint32_t from, uint32_t to, Way way);

static inline size_t pairs_count(const Pairs *pairs) {
    return pairs->edges.count + pairs->arcs.count;
}

/* Gives each vertex v the number `numbers[v]`, or v - 1 if that is NULL. */
void pairs_renumber(Pairs *pairs, const uint32_t *numbers);

/* As graph_build. Among arcs, an edge leads both ways. The pairs are then good only to be freed. */
zm_status pairs_build(const Parser *parser, Pairs *pairs, uint32_t order, Graph *out);

/* Finds an arc that lacks its reverse. */
bool graph_find_one_way(const Graph *graph, struct Edge *out);

/* For the formats that list an edge at both its ends, and were therefore read as arcs. If each arc
 * has its reverse the graph is undirected. Otherwise only the user can say. */
zm_status settle_direction(Parser *parser, uint64_t line, Graph *graph);

#endif
