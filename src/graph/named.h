/* Graphs that need no file: `petersen`, `grid:4x5`, `cycle:12`. */
#pragma once

#include "graph/graph.h"

/* Whether the word is a graph's name, or starts as one with its colon. Case is ignored. */
bool graph_is_named(const char *word);

/* Builds the graph, without setting its `name`. A word that is no name is reported as being
 * neither a file nor a name. After a failure there is nothing in `out` to free. */
zm_status graph_from_name(Context *context, const char *word, Graph *out);
