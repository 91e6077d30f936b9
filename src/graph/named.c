#include "graph/named.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/nearest.h"
#include "base/number.h"

#include <math.h>
#include <strings.h>

enum { MAX_SIZES = 24 }; /* as refuse_sizes says */

/* The numbers after the colon, and the order that follows from them. */
typedef struct Sizes {
    uint32_t of[MAX_SIZES];
    size_t count;
    uint32_t order;
} Sizes;

typedef enum OrderRule { ORDER_PRODUCT, ORDER_SUM, ORDER_POWER } OrderRule;

typedef struct Family {
    const char *name, *example;
    size_t fewest, most; /* sizes */
    OrderRule rule;
    void (*join)(Edges *edges, const Sizes *sizes);
} Family;

typedef struct Single {
    const char *name;
    uint32_t order;
    /* A Hamiltonian cycle, with a chord from v to v + chords[v % period], as in LCF notation. */
    uint32_t period;
    int chords[19];
} Single;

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

static const Family families[] = {
    {"path", "10", 1, 1, ORDER_PRODUCT, join_grid},
    {"cycle", "12", 1, 1, ORDER_PRODUCT, join_torus},
    {"complete", "6", 1, 1, ORDER_PRODUCT, join_rook},
    {"bipartite", "3x4", 2, 2, ORDER_SUM, join_bipartite},
    {"cube", "5", 1, 1, ORDER_POWER, join_cube},
    {"grid", "4x5", 2, MAX_SIZES, ORDER_PRODUCT, join_grid},
    {"torus", "7x7", 2, MAX_SIZES, ORDER_PRODUCT, join_torus},
    {"rook", "4x4", 2, MAX_SIZES, ORDER_PRODUCT, join_rook},
    {"king", "6x6", 2, 2, ORDER_PRODUCT, join_king},
    {"queen", "8x8", 2, 2, ORDER_PRODUCT, join_queen},
    {"knight", "8x8", 2, 2, ORDER_PRODUCT, join_knight},
};

static const Single singles[] = {
    {"petersen", 10, 0, {0}}, /* it has no Hamiltonian cycle */
    {"heawood", 14, 2, {5, -5}},
    {"dodecahedron", 20, 10, {10, 7, 4, -4, -7, 10, -4, 7, -7, 4}},
    {"robertson", 19, 19, {8, 4, 7, 4, 8, 5, 7, 4, 7, 8, 4, 5, 7, 8, 4, 8, 4, 8, 4}},
};

static void join_petersen(Edges *edges) {
    for (uint32_t v = 0; v < 5; v++) {
        edges_add(edges, v, (v + 1) % 5);
        edges_add(edges, v, v + 5);
        edges_add(edges, v + 5, (v + 2) % 5 + 5);
    }
}

static void join_chords(Edges *edges, const Single *single) {
    for (uint32_t v = 0, order = single->order; v < order; v++) {
        edges_add(edges, v, (v + 1) % order);
        edges_add(edges, v, (v + order + (uint32_t)single->chords[v % single->period]) % order);
    }
}

static const Single *find_single(const char *word) {
    for (size_t i = 0; i < COUNT_OF(singles); i++)
        if (!strcasecmp(word, singles[i].name))
            return &singles[i];
    return NULL;
}

static const Family *find_family(const char *word) {
    size_t length = strcspn(word, ":");
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strlen(families[i].name) == length && !strncasecmp(word, families[i].name, length))
            return &families[i];
    return NULL;
}

bool graph_is_named(const char *word) { return find_single(word) || find_family(word); }

static zm_status refuse_sizes(Context *context, const char *word, const Family *family) {
    return fail_input(context, "%s: %s needs %s of 1 or more: try  %s:%s",
                      excerpt(word, strlen(word)).text, family->name,
                      family->most == 1   ? "one size"
                      : family->most == 2 ? "two sizes"
                                          : "2 to 24 sizes",
                      family->name, family->example);
}

static zm_status read_sizes(Context *context, const char *word, const Family *family, Sizes *out) {
    double order = family->rule == ORDER_SUM ? 0 : 1;
    for (const char *mark = word + strlen(family->name); *mark;) {
        size_t length = strcspn(++mark, "xX");
        int64_t size;
        if (out->count == family->most || number_parse(mark, length, &size) != NUMBER_OK ||
            size < 1)
            return refuse_sizes(context, word, family);
        order = family->rule == ORDER_SUM     ? order + (double)size
                : family->rule == ORDER_POWER ? exp2((double)size)
                                              : order * (double)size;
        out->of[out->count++] = (uint32_t)size;
        mark += length;
    }
    if (out->count < family->fewest)
        return refuse_sizes(context, word, family);
    if (order > MAX_ORDER)
        return fail_limit(context, "%s: the graph would pass the limit of %d vertices",
                          excerpt(word, strlen(word)).text, MAX_ORDER);
    out->order = (uint32_t)order;
    return ZM_OK;
}

/* The most edges that the family's `join` adds. */
static double most_edges(const Family *family, const Sizes *sizes) {
    double sum = 0;
    for (size_t i = 0; i < sizes->count; i++)
        sum += sizes->of[i];
    if (family->join == join_bipartite)
        return (double)sizes->of[0] * sizes->of[1];
    if (family->join == join_rook || family->join == join_cube)
        return sizes->order * sum / 2;
    if (family->join == join_queen)
        return sizes->order * (sum / 2 + fmin(sizes->of[0], sizes->of[1]));
    bool leaps = family->join == join_king || family->join == join_knight;
    return sizes->order * (leaps ? 4.0 : (double)sizes->count);
}

static zm_status refuse_word(Context *context, const char *word) {
    Excerpt stem = excerpt(word, strcspn(word, ":"));
    Nearest nearest = nearest_to(stem.text);
    for (size_t i = 0; i < COUNT_OF(singles); i++)
        nearest_offer(&nearest, singles[i].name);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        nearest_offer(&nearest, families[i].name);
    if (!nearest.name)
        return fail_in_file(context, word, 0,
                            "no such file or graph: check the path, or name a graph such as "
                            "petersen, grid:4x5, torus:7x7, cube:5, cycle:12 or path:10");
    const Family *family = find_family(nearest.name);
    return fail_in_file(context, word, 0, "no such file or graph: did you mean %s%s%s?",
                        nearest.name, family ? ":" : "", family ? family->example : "");
}

static zm_status join_named(const char *word, Edges *edges, uint32_t *order) {
    const Single *single = find_single(word);
    if (single) {
        if (single->period)
            join_chords(edges, single);
        else
            join_petersen(edges);
        *order = single->order;
        return ZM_OK;
    }
    const Family *family = find_family(word);
    if (!family)
        return refuse_word(edges->context, word);
    Sizes sizes = {0};
    TRY(read_sizes(edges->context, word, family, &sizes));
    TRY(memory_require(edges->context, 2 * sizeof *edges->items * most_edges(family, &sizes),
                       word));
    family->join(edges, &sizes);
    *order = sizes.order;
    return ZM_OK;
}

zm_status graph_from_name(Context *context, const char *word, Graph *out) {
    *out = (Graph){0};
    CLEANUP(edges_free) Edges edges = edges_new(context);
    uint32_t order = 0;
    TRY(join_named(word, &edges, &order));
    return graph_build(&edges, order, false, out);
}
