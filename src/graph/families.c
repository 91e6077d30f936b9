#include "graph/families.h"

#include "base/cleanup.h"
#include "base/memory.h"

#include <math.h>
#include <strings.h>

/* A Cartesian product, in which the last coordinate varies fastest. Each factor joins the
 * coordinates that are at most `reach` apart, and with `wraps` its first to its last. */
static void join_product(Edges *edges, const Sizes *sizes, uint32_t reach, bool wraps) {
    uint32_t stride = sizes->order;
    for (size_t axis = 0; axis < sizes->count; axis++) {
        uint32_t side = sizes->of[axis];
        stride /= side;
        for (uint32_t v = 0; v < sizes->order && !edges->failed; v++) {
            uint32_t at = v / stride % side;
            for (uint32_t step = 1; step <= reach && step <= at; step++)
                edges_add(edges, v, v - step * stride);
            if (wraps && at == side - 1)
                edges_add(edges, v, v - at * stride);
        }
    }
}

static void join_grid(Edges *edges, const Sizes *sizes) { join_product(edges, sizes, 1, false); }
static void join_torus(Edges *edges, const Sizes *sizes) { join_product(edges, sizes, 1, true); }

static void join_rook(Edges *edges, const Sizes *sizes) {
    join_product(edges, sizes, MAX_ORDER, false);
}

static void join_cube(Edges *edges, const Sizes *sizes) {
    Sizes sides = {.count = sizes->of[0], .order = sizes->order};
    for (size_t axis = 0; axis < sides.count; axis++)
        sides.of[axis] = 2;
    join_grid(edges, &sides);
}

static void join_bipartite(Edges *edges, const Sizes *sizes) {
    for (uint32_t v = sizes->of[0]; v < sizes->order && !edges->failed; v++)
        for (uint32_t w = 0; w < sizes->of[0]; w++)
            edges_add(edges, v, w);
}

/* Joins the squares that are `down` rows apart, and `across` columns either way. */
static void join_leaps(Edges *edges, const Sizes *sizes, uint32_t down, uint32_t across) {
    uint32_t columns = sizes->of[1];
    for (uint32_t row = down; row < sizes->of[0] && !edges->failed; row++)
        for (uint32_t column = across; column < columns; column++) {
            uint32_t v = row * columns + column, above = v - down * columns;
            edges_add(edges, v, above - across);
            edges_add(edges, v - across, above);
        }
}

static void join_king(Edges *edges, const Sizes *sizes) {
    join_grid(edges, sizes);
    join_leaps(edges, sizes, 1, 1);
}

static void join_queen(Edges *edges, const Sizes *sizes) {
    join_rook(edges, sizes);
    for (uint32_t step = 1; step < sizes->of[0] && step < sizes->of[1]; step++)
        join_leaps(edges, sizes, step, step);
}

static void join_knight(Edges *edges, const Sizes *sizes) {
    join_leaps(edges, sizes, 1, 2);
    join_leaps(edges, sizes, 2, 1);
}

static void join_star(Edges *edges, const Sizes *sizes) {
    for (uint32_t v = 1; v < sizes->order; v++)
        edges_add(edges, 0, v);
}

static void join_wheel(Edges *edges, const Sizes *sizes) {
    join_star(edges, sizes);
    for (uint32_t v = 1; v < sizes->order; v++)
        edges_add(edges, v, v % (sizes->order - 1) + 1);
}

/* The outer cycle comes first. */
static void join_generalised_petersen(Edges *edges, const Sizes *sizes) {
    for (uint32_t v = 0, n = sizes->of[0]; v < n; v++) {
        edges_add(edges, v, (v + 1) % n);
        edges_add(edges, v, v + n);
        edges_add(edges, v + n, (v + sizes->of[1]) % n + n);
    }
}

static void join_petersen(Edges *edges, const Sizes *sizes) {
    join_generalised_petersen(edges, &(Sizes){.of = {sizes->order / 2, 2}});
}

/* A Hamiltonian cycle, with a chord from v to v + chords[v % period], as in LCF notation. */
static void join_chords(Edges *edges, uint32_t order, const int *chords, size_t period) {
    for (uint32_t v = 0; v < order; v++) {
        edges_add(edges, v, (v + 1) % order);
        edges_add(edges, v, (v + order + (uint32_t)chords[v % period]) % order);
    }
}

static void join_heawood(Edges *edges, const Sizes *sizes) {
    static const int chords[] = {5, -5};
    join_chords(edges, sizes->order, chords, COUNT_OF(chords));
}

static void join_dodecahedron(Edges *edges, const Sizes *sizes) {
    static const int chords[] = {10, 7, 4, -4, -7, 10, -4, 7, -7, 4};
    join_chords(edges, sizes->order, chords, COUNT_OF(chords));
}

