/* Who makes the first move of a rules file, and what each move is worth. */
#include "api/solver_handle.h"
#include "rules/plain_game.h"
#include "support/ask.h"
#include "support/tunings.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const players[] = {"Ann", "Ben"};

static void write_game(const PlainGame *game, bool keyed) {
    FILE *file = fopen("game.lua", "w");
    assert_non_null(file);
    plain_game_write(game, file);
    fprintf(file,
            "params = {'v'} players = {'Ann', 'Ben'}\n"
            "local function node(v) return nodes[2 * v + (partisan and turn - 1 or 0)] end\n"
            "function over(v) return node(v).over end\n"
            "function moves(v) for i, move in ipairs(node(v)) do\n"
            "  to(move[1], i %% 2) as('m' .. i)\n"
            "  if move[2] >= 0 then plus(move[2]) end\n"
            "  if scored then gain(move[3]) end\n"
            "  if move[4] == 1 then again() end\n"
            "end end %s\n",
            keyed ? "function key(v) return v end" : "");
    assert_int_equal(fclose(file), 0);
}

static int swap_result(int result) {
    return result < ONE_WINS ? result : ONE_WINS + TWO_WINS - result;
}

/* The plain solver always lets player 1 start. */
static void swap_players(PlainGame *game) {
    game->stuck = swap_result(game->stuck);
    game->endless = swap_result(game->endless);
    for (int v = 0; v < game->size; v++) {
        PlainNode *pair = game->nodes[v], held = pair[0];
        pair[0] = pair[1];
        pair[1] = held;
        pair[0].over = swap_result(pair[0].over);
        pair[1].over = swap_result(pair[1].over);
    }
}

typedef struct Number {
    char text[16];
} Number;

static Number number(int value, const char *none) {
    Number out;
    if (value == NO_VALUE)
        snprintf(out.text, sizeof out.text, "%s", none);
    else
        snprintf(out.text, sizeof out.text, "%d", value);
    return out;
}

/* A file, with the player who starts it, and the same game as the plain solver needs it. */
typedef struct Trial {
    int first, v;
    PlainGame game;
    PlainAnswer answers[MOST_NODES];
} Trial;

/* Each is checked as usual, and for one of its starters also by alpha-beta. */
static void for_random_games(void (*check)(const Trial *trial), int count, uint64_t seed) {
    static Trial trial;
    PlainGame *game = &trial.game;
    Random random = {seed}, tunings = {~seed};
    for (int i = 0; i < count; i++) {
        *game = (PlainGame){.cyclic = i % 3 == 1, .scored = i % 3 == 2, .sums = i % 4 == 3};
        game->partisan = random_below(&random, 4);
        game->extra_turns = random_below(&random, 3) == 0;
        game->has_over = random_below(&random, 2);
        game->stuck = LOSS + (int)random_below(&random, game->partisan ? 5 : 2);
        game->endless = DRAW + (int)random_below(&random, game->partisan ? 3 : 1);
        do
            plain_game_fill(game, &random);
        while (game->size == MOST_NODES); /* which leaves no room for another node */
        write_game(game, i % 5 < 2);
        trial.v = game->size - 1;
        for (trial.first = 1; trial.first <= 2; trial.first++, swap_players(game)) {
            plain_game_solve(game, trial.answers);
            check(&trial);
            if (i % 2 != trial.first - 1)
                continue;
            SearchTuning tuning = random_tuning(&tunings);
            tune_searches(&tuning);
            check(&trial);
            tune_searches(NULL);
        }
    }
}

