/* Rules as a host's callbacks, against the same games in Lua. */
#include "support/support.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CALLBACKS(...) ((zm_callbacks){.size = sizeof(zm_callbacks), __VA_ARGS__})
#define MOVES(name)                                                                                \
    static int name(void *user __attribute__((unused)), const int64_t *p,                          \
                    int count __attribute__((unused)), int turn __attribute__((unused)),           \
                    zm_moves *out)
#define AT(item) &(int64_t){item}, 1

static zm_solver *solver;

static void expect(zm_status status, zm_status wanted, const char *part) {
    if (status != wanted || !strstr(zm_error(solver), part))
        fail_msg("status %d and '%s', not %d and '%s'", status, zm_error(solver), wanted, part);
}

static zm_game *open_callbacks(zm_callbacks callbacks) {
    zm_game *game;
    expect(zm_game_open_callbacks(solver, "g", &callbacks, &game), ZM_OK, "");
    return game;
}

/* The words are NAME=NOTATION, --OPTION=TEXT or --OPTION. */
static zm_request *make_request(const char *verb, const char *words) {
    zm_request *request;
    char copy[256], *rest = copy;
    snprintf(copy, sizeof copy, "%s", words);
    expect(zm_request_new(solver, verb, &request), ZM_OK, "");
    for (char *value; (value = strsep(&rest, " "));) {
        const char *name = strsep(&value, "=");
        expect(value ? zm_set_notation(request, name, value) : zm_set_integer(request, name, 1),
               ZM_OK, "");
    }
    return request;
}

static zm_status run(zm_game *game, const char *verb, const char *words) {
    zm_request *request = make_request(verb, words);
    zm_status status = zm_run_with_text(request, game);
    zm_request_free(request);
    return status;
}

static void expect_same_table(zm_callbacks callbacks, const char *lua, const char *words) {
    zm_game *theirs, *ours = open_callbacks(callbacks);
    expect(zm_game_open_source(solver, "g.lua", lua, &theirs), ZM_OK, "");
    expect(run(theirs, "table", words), ZM_OK, "");
    char *table = strdup(zm_answer(solver));
    expect(run(ours, "table", words), ZM_OK, "");
    assert_string_equal(zm_answer(solver), table);
    assert_true(strlen(table) > 100);
    free(table);
    zm_game_close(theirs);
    zm_game_close(ours);
}

MOVES(strip) {
    for (int64_t left = 0; left <= p[0] - 2; left++) {
        char name[32];
        snprintf(name, sizeof name, "cell%d", (int)left + 1);
        if (zm_move(out, AT(left)))
            break;
        zm_move_plus(out, AT(p[0] - 2 - left));
        zm_move_name(out, name);
    }
    return 0;
}

static int start_as_sum(void *user, const int64_t *p, int count, zm_moves *out) {
    (void)user;
    zm_move(out, p, 1);
    for (int i = 1; i < count; i++)
        zm_move_plus(out, p + i, 1);
    return 0;
}

#define STRIP "function moves(n) for left = 0, n - 2 do to(left) plus(n - 2 - left) end end "
#define NAMED_STRIP                                                                                \
    "function moves(n) for k = 1, n - 1 do to(k - 1) plus(n - 1 - k) as('cell' .. k) end end"

MOVES(drop_a_one) {
    if (count && p[0] == '1')
        zm_move(out, p + 1, count - 1);
    return 0;
}

static void text_arrives_as_its_bytes(void **state) {
    (void)state;
    zm_game *game = open_callbacks(CALLBACKS(.params = "s:text", .moves = drop_a_one));
    expect(run(game, "table", "s=111111111111111111111011 --fields=plies --format=csv"), ZM_OK, "");
    assert_string_equal(zm_answer(solver), "s,plies\n111111111111111111111011,21\n");
    zm_game_close(game);
}

