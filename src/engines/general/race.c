/* Takes a position through the stages. contest.c shares out the work within each. */
#include "engines/general/race.h"

#include "engines/general/contest.h"
#include "engines/tuning.h"

zm_status race_init(Race *race, Rules *rules, Effort *effort, bool literal) {
    race->first.effort = effort;
    race->long_stage.effort = &race->long_effort;
    race->long_effort.context = race->won_moves.context = rules->context;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        TRY(search_new(rules, effort, goal, !literal, &race->first.plain[goal]));
    return ZM_OK;
}

void race_drop_pruning(Race *race, bool nim) {
    Stage *const stages[] = {&race->first, &race->long_stage};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        alphabeta_free(stages[i]->pruning[nim]);
        stages[i]->pruning[nim] = NULL;
    }
    race->inquiry.guide = NULL;
}

void race_free(Race *race) {
    race_drop_pruning(race, false);
    race_drop_pruning(race, true);
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        search_free(race->first.plain[goal]);
        search_free(race->long_stage.plain[goal]);
    }
    int_list_free(race->long_effort.context, &race->root);
    int_list_free(race->long_effort.context, &race->won);
    move_list_free(&race->won_moves);
}

void race_next_question(Race *race) {
    Effort *effort = &race->long_effort;
    *effort = (Effort){.context = effort->context, .positions = effort->positions};
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        race->is_unsuited[goal] = race->is_crowded[goal] = false;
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
    race_drop_pruning(race, false);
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
    race_drop_pruning(race, false);
    race_drop_pruning(race, true);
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

/* The first time, the moves of the root are tried in a fixed order, so that one can be shown. That
 * takes a search by alpha-beta alone, so it is done only if the plain one has hardly a chance. */
static zm_status run_long_contest(Contest *contest) {
    Race *race = contest->race;
    Inquiry *inquiry = &race->inquiry;
    Goal goal = contest->goal;
    Search **plain = &race->long_stage.plain[goal];
    if (!*plain) {
        TRY(search_new(contest->rules, &race->long_effort, goal, !race->distrusts_key, plain));
        search_allow(*plain, 0);
    }
    SearchReport first = search_report(contest->plain);
    if (first.expanded > contest->rules->context->budget->memory_limit / BUDGET_FOR_A_POSITION)
        search_restart(contest->plain, contest->rules, first.keyed);
    inquiry->deepening_allowance = 0;
    if (goal == GOAL_OUTCOME && !race->long_stage.pruning[0] &&
        contest_plain_share(race->first.pruning[0]) < 0.25) {
        race->winning_move = (Step){0};
        TRY(inquiry_seek_move(inquiry, contest->rules, &race->won_moves));
    }
    inquiry->guide = inquiry->wants_move ? race->first.pruning[0] : NULL;
    race->has_pruned[goal] = race->is_long[goal] = true;
    contest->stage = &race->long_stage;
    contest->plain = *plain;
    TRY(contest_run(contest,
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
        TRY(contest_run(&contest, status));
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
    TRY(alphabeta_solve(pruning, &race->inquiry, UINT64_MAX, out, &obstacle));
    race->has_pruned[goal] |= *out != 0;
    return ZM_OK;
}
