/* The graphs that have names: single ones such as `heawood`, and families such as `grid`. */
#pragma once

#include "base/nearest.h"
#include "base/slice.h"
#include "graph/graph.h"

enum { MAX_SIZES = 24 };

/* The numbers after a family's colon. Each is at least 1. */
typedef struct Sizes {
    uint32_t of[MAX_SIZES];
    size_t count;
    uint32_t order; /* that follows from them; graph_kind_build sets it */
} Sizes;

typedef enum OrderRule {
    ORDER_PRODUCT,
    ORDER_SUM,
    ORDER_POWER,
    ORDER_PETERSEN /* twice the first size, which is more than twice the second */
} OrderRule;

typedef struct GraphKind {
    const char *name;
    const char *example; /* of its sizes; NULL for a single graph */
    size_t fewest, most; /* sizes */
    void (*join)(Edges *edges, const Sizes *sizes);
    OrderRule rule;
    uint32_t order; /* of a single graph */
} GraphKind;

/* Ignores case. With sizes it finds only a family, and without them it prefers a single graph.
 * Returns NULL if there is none. */
const GraphKind *graph_kind_find(Slice name, bool with_sizes);

/* Offers the name of each kind, as a correction. */
void graph_kinds_offer(Nearest *nearest);

/* The number of vertices, which never falls as a size grows. */
double graph_kind_order(const GraphKind *kind, const Sizes *sizes);

/* The order must be at most MAX_ORDER. `name` is for a message, and the graph does not get it.
 * After a failure there is nothing in `out` to free. */
zm_status graph_kind_build(Context *context, const GraphKind *kind, Sizes sizes, const char *name,
                           Graph *out);
