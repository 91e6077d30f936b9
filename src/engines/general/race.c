/* The plain search is the quicker where most positions are needed anyway, and alpha-beta where few
 * are. Nobody knows which holds, so the plain search goes first, and pauses after a while. Then:
 *
 *     if its positions fill a box, or alpha-beta has had to give up,
 *         it goes on, and alpha-beta gets a few hundredths of the work, to find a short win;
 *     and otherwise
 *         alpha-beta goes on, and the plain search gets a share that grows with the signs that the
 *         game has few positions. */
#include "engines/general/race.h"

#include "engines/tuning.h"

enum { PLAIN_GROWTH = 3, SLICES_OF_A_TURN = 16 };

static const uint64_t NO_END = UINT64_MAX / 2;

zm_status race_init(Race *race, Rules *rules, Effort *effort, bool literal) {
    race->first.effort = effort;
    race->long_stage.effort = &race->long_effort;
    race->long_effort.context = race->won_moves.context = rules->context;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        TRY(search_new(rules, effort, goal, !literal, &race->first.plain[goal]));
    return ZM_OK;
}

static void drop_pruning(Race *race, bool nim) {
    Stage *const stages[] = {&race->first, &race->long_stage};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        alphabeta_free(stages[i]->pruning[nim]);
        stages[i]->pruning[nim] = NULL;
    }
}

void race_free(Race *race) {
    drop_pruning(race, false);
    drop_pruning(race, true);
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        search_free(race->first.plain[goal]);
        search_free(race->long_stage.plain[goal]);
    }
    int_list_free(race->long_effort.context, &race->root);
    int_list_free(race->long_effort.context, &race->won);
    move_list_free(&race->won_moves);
}

void race_allow(Race *race, uint64_t positions) {
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        search_allow_only(race->first.plain[goal], positions);
}

static void restart(Race *race, Rules *rules, Goal goal, bool keyed) {
    search_restart(race->first.plain[goal], rules, keyed);
    search_free(race->long_stage.plain[goal]);
    race->long_stage.plain[goal] = NULL;
}

void race_change_rules(Race *race, Rules *rules, bool keyed) {
    drop_pruning(race, false);
    race->winning_move = (Step){0};
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        if (goal == GOAL_NIM)
            continue;
        restart(race, rules, goal, keyed);
        race->is_unsuited[goal] = race->is_crowded[goal] = false;
        race->has_pruned[goal] = race->is_long[goal] = false;
    }
}

static void distrust_key(Race *race) {
    if (race->distrusts_key)
        return;
    race->distrusts_key = true;
    drop_pruning(race, false);
    drop_pruning(race, true);
}

zm_status race_pruning(Race *race, Stage *stage, Rules *rules, Goal goal, AlphaBeta **out) {
    bool nim = goal == GOAL_NIM, is_long = stage == &race->long_stage;
    AlphaBetaSetup setup = {.rules = rules,
                            .effort = stage->effort,
                            .finds_nim = nim,
                            .keyed = !race->distrusts_key,
                            .uses_threads = is_long,
                            .checkpoint = is_long ? race->checkpoint : (Checkpoint){0},
                            .teacher = is_long ? race->first.pruning[nim] : NULL};
    if (!stage->pruning[nim])
        TRY(alphabeta_new(setup, &stage->pruning[nim]));
    *out = stage->pruning[nim];
    return ZM_OK;
}

zm_status inquiry_seek_move(Inquiry *inquiry, Rules *rules, MoveList *list) {
    enum { MOST_WORDS = 1 << 16 };
    Result result;
    list->preferring = true;
    TRY(rules_expand_within(rules, inquiry->root, MOST_WORDS, list, &result, &inquiry->wants_move));
    inquiry->moves = inquiry->wants_move ? list : NULL;
    inquiry->move = SIZE_MAX;
    return ZM_OK;
}

