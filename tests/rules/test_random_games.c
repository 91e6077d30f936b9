/* Seeded random games, written as Lua files, against the plain solver. Each kind is solved as
 * usual, and then with a random tuning, so that alpha-beta does the work. ZERMELO_SEED picks other
 * games. */
#include "games/catalogue.h"
#include "rules/plain_game.h"
#include "support/ask.h"
#include "support/tunings.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* How a file spells its positions. Each leads to another kind of memo. */
typedef enum Spelling { DENSE, SPARSE, LONG, STRINGS, KEYED, SIEVED, SPELLING_COUNT } Spelling;

typedef struct Trial {
    Context *context;
    Random random;
    PlainGame game;
    PlainAnswer answers[LARGE_NODES];
    int first_row; /* of its tables, which end at the last node */
    bool prunes;
    int scale; /* of the file's gains */
    bool prefers, shuffles;
    int pruned, lasted, bounded; /* count answers by alpha-beta, its long stage, and its proofs */
} Trial;

static int below(Trial *trial, int bound) {
    return (int)random_below(&trial->random, (uint64_t)bound);
}

static void write_game(const Trial *trial, Spelling spelling) {
    const PlainGame *game = &trial->game;
    static const char *const spellings[SPELLING_COUNT][2] = {
        [DENSE] = {"v", "a"},
        [SPARSE] = {"v * 1000003, v * 7919", "a // 1000003"},
        [LONG] = {"v << 58, -v, math.mininteger", "-b"},
        [STRINGS] = {"'node ' .. v, v, ('x'):rep(v % 30 * 5)", "b"},
        [KEYED] = {"v, i % 3", "a"},
        [SIEVED] = {"v", "a"}};
    FILE *file = fopen("game.lua", "w");
    assert_non_null(file);
    plain_game_write(game, file);
    fprintf(file,
            "params = {'v'}\n"
            "local function spell(v, i) return %s end\n"
            "local function node(a, b) return nodes[2 * (%s) + (partisan and turn - 1 or 0)] end\n"
            "function start(v) return spell(v, 0) end\n"
            "local shift = 0\n"
            "function moves(a, b) local list = node(a, b) %s for k = 1, #list do\n"
            "  local i = (k + shift - 1) %% #list + 1\n"
            "  local move = list[i]\n"
            "  to(spell(move[1], i)) as(i) %s\n"
            "  if move[2] >= 0 then plus(spell(move[2], i + 1)) end\n"
            "  if scored then gain(move[3] * %d) end\n"
            "  if move[4] == 1 then again() end\n"
            "end end\n",
            spellings[spelling][0], spellings[spelling][1],
            trial->shuffles ? "shift = shift + 1" : "",
            trial->prefers ? "prefer((move[1] * 7 + i) % 5 - 2)" : "", trial->scale);
    if (game->has_over)
        fprintf(file, "function over(a, b) return node(a, b).over end\n");
    if (spelling == KEYED)
        fprintf(file, "function key(a) return a end\n");
    if (spelling == SIEVED && !game->partisan)
        fprintf(file,
                "function unmoves(v) for u = 0, %d do for _, move in ipairs(nodes[2 * u]) do\n"
                "  if move[1] == v and move[2] < 0 and move[4] == 0 then from(u) end\n"
                "end end end\n",
                game->size - 1);
    assert_int_equal(fclose(file), 0);
}

static const char *cell(int value, char text[16]) {
    snprintf(text, 16, "%d", value);
    return value == NO_VALUE ? "" : text;
}

/* Alpha-beta may prove a nim value without meeting the position for which xor fails. */
static int allowed_nim(const Trial *trial, int v, const char *table) {
    char start[16];
    sprintf(start, "\n%d,", v);
    const char *row = strstr(table, start);
    const char *nim = row ? strchr(row + strlen(start), ',') + 1 : "";
    if (trial->answers[v].nim != NO_VALUE || !trial->prunes || *nim < '0' || *nim > '9')
        return trial->answers[v].nim;
    int heap = (int)strtol(nim, NULL, 10);
    assert_true(plain_game_loses_beside(&trial->game, v, heap));
    return heap;
}

