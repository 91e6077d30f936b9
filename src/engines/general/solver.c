/* Chooses the engine. It starts with the cheapest, and falls back as the game shows its nature:
 *
 *     a search  --a key repeats-->  without the key  --a position repeats-->  retrograde analysis
 *               --a move has parts-->  nim values, or in a partisan game canonical forms
 *                                          --those fail-->  all that again, on whole sums
 *
 * A search is the plain one until that has lasted a while, and then a race with alpha-beta.
 */
#include "engines/general/solver_parts.h"
#include "engines/general/whole_sums.h"
#include "engines/tuning.h"

zm_status solver_new(Rules *rules, bool literal, Solver **out) {
    Solver *solver = *out = memory_new(rules->context, 1, sizeof *solver);
    if (!solver)
        return ZM_LIMIT;
    solver->rules = rules;
    solver->literal = literal;
    solver->effort.context = solver->choices.context = rules->context;
    memo_init(&solver->analysis.memo, rules->context, false);
    TRY(race_init(&solver->race, rules, &solver->effort, literal));
    solver_expect_rows(solver, 0);
    solver->sieve = search_sieve(solver->race.first.plain[GOAL_OUTCOME]);
    solver->sieve->is_allowed =
        !literal && rules->ops.unmoves && !rules->partisan && !rules->scored;
    return ZM_OK;
}

void solver_free(Solver *solver) {
    if (!solver)
        return;
    race_free(&solver->race);
    solver_forget_values(solver);
    move_list_free(&solver->choices);
    analysis_clear(&solver->analysis);
    rules_close(solver->whole);
    memory_free(solver->rules->context, solver);
}

void solver_next_question(Solver *solver) {
    solver->effort =
        (Effort){.context = solver->rules->context, .positions = solver->effort.positions};
    race_next_question(&solver->race);
    solver_expect_rows(solver, 0);
    solver->sieve_has_corner = solver->sieve->is_too_large = false;
    solver->turns = (Turns){.is_for_values = solver->turns.is_for_values};
    solver->inherited = 0;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        solver->inherited |= solver_basis(solver, goal).positions ? 1U << goal : 0;
}

bool solver_change_graph(Solver *solver) {
    const Race *race = &solver->race;
    bool is_keyed = !race->distrusts_key && !solver->has_cycles && !solver->rules->ops.unmoves &&
                    !race->first.pruning[0] && !race->first.pruning[1] &&
                    !race->long_stage.pruning[0] && !race->long_stage.pruning[1] &&
                    (!solver->partisan || partisan_report(solver->partisan).keyed);
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        is_keyed &= !solver->cyclic[goal] && !race->long_stage.plain[goal];
    if (!is_keyed)
        return false;
    if (solver->whole)
        whole_forget_parts(solver->whole);
    partisan_free(solver->auditor);
    solver->auditor = NULL;
    solver->race.inquiry.root.items = NULL;
    solver->turns = (Turns){.is_for_values = solver->turns.is_for_values};
    race_allow(&solver->race, solver->small_positions);
    return true;
}

void solver_expect_rows(Solver *solver, double rows) {
    const SearchTuning *tuning = search_tuning(solver->rules->context);
    double positions = (double)tuning->plain_positions + rows * (double)tuning->row_positions;
    solver->small_positions = positions < 0x1p50 ? (uint64_t)positions : UINT64_C(1) << 50;
    if (!solver->literal)
        race_allow(&solver->race, solver->small_positions);
}

void solver_expect_new_starts(Solver *solver) {
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        search_skip_roots(solver->race.first.plain[goal]);
}

void solver_expect_pruning(Solver *solver) { race_allow(&solver->race, 0); }

void solver_expect_cycles(Solver *solver) { solver->has_cycles = true; }

void solver_save_to(Solver *solver, Checkpoint checkpoint) { solver->race.checkpoint = checkpoint; }

bool solver_has_saved(const Solver *solver) {
    AlphaBeta *const *searches = solver->race.long_stage.pruning;
    return alphabeta_is_saving(searches[0]) || alphabeta_is_saving(searches[1]);
}

uint64_t solver_positions(const Solver *solver) {
    return solver->effort.positions + solver->race.long_effort.positions;
}

bool solver_has_pruned(const Solver *solver) {
    bool has_pruned = false;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        has_pruned |= solver->race.has_pruned[goal];
    return has_pruned;
}

