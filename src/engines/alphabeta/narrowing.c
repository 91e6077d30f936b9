/* Chooses the tests that narrow the bounds of a position down to what the goal needs.
 *
 * To find a result, tests of any length take turns with deepening, which tests for a win or a loss
 * within 2, 4, 6, ... plies. So a short win is found though the rest of the game is vast. */
#include "engines/alphabeta/parts.h"

/* The other tests get this many times the work of deepening, if only the result is wanted. */
enum { RESULT_SHARE = 4 };

static bool has_result(Interval value) {
    return value.low >= 1 || value.high <= -1 || value.low >= value.high;
}

static bool is_settled(const Inquiry *inquiry) {
    Interval value = inquiry->value;
    return inquiry->goal == GOAL_OUTCOME ? has_result(value) : value.low >= value.high;
}

/* The side of which the least is known goes next. */
static int64_t next_depth(Interval value) {
    int64_t best = value.high < MATE ? value.high : MATE - 1;
    int64_t worst = value.low > -MATE ? value.low : 1 - MATE;
    return best > 0 && best >= -worst ? best - (best > 1) : worst + 1 + (worst < -1);
}

/* A win's proof has a length, and most games take turns, so the true one is likely to differ from
 * it by an even number. A test of one ply less than such a length settles two at once. */
static int64_t next_length(Interval value) {
    int64_t step = (value.high - value.low) / 4 * 2;
    return value.low >= 1 ? value.low + 1 + step : value.high - step;
}

/* The first test tells whether the mover wins. The next ones stride ever further beyond the one
 * bound that is known, and then halve the gap between the two. */
static int64_t next_score(const Inquiry *inquiry) {
    Interval value = inquiry->value;
    if (value.low == -UNBOUNDED)
        return value.high == UNBOUNDED ? 1 : value.high + 1 - inquiry->stride;
    if (value.high == UNBOUNDED)
        return value.low + inquiry->stride;
    return value.high - (value.high - value.low) / 2;
}

static int64_t next_threshold(const Inquiry *inquiry) {
    if (inquiry->goal == GOAL_NIM)
        return ANY_HEAP;
    if (inquiry->goal == GOAL_SCORE)
        return next_score(inquiry);
    return has_result(inquiry->value) ? next_length(inquiry->value) : inquiry->value.high >= 1;
}

/* Says whether deepening goes next, and how much work that turn or the other may take. */
static bool deepens(const AlphaBeta *search, const Inquiry *inquiry, uint64_t *work) {
    uint64_t spent = inquiry->deepening_work, first = search->tuning->first_slice;
    uint64_t allowance = inquiry->deepening_allowance, share = RESULT_SHARE;
    *work = UINT64_MAX / 2;
    if (inquiry->goal == GOAL_NIM || inquiry->goal == GOAL_SCORE || has_result(inquiry->value))
        return false;
    if (inquiry->goal == GOAL_PLIES && !inquiry->only_deepens)
        allowance = UINT64_MAX, share = 1;
    if (spent >= allowance)
        return false;
    uint64_t due = inquiry->only_deepens ? allowance : first + inquiry->other_work / share;
    *work = spent < due ? due - spent : share * first + inquiry->other_work;
    return spent < due;
}

static zm_status take_turn(AlphaBeta *search, Inquiry *inquiry, uint64_t most, Obstacle *obstacle) {
    uint64_t before = search->counts[COUNT_WORK], work;
    bool is_deepening = deepens(search, inquiry, &work);
    if (!is_deepening && inquiry->only_deepens && !has_result(inquiry->value)) {
        *obstacle = OBSTACLE_CYCLE;
        return ZM_OK;
    }
    int64_t threshold = is_deepening ? next_depth(inquiry->value) : next_threshold(inquiry);
    uint64_t turn = before + work < most ? before + work : most;
    Inquiry asked = *inquiry;
    if (threshold != 1)
        asked.wants_move = false, asked.guide = NULL;
    zm_status status = alphabeta_test(search, &asked, threshold, turn, obstacle);
    inquiry->value = asked.value;
    TRY(status);
    inquiry->move = asked.move;
    *(is_deepening ? &inquiry->deepening_work : &inquiry->other_work) +=
        search->counts[COUNT_WORK] - before;
    if (!*obstacle && threshold != 1 && inquiry->stride < MOST_SCORE)
        inquiry->stride *= 2;
    if (*obstacle == OBSTACLE_ALLOWANCE && search->counts[COUNT_WORK] <= most)
        *obstacle = OBSTACLE_NONE;
    bool is_lost = *obstacle == OBSTACLE_CYCLE || *obstacle == OBSTACLE_SHAPE;
    if (is_lost && !is_deepening && (threshold == 0 || threshold == 1) &&
        inquiry->goal != GOAL_SCORE) {
        inquiry->only_deepens = true;
        *obstacle = OBSTACLE_NONE;
    }
    return ZM_OK;
}

zm_status alphabeta_solve(AlphaBeta *search, Inquiry *inquiry, uint64_t most, Cell *out,
                          Obstacle *obstacle) {
    *out = 0;
    for (*obstacle = OBSTACLE_NONE; !is_settled(inquiry);) {
        TRY(take_turn(search, inquiry, most, obstacle));
        if (*obstacle)
            return ZM_OK;
    }
    int64_t value = inquiry->value.high < 0 ? inquiry->value.high : inquiry->value.low;
    Result result = value > 0 ? RESULT_WIN : value < 0 ? RESULT_LOSS : RESULT_DRAW;
    uint32_t plies = (uint32_t)(value > 0 ? MATE - value : value < 0 ? MATE + value : 0);
    if (inquiry->goal == GOAL_NIM)
        *out = CELL_KNOWN + (Cell)value;
    else if (inquiry->goal == GOAL_SCORE)
        *out = score_cell(value);
    else if (inquiry->goal == GOAL_OUTCOME)
        *out = outcome_cell((RankedOutcome){result, 0});
    else if (plies < MATE - 1)
        *out = outcome_cell((RankedOutcome){result, plies});
    else
        *obstacle = OBSTACLE_SHAPE;
    return ZM_OK;
}
