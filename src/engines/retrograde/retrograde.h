/* Retrograde analysis, for games in which play can repeat. */
#ifndef ENGINES_RETROGRADE_RETROGRADE_H
#define ENGINES_RETROGRADE_RETROGRADE_H

#include "engines/effort.h"
#include "rules/rules.h"
#include "store/cell.h"

/* Puts in the memo an outcome for all that the root can reach, building on what earlier calls put
 * there. The rank of a win or a loss is its plies, or RANK_ENDLESS. Gives ZM_NO if the effort is
 * spent, or with `*met_sum` set if a move has parts. After a failure the memo is as it was. */
zm_status retrograde_solve(Rules *rules, Effort *effort, Memo *memo, Position root, Cell *out,
                           bool *met_sum);

#endif
