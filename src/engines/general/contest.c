/* The plain search is the quicker where most positions are needed anyway, and alpha-beta where few
 * are. Nobody knows which holds, so the plain search goes first, and pauses after a while. Then:
 *
 *     if its positions fill a box or have large nim values, or alpha-beta has had to give up,
 *     or for a while if it seeks the winner of a small game like nim,
 *         it goes on, and alpha-beta gets a few hundredths of the work, to find a short win;
 *     and otherwise
 *         alpha-beta goes on, and the plain search gets a share that grows with the signs that the
 *         game has few positions. */
#include "engines/general/contest.h"

#include "engines/tuning.h"

enum { LARGE_NIM = 16, UNSAVED_POSITIONS = 1 << 20, PLAIN_GROWTH = 3, SLICES_OF_A_TURN = 16 };

static bool lacks_memory(const Contest *contest, zm_status status) {
    return status == ZM_LIMIT && !contest->stage->effort->is_spent &&
           contest->rules->context->error.lacks_memory && race_may_last(contest->race) &&
           !contest->rules->is_stale;
}

/* A couple is tested against one value at a time, so large nim values leave little to prune. */
static bool favours_plain(const Contest *contest) {
    SearchReport plain = search_report(contest->plain);
    return contest->race->is_unsuited[contest->goal] || plain.is_dense ||
           plain.largest_nim >= LARGE_NIM;
}

/* Alpha-beta gains most from draws, from `over` and from telling two sides' moves apart. And the
 * bounds of keys or of symbols say little of a game's size. */
static bool is_like_nim(const Rules *rules) {
    return !rules->partisan && rules->stuck != RESULT_DRAW && !rules->ops.over && !rules->ops.key &&
           !rules->symbols.count;
}

/* For the winner of such a game, both searches stop at the same moves, so alpha-beta gains only by
 * their order. A small game ends before that repays its higher cost for each position. */
static bool plain_leads(const Contest *contest) {
    const SearchTuning *tuning = search_tuning(contest->rules->context);
    SearchReport plain = search_report(contest->plain);
    bool is_small = plain.volume < (double)tuning->small_volume && is_like_nim(contest->rules);
    bool is_early =
        plain.expanded >= tuning->plain_positions && plain.expanded < tuning->small_positions;
    return favours_plain(contest) || (contest->goal == GOAL_OUTCOME && is_small && is_early &&
                                      contest->stage == &contest->race->first);
}

/* In board games a tenth to a quarter of the moves lead to a position that was seen before, and few
 * positions are searched twice. Where a game has few positions in all, most are. */
double contest_plain_share(const AlphaBeta *pruning) {
    enum { FACTOR = 4, MOST_SHARE = 16 };
    uint64_t work = alphabeta_count(pruning, COUNT_WORK);
    uint64_t repeated = alphabeta_count(pruning, COUNT_REPEATED_WORK);
    double repeats = (double)repeated / (double)(work - repeated + 1);
    double hits = (double)alphabeta_count(pruning, COUNT_HITS) /
                  (double)(alphabeta_count(pruning, COUNT_MISSES) + 1);
    double share = FACTOR * (hits * hits * hits + (repeats > 0.5 ? repeats - 0.5 : 0));
    return share < MOST_SHARE ? share : MOST_SHARE;
}

/* A minor share is not worth much memory. Nor may it decide whether a move is found. */
static double plain_share(const Contest *contest, const AlphaBeta *pruning) {
    enum { SMALL_SEARCH = 1 << 22 };
    double share = contest_plain_share(pruning);
    uint64_t expanded = search_report(contest->plain).expanded;
    uint64_t affordable = contest->rules->context->budget->memory_limit / BUDGET_FOR_A_POSITION;
    bool is_small = expanded < SMALL_SEARCH && expanded < affordable;
    return contest->is_paused && !contest->race->inquiry.guide && (share >= 1 || is_small) ? share
                                                                                           : 0;
}

/* Each turn doubles the work so far. It leaves OBSTACLE_ALLOWANCE if there is no verdict, and sets
 * `*is_long` if the first stage is to hand over. */
