/* Canonical labelling, by nauty, which is loaded only when it is first wanted. */
#pragma once

#include "graph/graph.h"

/* Orders the vertices of a small undirected graph, so that two graphs come out alike if some
 * isomorphism keeps their colours. Returns false if nauty is not to be had. */
bool graph_order_canonically(Context *context, const Graph *graph, const uint8_t *colours,
                             uint32_t out[SMALL_ORDER]);