bool solver_bounds(const Solver *solver, State state, Goal *goal, Interval *out) {
    const Inquiry *inquiry = &solver->race.inquiry;
    Position asked = first_position(solver->rules, state);
    *goal = inquiry->goal;
    *out = inquiry->value;
    return inquiry->root.items && !state_is_sum(state) && (!solver->whole || *goal == GOAL_NIM) &&
           position_equal(inquiry->root, asked);
}

Rules *solver_rules(const Solver *solver) { return solver->rules; }
Effort *solver_effort(Solver *solver) { return &solver->effort; }

Basis solver_basis(const Solver *solver, Goal goal) {
    if (goal == GOAL_NIM && solver->partisan && solver->rules->partisan) {
        PartisanReport values = partisan_report(solver->partisan);
        return (Basis){goal, values.positions, .keyed = values.keyed, .has_sums = values.has_sums};
    }
    SearchReport search = search_report(solver->race.first.plain[goal]);
    const Race *race = &solver->race;
    bool pruned = race->has_pruned[goal] && !(solver->cyclic[goal] && solver->analysed);
    bool cyclic = solver->cyclic[goal] && !pruned;
    if (pruned) {
        search.positions += alphabeta_count(race->first.pruning[goal == GOAL_NIM], COUNT_POSITIONS);
        search.keyed |= solver->rules->ops.key && !race->distrusts_key;
        search.met_sum |= goal == GOAL_NIM && solver->whole;
    }
    return (Basis){.goal = goal,
                   .positions = cyclic ? solver->analysed : search.positions,
                   .cyclic = cyclic,
                   .pruned = pruned,
                   .is_long = pruned && race->is_long[goal],
                   .keyed = search.keyed && !cyclic,
                   .sieved = search.sieved,
                   .has_sums = solver->whole || search.met_sum,
                   .has_splits = search.met_sum};
}

static zm_status allow_sums(Solver *solver) {
    assert(!solver->whole);
    TRY(whole_open(solver->rules, &solver->effort, solver->literal, &solver->whole));
    race_change_rules(&solver->race, solver->whole, !solver->literal);
    analysis_clear(&solver->analysis);
    solver->analysed = 0;
    return ZM_OK;
}

ALWAYS_INLINE zm_status search(Solver *solver, Goal goal, Position position, Cell *out,
                               Obstacle *obstacle) {
    *obstacle = OBSTACLE_NONE;
    zm_status status = search_run(solver->race.first.plain[goal], position, out, obstacle);
    if (status == ZM_OK ? !*obstacle : solver->literal)
        return status;
    return race_go_on(&solver->race, solver_rules_for(solver, goal), goal, position, status, out,
                      obstacle);
}

static zm_status work_back(Solver *solver, Rules *rules, Position position, Cell *out) {
    uint64_t before = solver->effort.positions;
    TRY(retrograde_solve(rules, &solver->effort, &solver->analysis, position, out));
    solver->analysed += *out ? solver->effort.positions - before : 0;
    return ZM_OK;
}

/* Listing all that a position can reach may cost far more than finding a short win. So until one
 * analysis has finished, it gets a small allowance, and deepening gets a turn if that runs out. */
static zm_status analyse(Solver *solver, Goal goal, Position position, Cell *out) {
    enum { WORK_OF_A_NODE = 64 };
    Rules *rules = solver_rules_for(solver, goal);
    if (!solver->cyclic[goal]) {
        solver->cyclic[goal] = solver->cyclic[GOAL_PLIES] = true; /* it finds the plies anyway */
        search_restart(solver->race.first.plain[goal], rules, false);
    }
    if (solver->analysed || solver->literal || solver->has_cycles || goal == GOAL_SCORE)
        return work_back(solver, rules, position, out);
    if (!solver->is_graph_large && !solver->effort.limited) {
        bool finished;
        effort_limit(&solver->effort, solver->small_positions * WORK_OF_A_NODE);
        TRY(effort_unlimit(&solver->effort, work_back(solver, rules, position, out), &finished));
        solver->is_graph_large = !finished;
        if (finished)
            return ZM_OK;
    }
    *out = 0;
    if (solver->is_graph_large)
        TRY(race_deepen(&solver->race, rules, goal, position, out));
    return *out ? ZM_OK : work_back(solver, rules, position, out);
}

zm_status solver_position(Solver *solver, State state, Position *out) {
    if (!solver->whole && state_is_sum(state))
        TRY(allow_sums(solver));
    if (solver->whole)
        return whole_position(solver->whole, state, out);
    *out = first_position(solver->rules, state);
    return ZM_OK;
}

