/* The strongly connected components of a game's graph. */
#pragma once

#include "engines/retrograde/game_graph.h"

enum { UNNUMBERED = 0, LEFT_OUT = 1 };

/* Takes one of those two marks for each node, and replaces each UNNUMBERED with a larger number.
 * Two nodes get the same one if each can reach the other through nodes that are not left out.
 *
 * Lists those `*count` nodes in the graph's queue, component by component, so that a move never
 * leads to a later component. Time is linear. */
zm_status components_find(GameGraph *graph, uint32_t *components, size_t *count);