static void sums_and_misere_play_agree(void **state) {
    (void)state;
    zm_callbacks one = CALLBACKS(.params = "n", .moves = strip);
    expect_same_table(one, "params = {'n'} " STRIP, "n=200,0..99 --fields=winner,nim,wins");
    expect_same_table(one, "params = {'n'} " STRIP, "n=0..18 --misere --fields=winner,plies");
    one.stuck = ZM_WIN;
    expect_same_table(one, "params = {'n'} stuck = WIN " STRIP, "n=0..18");
    expect_same_table(
        CALLBACKS(.params = "n, more[]", .moves = strip, .start = start_as_sum),
        "params = {'n', 'more[]'} " STRIP
        "function start(n, more) for _, m in ipairs(more) do plus(m) end return n end",
        "n=0..30 more=4,9,15 --fields=nim,wins");
}

/* Takes an end of the row. An even number earns another turn. */
MOVES(ends) {
    for (int end = 0; count && end < 2; end++) {
        int64_t taken = p[end ? count - 1 : 0];
        zm_move(out, p + !end, count - 1);
        zm_move_gain(out, taken - 1);
        zm_move_gain(out, 1);
        if (taken % 2 == 0)
            zm_move_again(out);
    }
    return 0;
}

static void scores_extra_turns_and_lists_agree(void **state) {
    (void)state;
    expect_same_table(CALLBACKS(.params = "x row[]", .scored = 1, .moves = ends),
                      "params = {'x', 'row[]'} scored = true\n"
                      "local function take(n) gain(n) if n % 2 == 0 then again() end end\n"
                      "function moves(...) local p = {...} if #p == 0 then return end\n"
                      "  to(table.unpack(p, 2)) take(p[1])\n"
                      "  to(table.unpack(p, 1, #p - 1)) take(p[#p]) end",
                      "x=-9..20 row=4,9,-1,7,7,2,5 --fields=winner,score,wins");
}

static int64_t mix(int64_t v, int i, int turn) { return ((v * 64 + i) * 2 + turn) * 48271 % 65537; }

/* A graph with cycles. A few positions have enough moves to be drained, and never heed a stop. */
MOVES(wander) {
    int64_t moves = mix(*p, 1, turn) % 11 ? mix(*p, 1, turn) % 3 : 40;
    for (int i = 1; i <= moves; i++)
        zm_move(out, AT(mix(*p, i + 1, turn) % *(int *)user));
    return 0;
}

static int wander_over(void *user, const int64_t *p, int count, int turn, zm_result *out) {
    (void)user, (void)count;
    if (mix(*p, 0, turn) % 7 == 0)
        *out = (zm_result)(1 + mix(*p, 0, turn) % (turn ? 5 : 3));
    return 0;
}

#define WANDER                                                                                     \
    "params = {'v'} local results = {LOSS, WIN, DRAW, wins(1), wins(2)}\n"                         \
    "local function mix(v, i) return ((v * 64 + i) * 2 + mover()) * 48271 % 65537 end\n"           \
    "function moves(v) for i = 1, mix(v, 1) % 11 == 0 and 40 or mix(v, 1) % 3 do\n"                \
    "  to(mix(v, i + 1) % 300) end end\n"                                                          \
    "function over(v)\n"                                                                           \
    "  return mix(v, 0) % 7 == 0 and results[1 + mix(v, 0) % (mover() > 0 and 5 or 3)] end\n"

static void draws_cycles_and_partisan_play_agree(void **state) {
    (void)state;
    int size = 300;
    zm_callbacks game =
        CALLBACKS(.user = &size, .params = "v", .moves = wander, .over = wander_over);
    expect_same_table(game, WANDER "function mover() return 0 end",
                      "v=0..299 --fields=winner,plies,wins");
    game.partisan = 1;
    game.stuck = ZM_DRAW;
    game.endless = ZM_SECOND_WINS;
    game.players[0] = "Ann";
    game.players[1] = "Bob";
    expect_same_table(game,
                      WANDER "function mover() return turn end partisan = true stuck = DRAW\n"
                             "endless = wins(2) players = {'Ann', 'Bob'}",
                      "v=0..299 --fields=name,plies,wins");
}

