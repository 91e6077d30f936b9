/* A second pass, which keeps only the proof of a value that alpha-beta has found. It walks the real
 * positions and asks the search which move to take, so it trusts neither the table nor the key.
 *
 * A claim is that a position reaches a threshold, or that it stays below one. The thresholds count
 * plies, so that a winner who takes the search's moves makes progress. The proof keeps only their
 * signs, and proves each claim once. */
#include "engines/general/bound_proof.h"

#include "engines/general/solver_parts.h"
#include "engines/tuning.h"
#include "store/position_keys.h"

enum { LONGEST_LINE = 1000 };

struct BoundProof {
    Solver *solver;
    Rules *rules;
    AlphaBeta *pruning;
    KeyTable positions; /* a cell is 1 more than the index of the position's pair in `bounds` */
    IntList bounds;     /* pairs of a low and a high end, as the claims so far give them */
    IntList claims;     /* in their order: a handle, negative for a high end, and the bound */
    IntList items;
    MoveList lists[LONGEST_LINE];
    int64_t value;
    bool is_stuck; /* it has met what it cannot prove so */
};

typedef struct Claim {
    Position position;
    int64_t threshold;
    bool reaches;
} Claim;

/* The bound that a claim states, in the certificate's units. */
static int64_t bound_of(const BoundProof *proof, Claim claim) {
    int64_t bound = claim.threshold - !claim.reaches;
    return proof->rules->scored ? bound : (bound > 0) - (bound < 0);
}

static bool holds_in(const BoundProof *proof, Claim claim, int64_t low, int64_t high) {
    return claim.reaches ? low >= bound_of(proof, claim) : high <= bound_of(proof, claim);
}

static int64_t value_of(const Rules *rules, Result result) {
    return rules->scored ? 0 : (result == RESULT_WIN) - (result == RESULT_LOSS);
}

/* Whether the checker will accept the claim as it is, from earlier claims or from `over`. */
static zm_status is_known(BoundProof *proof, Claim claim, bool *out) {
    Rules *rules = proof->rules;
    Handle handle = key_table_find(&proof->positions, claim.position);
    const int64_t *pair = proof->bounds.at;
    if (handle)
        pair += *key_table_cell(&proof->positions, handle) - 1;
    *out = (!rules->scored && holds_in(proof, claim, -1, 1)) ||
           (handle && holds_in(proof, claim, pair[0], pair[1]));
    if (*out || handle || !rules->ops.over)
        return ZM_OK;
    Result result;
    TRY(rules->ops.over(rules, claim.position, &result));
    int64_t value = value_of(rules, result_for_mover(result, claim.position.turn));
    *out = result && holds_in(proof, claim, value, value);
    return ZM_OK;
}

static zm_status keep(BoundProof *proof, Claim claim) {
    Context *context = proof->rules->context;
    Handle handle;
    TRY(int_list_reserve(context, &proof->bounds, 2));
    TRY(key_table_add(&proof->positions, claim.position, &handle));
    uint64_t *cell = key_table_cell(&proof->positions, handle);
    if (!*cell) {
        *cell = proof->bounds.count + 1;
        TRY(int_list_add(context, &proof->bounds, (int64_t[]){-UNBOUNDED, UNBOUNDED}, 2));
    }
    int64_t bound = bound_of(proof, claim), *pair = proof->bounds.at + *cell - 1;
    if (!holds_in(proof, claim, pair[0], pair[1]))
        pair[!claim.reaches] = bound;
    return int_list_add(context, &proof->claims,
                        (int64_t[]){claim.reaches ? (int64_t)handle : -(int64_t)handle, bound}, 2);
}

/* What a move's position must satisfy for the move to satisfy the claim. */
static Claim claim_after(const BoundProof *proof, Claim claim, Step step) {
    const Rules *rules = proof->rules;
    int64_t threshold = threshold_after(claim.threshold, step.gain, rules->scored);
    int turn = rules_next_turn(rules, claim.position.turn, step.again);
    return (Claim){record_position(step.first, turn), step.again ? threshold : 1 - threshold,
                   claim.reaches == step.again};
}

static zm_status prove(BoundProof *proof, uint32_t depth, Claim claim);

/* A move that the proof covers already makes it no larger. */
static zm_status prove_one_move(BoundProof *proof, uint32_t depth, Claim claim) {
    const MoveList *list = &proof->lists[depth];
    bool known = false;
    for (Step step = {0}; !known && step_next(list, &step);)
        TRY(is_known(proof, claim_after(proof, claim, step), &known));
    if (known)
        return ZM_OK;
    Inquiry inquiry = inquiry_of(claim.position, proof->rules->scored ? GOAL_SCORE : GOAL_OUTCOME);
    Obstacle obstacle;
    inquiry.wants_move = true;
    inquiry.move = SIZE_MAX;
    inquiry.moves = list;
    TRY(alphabeta_test(proof->pruning, &inquiry, claim.threshold, UINT64_MAX, &obstacle));
    Step step = inquiry_move(&inquiry);
    proof->is_stuck = !step.first;
    return step.first ? prove(proof, depth + 1, claim_after(proof, claim, step)) : ZM_OK;
}

