/* Retrograde analysis, for games in which play can repeat. */
#pragma once

#include "engines/effort.h"
#include "rules/rules.h"
#include "store/cell.h"

/* Puts in the memo an outcome for all that the root can reach, building on what earlier calls put
 * there. The rank of a win or a loss is its plies, or RANK_ENDLESS. Gives the root's cell, or 0 if
 * a move has parts. Then, as after a failure, the memo is as it was. */
zm_status retrograde_solve(Rules *rules, Effort *effort, Memo *memo, Position root, Cell *out);
