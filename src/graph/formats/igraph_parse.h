/* igraph's parser of GML, which is loaded only for a file that needs it. */
#pragma once

#include "graph/format_table.h"

/* Adds the edges of a text to `out`, in their order. The vertices count from 0, in
 * the order of the text. Its first line is `line` of the file. `bytes` is what igraph will need
 * beyond what the text's length tells. */
zm_status parse_with_igraph(const Parser *parser, Slice text, uint64_t line, double bytes,
                            Edges *out);
