/* Solves positions of one game, by whichever engine its rules turn out to allow. What it learns
 * serves all later calls, and stays right whatever a call fails with. */
#pragma once

#include "engines/alphabeta/alphabeta.h"
#include "engines/effort.h"
#include "engines/partisan/partisan.h"
#include "rules/rules.h"
#include "store/cell.h"

typedef struct Solver Solver;

/* A `literal` solver takes no shortcut on trust: it ignores `key` and `unmoves`, and keeps finished
 * parts in sums. The rules must outlive it, with the same settings. Free `*out` even after a
 * failure. */
zm_status solver_new(Rules *rules, bool literal, Solver **out);
void solver_free(Solver *solver);

/* Starts a later question: the work is counted from 0 again. The memos and their count stay. */
void solver_next_question(Solver *solver);

/* Readies it for another graph, on which the rules' key means the same. Returns false if it knows
 * anything by a position rather than by its key, and so cannot serve that graph. */
bool solver_change_graph(Solver *solver);

/* A question with many rows is likely to need many positions, and pruning gains less there. */
void solver_expect_rows(Solver *solver, double rows);

/* Each start will be asked about once or twice, so the memo need not hold it. */
void solver_expect_new_starts(Solver *solver);

/* Lets alpha-beta take turns at once, for the rest of the question. */
void solver_expect_pruning(Solver *solver);

/* From now on, a partisan sum is searched whole, and canonical forms serve only solver_value. */
void solver_only_search(Solver *solver);

/* From now on, long searches are saved in the checkpoint, which must outlive the solver. */
void solver_save_to(Solver *solver, Checkpoint checkpoint);
bool solver_has_saved(const Solver *solver);

Rules *solver_rules(const Solver *solver);

/* What the work has cost. Under effort_limit, what is known already is still found. */
Effort *solver_effort(Solver *solver);

/* Those of long searches too, which the effort leaves out, as their number depends on the threads.
 */
uint64_t solver_positions(const Solver *solver);

/* Gives NO_NIM where xor does not hold. */
enum { NO_NIM = -1 };
zm_status solver_nim(Solver *solver, State state, int64_t *out);

/* The state's canonical form, among the solver's forms. Those last until it is asked for anything
 * else. A game without values is ZM_BAD_INPUT, with the reason. */
zm_status solver_value(Solver *solver, State state, Form *out);
zm_status solver_forms(Solver *solver, Forms **out);

/* For the player to move. The first two are for games without scores, and their ranks are as
 * GOAL_OUTCOME and GOAL_PLIES have them. */
zm_status solver_outcome(Solver *solver, State state, RankedOutcome *out);
zm_status solver_plies(Solver *solver, State state, RankedOutcome *out);
zm_status solver_score(Solver *solver, State state, RankedScore *out);

/* The result of a start, by the quickest way, and the goal that gave it. `corner` has the largest
 * items of the question's starts, or is empty. */
zm_status solver_result(Solver *solver, State start, Position corner, Result *out, Goal *goal);

/* Whether alpha-beta has given some value. If so, the value after a move may cost far more than
 * that before it, and ranks prove no progress, unless they are plies. */
bool solver_has_pruned(const Solver *solver);

/* Makes all later values come from retrograde analysis, so that their ranks prove progress. */
void solver_expect_cycles(Solver *solver);

/* Gives a best move, found by alpha-beta, which lasts until the next search. Its `first` is NULL
 * where that cannot. Without plies, it hurries a win and resists a loss only if that is cheap. */
zm_status solver_choose(Solver *solver, State state, bool with_plies, Step *out);

/* The same, but only a winning move that a long search has found already. */
Step solver_recall_winning_move(const Solver *solver, State state);

/* What alpha-beta had proved for some goal when it was last stopped, if it was at this state. */
bool solver_bounds(const Solver *solver, State state, Goal *goal, Interval *out);

/* One position that stands for a sum, whatever the order of its parts. It lasts until the next
 * call. */
zm_status solver_position(Solver *solver, State state, Position *out);

/* What the values of one goal rest on. In a partisan game, GOAL_NIM stands for canonical forms. */
typedef struct Basis {
    Goal goal;
    uint64_t positions; /* those of earlier questions included */
    bool cyclic, keyed, sieved, pruned;
    bool is_long;    /* `positions` leaves out a long search */
    bool has_sums;   /* some position has had parts */
    bool has_splits; /* the search for nim values has met a move that leaves parts */
} Basis;
Basis solver_basis(const Solver *solver, Goal goal);
