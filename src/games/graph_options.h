/* The options that say how to read graphs. */
#pragma once

#include "base/option.h"
#include "graph/stream.h"

extern const Option option_input, option_directed, option_undirected;
#define GRAPH_OPTIONS &option_input, &option_directed, &option_undirected

zm_status graph_options_read(Context *context, const Options *options, GraphReading *out);
