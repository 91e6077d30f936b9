/* The classic game on a tiny graph, as a kernel's body.
 *
 * A set of vertices is 16 bits, and a Column holds one set for each vertex. It is one vector of
 * AVX2 or two portable ones, so the loops over PARTS vanish. No branch depends on a single edge. */
#pragma once

enum { PARTS = COPS_TINY_ORDER / (4 * LANES) };

typedef uint16_t Sets __attribute__((vector_size(8 * LANES)));

typedef union Column {
    uint16_t of[COPS_TINY_ORDER];
    Sets part[PARTS];
} Column;

static const Column ITSELF = {
    {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768}};

static inline Sets everywhere(unsigned set) { return (Sets){0} + (uint16_t)set; }

static inline unsigned closed_row(const Graph *graph, unsigned v) {
    return (unsigned)graph->row[v] | 1U << v;
}

static inline unsigned union_of(Sets sets) {
    uint64_t folded = lanes_fold((Lanes)sets);
    folded |= folded >> 32;
    return (uint16_t)(folded | folded >> 16);
}

/* Within `alive`, finds the corners: vertices whose closed neighbourhood lies in another's. Of
 * twins the lowest is spared, so that all corners can go at once. */
static inline unsigned find_corners(const Graph *graph, unsigned alive, Column *non_neighbours) {
    Sets corners = {0};
    for (int p = 0; p < PARTS; p++) {
        Sets itself = ITSELF.part[p];
        Sets covering = everywhere(alive); /* next to all of this vertex's neighbours */
        Sets wider = itself - 1;           /* lower, or next to one of its non-neighbours */
        Sets count = {0};
        for (unsigned rest = alive; rest; rest &= rest - 1) {
            Sets row = everywhere(closed_row(graph, (unsigned)__builtin_ctz(rest)));
            Sets apart = (Sets)((row & itself) == 0);
            covering &= row | apart;
            wider |= row & apart;
            count -= apart;
        }
        corners |= itself & ~(Sets)((covering & wider) == 0);
        non_neighbours->part[p] = count;
    }
    return union_of(corners) & alive;
}

/* The cop number if corners and one guard show it, or else 0. Removing a corner keeps the cop
 * number. A cop who stays on a vertex confines the robber to its non-neighbours, and if those are
 * three at most, a second cop catches him there. A component with no corner has one vertex or at
 * least four, so such a core is connected unless it has an isolated vertex. */
static inline uint32_t reduce(const Graph *graph) {
    unsigned alive = (1U << graph->order) - 1;
    Column non_neighbours;
    for (unsigned corners; (corners = find_corners(graph, alive, &non_neighbours));) {
        alive ^= corners;
        if (!(alive & (alive - 1)))
            return 1;
    }
    Sets guards = {0}, isolated = {0}, others = everywhere((unsigned)__builtin_popcount(alive) - 1);
    for (int p = 0; p < PARTS; p++) {
        guards |= ITSELF.part[p] & (Sets)(non_neighbours.part[p] >> 2 == 0);
        isolated |= ITSELF.part[p] & (Sets)(non_neighbours.part[p] == others);
    }
    Sets core = everywhere(alive);
    return lanes_any((Lanes)(guards & core)) && !lanes_any((Lanes)(isolated & core)) ? 2 : 0;
}

/* The search has a column of sets for each place of the second cop, or one if there is none. */
typedef struct TinySearch {
    unsigned order, columns;
    Column near; /* closed neighbourhoods */
    Column won[COPS_TINY_ORDER], cornered[COPS_TINY_ORDER];
} TinySearch;

static inline void tiny_robber_move(TinySearch *search, uint32_t cops) {
    for (unsigned second = 0; second < search->columns; second++)
        for (int p = 0; p < PARTS; p++) {
            Sets safe = ~search->won[second].part[p];
            Sets cornered = ITSELF.part[p] | everywhere(cops == 2 ? 1U << second : 0);
            for (unsigned v = 0; v < search->order; v++)
                cornered |= (Sets)((safe & search->near.of[v]) == 0) & ITSELF.of[v];
            search->cornered[second].part[p] = cornered;
        }
}

/* Returns whether any set grew. */
static inline bool tiny_cops_move(TinySearch *search, uint32_t cops) {
    Sets fresh = {0};
    for (unsigned second = 0; second < search->columns; second++) {
        Column moved = search->cornered[second];
        for (unsigned rest = cops == 2 ? search->near.of[second] : 0; rest; rest &= rest - 1)
            for (int p = 0; p < PARTS; p++)
                moved.part[p] |= search->cornered[__builtin_ctz(rest)].part[p];
        for (int p = 0; p < PARTS; p++) {
            Sets won = search->won[second].part[p];
            for (unsigned v = 0; v < search->order; v++)
                won |= ~(Sets)((ITSELF.part[p] & search->near.of[v]) == 0) & moved.of[v];
            fresh |= won ^ search->won[second].part[p];
            search->won[second].part[p] = won;
        }
    }
    return lanes_any((Lanes)fresh);
}

static inline bool tiny_has_start(const TinySearch *search) {
    Sets full = {0}, all = everywhere((1U << search->order) - 1);
    for (unsigned second = 0; second < search->columns; second++)
        for (int p = 0; p < PARTS; p++)
            full |= (Sets)(search->won[second].part[p] == all);
    return lanes_any((Lanes)full);
}

/* The capture time of one cop or two, or COPS_NEVER. It starts from round 1. */
static inline uint32_t tiny_capture(const Graph *graph, uint32_t cops) {
    TinySearch search;
    search.order = graph->order;
    search.columns = cops == 2 ? graph->order : 1;
    search.near = (Column){{0}};
    for (unsigned v = 0; v < graph->order; v++)
        search.near.of[v] = (uint16_t)closed_row(graph, v);
    for (unsigned second = 0; second < search.columns; second++)
        for (int p = 0; p < PARTS; p++)
            search.won[second].part[p] =
                search.near.part[p] | everywhere(cops == 2 ? search.near.of[second] : 0);

    uint32_t round = 1;
    for (; !tiny_has_start(&search); round++) {
        tiny_robber_move(&search, cops);
        if (!tiny_cops_move(&search, cops))
            return COPS_NEVER;
    }
    return round;
}

static uint32_t tiny(const Graph *graph, uint32_t *capture) {
    uint32_t cops = reduce(graph);
    if (cops && !capture)
        return cops;
    uint32_t time = cops == 1 ? tiny_capture(graph, 1) : tiny_capture(graph, 2);
    if (time == COPS_NEVER)
        return 0;
    if (capture)
        *capture = time;
    return cops == 1 ? 1 : 2;
}
