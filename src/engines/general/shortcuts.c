/* Shortcuts to a start's result: what an earlier question found for another field, and a sieve that
 * covers the question. */
#include "engines/general/solver_parts.h"

/* Leaves `*out` alone unless the nim value or the plies are known already. */
static zm_status recall(Solver *solver, State start, Goal goal, Result *out) {
    RankedOutcome outcome = {0};
    int64_t nim = NO_NIM;
    bool known;
    solver->outcome_goal = goal;
    effort_limit(&solver->effort, 0);
    zm_status status =
        goal == GOAL_NIM ? solver_nim(solver, start, &nim) : solver_plies(solver, start, &outcome);
    TRY(effort_unlimit(&solver->effort, status, &known));
    if (known)
        *out = nim == NO_NIM ? outcome.result : nim ? RESULT_WIN : RESULT_LOSS;
    return ZM_OK;
}

/* Sieving from one position costs about its largest item, and a plain search may need far less. So
 * with large items that goes first, until it has cost a few sievings. */
static zm_status try_plain_search(Solver *solver, State start, int64_t largest, Result *out) {
    enum { LARGE_ITEM = 4096, SIEVINGS = 8 };
    Effort *effort = &solver->effort;
    uint64_t allowance = largest < INT64_MAX / SIEVINGS ? (uint64_t)largest * SIEVINGS : INT64_MAX;
    if (largest < LARGE_ITEM || effort->work >= allowance)
        return ZM_OK;
    RankedOutcome outcome;
    bool finished;
    effort_limit(effort, allowance - effort->work);
    TRY(effort_unlimit(effort, solver_outcome(solver, start, &outcome), &finished));
    *out = finished ? outcome.result : RESULT_NONE;
    return ZM_OK;
}

static zm_status cover(Solver *solver, Position corner) {
    if (!solver->sieve->is_allowed || solver->sieve->is_too_large)
        return ZM_OK;
    if (!solver->sieve->won && !solver->has_results && !(solver->inherited & 1U << GOAL_OUTCOME)) {
        /* No result rests on what the plain search left, and it would scatter the memo. */
        search_restart(solver->race.first.plain[GOAL_OUTCOME], solver->rules, true);
        solver->sieve->is_allowed = true;
    }
    return sieve_cover(solver->sieve, corner);
}

/* Makes the sieve large enough, unless a plain search finds the result first. */
static zm_status fit_sieve(Solver *solver, State start, Position corner, Result *out) {
    Position first = record_position(start.first, 0);
    if (!solver->sieve_has_corner)
        solver->sieve_has_corner = !corner.count || sieve_covers(solver->sieve, corner);
    if (solver->sieve_has_corner && !sieve_is_far_too_small(solver->sieve, first))
        return ZM_OK;
    int64_t largest = position_largest(first), in_corner = position_largest(corner);
    TRY(try_plain_search(solver, start, in_corner > largest ? in_corner : largest, out));
    if (*out)
        return ZM_OK;
    if (!solver->sieve_has_corner)
        TRY(cover(solver, corner));
    solver->sieve_has_corner = true;
    return sieve_is_far_too_small(solver->sieve, first) ? cover(solver, first) : ZM_OK;
}

zm_status solver_try_shortcuts(Solver *solver, State start, Position corner, Result *out) {
    if (solver->inherited & 1U << GOAL_NIM)
        TRY(recall(solver, start, GOAL_NIM, out));
    if (solver->inherited & 1U << GOAL_PLIES && !solver->cyclic[GOAL_OUTCOME] && !*out)
        TRY(recall(solver, start, GOAL_PLIES, out));
    if (solver->sieve->is_allowed && !solver->sieve->is_too_large && !*out)
        TRY(fit_sieve(solver, start, corner, out));
    return ZM_OK;
}