/* Each field is asked for alone, as each has a search of its own, and then all together. */
static void check_fields(const Trial *trial) {
    const PlainGame *game = &trial->game;
    static const char *const choices[2][5] = {
        {"winner", "winner,nim", "winner,plies", "wins", "winner,nim,plies,wins"},
        {"winner", "winner,score,wins"}};
    for (size_t i = 0; i < COUNT_OF(choices[0]) && choices[game->scored][i]; i++) {
        const char *fields = choices[game->scored][i];
        char expected[2048], text[16];
        const char *table = ask("table game.lua v=%d..%d --format csv --fields %s --threads %d",
                                trial->first_row, game->size - 1, fields, trial->context->threads);
        int length = sprintf(expected, "v,%s\n", fields);
        for (int v = trial->first_row; v < game->size; v++) {
            const PlainAnswer *answer = &trial->answers[v];
            int nim = strstr(fields, "nim") ? allowed_nim(trial, v, table) : NO_VALUE;
            const int values[] = {nim, answer->plies, answer->score, answer->wins};
            const char *const names[] = {"nim", "plies", "score", "wins"};
            length += sprintf(expected + length, "%d", v);
            if (strstr(fields, "winner"))
                length += sprintf(expected + length, ",%s", winner_name(answer->winner));
            for (size_t k = 0; k < COUNT_OF(names); k++)
                if (strstr(fields, names[k]))
                    length += sprintf(expected + length, ",%s", cell(values[k], text));
            length += sprintf(expected + length, "\n");
        }
        assert_string_equal(table, expected);
    }
}

/* A win by endless play is worth more than any score. */
static int worth(Winner side, const Evaluation *evaluation) {
    if (evaluation->has_score)
        return (int)(side == WINNER_FIRST ? evaluation->score : -evaluation->score);
    return evaluation->winner == side ? INT_MAX : evaluation->winner == WINNER_DRAW ? 0 : INT_MIN;
}

static void play_one_move(Context *context, Match *match, bool best, Random *random) {
    Text move = text_new(context);
    bool legal;
    assert_ok(context,
              best ? match->ops->best(match, &move) : match->ops->vary(match, random, &move));
    for (int time = 0; time < 2; time++) {
        if (time)
            assert_ok(context, match->ops->undo(match));
        assert_ok(context, match->ops->play(match, text_string(&move), &legal));
        assert_true(legal);
    }
    text_free(&move);
}

/* Best play gets a side its due against anything, and takes exactly `plies` against best play. */
static void check_matches(Trial *trial, int v) {
    Context *context = trial->context;
    const PlainAnswer *answer = &trial->answers[v];
    GameRequest request = {.name = "game.lua"};
    Value value = value_integer(v);
    Evaluation due = {
        .winner = answer->winner, .has_score = answer->score != NO_VALUE, .score = answer->score};
    Game *game;
    assert_ok(context, game_open(context, &request, &game));
    for (Winner careless = WINNER_FIRST; careless <= WINNER_DRAW; careless++) {
        Match *match;
        Evaluation end;
        int plies = 0;
        assert_ok(context, match_open(game, &value, DEFAULT_MOVE_LIMIT, &match));
        for (; !match->over; plies++)
            play_one_move(context, match, match->turn != careless, &trial->random);
        assert_ok(context, match->ops->evaluate(match, &end));
        bool is_hurried = !trial->prunes || !match->may_be_unhurried;
        match_release(&match);
        for (Winner side = WINNER_FIRST; side <= WINNER_SECOND; side++)
            assert_true(side == careless || worth(side, &end) >= worth(side, &due));
        if (careless == WINNER_DRAW && answer->plies != NO_VALUE && is_hurried)
            assert_int_equal(plies, answer->plies);
    }
    game_close(game);
}

/* Alpha-beta may prove a score without meeting the cycle. Only the verifier can judge that. */
static void check_unrefused(int v, const Answer *answer) {
    char claim[64];
    sprintf(claim, "the score is %d,", (int)answer_integer(answer, FIELD_SCORE));
    Reply reply = ask_with(NULL, "solve game.lua v=%d --certificate proof --threads 1", v);
    if (reply.status == ZM_OK)
        assert_contains(ask("verify proof"), claim);
    else
        assert_reply(reply, ZM_BAD_INPUT, "play can return to");
}