static void a_match_takes_the_names_of_moves(void **state) {
    (void)state;
    zm_game *game = open_callbacks(CALLBACKS(.params = "n", .moves = strip));
    zm_request *request = make_request("play", "n=4");
    zm_match *match;
    expect(zm_match_open(request, game, &match), ZM_OK, "");
    expect(zm_match_look(match), ZM_OK, "");
    assert_string_equal(zm_field(solver, "best"), "cell2");
    expect(zm_match_play(match, "cell4"), ZM_BAD_INPUT, "cannot be played");
    expect(zm_match_play(match, "cell2"), ZM_OK, "");
    expect(zm_match_look(match), ZM_OK, "");
    assert_string_equal(zm_field(solver, "over"), "true");
    assert_string_equal(zm_field(solver, "winner"), "first");
    zm_match_close(match);
    zm_request_free(request);
    zm_game_close(game);
}

MOVES(strip_on_one_thread) {
    assert_true(pthread_equal(*(pthread_t *)user, pthread_self()));
    return strip(user, p, count, turn, out);
}

static void each_verb_answers_as_for_lua_and_on_the_asking_thread(void **state) {
    (void)state;
    static const struct {
        const char *verb, *words;
        zm_status status;
    } cases[] = {{"solve", "n=40 --moves=20", ZM_OK},
                 {"solve", "n=9 --after=cell3 --json", ZM_OK},
                 {"table", "n=0..300 --where=n%2==0 --threads=4", ZM_OK},
                 {"count", "n=0..300 --threads=4", ZM_OK},
                 {"check", "n=1..99 --claim=n%2==0 --threads=4", ZM_NO},
                 {"guess", "n=0..300 --threads=4", ZM_OK},
                 {"plot", "n=0..60 --threads=4", ZM_OK},
                 {"judge", "n=4..9 --program=true --threads=4", ZM_NO},
                 {"play", "n=6", ZM_OK},
                 {"period", "--limit=100", ZM_BAD_INPUT}};
    pthread_t asker = pthread_self();
    zm_game *theirs, *ours;
    expect(zm_game_open_source(solver, "g.lua", "params = {'n'} " NAMED_STRIP, &theirs), ZM_OK, "");
    expect(zm_game_open_callbacks(
               solver, "g.lua",
               &CALLBACKS(.user = &asker, .params = "n", .moves = strip_on_one_thread), &ours),
           ZM_OK, "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!build_takes(cases[i].words))
            continue;
        expect(run(theirs, cases[i].verb, cases[i].words), cases[i].status, "");
        char *answer = strdup(zm_answer(solver)), *error = strdup(zm_error(solver));
        expect(run(ours, cases[i].verb, cases[i].words), cases[i].status, error);
        assert_string_equal(zm_answer(solver), answer);
        free(answer);
        free(error);
    }
    expect(run(ours, "games", "--json"), ZM_OK, "");
    zm_game_close(theirs);
    zm_game_close(ours);
}

/* Counts down from 9 or less. Each larger number has a fault of its own. */
MOVES(faulty) {
    if (*p == 10)
        zm_move_plus(out, p, 1);
    if (*p == 11 || *p == 12)
        assert_int_equal(zm_move(out, *p == 11 ? p : NULL, *p == 11 ? -1 : 1), 1);
    if (*p > 0)
        zm_move(out, AT(*p > 9 ? 0 : *p - 1));
    if (*p == 13)
        zm_move_gain(out, 1);
    if (*p == 14)
        zm_move_name(out, NULL);
    return *p == 15 ? 7 : 0;
}

static int faulty_over(void *user, const int64_t *p, int count, int turn, zm_result *out) {
    (void)user, (void)count, (void)turn;
    *out = *p == 16 ? (zm_result)6 : *p == 17 ? ZM_FIRST_WINS : ZM_PLAY_ON;
    return *p == 18 ? -1 : 0;
}

static int faulty_start(void *user, const int64_t *p, int count, zm_moves *out) {
    (void)user;
    for (int i = 0; i < (*p == 19 ? 0 : *p == 20 ? 2 : 1); i++)
        zm_move(out, p, count);
    if (*p == 21)
        zm_move_again(out);
    return *p == 22;
}

