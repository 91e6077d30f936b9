/* A graph cut into its weak components, each renumbered for the search. */
#pragma once

#include "engines/cops/cops_arena.h"
#include "graph/graph.h"

/* A distance, or a capture time, that does not exist. */
#define COPS_NEVER UINT32_MAX

static inline bool set_has(const uint64_t *set, uint32_t v) { return set[v / 64] >> v % 64 & 1; }
static inline void set_add(uint64_t *set, uint32_t v) { set[v / 64] |= UINT64_C(1) << v % 64; }

/* The multisets of so many vertices, or some number over 1e30. */
double cops_count_placements(uint32_t order, uint32_t cops);

/* Vertex v's arcs lead to ends[first[v]] .. ends[first[v + 1] - 1], ascending. */
typedef struct Arcs {
    const size_t *first;
    const uint32_t *ends;
} Arcs;

/* A loop in which the pointer `end` visits the ends of v's arcs. */
#define EACH_END(end, arcs, v)                                                                     \
    for (const uint32_t *(end) = (arcs).ends + (arcs).first[v],                                    \
                        *end##_stop = (arcs).ends + (arcs).first[(v) + 1];                         \
         (end) != end##_stop; (end)++)

static inline uint32_t arcs_degree(Arcs arcs, uint32_t v) {
    return (uint32_t)(arcs.first[v + 1] - arcs.first[v]);
}

bool arcs_join(Arcs arcs, uint32_t from, uint32_t to);

/* The arcs turned around. */
zm_status arcs_reverse(Arena *arena, uint32_t order, Arcs arcs, Arcs *out);

/* Finds the vertices within `radius` arcs of `source`, nearest first, and returns their number.
 * It sets their entries in `distance`, which must all be COPS_NEVER before. */
uint32_t arcs_explore(Arcs arcs, uint32_t source, uint32_t radius, uint32_t *distance,
                      uint32_t *found);

/* Makes `distance` ready for the next arcs_explore. */
void arcs_forget(uint32_t *distance, const uint32_t *found, uint32_t count);

typedef struct CopsBoard {
    uint32_t order;
    bool directed;
    Arcs out, in;
} CopsBoard;

/* The graph with its own numbers. It lasts as long as the graph and the arena's state. */
zm_status cops_board_of(Arena *arena, const Graph *graph, CopsBoard *out);

/* What is left of an undirected board when only the marked vertices are kept, in their order. */
zm_status cops_board_induce(Arena *arena, const CopsBoard *board, const bool *kept, CopsBoard *out);

/* Each component is numbered breadth first, from a vertex that is farthest from some other. Arcs
 * then join near numbers however the graph was labelled, which the search turns into speed. */
typedef struct CopsComponents {
    uint32_t count;
    uint32_t *begin;  /* vertex v of component c has the place begin[c] + v */
    uint32_t *vertex; /* the graph's vertex in each place */
    uint32_t *place;  /* and the inverse */
    CopsBoard all;    /* `first` is indexed by place, and `ends` are numbers within a component */
} CopsComponents;

zm_status cops_components(Arena *arena, const CopsBoard *whole, CopsComponents *out);

CopsBoard cops_component(const CopsComponents *components, uint32_t index);
