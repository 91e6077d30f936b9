/* The options of the game cops, which the verb cops takes too. */
#pragma once

#include "base/option.h"
#include "graph/graph.h"

extern const Option option_variant, option_input, option_directed, option_undirected;
#define COPS_OPTIONS &option_variant, &option_input, &option_directed, &option_undirected

/* Reads --directed and --undirected. */
zm_status cops_direction(Context *context, const Options *options, Direction *out);