Step inquiry_move(const Inquiry *inquiry) {
    size_t number = 0;
    for (Step step = {0}; inquiry->moves && step_next(inquiry->moves, &step); number++)
        if (number == inquiry->move)
            return step;
    return (Step){0};
}

/* One stage's part in finding one value. */
typedef struct Contest {
    Race *race;
    Stage *stage;
    Rules *rules;
    Goal goal;
    Search *plain;
    bool is_paused;    /* if not, the plain search has run out of memory */
    bool has_given_up; /* alpha-beta has */
    Cell cell;
    Obstacle obstacle;
} Contest;

static bool lacks_memory(const Contest *contest, zm_status status) {
    return status == ZM_LIMIT && !contest->stage->effort->is_spent &&
           contest->rules->context->error.lacks_memory && race_may_last(contest->race) &&
           !contest->rules->is_stale;
}

static bool favours_plain(const Contest *contest) {
    return contest->race->is_unsuited[contest->goal] || search_report(contest->plain).is_dense;
}

/* The positions that the plain search gets for each of alpha-beta's. In board games a tenth to a
 * quarter of the moves lead to a position that was seen before, and few positions are searched
 * twice. Where a game has few positions in all, most are. */
static double plain_share(const Contest *contest, const AlphaBeta *pruning) {
    enum { FACTOR = 4, MOST_SHARE = 16, SMALL_SEARCH = 1 << 22, BUDGET_FOR_A_POSITION = 512 };
    uint64_t work = alphabeta_count(pruning, COUNT_WORK);
    uint64_t repeated = alphabeta_count(pruning, COUNT_REPEATED_WORK);
    double repeats = (double)repeated / (double)(work - repeated + 1);
    double hits = (double)alphabeta_count(pruning, COUNT_HITS) /
                  (double)(alphabeta_count(pruning, COUNT_MISSES) + 1);
    double share = FACTOR * (hits * hits * hits + (repeats > 0.5 ? repeats - 0.5 : 0));
    uint64_t expanded = search_report(contest->plain).expanded;
    bool is_small =
        expanded < SMALL_SEARCH &&
        expanded < contest->rules->context->budget->memory_limit / BUDGET_FOR_A_POSITION;
    if (!contest->is_paused || (share < 1 && !is_small))
        return 0;
    return share < MOST_SHARE ? share : MOST_SHARE;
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
    bool is_probe = contest->is_paused && favours_plain(contest);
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

static zm_status take_turn_of_alphabeta(Contest *contest, bool *is_long) {
    zm_status status = prune(contest, is_long);
    bool is_short = contest->is_paused && lacks_memory(contest, status);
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
    contest->is_paused = status == ZM_OK && contest->obstacle == OBSTACLE_ALLOWANCE;
    if (!lacks_memory(contest, status) || favours_plain(contest) ||
        search_report(contest->plain).sieved)
        return status;
    search_restart(contest->plain, contest->rules, search_report(contest->plain).keyed);
    contest->race->is_crowded[contest->goal] = true;
    contest->obstacle = OBSTACLE_ALLOWANCE;
    return ZM_OK;
}

/* Takes the status of the plain search's first turn. Leaves OBSTACLE_ALLOWANCE to hand over. */
static zm_status run_contest(Contest *contest, zm_status status) {
    Race *race = contest->race;
    Context *context = contest->rules->context;
    for (;;) {
        TRY(after_plain(contest, status));
        if (contest->obstacle != OBSTACLE_ALLOWANCE)
            return ZM_OK;
        if (contest->is_paused && race->is_crowded[contest->goal] &&
            !race->is_unsuited[contest->goal]) {
            search_abandon(contest->plain);
            contest->is_paused = false;
        }
        bool is_long = false, was_short = status != ZM_OK;
        Error shortage = context->error;
        status = contest->has_given_up ? ZM_OK : take_turn_of_alphabeta(contest, &is_long);
        if (status != ZM_OK || is_long || contest->obstacle != OBSTACLE_ALLOWANCE) {
            search_abandon(contest->plain);
            return status;
        }
        if (contest->is_paused && favours_plain(contest))
            search_allow(contest->plain, PLAIN_GROWTH * search_report(contest->plain).expanded + 1);
        if (contest->is_paused) {
            status = search_resume(contest->plain, &contest->cell, &contest->obstacle);
        } else if (contest->has_given_up && was_short) {
            context->error = shortage;
            return ZM_LIMIT;
        } else {
            status =
                search_run(contest->plain, race->inquiry.root, &contest->cell, &contest->obstacle);
        }
    }
}

/* The first time, the moves of the root are tried in a fixed order, so that one can be shown. */
static zm_status run_long_contest(Contest *contest) {
    Race *race = contest->race;
    Inquiry *inquiry = &race->inquiry;
    Goal goal = contest->goal;
    Search **plain = &race->long_stage.plain[goal];
    if (!*plain) {
        TRY(search_new(contest->rules, &race->long_effort, goal, !race->distrusts_key, plain));
        search_allow(*plain, 0);
    }
    inquiry->deepening_allowance = 0;
    if (goal == GOAL_OUTCOME && !race->long_stage.pruning[0]) {
        race->winning_move = (Step){0};
        TRY(inquiry_seek_move(inquiry, contest->rules, &race->won_moves));
    }
    inquiry->guide = inquiry->wants_move ? race->first.pruning[0] : NULL;
    race->has_pruned[goal] = race->is_long[goal] = true;
    contest->stage = &race->long_stage;
    contest->plain = *plain;
    TRY(run_contest(contest,
                    search_run(*plain, inquiry->root, &contest->cell, &contest->obstacle)));
    if (!inquiry->guide || inquiry->value.low < 1)
        return ZM_OK;
    race->won.count = 0;
    TRY(int_list_add(contest->rules->context, &race->won, race->root.at, race->root.count));
    race->won_turn = inquiry->root.turn;
    race->winning_move = inquiry_move(inquiry);
    return ZM_OK;
}

/* The caller's items may not last while the rules run. */
static zm_status begin_inquiry(Race *race, Context *context, Goal goal, Position root) {
    race->root.count = 0;
    TRY(int_list_add(context, &race->root, root.items, root.count));
    race->inquiry = inquiry_of(int_list_position(&race->root, root.turn), goal);
    race->inquiry.deepening_allowance = search_tuning(context)->deepening_work;
    return ZM_OK;
}

zm_status race_go_on(Race *race, Rules *rules, Goal goal, Position root, zm_status status,
                     Cell *out, Obstacle *obstacle) {
    Search *plain = race->first.plain[goal];
    for (;;) {
        Contest contest = {race, &race->first, rules, goal, plain, .obstacle = *obstacle};
        if (begin_inquiry(race, rules->context, goal, root) != ZM_OK) {
            search_abandon(plain);
            return ZM_LIMIT;
        }
        TRY(run_contest(&contest, status));
        if (contest.obstacle == OBSTACLE_ALLOWANCE)
            TRY(run_long_contest(&contest));
        *out = contest.cell;
        *obstacle = contest.obstacle;
        if (*obstacle != OBSTACLE_SHORTCUT)
            return ZM_OK;
        distrust_key(race);
        restart(race, rules, goal, false);
        status = search_run(plain, root, out, obstacle);
        if (status == ZM_OK && !*obstacle)
            return ZM_OK;
    }
}

zm_status race_deepen(Race *race, Rules *rules, Goal goal, Position root, Cell *out) {
    AlphaBeta *pruning;
    Obstacle obstacle;
    distrust_key(race);
    TRY(begin_inquiry(race, rules->context, goal, root));
    TRY(race_pruning(race, &race->first, rules, goal, &pruning));
    race->inquiry.only_deepens = true;
    TRY(alphabeta_solve(pruning, &race->inquiry, NO_END, out, &obstacle));
    race->has_pruned[goal] |= *out != 0;
    return ZM_OK;
}
