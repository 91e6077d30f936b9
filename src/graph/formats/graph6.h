/* nauty's formats of one line a graph: graph6, sparse6 (`:`) and digraph6 (`&`). They are defined
 * in https://users.cecs.anu.edu.au/~bdm/data/formats.txt. A code is such a line, without header,
 * name or newline. Messages give the cause, and leave the place to the caller. */
#pragma once

#include "graph/graph.h"

/* How many of the first bytes are the characters ? to ~, in which codes are written. */
size_t graph6_span(const char *bytes, size_t size);

/* Decodes any of the three. After a failure there is nothing in `out` to free. */
zm_status graph6_decode(Context *context, const char *code, size_t length, Graph *out);

/* Decodes incremental sparse6 (`;`), which lists the edges that differ from `previous`. */
zm_status graph6_decode_change(Context *context, const char *code, size_t length,
                               const Graph *previous, Graph *out);

/* Checks all that graph6_decode would, bar the limits. It may overwrite the error. */
bool graph6_is_valid(Context *context, const char *code, size_t length);

/* Adds the code in graph6, or in digraph6 for a directed graph. */
void graph6_encode(Text *out, const Graph *graph);

/* Adds an undirected graph's code in sparse6. */
void sparse6_encode(Text *out, const Graph *graph);
