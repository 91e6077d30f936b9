/* Retrograde analysis, for games in which play can repeat. */
#pragma once

#include "engines/effort.h"
#include "rules/rules.h"
#include "store/cell.h"

/* What the analysis of one game has found. Starts as zero bytes and a memo that is not wide. */
typedef struct Analysis {
    Memo memo;      /* of outcomes. The rank of a win or a loss is its plies, or RANK_ENDLESS. */
    IntList scores; /* in a scored game, that of each rank */
} Analysis;

/* Solves all that the root can reach, building on earlier calls. Gives the root's cell, or 0 if a
 * move has parts. Then, as after a failure, the analysis is as it was. Scored cycles that it cannot
 * solve are bad input. */
zm_status retrograde_solve(Rules *rules, Effort *effort, Analysis *analysis, Position root,
                           Cell *out);

/* What one of its cells means in a scored game. */
RankedScore analysis_score(const Analysis *analysis, Cell cell);

/* Leaves it empty, and fit for use. */
void analysis_clear(Analysis *analysis);
