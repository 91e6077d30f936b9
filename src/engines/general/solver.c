/* Each question starts with the cheapest method, and falls back as the game shows its nature:
 *
 *     a search  --a key repeats-->  without the key  --a position repeats-->  retrograde analysis
 *               --a move has parts-->  nim values  --xor fails-->  all that again, on whole sums
 */
#include "engines/general/solver.h"

#include "engines/general/whole_sums.h"
#include "engines/retrograde/retrograde.h"

static void restart(Solver *solver, Goal goal, Rules *rules, bool keyed) {
    search_free(&solver->searches[goal]);
    search_init(&solver->searches[goal], rules, &solver->effort, goal, keyed);
}

zm_status solver_new(Rules *rules, bool literal, Solver **out) {
    Solver *solver = *out = memory_new(rules->context, 1, sizeof *solver);
    if (!solver)
        return ZM_LIMIT;
    solver->rules = rules;
    solver->literal = literal;
    solver->effort.context = rules->context;
    solver->may_sieve = !literal && rules->ops.unmoves && !rules->partisan && !rules->scored;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        search_init(&solver->searches[goal], rules, &solver->effort, goal, !literal);
    memo_init(&solver->graph, rules->context, false);
    return ZM_OK;
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        search_free(&solver->searches[goal]);
    memo_clear(&solver->graph);
    rules_close(solver->whole);
    memory_free(solver->rules->context, solver);
}

/* A key may move items about, so with one each side of the box is the longest. */
static zm_status open_sieve(Solver *solver, Position corner, int64_t largest) {
    Rules *rules = solver->rules;
    int64_t sides[BOX_MAX_ARITY];
    if (rules->ops.key) {
        TRY(rules->ops.key(rules, &corner));
        for (size_t i = 0; i < BOX_MAX_ARITY; i++)
            sides[i] = largest;
        corner.items = sides;
    }
    restart(solver, GOAL_OUTCOME, rules, true);
    Sieve *sieve = &solver->searches[GOAL_OUTCOME].sieve;
    TRY(sieve_open(sieve, rules->context, corner));
    solver->may_sieve = sieve->won;
    return ZM_OK;
}

zm_status solver_expect(Solver *solver, Position corner) {
    if (!solver->may_sieve)
        return ZM_OK;
    int64_t largest = position_largest(corner);
    /* Starting afresh loses all that is known, so it waits until the box is far too small. */
    const Sieve *sieve = &solver->searches[GOAL_OUTCOME].sieve;
    return sieve->won && largest / 2 <= sieve->largest ? ZM_OK
                                                       : open_sieve(solver, corner, largest);
}

static zm_status allow_sums(Solver *solver) {
    TRY(whole_open(solver->rules, &solver->effort, solver->literal, &solver->whole));
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        if (goal != GOAL_NIM)
            restart(solver, goal, solver->whole, !solver->literal);
    memo_clear(&solver->graph);
    solver->analysed = 0;
    solver->may_sieve = false;
    return ZM_OK;
}

static zm_status search_with_shortcuts(Solver *solver, Goal goal, Position position, Cell *out) {
    Search *search = &solver->searches[goal];
    zm_status status = search_run(search, position, out);
    if (status != ZM_NO || search->obstacle != OBSTACLE_SHORTCUT)
        return status;
    solver->may_sieve &= goal != GOAL_OUTCOME;
    restart(solver, goal, search->rules, false);
    return search_run(search, position, out);
}

zm_status solver_cell(Solver *solver, Goal goal, Position position, Cell *out) {
    Search *search = &solver->searches[goal];
    zm_status status = ZM_NO;
    bool met_sum = false;
    if (!solver->cyclic[goal]) {
        status = search_with_shortcuts(solver, goal, position, out);
        if (status != ZM_NO)
            return status;
        met_sum = search->obstacle == OBSTACLE_SUM;
        solver->cyclic[goal] = search->obstacle == OBSTACLE_CYCLE;
        if (solver->cyclic[goal]) {
            solver->may_sieve &= goal != GOAL_OUTCOME;
            solver->cyclic[GOAL_PLIES] = true; /* the analysis finds them anyway */
            restart(solver, goal, search->rules, false);
        }
    }
    if (solver->cyclic[goal]) {
        uint64_t before = solver->effort.positions;
        status = retrograde_solve(search->rules, &solver->effort, &solver->graph, position, out,
                                  &met_sum);
        solver->analysed += status == ZM_OK ? solver->effort.positions - before : 0;
    }
    if (met_sum)
        TRY(allow_sums(solver));
    return status;
}

zm_status solver_position(Solver *solver, State state, Position *out) {
    if (!solver->whole && state_is_sum(state))
        TRY(allow_sums(solver));
    if (solver->whole)
        return whole_position(solver->whole, state, out);
    *out = record_position(state.first, solver->rules->partisan ? state.turn : 0);
    return ZM_OK;
}

static zm_status solve_state(Solver *solver, Goal goal, State state, Cell *out) {
    Position position;
    TRY(solver_position(solver, state, &position));
    bool had_sums = solver->whole;
    zm_status status = solver_cell(solver, goal, position, out);
    return status == ZM_NO && !had_sums && solver->whole ? solve_state(solver, goal, state, out)
                                                         : status;
}

zm_status solver_nim(Solver *solver, State state, int64_t *out) {
    *out = NO_NIM;
    if (!rules_allow_nim(solver->rules))
        return ZM_OK;
    int64_t sum = 0;
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        Cell cell;
        if (!record_is_part(record))
            continue;
        TRY(search_with_shortcuts(solver, GOAL_NIM, record_position(record, 0), &cell));
        if (cell == CELL_NO_NIM)
            return ZM_OK;
        sum ^= (int64_t)cell - CELL_KNOWN;
    }
    *out = sum;
    return ZM_OK;
}

static zm_status outcome_of_sum(Solver *solver, State state, RankedOutcome *out) {
    int64_t nim;
    zm_status status = solver_nim(solver, state, &nim);
    if (status == ZM_OK && nim != NO_NIM) {
        *out = (RankedOutcome){nim ? RESULT_WIN : RESULT_LOSS, 0};
        return ZM_OK;
    }
    if (status != ZM_OK && status != ZM_NO)
        return status;
    Cell cell;
    TRY(solve_state(solver, GOAL_OUTCOME, state, &cell));
    *out = cell_outcome(cell);
    return ZM_OK;
}

zm_status solver_outcome(Solver *solver, State state, RankedOutcome *out) {
    if (!solver->whole && state_is_sum(state))
        TRY(allow_sums(solver));
    if (!solver->whole) {
        Cell cell = 0;
        Position position = record_position(state.first, solver->rules->partisan ? state.turn : 0);
        zm_status status = solver_cell(solver, GOAL_OUTCOME, position, &cell);
        *out = cell_outcome(cell);
        if (status != ZM_NO || !solver->whole)
            return status;
    }
    return outcome_of_sum(solver, state, out);
}

zm_status solver_plies(Solver *solver, State state, RankedOutcome *out) {
    Cell cell;
    TRY(solve_state(solver, GOAL_PLIES, state, &cell));
    *out = cell_outcome(cell);
    return ZM_OK;
}

zm_status solver_score(Solver *solver, State state, int64_t *out) {
    Cell cell;
    TRY(solve_state(solver, GOAL_SCORE, state, &cell));
    *out = cell_score(cell);
    return ZM_OK;
}
