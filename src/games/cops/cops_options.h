/* The options of the game cops, which the verb cops takes too. */
#pragma once

#include "games/graph_options.h"

extern const Option option_variant;
#define COPS_OPTIONS &option_variant, GRAPH_OPTIONS
