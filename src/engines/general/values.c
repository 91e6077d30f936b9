/* Canonical forms: when they are asked for, and as the quick way to the outcome of a partisan sum.
 */
#include "base/cleanup.h"
#include "engines/general/solver_parts.h"
#include "engines/tuning.h"

enum { STEPS_OF_A_MOVE = 2 };

static zm_status spend_steps(void *effort, uint64_t steps) {
    return effort_spend(effort, steps / STEPS_OF_A_MOVE);
}

zm_status solver_forms(Solver *solver, Forms **out) {
    if (!solver->forms)
        TRY(forms_new(solver->rules->context, &solver->forms));
    forms_count_work(solver->forms, spend_steps, &solver->effort);
    *out = solver->forms;
    if (solver->partisan)
        return ZM_OK;
    return partisan_new(solver->rules, &solver->effort, solver->forms, solver->literal,
                        &solver->partisan);
}

void solver_forget_values(Solver *solver) {
    partisan_free(solver->partisan);
    partisan_free(solver->auditor);
    solver->partisan = solver->auditor = NULL;
    forms_release(&solver->forms);
}

/* The state's value is the sum of the two. The second is that of one part, the last that is not
 * plain. */
static zm_status add_parts(Solver *solver, State state, Form halves[2]) {
    Forms *forms;
    Form plains = halves[0] = halves[1] = FORM_ZERO;
    TRY(solver_forms(solver, &forms));
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        Form value;
        Plain plain;
        if (!record_is_part(record))
            continue;
        TRY(partisan_value(solver->partisan, record_position(record, 0), &value));
        if (form_is_plain(forms, value, &plain)) {
            plains = form_add(forms, plains, value);
        } else {
            halves[0] = form_add(forms, halves[0], halves[1]);
            halves[1] = value;
        }
        TRY(forms_status(forms));
    }
    halves[0] = form_add(forms, halves[0], plains);
    return forms_status(forms);
}

zm_status solver_value(Solver *solver, State state, Form *out) {
    Forms *forms;
    Form halves[2];
    int64_t nim;
    TRY(partisan_check_rules(solver->rules));
    TRY(solver_forms(solver, &forms));
    TRY(solver_nim(solver, state, &nim));
    if (nim == NO_NIM)
        TRY(add_parts(solver, state, halves));
    *out = nim == NO_NIM ? form_add(forms, halves[0], halves[1])
                         : form_of_plain(forms, (Plain){.star = nim});
    solver->turns.is_for_values = true;
    return forms_status(forms);
}

static zm_status compare_parts(Solver *solver, State state, RankedOutcome *out) {
    Form halves[2];
    TRY(add_parts(solver, state, halves));
    bool is_won = form_sum_is_won(solver->forms, halves[0], halves[1], state.turn ? RIGHT : LEFT);
    TRY(forms_status(solver->forms));
    *out = (RankedOutcome){is_won ? RESULT_WIN : RESULT_LOSS, 0};
    solver->outcome_goal = GOAL_NIM;
    return ZM_OK;
}

static void give_up_values(Solver *solver) {
    solver->turns = (Turns){.has_given_up = true};
    solver_forget_values(solver);
}

/* Values take in positions that play never reaches, so a fault there is none of this question's,
 * and nor is a lack of room for them. */
static zm_status try_values(Solver *solver, State state, RankedOutcome *out) {
    Rules *rules = solver->rules;
    zm_status status = compare_parts(solver, state, out);
    if (status == ZM_OK || solver->effort.is_spent || context_poll(rules->context) != ZM_OK)
        return status;
    give_up_values(solver);
    if (!rules->is_stale)
        return ZM_OK;
    CLEANUP(move_list_free) MoveList start = {.context = rules->context};
    TRY(rules->ops.configure(rules, rules->settings));
    return rules->ops.start ? rules->ops.start(rules, rules->latest.parameters.values, &start)
                            : ZM_OK;
}

/* Gives the way whose turn it is one more try. Values keep their turn for as long as they answer,
 * while the search has to share its allowance among the rows. */
static zm_status take_turn(Solver *solver, State state, RankedOutcome *out, bool *finished) {
    enum { LEAST_WORK = 1 << 16, SHARE_IN_A_SUM = 4 };
    Effort *effort = &solver->effort;
    Turns *turns = &solver->turns;
    uint64_t first = search_tuning(effort->context)->sum_work, before = effort->work;
    uint64_t allowance = turns->round ? (first + LEAST_WORK) << turns->round : first;
    if (!turns->is_for_values) {
        effort_limit(effort, allowance > turns->searched ? allowance - turns->searched : 0);
        TRY(effort_unlimit(effort, solver_search_whole(solver, state, out), finished));
        turns->searched += effort->work - before;
        turns->is_for_values = !*finished;
        return ZM_OK;
    }
    bool is_sum = state_is_sum(state);
    effort_limit(effort, (allowance + LEAST_WORK) * (is_sum ? SHARE_IN_A_SUM : 1));
    TRY(effort_unlimit(effort, try_values(solver, state, out), finished));
    if (*finished)
        return ZM_OK;
    bool is_short_of_room_or_time = effort->work <= effort->limit;
    *turns = (Turns){.round = turns->round + 1};
    if (is_short_of_room_or_time || turns->round > (is_sum ? 10 : 6))
        give_up_values(solver);
    return ZM_OK;
}

/* Neither way is always the quicker, since a search of the whole sum may prune. The search has the
 * first turn, as it asks the rules only about positions that play can reach. */
zm_status solver_take_turns(Solver *solver, State state, RankedOutcome *out) {
    const Rules *rules = solver->rules;
    if (!rules->partisan || rules->scored || rules->stuck != RESULT_LOSS || solver->literal ||
        solver->only_searches || solver->has_cycles)
        return ZM_OK;
    if (solver->effort.limited) {
        zm_status status = solver->turns.is_for_values ? try_values(solver, state, out) : ZM_OK;
        return effort_ran_out(&solver->effort, status) ? ZM_OK : status;
    }
    for (bool finished = false; !finished && !solver->turns.has_given_up;)
        TRY(take_turn(solver, state, out, &finished));
    return ZM_OK;
}

void solver_only_search(Solver *solver) { solver->only_searches = true; }