static void misuse_names_the_position_and_leaves_the_game_usable(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"n=10", "g: zm_move_plus describes the move before it: call zm_move first, in moves(10)"},
        {"n=11", "negative count, in moves(11)"},
        {"n=12", "not empty, in moves(12)"},
        {"n=13", "set `scored` in the callbacks, in moves(13)"},
        {"n=14", "NULL for a name, in moves(14)"},
        {"n=15", "the callback returned 7, in moves(15)"},
        {"n=16", "over gave 6"},
        {"n=17", "ZM_SECOND_WINS, in over(17)"},
        {"n=18", "returned -1, in over(18)"},
        {"n=19", "must call zm_move with the position, in start(19)"},
        {"n=20", "zm_move_plus, in start(20)"},
        {"n=21", "zm_move_again belongs in moves, in start(21)"},
        {"n=22", "returned 1, in start(22)"},
        {"n=many", "many"},
        {"n=3 --misere", "change them in the callbacks"},
        {"n=3 --certificate=proof", "--certificate writes a file that must identify the rules"}};
    zm_game *game = open_callbacks(
        CALLBACKS(.params = "n", .moves = faulty, .over = faulty_over, .start = faulty_start));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect(run(game, "solve", cases[i][0]), ZM_BAD_INPUT, cases[i][1]);
        expect(run(game, "count", "n=0..9"), ZM_OK, "");
        assert_string_equal(zm_answer(solver), "5\n");
    }
    expect(run(game, "count", "n=0..9 --shard=1/2 --output=part"), ZM_BAD_INPUT, "are callbacks");
    expect(run(game, "count", "n=0..9 --checkpoint=saved"), ZM_BAD_INPUT, "are callbacks");
    zm_game_close(game);
}

