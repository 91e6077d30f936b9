/* The scores of a game in which play can repeat. */
#pragma once

#include "engines/retrograde/game_graph.h"

/* Gives each node that has a score a draw of a new rank, and adds the score of that rank to
 * `scores`. If endless play is one side's win, those must be the nodes that have a cell already.
 * Refuses a cycle that it cannot solve. After a failure, `scores` is as it was.
 *
 * The nodes of a component get consecutive ranks, above those of all else that they can reach. */
zm_status scores_solve(GameGraph *graph, IntList *scores);