static zm_status prove_all_moves(BoundProof *proof, uint32_t depth, Claim claim) {
    for (Step step = {0}; !proof->is_stuck && step_next(&proof->lists[depth], &step);) {
        Claim after = claim_after(proof, claim, step);
        bool known;
        TRY(is_known(proof, after, &known));
        if (!known)
            TRY(prove(proof, depth + 1, after));
    }
    return ZM_OK;
}

static bool has_plain_moves(const MoveList *list) {
    bool is_plain = !(list->used & USED(ZM_RULES_PLUS));
    for (Step step = {0}; list->used & USED(ZM_RULES_GAIN) && step_next(list, &step);)
        is_plain &= !step.overflowed && step.gain <= MOST_GAIN && step.gain >= -MOST_GAIN;
    return is_plain;
}

static zm_status prove(BoundProof *proof, uint32_t depth, Claim claim) {
    Rules *rules = proof->rules;
    proof->is_stuck = depth == LONGEST_LINE;
    if (proof->is_stuck)
        return ZM_OK;
    MoveList *list = &proof->lists[depth];
    Result result;
    list->context = rules->context;
    list->preferring = true;
    TRY(rules_expand(rules, claim.position, list, &result));
    TRY(effort_spend(&proof->solver->race.long_effort, WORK_OF_A_POSITION + move_list_size(list)));
    result = result ? result : result_for_mover(rules->stuck, claim.position.turn);
    if (!move_list_size(list))
        proof->is_stuck = !holds_in(proof, claim, value_of(rules, result), value_of(rules, result));
    else if (!has_plain_moves(list))
        proof->is_stuck = true;
    else
        TRY((claim.reaches ? prove_one_move : prove_all_moves)(proof, depth, claim));
    return proof->is_stuck ? ZM_OK : keep(proof, claim);
}

void bound_proof_free(BoundProof **place) {
    BoundProof *proof = *place;
    if (!proof)
        return;
    Context *context = proof->rules->context;
    key_table_free(&proof->positions);
    int_list_free(context, &proof->bounds);
    int_list_free(context, &proof->claims);
    int_list_free(context, &proof->items);
    for (MoveList *list = proof->lists; list < proof->lists + LONGEST_LINE && list->context; list++)
        move_list_free(list);
    memory_free(context, proof);
    *place = NULL;
}

static zm_status prove_value(BoundProof *proof, Position root, Goal goal) {
    Race *race = &proof->solver->race;
    bool is_long = race->long_stage.pruning[0];
    TRY(race_pruning(race, is_long ? &race->long_stage : &race->first, proof->rules, goal,
                     &proof->pruning));
    Inquiry inquiry = inquiry_of(root, goal);
    Obstacle obstacle;
    Cell cell;
    inquiry.deepening_allowance = search_tuning(proof->rules->context)->deepening_work;
    TRY(alphabeta_solve(proof->pruning, &inquiry, UINT64_MAX, &cell, &obstacle));
    Interval value = inquiry.value;
    proof->value = goal == GOAL_SCORE ? value.low : (value.low > 0) - (value.high < 0);
    proof->is_stuck = obstacle != OBSTACLE_NONE;
    if (!proof->is_stuck && (goal == GOAL_SCORE || value.high >= 0))
        TRY(prove(proof, 0, (Claim){root, value.low, true}));
    if (!proof->is_stuck && (goal == GOAL_SCORE || value.low <= 0))
        TRY(prove(proof, 0, (Claim){root, value.high + 1, false}));
    return ZM_OK;
}

zm_status bound_proof_find(Solver *solver, State start, BoundProof **out) {
    Rules *rules = solver->rules;
    const bool *has_pruned = solver->race.has_pruned;
    *out = NULL;
    if (solver->whole || state_is_sum(start) || solver->analysed ||
        !(has_pruned[GOAL_OUTCOME] || has_pruned[GOAL_PLIES] || has_pruned[GOAL_SCORE]))
        return ZM_OK;
    BoundProof *proof = *out = memory_new(rules->context, 1, sizeof *proof);
    if (!proof)
        return ZM_LIMIT;
    proof->solver = solver;
    proof->rules = rules;
    proof->positions.context = rules->context;
    TRY(prove_value(proof, first_position(rules, start),
                    rules->scored ? GOAL_SCORE : GOAL_OUTCOME));
    if (proof->is_stuck)
        bound_proof_free(out);
    return ZM_OK;
}

int64_t bound_proof_value(const BoundProof *proof) { return proof->value; }

zm_status bound_proof_visit(BoundProof *proof, BoundVisitor *visit, void *user) {
    for (const int64_t *claim = proof->claims.at; claim < proof->claims.at + proof->claims.count;
         claim += 2) {
        Position position;
        TRY(key_table_position(&proof->positions, (Handle)(claim[0] < 0 ? -claim[0] : claim[0]),
                               &proof->items, &position));
        TRY(visit(user, position, claim[0] > 0, claim[1]));
    }
    return ZM_OK;
}
