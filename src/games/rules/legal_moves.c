#include "games/rules/legal_moves.h"

void legal_moves_free(LegalMoves *legal) {
    memory_free(legal->moves.context, legal->entries);
    move_list_free(&legal->moves);
    move_list_free(&legal->listed);
    move_list_free(&legal->after);
}

static zm_status add_entries(LegalMoves *legal) {
    LegalMove entry = legal->entry;
    const Rules *rules = legal->rules;
    const MoveList *listed = &legal->listed;
    for (Step step = {0}; step_next(listed, &step);) {
        if (step.overflowed)
            return limit_in_rules(rules, "a move's gains pass 2^63");
        TRY(memory_grow(rules->context, &legal->entries, &legal->room, legal->count + 1,
                        sizeof entry));
        entry.offset = move_list_size(&legal->moves);
        TRY(move_list_append(&legal->moves, step.first, step.end));
        legal->entries[legal->count++] = entry;
    }
    return effort_spend(solver_effort(legal->solver), move_list_size(listed));
}

static bool drain(void *user) {
    LegalMoves *legal = user;
    legal->drained = add_entries(legal);
    return legal->drained == ZM_OK;
}

void legal_moves_init(LegalMoves *legal, Context *context) {
    *legal = (LegalMoves){.listed = {.drain = drain, .user = legal}};
    legal->moves.context = legal->listed.context = legal->after.context = context;
}

zm_status legal_moves_list(LegalMoves *legal, Solver *solver, State state, bool naming) {
    Rules *rules = legal->rules = solver_rules(solver);
    legal->is_sum = state_is_sum(state);
    legal->nim = NIM_UNKNOWN;
    legal->state = state;
    legal->count = 0;
    legal->solver = solver;
    legal->drained = ZM_OK;
    legal->listed.naming = naming;
    move_list_clear(&legal->moves);
    size_t number = 0;
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        Position part = record_position(record, rules->partisan ? state.turn : 0);
        Result result;
        legal->entry = (LegalMove){number++, (size_t)(record - state.first), 0};
        TRY(rules_expand(rules, part, &legal->listed, &result));
        TRY(legal->drained);
        if (legal->is_sum)
            TRY(rules_check_part(rules, part, result));
        TRY(add_entries(legal));
    }
    return ZM_OK;
}

size_t legal_moves_find(const LegalMoves *legal, Step move) {
    for (size_t index = 0; move.first && index < legal->count; index++) {
        Step step = legal_moves_step(legal, index);
        if (step.parts == 1 && step.again == move.again && step.gain == move.gain &&
            position_equal(record_position(step.first, 0), record_position(move.first, 0)))
            return index;
    }
    return SIZE_MAX;
}

zm_status legal_moves_after(LegalMoves *legal, size_t index, State *out) {
    assert(index < legal->count);
    MoveList *after = &legal->after;
    Step step = legal_moves_step(legal, index);
    const int64_t *part = legal->state.first + legal->entries[index].part_offset;
    move_list_clear(after);
    TRY(move_list_append(after, legal->state.first, part));
    for (const int64_t *record = step.first; record < step.end; record = record_after(record))
        if (record_is_part(record))
            TRY(move_list_append(after, record, record_after(record)));
    TRY(move_list_append(after, record_after(part), legal->state.end));
    move_list_join(after);
    *out = move_list_state(after, legal->state.turn ^ !step.again);
    return ZM_OK;
}
