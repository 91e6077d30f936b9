/* A depth-first walk over the options that the proof needs: one for a win, and otherwise all. Nim
 * values and scores are given as the walk leaves them. Results, and scores where play can repeat,
 * are given in the order of their ranks. */
#include "engines/general/proof.h"

#include "base/cleanup.h"
#include "engines/general/solver_parts.h"
#include "engines/general/whole_sums.h"
#include "store/position_keys.h"

#include <stdlib.h>

enum { UNSEEN, ENTERED, FINISHED };

typedef struct ProofWalk {
    Solver *solver;
    Rules *rules; /* those of the search */
    Goal goal;
    KeyTable positions;
    IntList stack; /* handles; a negative one is to be left, and a positive one to be entered */
    IntList order; /* pairs of a rank and a handle */
    IntList items;
    MoveList list;
} ProofWalk;

static Cell cell_of(const ProofWalk *proof, Position position) {
    const Solver *solver = proof->solver;
    return solver->cyclic[proof->goal]
               ? memo_get(&solver->analysis.memo, position, false)
               : search_recall(solver->race.first.plain[proof->goal], position);
}

static zm_status push_position(ProofWalk *proof, Position position) {
    Handle handle;
    if (cell_of(proof, position) < CELL_KNOWN)
        return fail_in_rules(
            proof->solver->rules,
            "moves gave %s only when asked again: it must depend on its arguments alone",
            position_text(proof->rules, position).text);
    TRY(key_table_add(&proof->positions, position, &handle));
    if (*key_table_cell(&proof->positions, handle) != UNSEEN)
        return ZM_OK;
    return int_list_push(proof->rules->context, &proof->stack, (int64_t)handle);
}

static zm_status push_parts(ProofWalk *proof, const int64_t *first, const int64_t *end, int turn) {
    for (const int64_t *record = first; record < end; record = record_after(record))
        if (record_is_part(record))
            TRY(push_position(proof, record_position(record, turn)));
    return ZM_OK;
}

static zm_status enter(ProofWalk *proof, Position position) {
    const MoveList *list = &proof->list;
    Result over;
    TRY(rules_expand(proof->rules, position, &proof->list, &over));
    TRY(effort_spend(&proof->solver->effort, WORK_OF_A_POSITION + move_list_size(list) / 2));
    bool won =
        proof->goal == GOAL_OUTCOME && cell_outcome(cell_of(proof, position)).result == RESULT_WIN;
    Position winning = {0};
    uint32_t least = UINT32_MAX;
    for (Step step = {0}; step_next(list, &step);) {
        Position option =
            record_position(step.first, rules_next_turn(proof->rules, position.turn, step.again));
        RankedOutcome after = cell_outcome(won ? cell_of(proof, option) : 0);
        if (!won) {
            TRY(push_parts(proof, step.first, step.end, option.turn));
        } else if (after.result == (step.again ? RESULT_WIN : RESULT_LOSS) && after.rank < least) {
            least = after.rank;
            winning = option;
        }
    }
    return winning.items ? push_position(proof, winning) : ZM_OK;
}

static zm_status walk(ProofWalk *proof) {
    Context *context = proof->rules->context;
    while (proof->stack.count) {
        int64_t top = proof->stack.at[--proof->stack.count];
        Handle handle = (Handle)(top < 0 ? -top : top);
        uint64_t *mark = key_table_cell(&proof->positions, handle);
        if (top > 0 && *mark != UNSEEN)
            continue;
        *mark = top > 0 ? ENTERED : FINISHED;
        Position position;
        TRY(key_table_position(&proof->positions, handle, &proof->items, &position));
        if (top > 0) {
            TRY(int_list_push(context, &proof->stack, -top));
            TRY(enter(proof, position));
        } else {
            int64_t rank = cell_outcome(cell_of(proof, position)).rank;
            TRY(int_list_add(context, &proof->order, (int64_t[]){rank, -top}, 2));
        }
    }
    return ZM_OK;
}

static int compare_pairs(const void *left, const void *right) {
    int first = items_compare(left, right);
    return first ? first : items_compare((const int64_t *)left + 1, (const int64_t *)right + 1);
}

static zm_status visit_position(ProofWalk *proof, Handle handle, ProofVisitor *visit, void *user) {
    Position position;
    TRY(key_table_position(&proof->positions, handle, &proof->items, &position));
    move_list_clear(&proof->list);
    if (proof->rules == proof->solver->whole)
        TRY(whole_parts(proof->rules, position, &proof->list));
    else
        TRY(move_list_add(&proof->list, ZM_RULES_TO, position.items, position.count));
    Cell cell = cell_of(proof, position);
    if (proof->goal == GOAL_SCORE) {
        RankedScore value = solver_read_score(proof->solver, cell);
        cell = value.endless ? CELL_NO_SCORE : score_cell(value.score);
    }
    return visit(user, move_list_state(&proof->list, position.turn), cell);
}

static void free_proof(ProofWalk *proof) {
    key_table_free(&proof->positions);
    int_list_free(proof->rules->context, &proof->stack);
    int_list_free(proof->rules->context, &proof->order);
    int_list_free(proof->rules->context, &proof->items);
    move_list_free(&proof->list);
}

zm_status proof_visit(Solver *solver, Goal goal, State start, ProofVisitor *visit, void *user) {
    assert(solver->literal && goal != GOAL_PLIES);
    CLEANUP(free_proof) ProofWalk proof = {.solver = solver, .goal = goal};
    proof.rules = solver_rules_for(solver, goal);
    proof.positions.context = proof.list.context = solver->rules->context;
    if (goal == GOAL_NIM) {
        TRY(push_parts(&proof, start.first, start.end, 0));
    } else {
        Position root;
        TRY(solver_position(solver, start, &root));
        TRY(push_position(&proof, root));
    }
    TRY(walk(&proof));
    if ((goal == GOAL_OUTCOME || solver->cyclic[goal]) && proof.order.at)
        qsort(proof.order.at, proof.order.count / 2, 2 * sizeof(int64_t), compare_pairs);
    for (size_t i = 1; proof.order.at && i < proof.order.count; i += 2)
        TRY(visit_position(&proof, (Handle)proof.order.at[i], visit, user));
    return ZM_OK;
}