/* One game, and so one memo, is asked about each start. Returns whether it refused any. */
static bool check_refusals(Trial *trial) {
    Context *context = trial->context;
    const PlainGame *plain = &trial->game;
    const PlainAnswer *answers = trial->answers;
    GameRequest request = {.name = "game.lua"};
    Game *game;
    bool refused = false;
    assert_ok(context, game_open(context, &request, &game));
    for (int row = 0, first = below(trial, MOST_NODES); row < plain->size; row++) {
        int v = (first + row) % plain->size;
        Value value = value_integer(v);
        Answer answer;
        zm_status status = game->ops->solve(game, &value, 0, &answer);
        refused |= answers[v].refused;
        if (answers[v].refused && trial->prunes && status == ZM_OK) {
            check_unrefused(v, &answer);
            continue;
        }
        assert_int_equal(status, answers[v].refused ? ZM_BAD_INPUT : ZM_OK);
        if (answers[v].refused) {
            assert_contains(context->error.message, "play can return to");
            continue;
        }
        assert_int_equal(answer.winner, answers[v].winner);
        assert_int_equal(answer_has(&answer, FIELD_SCORE) ? answer_integer(&answer, FIELD_SCORE)
                                                          : NO_VALUE,
                         answers[v].score);
    }
    game_close(game);
    return refused;
}

static void check_certificate(Trial *trial, int v) {
    static const char *const verdicts[] = {"the first player wins", "the second player wins",
                                           "draw"};
    const char *answer = ask("solve game.lua v=%d --certificate proof --threads %d %s", v,
                             trial->context->threads, trial->prunes && v % 2 ? "" : "--audit");
    assert_contains(answer, "Proved by");
    trial->pruned += strstr(answer, "alpha-beta") || strstr(answer, "a long search");
    trial->lasted += strstr(answer, "a long search") != NULL;
    assert_contains(ask("verify proof"), verdicts[trial->answers[v].winner]);
    char *proof = read_file("proof", NULL);
    trial->bounded += strstr(proof, "\nbounds\n") != NULL;
    free(proof);
}

static void make_game(Trial *trial, PlainGame kind, Spelling spelling) {
    PlainGame *game = &trial->game;
    *game = kind;
    game->partisan = below(trial, 3) == 0 || kind.partisan;
    game->extra_turns = below(trial, 4) == 0;
    game->has_over = below(trial, 2);
    game->stuck = LOSS;
    if (below(trial, 2))
        game->stuck += below(trial, game->partisan ? 5 : 3);
    game->endless = DRAW + below(trial, game->partisan ? 3 : 1);
    plain_game_fill(game, &trial->random);
    plain_game_solve(game, trial->answers);
    trial->first_row = game->is_large ? game->size - 3 : 0;
    trial->scale = 1;
    if (trial->prunes) {
        SearchTuning tuning = random_tuning(&trial->random);
        if (game->is_large && tuning.most_buckets < SIZE_MAX) /* less takes exponential time */
            tuning.most_buckets = LARGE_NODES / 4 + 32 * tuning.most_buckets;
        tune_searches(&tuning);
        trial->scale = below(trial, 3) ? 1 : 1009; /* past the bits of a narrow table */
        trial->prefers = below(trial, 2);
        trial->shuffles = below(trial, 6) == 0;
    }
    for (PlainAnswer *answer = trial->answers; answer < trial->answers + game->size; answer++)
        answer->score *= answer->score == NO_VALUE ? 1 : trial->scale;
    write_game(trial, spelling);
}

/* Returns the winner of the start that it looked at most closely, or NO_VALUE for a refusal. */
static int check_game(Trial *trial) {
    const PlainGame *game = &trial->game;
    if (game->careless_tolls && check_refusals(trial))
        return NO_VALUE;
    check_fields(trial);
    int v = game->size - 1 - below(trial, 2);
    check_matches(trial, v);
    for (int other = 0; game->scored && game->cyclic && other < v; other += 2)
        check_matches(trial, other);
    check_certificate(trial, v);
    return (int)trial->answers[v].winner;
}

