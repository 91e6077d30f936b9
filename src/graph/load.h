/* The one graph that a file holds, or that a name stands for. */
#pragma once

#include "graph/graph.h"

/* `word` is a path, "-" or a graph's name; a file that exists comes first. `format` and `direction`
 * are as the options give them. A file with no graph or with several is ZM_BAD_INPUT.
 * The graph has a `name`. After a failure there is nothing in `out` to free. */
zm_status graph_load_as(Context *context, const char *word, const char *format, Direction direction,
                        Graph *out);