static void join_robertson(Edges *edges, const Sizes *sizes) {
    static const int chords[] = {8, 4, 7, 4, 8, 5, 7, 4, 7, 8, 4, 5, 7, 8, 4, 8, 4, 8, 4};
    join_chords(edges, sizes->order, chords, COUNT_OF(chords));
}

#define SINGLE(name_, order_, join_)                                                               \
    { .name = (name_), .order = (order_), .join = (join_) }
#define FAMILY(name_, example_, fewest_, most_, rule_, join_)                                      \
    {                                                                                              \
        .name = (name_), .example = (example_), .fewest = (fewest_), .most = (most_),              \
        .rule = (rule_), .join = (join_)                                                           \
    }

static const GraphKind kinds[] = {
    SINGLE("petersen", 10, join_petersen),
    SINGLE("heawood", 14, join_heawood),
    SINGLE("dodecahedron", 20, join_dodecahedron),
    SINGLE("robertson", 19, join_robertson),
    FAMILY("path", "10", 1, 1, ORDER_PRODUCT, join_grid),
    FAMILY("cycle", "12", 1, 1, ORDER_PRODUCT, join_torus),
    FAMILY("complete", "6", 1, 1, ORDER_PRODUCT, join_rook),
    FAMILY("star", "6", 1, 1, ORDER_PRODUCT, join_star),
    FAMILY("wheel", "7", 1, 1, ORDER_PRODUCT, join_wheel),
    FAMILY("bipartite", "3x4", 2, 2, ORDER_SUM, join_bipartite),
    FAMILY("cube", "5", 1, 1, ORDER_POWER, join_cube),
    FAMILY("grid", "4x5", 2, MAX_SIZES, ORDER_PRODUCT, join_grid),
    FAMILY("torus", "7x7", 2, MAX_SIZES, ORDER_PRODUCT, join_torus),
    FAMILY("rook", "4x4", 2, MAX_SIZES, ORDER_PRODUCT, join_rook),
    FAMILY("king", "6x6", 2, 2, ORDER_PRODUCT, join_king),
    FAMILY("queen", "8x8", 2, 2, ORDER_PRODUCT, join_queen),
    FAMILY("knight", "8x8", 2, 2, ORDER_PRODUCT, join_knight),
    FAMILY("petersen", "7x2", 1, 2, ORDER_PETERSEN, join_generalised_petersen),
};

const GraphKind *graph_kind_find(Slice name, bool with_sizes) {
    const GraphKind *found = NULL;
    for (const GraphKind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        if (strlen(kind->name) == name.length &&
            !strncasecmp(name.start, kind->name, name.length) &&
            (with_sizes ? kind->most > 0 : !found))
            found = kind;
    return found;
}

void graph_kinds_offer(Nearest *nearest) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        nearest_offer(nearest, kinds[i].name);
}

double graph_kind_order(const GraphKind *kind, const Sizes *sizes) {
    if (!kind->most)
        return kind->order;
    if (kind->rule == ORDER_POWER)
        return exp2(sizes->of[0]);
    if (kind->rule == ORDER_PETERSEN)
        return 2.0 * sizes->of[0];
    double order = sizes->of[0];
    for (size_t i = 1; i < sizes->count; i++)
        order = kind->rule == ORDER_SUM ? order + sizes->of[i] : order * sizes->of[i];
    return order;
}

/* The most edges that the kind's `join` adds. */
static double most_edges(const GraphKind *kind, const Sizes *sizes) {
    double sum = 0;
    for (size_t i = 0; i < sizes->count; i++)
        sum += sizes->of[i];
    if (kind->join == join_bipartite)
        return (double)sizes->of[0] * sizes->of[1];
    if (kind->join == join_rook || kind->join == join_cube)
        return sizes->order * sum / 2;
    if (kind->join == join_queen)
        return sizes->order * (sum / 2 + fmin(sizes->of[0], sizes->of[1]));
    bool leaps = kind->join == join_king || kind->join == join_knight;
    return sizes->order * (leaps ? 4.0 : kind->join == join_wheel ? 2.0 : (double)sizes->count);
}

zm_status graph_kind_build(Context *context, const GraphKind *kind, Sizes sizes, const char *name,
                           Graph *out) {
    *out = (Graph){0};
    sizes.order = (uint32_t)graph_kind_order(kind, &sizes);
    CLEANUP(edges_free) Edges edges = edges_new(context);
    TRY(memory_require(context, 2 * sizeof *edges.items * most_edges(kind, &sizes), name));
    kind->join(&edges, &sizes);
    return graph_build(&edges, sizes.order, false, out);
}