static void check_table(const Trial *trial) {
    const char *length_field = trial->game.scored ? "score" : "plies";
    char winners[1024], details[2048];
    int a = sprintf(winners, "v,winner,name\n"), b = sprintf(details, "v,%s,wins\n", length_field);
    for (int v = 0; v < trial->game.size; v++) {
        const PlainAnswer *answer = &trial->answers[v];
        Winner winner = answer->winner;
        a += sprintf(winners + a, "%d,%s,%s\n", v, winner_name(winner),
                     winner == WINNER_DRAW ? "" : players[(int)winner ^ (trial->first - 1)]);
        b += sprintf(details + b, "%d,%s,%d\n", v,
                     number(trial->game.scored ? answer->score : answer->plies, "").text,
                     answer->wins);
    }
    assert_string_equal(ask("table game.lua v=0..%d --first %d --format csv --fields winner,name",
                            trial->v, trial->first),
                        winners);
    assert_string_equal(
        ask("table game.lua v=0..%d --first %d --format csv --fields %s,wins --audit", trial->v,
            trial->first, length_field),
        details);
}

static void either_player_may_start(void **state) {
    (void)state;
    for_random_games(check_table, 120, 1);
}

/* The best line ends as the plain solver says, be it by the rules or by repetition. */
static void check_match(const Trial *trial) {
    const PlainAnswer *answer = &trial->answers[trial->v];
    zm_solver *solver = zm_new();
    zm_request *request;
    zm_match *match;
    solver_budget(solver)->host.search_tuning = present_tuning();
    assert_int_equal(zm_request_new(solver, "play", &request), ZM_OK);
    assert_int_equal(zm_add_operand(request, "game.lua"), ZM_OK);
    assert_int_equal(zm_set_integer(request, "v", trial->v), ZM_OK);
    assert_int_equal(zm_set_integer(request, "--first", trial->first), ZM_OK);
    assert_int_equal(zm_match_open(request, NULL, &match), ZM_OK);
    int plies = 0;
    for (;; plies++) {
        assert_int_equal(zm_match_look(match), ZM_OK);
        assert_string_equal(zm_field(solver, "winner"), winner_name(answer->winner));
        if (trial->game.scored)
            assert_string_equal(zm_field(solver, "score"), number(answer->score, "").text);
        if (!zm_field(solver, "best"))
            break;
        assert_true(plies || !strcmp(zm_field(solver, "turn"), "first"));
        char best[64];
        snprintf(best, sizeof best, "%s", zm_field(solver, "best"));
        assert_int_equal(zm_match_play(match, best), ZM_OK);
        assert_int_equal(zm_match_undo(match), ZM_OK);
        assert_int_equal(zm_match_play(match, best), ZM_OK);
    }
    assert_true(answer->plies == NO_VALUE || answer->plies == plies);
    zm_match_close(match);
    zm_request_free(request);
    zm_free(solver);
}

static void a_match_follows_the_starter(void **state) {
    (void)state;
    for_random_games(check_match, 120, 2);
}

static void check_certificate(const Trial *trial) {
    static const char *const verdicts[] = {"the first player wins", "the second player wins",
                                           "draw"};
    bool has_line = trial->game.partisan && trial->first == 2;
    ask("solve game.lua v=%d --first %d --certificate proof", trial->v, trial->first);
    assert_contains(ask("verify proof"), verdicts[trial->answers[trial->v].winner]);
    char *proof = read_file("proof", NULL);
    bool is_new = has_line || strstr(proof, "\nbounds\n");
    assert_contains(proof, is_new ? "zermelo certificate 2\n" : "zermelo certificate 1\n");
    assert_int_equal(strstr(proof, "\nfirst 2\n") != NULL, has_line);
    free(proof);
}

static void a_certificate_says_who_starts(void **state) {
    (void)state;
    for_random_games(check_certificate, 120, 4);
}

/* Player 1 takes one token, and player 2 takes two. */
static const char TAKE[] = "params = {'n'} partisan = true\n"
                           "function start(n) assert(turn == 1) return n end\n"
                           "function moves(n) if n >= turn then to(n - turn) end end\n"
                           "function show(n) return 'turn ' .. turn end\n";