/* Gives a cell of 0 on meeting the game's first sum, after which sums are allowed. */
ALWAYS_INLINE zm_status solve_position(Solver *solver, Goal goal, Position position, Cell *out) {
    Obstacle obstacle = OBSTACLE_CYCLE;
    if (!solver->cyclic[goal] && !solver->has_cycles)
        TRY(search(solver, goal, position, out, &obstacle));
    if (obstacle == OBSTACLE_CYCLE)
        TRY(analyse(solver, goal, position, out));
    return *out ? ZM_OK : allow_sums(solver);
}

static zm_status solve_state(Solver *solver, Goal goal, State state, Cell *out) {
    for (*out = 0; !*out;) {
        Position position;
        TRY(solver_position(solver, state, &position));
        TRY(solve_position(solver, goal, position, out));
    }
    return ZM_OK;
}

zm_status solver_nim(Solver *solver, State state, int64_t *out) {
    const Rules *rules = solver->rules;
    *out = NO_NIM;
    if (rules->partisan || rules->scored || rules->stuck != RESULT_LOSS)
        return ZM_OK;
    int64_t sum = 0;
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        Cell cell;
        Obstacle obstacle;
        if (!record_is_part(record))
            continue;
        TRY(search(solver, GOAL_NIM, record_position(record, 0), &cell, &obstacle));
        if (obstacle)
            return ZM_OK;
        sum ^= (int64_t)cell - CELL_KNOWN;
    }
    *out = sum;
    return ZM_OK;
}

zm_status solver_search_whole(Solver *solver, State state, RankedOutcome *out) {
    Cell cell;
    TRY(solve_state(solver, GOAL_OUTCOME, state, &cell));
    *out = cell_outcome(cell);
    solver->outcome_goal = GOAL_OUTCOME;
    return ZM_OK;
}

/* The parts' values go first. If they cost too much, the whole sum may still be known. */
static zm_status find_outcome_with_sums(Solver *solver, State state, RankedOutcome *out) {
    if (!solver->whole)
        TRY(allow_sums(solver));
    int64_t nim;
    zm_status status = solver_nim(solver, state, &nim);
    TRY(effort_ran_out(&solver->effort, status) ? ZM_OK : status);
    *out = (RankedOutcome){nim == NO_NIM ? RESULT_NONE : nim ? RESULT_WIN : RESULT_LOSS, 0};
    solver->outcome_goal = GOAL_NIM;
    TRY(solver_take_turns(solver, state, out));
    return out->result ? ZM_OK : solver_search_whole(solver, state, out);
}

ALWAYS_INLINE zm_status find_outcome(Solver *solver, State state, RankedOutcome *out) {
    Cell cell = 0;
    Position first = first_position(solver->rules, state);
    if (!solver->whole && (record_after(state.first) == state.end || !state_is_sum(state)))
        TRY(solve_position(solver, GOAL_OUTCOME, first, &cell));
    *out = cell_outcome(cell);
    solver->outcome_goal = GOAL_OUTCOME;
    return cell ? ZM_OK : find_outcome_with_sums(solver, state, out);
}

zm_status solver_outcome(Solver *solver, State state, RankedOutcome *out) {
    return find_outcome(solver, state, out);
}

/* A count may do little more than this for each row. */
zm_status solver_result(Solver *solver, State start, Position corner, Result *out, Goal *goal) {
    const Sieve *sieve = solver->sieve;
    RankedOutcome outcome = {0};
    if (solver->inherited ||
        (sieve->is_allowed && (!solver->sieve_has_corner ||
                               sieve_is_far_too_small(sieve, record_position(start.first, 0)))))
        TRY(solver_try_shortcuts(solver, start, corner, &outcome.result));
    if (!outcome.result)
        TRY(find_outcome(solver, start, &outcome));
    solver->has_results = true;
    *out = outcome.result;
    *goal = solver->outcome_goal;
    return ZM_OK;
}

zm_status solver_plies(Solver *solver, State state, RankedOutcome *out) {
    Cell cell;
    TRY(solve_state(solver, GOAL_PLIES, state, &cell));
    *out = cell_outcome(cell);
    return ZM_OK;
}

zm_status solver_score(Solver *solver, State state, RankedScore *out) {
    Cell cell;
    TRY(solve_state(solver, GOAL_SCORE, state, &cell));
    *out = solver_read_score(solver, cell);
    return ZM_OK;
}
