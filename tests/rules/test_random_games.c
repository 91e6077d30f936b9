/* Seeded random games, written as Lua files, against the plain solver. */
#include "games/catalogue.h"
#include "rules/plain_game.h"
#include "support/ask.h"

#include <limits.h>
#include <stdio.h>

/* How a file spells its positions. Each leads to another kind of memo. */
typedef enum Spelling { DENSE, SPARSE, LONG, STRINGS, KEYED, SIEVED, SPELLING_COUNT } Spelling;

static const char *const results[] = {"false", "LOSS", "WIN", "DRAW", "wins(1)", "wins(2)"};

static void write_nodes(FILE *file, const PlainGame *game) {
    fprintf(file, "local nodes = {\n");
    for (int index = 0; index < 2 * game->size; index++) {
        const PlainNode *node = &game->nodes[index / 2][index % 2];
        fprintf(file, "[%d] = {over = %s,", index, results[node->over]);
        for (const PlainMove *move = node->moves; move < node->moves + node->count; move++)
            fprintf(file, "{%d, %d, %d, %d},", move->to, move->plus, move->gain, move->again);
        fprintf(file, "},\n");
    }
    fprintf(file, "}\n");
}

static void write_game(const PlainGame *game, Spelling spelling) {
    static const char *const spellings[SPELLING_COUNT][2] = {
        [DENSE] = {"v", "a"},
        [SPARSE] = {"v * 1000003, v * 7919", "a // 1000003"},
        [LONG] = {"v << 58, -v, math.mininteger", "-b"},
        [STRINGS] = {"'node ' .. v, v, ('x'):rep(v * 5)", "b"},
        [KEYED] = {"v, i % 3", "a"},
        [SIEVED] = {"v", "a"}};
    FILE *file = fopen("game.lua", "w");
    assert_non_null(file);
    write_nodes(file, game);
    fprintf(file,
            "params = {'v'} partisan = %s scored = %s stuck = %s endless = %s\n"
            "local function spell(v, i) return %s end\n"
            "local function node(a, b) return nodes[2 * (%s) + (partisan and turn - 1 or 0)] end\n"
            "function start(v) return spell(v, 0) end\n"
            "function moves(a, b) for i, move in ipairs(node(a, b)) do\n"
            "  to(spell(move[1], i))\n"
            "  if move[2] >= 0 then plus(spell(move[2], i + 1)) end\n"
            "  if scored then gain(move[3]) end\n"
            "  if move[4] == 1 then again() end\n"
            "end end\n",
            game->partisan ? "true" : "false", game->scored ? "true" : "false",
            results[game->stuck], results[game->endless], spellings[spelling][0],
            spellings[spelling][1]);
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

/* Each field is asked for alone, as each has a search of its own, and then all together. */
static void check_fields(const PlainGame *game, const PlainAnswer *answers) {
    static const char *const choices[2][5] = {
        {"winner", "winner,nim", "winner,plies", "wins", "winner,nim,plies,wins"},
        {"winner", "winner,score,wins"}};
    for (size_t i = 0; i < COUNT_OF(choices[0]) && choices[game->scored][i]; i++) {
        const char *fields = choices[game->scored][i];
        char expected[2048], text[16];
        int length = sprintf(expected, "v,%s\n", fields);
        for (int v = 0; v < game->size; v++) {
            const PlainAnswer *answer = &answers[v];
            const int values[] = {answer->nim, answer->plies, answer->score, answer->wins};
            const char *const names[] = {"nim", "plies", "score", "wins"};
            length += sprintf(expected + length, "%d", v);
            if (strstr(fields, "winner"))
                length += sprintf(expected + length, ",%s", winner_name(answer->winner));
            for (size_t k = 0; k < COUNT_OF(names); k++)
                if (strstr(fields, names[k]))
                    length += sprintf(expected + length, ",%s", cell(values[k], text));
            length += sprintf(expected + length, "\n");
        }
        assert_string_equal(
            ask("table game.lua v=0..%d --format csv --fields %s", game->size - 1, fields),
            expected);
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
static void check_matches(Context *context, int v, const PlainAnswer *answer, Random *random) {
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
            play_one_move(context, match, match->turn != careless, random);
        assert_ok(context, match->ops->evaluate(match, &end));
        match_release(&match);
        for (Winner side = WINNER_FIRST; side <= WINNER_SECOND; side++)
            assert_true(side == careless || worth(side, &end) >= worth(side, &due));
        if (careless == WINNER_DRAW && answer->plies != NO_VALUE)
            assert_int_equal(plies, answer->plies);
    }
    game_close(game);
}

/* One game, and so one memo, is asked about each start. Returns whether it refused any. */
static bool check_refusals(Context *context, const PlainGame *plain, const PlainAnswer *answers,
                           Random *random) {
    GameRequest request = {.name = "game.lua"};
    Game *game;
    bool refused = false;
    assert_ok(context, game_open(context, &request, &game));
    for (int row = 0, first = (int)random_below(random, MOST_NODES); row < plain->size; row++) {
        int v = (first + row) % plain->size;
        Value value = value_integer(v);
        Answer answer;
        zm_status status = game->ops->solve(game, &value, 0, &answer);
        assert_int_equal(status, answers[v].refused ? ZM_BAD_INPUT : ZM_OK);
        refused |= answers[v].refused;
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

static void check_certificate(int v, const PlainAnswer *answer) {
    static const char *const verdicts[] = {"the first player wins", "the second player wins",
                                           "draw"};
    assert_contains(ask("solve game.lua v=%d --certificate proof --audit", v), "Proved by");
    assert_contains(ask("verify proof"), verdicts[answer->winner]);
}

static void check_games(Context *context, PlainGame kind, int count, uint64_t seed) {
    static PlainGame game;
    Random random = {seed};
    bool seen[3] = {false};
    int refusals = 0;
    for (int trial = 0; trial < count; trial++) {
        game = kind;
        game.partisan = random_below(&random, 3) == 0 || kind.partisan;
        game.extra_turns = random_below(&random, 4) == 0;
        game.has_over = random_below(&random, 2);
        game.stuck = LOSS;
        if (random_below(&random, 2))
            game.stuck += (int)random_below(&random, game.partisan ? 5 : 3);
        game.endless = DRAW + (int)random_below(&random, game.partisan ? 3 : 1);
        plain_game_fill(&game, &random);
        PlainAnswer answers[MOST_NODES];
        plain_game_solve(&game, answers);
        write_game(&game, (Spelling)(trial % SPELLING_COUNT));
        if (game.careless_tolls && check_refusals(context, &game, answers, &random)) {
            refusals++;
            continue;
        }
        check_fields(&game, answers);
        int v = game.size - 1 - (int)random_below(&random, 2);
        check_matches(context, v, &answers[v], &random);
        for (int other = 0; game.scored && game.cyclic && other < v; other += 2)
            check_matches(context, other, &answers[other], &random);
        check_certificate(v, &answers[v]);
        seen[answers[v].winner] = true;
    }
    assert_true(seen[WINNER_FIRST] && seen[WINNER_SECOND] && seen[WINNER_DRAW]);
    assert_true(!kind.careless_tolls || refusals > count / 8);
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