static void the_rules_see_the_real_turn(void **state) {
    (void)state;
    write_file("take.lua", TAKE);
    write_file("take.c", "#include <zermelo_rules.h>\n"
                         "const char *params = \"n\"; const int partisan = 1;\n"
                         "void moves(const int64_t *p, int count) {\n"
                         "    if (p[0] >= turn) to(p[0] - turn);\n"
                         "}\n");
    assert_string_equal(ask("count take.lua n=0..29"), "20\n");
    assert_string_equal(ask("count take.lua n=0..29 --first 2"), "10\n");
    if (HAS_COMPILER)
        assert_string_equal(ask("count take.c n=0..29 --first 2"), "10\n");
    assert_contains(ask("solve take.lua n=1 --first 2"),
                    "The second player wins take.lua n=1, where player 2 moves first.");
    assert_string_equal(
        ask_field("winner_after", "solve take.lua n=5 --first 2 --after '3;2' --json"), "first");
    assert_contains(ask_with("quit\n", "play take.lua n=4 --first 2 --side second").answer,
                    "turn 2");
    assert_contains(ask("check take.lua n=0..29 --first 2 --claim 'n %% 3 == 2'"), "30");
    assert_contains(ask("plot take.lua n=0..9 --first 2"), "started by player 2");
}

static void an_audit_starts_with_the_starter(void **state) {
    (void)state;
    write_file("lone.lua", "params = {'n'} partisan = true\n"
                           "function moves(n) if n == 9 and turn == 2 then to(0) to(1) end\n"
                           "  if n == 1 then to(0) end end\n"
                           "function key(n) return n // 2 end\n");
    ask("solve lone.lua n=9 --audit");
    ask_fails(ZM_BAD_INPUT, "make the key tell them apart", "solve lone.lua n=9 --audit --first 2");
}

static void shards_know_who_starts(void **state) {
    (void)state;
    write_file("take.lua", TAKE);
    ask("count take.lua n=0..29 --shard 0/2 -o plain.0");
    ask("count take.lua n=0..29 --shard 1/2 -o one.1 --first 1");
    ask("count take.lua n=0..29 --shard 0/2 -o two.0 --first 2");
    ask("count take.lua n=0..29 --shard 1/2 -o two.1 --first 2");
    assert_string_equal(ask("merge plain.0 one.1"), "20\n");
    assert_string_equal(ask("merge two.0 two.1"), "10\n");
    ask_fails(ZM_BAD_INPUT, "--first", "merge plain.0 two.1");
}

static int take_moves(void *user, const int64_t *p, int count, int turn, zm_moves *out) {
    (void)user;
    if (p[0] >= turn)
        zm_move(out, &(int64_t){p[0] - turn}, count);
    return 0;
}

static void an_open_game_serves_both_starters(void **state) {
    (void)state;
    zm_callbacks callbacks = {.size = sizeof callbacks,
                              .params = "n",
                              .players = {"Ann", "Ben"},
                              .partisan = 1,
                              .moves = take_moves};
    zm_solver *solver = zm_new();
    zm_game *game;
    zm_request *request;
    assert_int_equal(zm_game_open_callbacks(solver, "take", &callbacks, &game), ZM_OK);
    assert_int_equal(zm_request_new(solver, "solve", &request), ZM_OK);
    for (int i = 0; i < 12; i++) {
        int n = i / 2, first = 1 + i % 2;
        bool wins = n % 3 >= first;
        assert_int_equal(zm_set_integer(request, "n", n), ZM_OK);
        assert_int_equal(zm_set_integer(request, "--first", first), ZM_OK);
        assert_int_equal(zm_run(request, game), ZM_OK);
        assert_string_equal(zm_field(solver, "winner"), wins ? "first" : "second");
        assert_string_equal(zm_field(solver, "name"), players[wins ? first - 1 : 2 - first]);
    }
    zm_request_free(request);
    zm_game_close(game);
    zm_free(solver);
}

static void only_a_rules_file_has_a_choice_of_starter(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "dot is built in", "solve dot n=3 --first 2");
    ask_fails(ZM_BAD_INPUT, "0.77 is built in", "count 0.77 n=1..3 --first 1");
    ask_fails(ZM_BAD_INPUT, "write one of 1|2", "solve domineering rows=2 columns=2 --first 3");
}

