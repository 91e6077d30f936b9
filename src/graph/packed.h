/* A graph as a Value: its name as the text, with its arcs and labels attached. */
#pragma once

#include "base/slice.h"
#include "base/value.h"
#include "graph/graph.h"

static inline bool value_is_graph(const Value *value) {
    return value->kind == VALUE_TEXT && value->attachment;
}

/* Adds a graph and its name to a text that holds only such. */
void graph_pack(Text *out, const Graph *graph, Slice name);

/* The graph at `*at` in such a text, whose bytes it shares. It moves `*at` to the next. */
Value graph_unpack(const Text *packed, size_t *at);

/* Makes `out` a view of a value's graph, which is not to be freed. */
void graph_view(const Value *value, Graph *out);

/* Hashes that stored files hold: of a graph's arcs, seeded; and of the arcs and labels of some. */
uint64_t graph_digest(uint64_t digest, const Graph *graph);
uint64_t graph_values_digest(const Value *values, size_t count);

/* Makes a list of each vertex's neighbours, counted from 1, for the caller to free. */
zm_status graph_as_lists(Context *context, const Value *value, Value *out);