static void wrong_declarations_are_refused(void **state) {
    (void)state;
    const struct {
        zm_callbacks callbacks;
        const char *message;
    } cases[] = {
        {CALLBACKS(.params = "n 2x", .moves = strip), "'2x' in params is no name"},
        {CALLBACKS(.params = "n n", .moves = strip), "declared twice"},
        {CALLBACKS(.params = "winner", .moves = strip), "is a field"},
        {CALLBACKS(.params = "n", .moves = strip, .stuck = (zm_result)6), "no zm_result"},
        {CALLBACKS(.params = "n", .moves = strip, .endless = ZM_WIN), "no last mover"},
        {CALLBACKS(.params = "n", .moves = strip, .players = {"Ann"}), "two different names"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        zm_game *game;
        expect(zm_game_open_callbacks(solver, "g", &cases[i].callbacks, &game), ZM_BAD_INPUT,
               cases[i].message);
        assert_null(game);
    }
}

/* From 1 there is no end of moves, and the first wins. From 2 they all lose. */
MOVES(endless_list) {
    while (*p && !zm_move(out, AT(*p - 1)))
        if (*p == 2 && user)
            zm_cancel(solver);
    return 0;
}

static void zm_move_says_when_to_stop(void **state) {
    zm_game *game = open_callbacks(CALLBACKS(.user = state, .params = "n", .moves = endless_list));
    expect(run(game, "count", "n=2"), ZM_LIMIT, "interrupted");
    expect(run(game, "count", "n=0..1"), ZM_OK, "");
    assert_string_equal(zm_answer(solver), "1\n");
    zm_game_close(game);
}

/* Two heaps, from which a move takes one stone. The parameters are a text and a list of lists. */
static int take_one(void *user, const int64_t *p, int count, int turn, zm_moves *out) {
    (void)turn;
    ++*(int *)user;
    for (int i = 0; i < count; i++)
        if (p[i])
            zm_move(out, (int64_t[]){p[0] - !i, p[1] - i}, 2);
    return 0;
}

static int start_counted(void *user, const int64_t *p, int count, zm_moves *out) {
    (void)user;
    const int64_t expected[] = {2, 'a', 'b', 2, 0, 2, 20, 20};
    assert_int_equal(count, COUNT_OF(expected));
    assert_memory_equal(p, expected, sizeof expected);
    zm_move(out, p + 6, 2);
    return 0;
}

MOVES(total) { return zm_move(out, AT(p[0] + p[1])); }
MOVES(two_keys) { return zm_move(out, AT(p[0])), zm_move(out, AT(p[1])), 0; }
MOVES(no_key) { return (void)p, (void)out, 0; }

static int spell_heaps(void *user, const int64_t *p, int count, const char **out) {
    static char text[64];
    (void)user, (void)count;
    snprintf(text, sizeof text, "%d&%d", (int)p[0], (int)p[1]);
    *out = text;
    return 0;
}

static int show_heaps(void *user, const int64_t *p, int count, int turn, const char **out) {
    (void)user, (void)count, (void)turn;
    *out = p[0] == p[1] ? "level" : "uneven";
    return 0;
}

static void lengths_keys_pictures_and_spellings_are_used(void **state) {
    (void)state;
    static const char words[] = "s=ab a=[[],[20,20]]";
    int calls = 0;
    zm_callbacks callbacks = CALLBACKS(.user = &calls, .params = "s:text a[][]", .moves = take_one,
                                       .start = start_counted, .with_lengths = 1, .key = total,
                                       .show = show_heaps, .spell = spell_heaps);
    zm_game *game = open_callbacks(callbacks);
    assert_string_equal(zm_game_parameter(game, 0), "s:text");
    assert_string_equal(zm_game_parameter(game, 1), "a[][]");
    assert_null(zm_game_parameter(game, 2));
    expect(run(game, "count", words), ZM_OK, "");
    assert_string_equal(zm_answer(solver), "0\n");
    assert_in_range(calls, 41, 100); /* of 441 positions */

    zm_request *request = make_request("play", words);
    zm_match *match;
    expect(zm_match_open(request, game, &match), ZM_OK, "");
    expect(zm_match_play(match, "19&20"), ZM_OK, "");
    expect(zm_match_look(match), ZM_OK, "");
    assert_non_null(strstr(zm_field(solver, "picture"), "uneven"));
    zm_match_close(match);
    zm_request_free(request);
    zm_game_close(game);

    callbacks.key = two_keys;
    game = open_callbacks(callbacks);
    expect(run(game, "count", words), ZM_BAD_INPUT, "call zm_move once, in key(20&20)");
    zm_game_close(game);
    callbacks.key = no_key;
    game = open_callbacks(callbacks);
    expect(run(game, "count", words), ZM_BAD_INPUT, "key must call zm_move");
    zm_game_close(game);
}

static void callbacks_of_the_first_size_have_no_later_member(void **state) {
    (void)state;
    int calls = 0;
    zm_callbacks callbacks =
        CALLBACKS(.user = &calls, .params = "x y", .moves = take_one, .key = no_key);
    callbacks.size = offsetof(zm_callbacks, start) + sizeof callbacks.start;
    zm_game *game = open_callbacks(callbacks);
    expect(run(game, "count", "x=0..2 y=0..2"), ZM_OK, "");
    assert_string_equal(zm_answer(solver), "4\n");
    zm_game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(sums_and_misere_play_agree),
                                       TEST(text_arrives_as_its_bytes),
                                       TEST(scores_extra_turns_and_lists_agree),
                                       TEST(draws_cycles_and_partisan_play_agree),
                                       TEST(a_match_takes_the_names_of_moves),
                                       TEST(each_verb_answers_as_for_lua_and_on_the_asking_thread),
                                       TEST(misuse_names_the_position_and_leaves_the_game_usable),
                                       TEST(wrong_declarations_are_refused),
                                       TEST(lengths_keys_pictures_and_spellings_are_used),
                                       TEST(callbacks_of_the_first_size_have_no_later_member),
                                       TEST(zm_move_says_when_to_stop)};
    solver = zm_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    zm_free(solver);
    return failures;
}