/* The plain solver values a move as the only one from a node of its own. */
static void check_every_move(const Trial *trial) {
    static PlainGame game;
    const PlainNode *node = &trial->game.nodes[trial->v][0];
    char expected[4096] = "[";
    int length = 1;
    game = trial->game;
    PlainNode *forced = game.nodes[game.size++];
    for (int i = 0; i < node->count && !node->over; i++) {
        PlainAnswer answers[MOST_NODES], *answer = &answers[game.size - 1];
        forced[0] = (PlainNode){.count = 1, .moves = {node->moves[i]}};
        plain_game_solve(&game, answers);
        length += sprintf(expected + length,
                          "%s{\"move\":\"m%d\",\"winner\":\"%s\",\"plies\":%s,\"score\":%s}",
                          i ? "," : "", i + 1, winner_name(answer->winner),
                          number(answer->plies - (answer->plies != NO_VALUE), "null").text,
                          number(answer->score, "null").text);
    }
    sprintf(expected + length, "]");
    const char *const options[] = {"", game.scored ? "--fields winner" : "--fields plies"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_string_equal(ask_field("every_move",
                                      "solve game.lua v=%d --first %d --every-move --json %s",
                                      trial->v, trial->first, options[i]),
                            expected);
}

static void every_move_has_its_exact_value(void **state) {
    (void)state;
    for_random_games(check_every_move, 120, 3);
}

/* After `slow` the winner is found at once, but the plies need a look at n other moves. */
static const char WIDE[] = "settings = {'n'} function start() return -1 end\n"
                           "function moves(p)\n"
                           "  if p == -1 then to(0) as('quick') to(-2) as('slow')\n"
                           "  elseif p == -2 then to(-3) for i = 1, n do to(i) end\n"
                           "  elseif p == -3 then to(1)\n"
                           "  elseif p > 0 then to(0) end\n"
                           "end\n";

static int note_plies(void *user, zm_solver *solver) {
    const char *plies = zm_field(solver, "plies");
    sprintf(strchr(user, 0), "%.1s", plies ? plies : "-");
    return 0;
}

static void expect_plies_in_a_match(const char *fields, const char *expected) {
    char plies[8] = "";
    zm_solver *solver = zm_new();
    zm_request *request;
    zm_match *match;
    assert_int_equal(zm_request_new(solver, "play", &request), ZM_OK);
    assert_int_equal(zm_add_operand(request, "wide.lua"), ZM_OK);
    assert_int_equal(zm_set_integer(request, "n", 100000), ZM_OK);
    assert_int_equal(zm_set_text(request, "--fields", fields), ZM_OK);
    assert_int_equal(zm_match_open(request, NULL, &match), ZM_OK);
    zm_on_row(solver, note_plies, plies);
    assert_int_equal(zm_match_moves(match), ZM_OK);
    assert_string_equal(plies, expected);
    zm_match_close(match);
    zm_request_free(request);
    zm_free(solver);
}

static void costly_plies_are_counted_only_on_request(void **state) {
    (void)state;
    write_file("wide.lua", WIDE);
    assert_string_equal(
        ask_field("every_move", "solve wide.lua n=1e5 --every-move --json --fields winner"),
        "[{\"move\":\"quick\",\"winner\":\"first\",\"plies\":0,\"score\":null},"
        "{\"move\":\"slow\",\"winner\":\"second\",\"plies\":null,\"score\":null}]");
    assert_contains(ask("solve wide.lua n=1e5 --every-move --fields plies"),
                    "slow      the second player wins in 3 plies");
    assert_contains(ask_with("moves\n", "play wide.lua n=1e5 --side second --fields plies").answer,
                    "slow      Zermelo wins in 3 plies");
    expect_plies_in_a_match(NULL, "0-");
    expect_plies_in_a_match("plies", "03");
    ask_fails(ZM_BAD_INPUT, "no field 'plies'", "play 0.77 n=5 --fields plies");
}

static void the_list_follows_the_given_line(void **state) {
    (void)state;
    assert_string_equal(
        ask_field("every_move", "solve deque a=10,80,90,30 --after left --every-move --json"),
        "[{\"move\":\"left\",\"winner\":\"second\",\"plies\":null,\"score\":-10},"
        "{\"move\":\"right\",\"winner\":\"second\",\"plies\":null,\"score\":-10}]");
    assert_contains(ask("solve dot n=1 --after '-1;2' --every-move"), "There is no move to list.");
    assert_string_equal(ask_field("every_move", "solve dot n=1 --after '-1;2' --every-move --json"),
                        "[]");
    ask_fails(ZM_BAD_INPUT, "does not go with --every-move", "solve dot --cases --every-move");
}

static void a_long_list_is_cut_and_says_so(void **state) {
    (void)state;
    static const char *const games[] = {"paper-strip n=1e18", "0.77 heaps=1e18,3",
                                        "cops graph=cycle:60 k=2", "catch-me n=1e9 m=1e9 a=2 b=3",
                                        "sticks n=2000 takes=@takes"};
    FILE *file = fopen("takes", "w");
    assert_non_null(file);
    for (int take = 1; take <= 1001; take++)
        fprintf(file, "%d\n", take);
    assert_int_equal(fclose(file), 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Reply reply = ask_with(NULL, "solve %s --every-move --json", games[i]);
        size_t length;
        assert_string_equal(reply_field(reply, "more_moves"), "true");
        assert_int_equal(zm_get_length(reply.solver, "every_move", &length), ZM_OK);
        assert_int_equal(length, 1000);
        assert_contains(ask("solve %s --every-move --moves 2", games[i]),
                        "and more, which --moves N");
    }
    assert_string_equal(ask_field("more_moves", "solve nim heaps=3 --every-move --moves 3 --json"),
                        "false");
    assert_string_equal(ask_field("more_moves", "solve nim heaps=3 --every-move --moves 2 --json"),
                        "true");
    const char *answer =
        ask_with("moves\nmoves x\nmoves 99\n", "play paper-strip n=70 --side second").answer;
    assert_contains(answer, "and more, which moves N lists\nTry again: moves takes");
    assert_contains(answer, "\n  69 ");
}

static void an_unproved_result_is_not_given(void **state) {
    (void)state;
    Reply reply =
        ask_with(NULL, "solve catch-me n=1e9 m=3 a=3 b=5 --after '1 1' --every-move --json");
    assert_contains(reply.answer, "\"winner\":null");
    assert_contains(reply.notes, "--method search");
}

static void the_names_of_moves_stay_text(void **state) {
    (void)state;
    write_file("names.lua",
               "params = {'n'}\n"
               "function moves(n) if n > 0 then to(0) as(7) to(0) as('\"%s\\\\') end end\n");
    Reply reply = ask_with(NULL, "solve names.lua n=1 --every-move --json");
    assert_contains(reply_field(reply, "every_move[0]"), "{\"move\":\"7\",");
    assert_contains(reply_field(reply, "every_move[1]"), "{\"move\":\"\\\"%s\\\\\",");
    assert_null(zm_field(reply.solver, "every_move[2]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(either_player_may_start),           TEST(a_match_follows_the_starter),
        TEST(a_certificate_says_who_starts),     TEST(the_rules_see_the_real_turn),
        TEST(an_audit_starts_with_the_starter),  TEST(shards_know_who_starts),
        TEST(an_open_game_serves_both_starters), TEST(only_a_rules_file_has_a_choice_of_starter),
        TEST(every_move_has_its_exact_value),    TEST(costly_plies_are_counted_only_on_request),
        TEST(the_list_follows_the_given_line),   TEST(a_long_list_is_cut_and_says_so),
        TEST(an_unproved_result_is_not_given),   TEST(the_names_of_moves_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