static Trial *begin_trials(Context *context, uint64_t seed, bool prunes) {
    static Trial trial;
    const char *other = getenv("ZERMELO_SEED");
    seed += other ? strtoull(other, NULL, 10) << 8 : 0;
    trial = (Trial){.context = context, .random = {seed}, .prunes = prunes};
    tune_searches(NULL);
    return &trial;
}

static void check_games_by(Trial *trial, PlainGame kind, int count) {
    bool seen[3] = {false};
    int refusals = 0;
    for (int i = 0; i < count; i++) {
        make_game(trial, kind, (Spelling)(i % SPELLING_COUNT));
        int winner = check_game(trial);
        if (winner == NO_VALUE)
            refusals++;
        else
            seen[winner] = true;
    }
    if (getenv("ZERMELO_SEED"))
        return;
    assert_true(trial->prunes || (seen[WINNER_FIRST] && seen[WINNER_SECOND] && seen[WINNER_DRAW]));
    assert_true(!kind.careless_tolls || refusals > count / 8);
    assert_true(!trial->prunes || kind.careless_tolls || (trial->pruned && trial->lasted));
    assert_true(!trial->prunes || kind.cyclic || kind.sums || trial->bounded);
}

static void check_games(Context *context, PlainGame kind, int count, uint64_t seed) {
    context->threads = 1;
    check_games_by(begin_trials(context, seed, false), kind, count);
    check_games_by(begin_trials(context, seed + 100, true), kind, count / 2);
}

/* The trials of each number of threads meet alpha-beta's long stage. */
static void check_on_threads(Context *context, PlainGame kind, int count, uint64_t seed) {
    static const int threads[] = {1, 2, 7};
    for (size_t k = 0; k < COUNT_OF(threads); k++) {
        Trial *trial = begin_trials(context, seed + 20 * k, true);
        context->threads = threads[k];
        for (int i = 0; i < count || !trial->lasted; i++) {
            assert_true(i < count + 100);
            PlainGame mixed = kind;
            mixed.scored = i % 3 == 2;
            mixed.cyclic = !kind.is_large && below(trial, 2);
            mixed.sums = !kind.is_large && below(trial, 3) == 0;
            make_game(trial, mixed, (Spelling)below(trial, SPELLING_COUNT));
            check_game(trial);
        }
    }
}

static void small_games_on_threads(void **state) {
    check_on_threads(*state, (PlainGame){0}, 6, 13);
}

static void large_games_on_threads(void **state) {
    check_on_threads(*state, (PlainGame){.is_large = true}, 3, 14);
}

static void games_that_end(void **state) { check_games(*state, (PlainGame){0}, 120, 1); }

static void games_with_cycles(void **state) {
    check_games(*state, (PlainGame){.cyclic = true}, 240, 2);
}

static void games_with_sums(void **state) {
    check_games(*state, (PlainGame){.sums = true}, 120, 3);
}

static void games_with_sums_and_cycles(void **state) {
    check_games(*state, (PlainGame){.sums = true, .cyclic = true}, 90, 4);
}

static void scored_games(void **state) {
    check_games(*state, (PlainGame){.scored = true}, 60, 5);
    check_games(*state, (PlainGame){.scored = true, .sums = true}, 60, 6);
}

static void scored_games_with_cycles(void **state) {
    PlainGame kind = {.scored = true, .cyclic = true};
    check_games(*state, kind, 120, 7);
    kind.partisan = true;
    check_games(*state, kind, 180, 8);
    kind.sums = true;
    check_games(*state, kind, 60, 9);
}

static void other_scored_cycles_are_refused_and_spoil_no_other_start(void **state) {
    PlainGame kind = {.scored = true, .cyclic = true, .careless_tolls = true};
    check_games(*state, kind, 60, 10);
    kind.partisan = true;
    check_games(*state, kind, 180, 11);
    kind.sums = true;
    check_games(*state, kind, 30, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(small_games_on_threads),
        TEST(large_games_on_threads),
        TEST(games_that_end),
        TEST(games_with_cycles),
        TEST(games_with_sums),
        TEST(games_with_sums_and_cycles),
        TEST(scored_games),
        TEST(scored_games_with_cycles),
        TEST(other_scored_cycles_are_refused_and_spoil_no_other_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