static zm_status prune(Contest *contest, bool *is_long) {
    Race *race = contest->race;
    const SearchTuning *tuning = search_tuning(contest->rules->context);
    AlphaBeta *pruning;
    TRY(race_pruning(race, contest->stage, contest->rules, contest->goal, &pruning));
    uint64_t work = alphabeta_count(pruning, COUNT_WORK);
    uint64_t positions = alphabeta_count(pruning, COUNT_POSITIONS);
    uint64_t most = 2 * work + SLICES_OF_A_TURN * tuning->first_slice;
    bool is_probe = contest->is_paused && plain_leads(contest);
    bool may_hand_over = contest->stage == &race->first && race_may_last(race) && !is_probe;
    if (is_probe)
        most = work + tuning->first_slice + search_report(contest->plain).expanded;
    else if (may_hand_over && most > tuning->solo_work && plain_share(contest, pruning) < 1)
        most = tuning->solo_work;
    TRY(alphabeta_solve(pruning, &race->inquiry, most, &contest->cell, &contest->obstacle));
    double share = is_probe ? 0 : plain_share(contest, pruning);
    positions = alphabeta_count(pruning, COUNT_POSITIONS) - positions;
    search_allow(contest->plain, (uint64_t)(share * (double)positions));
    *is_long = contest->obstacle == OBSTACLE_ALLOWANCE && may_hand_over && share < 1 &&
               alphabeta_count(pruning, COUNT_WORK) > tuning->solo_work;
    race->has_pruned[contest->goal] |= contest->cell != 0;
    return ZM_OK;
}

static void drop_plain(Contest *contest) {
    search_restart(contest->plain, contest->rules, search_report(contest->plain).keyed);
    contest->race->is_crowded[contest->goal] = true;
    contest->is_paused = false;
    contest->obstacle = OBSTACLE_ALLOWANCE;
}

/* Where memory is short, each gets all of it in turn. */
static zm_status take_turn_of_alphabeta(Contest *contest, bool *is_long) {
    zm_status status = prune(contest, is_long);
    bool is_short = lacks_memory(contest, status);
    if (is_short && contest->is_paused && !favours_plain(contest)) {
        drop_plain(contest);
        status = prune(contest, is_long);
        is_short = lacks_memory(contest, status);
    }
    if (is_short)
        race_drop_pruning(contest->race, contest->goal == GOAL_NIM);
    if (is_short || (status == ZM_OK && (contest->obstacle == OBSTACLE_CYCLE ||
                                         contest->obstacle == OBSTACLE_SHAPE))) {
        contest->has_given_up = contest->race->is_unsuited[contest->goal] = true;
        contest->obstacle = OBSTACLE_ALLOWANCE;
        return ZM_OK;
    }
    return status;
}

/* A memo that is hashed takes as much memory for a position as one that can forget. */
static zm_status after_plain(Contest *contest, zm_status status) {
    const Race *race = contest->race;
    contest->is_paused = status == ZM_OK && contest->obstacle == OBSTACLE_ALLOWANCE;
    if (contest->is_paused && race->is_crowded[contest->goal] &&
        !race->is_unsuited[contest->goal]) {
        drop_plain(contest);
    } else if (lacks_memory(contest, status) && !favours_plain(contest) &&
               !search_report(contest->plain).sieved) {
        drop_plain(contest);
        return ZM_OK;
    }
    return status;
}

/* Someone who counts on a checkpoint should not have to wait for the end to hear this. */
static void warn_if_unsaved(const Contest *contest) {
    Race *race = contest->race;
    if (!race->checkpoint.journal || race->has_warned || contest->stage != &race->first ||
        search_report(contest->plain).expanded < UNSAVED_POSITIONS)
        return;
    race->has_warned = true;
    context_note(contest->rules->context,
                 "warning: %s has none of this work so far, as this game suits the plain search, "
                 "which is not saved",
                 race->checkpoint.path);
}

zm_status contest_run(Contest *contest, zm_status status) {
    Search *plain = contest->plain;
    for (;;) {
        TRY(after_plain(contest, status));
        if (contest->obstacle != OBSTACLE_ALLOWANCE)
            return ZM_OK;
        bool is_long = false;
        warn_if_unsaved(contest);
        while (!contest->has_given_up) {
            status = take_turn_of_alphabeta(contest, &is_long);
            if (status != ZM_OK || is_long || contest->obstacle != OBSTACLE_ALLOWANCE) {
                search_abandon(plain);
                return status;
            }
            if (contest->is_paused)
                break;
        }
        if (plain_leads(contest))
            search_allow(plain, PLAIN_GROWTH * search_report(plain).expanded + 1);
        status = contest->is_paused ? search_resume(plain, &contest->cell, &contest->obstacle)
                                    : search_run(plain, contest->race->inquiry.root, &contest->cell,
                                                 &contest->obstacle);
    }
}
