/* Requests, typed rows and columns. */
#include "api/solver_handle.h"
#include "library/typed.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char TAKE_TWO[] = "params = {'n'}\n"
                               "function moves(n) for k = 1, math.min(n, 2) do to(n - k) end end\n";

static void a_request_is_built_without_words(void **state) {
    Client *client = *state;
    client_open(client, "paper-strip");
    zm_request *request = client_request(client, "count");
    assert_done(client, zm_set_range(request, "n", 1, 1000000));
    assert_done(client, zm_run(request, client->game));
    assert_int_equal(client_integer(client, "count"), 852938);
    assert_string_equal(zm_answer(client->solver), "");

    assert_done(client, zm_set_range(request, "n", 1, 50));
    assert_done(client, zm_set_text(request, "--winner", "second"));
    assert_done(client, zm_run_with_text(request, client->game));
    assert_string_equal(zm_answer(client->solver), "10\n");
}

static int write_row(void *user, zm_solver *solver) {
    const char *name;
    for (size_t i = 0; (name = zm_field_name(solver, i)); i++)
        fprintf(user, "%s=%s ", name, zm_field(solver, name) ? zm_field(solver, name) : "null");
    return fputc('\n', user) < 0;
}

/* Asks a question by words, or else the client's request. Returns the rows, to free. */
static char *rows_of(Client *client, const char *question, zm_status status) {
    char *rows;
    size_t size;
    FILE *stream = open_memstream(&rows, &size);
    zm_on_row(client->solver, write_row, stream);
    assert_status(
        client, question ? zm_ask(client->solver, question) : zm_run(client->request, client->game),
        status, "");
    zm_on_row(client->solver, NULL, NULL);
    assert_int_equal(fclose(stream), 0);
    return rows;
}

static void every_verb_gives_the_rows_of_its_json(void **state) {
    Client *client = *state;
    static const struct {
        const char *verb, *game, *operand, *settings[7];
        zm_status status;
    } cases[] = {
        {"solve", "nim", NULL, {"heaps", "3,4,5", "--moves", "5", "--after", "1: 1"}, ZM_OK},
        {"solve", "dot", NULL, {"n", "98", "--certificate", "proof"}, ZM_OK},
        {"verify", NULL, "proof", {NULL}, ZM_OK},
        {"table", "wythoff", NULL, {"x", "0..5", "y", "x..5", "--fields", "nim,plies"}, ZM_OK},
        {"count", "0.77", NULL, {"n", "1..100", "--copies", "30"}, ZM_OK},
        {"period", "0.77", NULL, {NULL}, ZM_OK},
        {"period", NULL, "0.7?", {"--limit", "500"}, ZM_OK},
        {"check", "paper-strip", NULL, {"n", "1..99", "--claim", "n % 2 == 0"}, ZM_NO},
        {"guess", "subtract:1,2", NULL, {"n", "0..99"}, ZM_OK},
        {"judge", "paper-strip", NULL, {"n", "6", "--program", "echo first"}, ZM_NO},
        {"cops", NULL, "petersen", {"--variant", "lazy"}, ZM_OK},
        {"games", "catch-me", NULL, {NULL}, ZM_OK},
        {"games", NULL, NULL, {NULL}, ZM_OK}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *operand = cases[i].game ? cases[i].game : cases[i].operand;
        char question[300];
        int used = snprintf(question, sizeof question, "%s %s --json", cases[i].verb,
                            operand ? operand : "");
        zm_request *request = client_request(client, cases[i].verb);
        for (const char *const *pair = cases[i].settings; *pair; pair += 2) {
            used += snprintf(question + used, sizeof question - (size_t)used, " %s='%s'", pair[0],
                             pair[1]);
            assert_done(client, zm_set_notation(request, pair[0], pair[1]));
        }
        if (!build_takes(question))
            continue;
        zm_game_close(client->game);
        client->game = NULL;
        if (cases[i].game)
            client_open(client, cases[i].game);
        else if (operand)
            assert_done(client, zm_add_operand(request, operand));
        char *typed = rows_of(client, NULL, cases[i].status),
             *worded = rows_of(client, question, cases[i].status);
        assert_true(*typed);
        assert_string_equal(typed, worded);
        assert_status(client, zm_run(request, client->game), cases[i].status, "");
        assert_string_equal(zm_answer(client->solver), "");
        free(typed);
        free(worded);
    }
}

static void getters_know_each_type(void **state) {
    Client *client = *state;
    zm_solver *solver = client->solver;
    zm_type type;
    size_t length;
    int truth = 1;
    int64_t number = 7;
    assert_done(client, zm_ask(solver, "solve nim heaps=3,4,5 --moves 9 --after '' --json"));
    assert_done(client, zm_get_length(solver, "heaps", &length));
    assert_int_equal(length, 3);
    assert_int_equal(client_integer(client, "heaps[2]"), 5);
    static const char *const no_items[] = {"heaps[",   "heaps[]",   "heaps[1",  "heaps[-1]",
                                           "heaps[3]", "heaps[1]x", "heaps[1x]"};
    for (size_t i = 0; i < COUNT_OF(no_items); i++)
        assert_misuse(client, zm_get_integer(client->solver, no_items[i], &(int64_t){0}),
                      "no item");
    assert_string_equal(client_text(client, "winner"), "first");
    assert_string_equal(client_text(client, "moves[0]"), "1: 1");
    assert_done(client, zm_get_type(solver, "mistake", &type));
    assert_int_equal(type, ZM_TYPE_NONE);
    assert_int_equal(zm_get_integer(solver, "mistake", &number), ZM_NO);
    assert_int_equal(number, 7);

    assert_status(client, zm_ask(solver, "check dot n=1..9 --claim true --json"), ZM_NO, "");
    assert_done(client, zm_get_truth(solver, "holds", &truth));
    assert_false(truth);
    assert_done(client, zm_get_type(solver, "counterexample", &type));
    assert_int_equal(type, ZM_TYPE_OBJECT);
    assert_contains(zm_field(solver, "counterexample"), "{\"n\":1,");

    assert_done(client, zm_ask(solver, "count dot n=2 --sum 2^63"));
    assert_status(client, zm_get_integer(solver, "count", &number), ZM_LIMIT, "zm_field");
    assert_string_equal(zm_field(solver, "count"), "9223372036854775808");
    assert_done(client, zm_ask(solver, "count dot n=2 --sum 2^63-1"));
    assert_true(client_integer(client, "count") == INT64_MAX);
}

static void text_is_never_read_as_anything_else(void **state) {
    Client *client = *state;
    write_file("five", "5");
    assert_done(client,
                zm_game_open_source(
                    client->solver, "word.lua",
                    "params = {'s'} function moves(s) if type(s) == 'string' then to(0) end end",
                    &client->game));
    zm_request *request = client_request(client, "solve");
    static const char *const texts[] = {"1001", "1..5", "@five", "-", "", "'a\"b'"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_done(client, zm_set_text(request, "s", texts[i]));
        assert_done(client, zm_run(request, client->game));
        assert_string_equal(client_text(client, "s"), texts[i]);
        assert_string_equal(client_text(client, "winner"), "first");
    }
}

static void misuse_has_a_message_and_leaves_the_handles_usable(void **state) {
    Client *client = *state;
    zm_solver *solver = client->solver;
    int64_t number;
    const char *text;
    zm_game *game = (zm_game *)client;
    zm_request *request = (zm_request *)client;
    assert_misuse(client, zm_get_integer(solver, "n", &number), "no row");
    assert_misuse(client, zm_game_open(solver, "dott", &game), "did you mean dot?");
    assert_null(game);
    assert_misuse(client, zm_game_open(solver, NULL, &game), "needs a name");
    assert_misuse(client, zm_request_new(solver, "slove", &request), "did you mean solve?");
    assert_null(request);

    client_open(client, "0.77");
    game = client->game;
    request = client_request(client, "solve");
    assert_misuse(client, zm_set_integer(request, "--thread", 1), "did you mean --threads?");
    assert_misuse(client, zm_set_text(request, "--where", "true"), "solve does not take --where");
    assert_misuse(client, zm_set_integer(request, "--threads", 0), "too small");
    assert_misuse(client, zm_set_text(request, "--misere", "yes"), "the integer 1");
    assert_misuse(client, zm_set_range(request, "--moves", 1, 2), "one value");
    assert_misuse(client, zm_set_text(request, NULL, "6"), "NULL");
    assert_misuse(client, zm_run(request, game), "needs n");
    assert_done(client, zm_set_text(request, "n", "5"));
    assert_misuse(client, zm_run(request, game), "zm_set_integer");
    assert_done(client, zm_set_list(request, "n", (int64_t[]){1, 2}, 2));
    assert_misuse(client, zm_run(request, game), "zm_set_integer");
    assert_done(client, zm_set_integer(request, "n", INT64_MIN));
    assert_misuse(client, zm_run(request, game), "too large");
    assert_done(client, zm_set_range(request, "n", 2, 1));
    assert_misuse(client, zm_run(request, game), "empty");
    assert_done(client, zm_set_range(request, "n", 1, 2));
    assert_misuse(client, zm_run(request, game), "one value of n");

    assert_done(client, zm_set_integer(request, "n", 5));
    assert_done(client, zm_run(request, game));
    assert_string_equal(zm_error(solver), "");
    assert_misuse(client, zm_get_integer(solver, "nin", &number), "it has n, winner, nim");
    assert_misuse(client, zm_get_integer(solver, "winner", &number), "read it with zm_get_text");
    assert_misuse(client, zm_get_text(solver, "nim", &text), "read it with zm_get_integer");
    assert_misuse(client, zm_get_integer(solver, "n[0]", &number), "no item");
    assert_misuse(client, zm_get_integer(solver, "n", NULL), "a place");
    assert_int_equal(client_integer(client, "nim"), 4);

    assert_misuse(client, zm_run(client_request(client, "verify"), game), "takes files");
    zm_solver *other = zm_new();
    assert_int_equal(zm_request_new(other, "games", &request), ZM_OK);
    assert_int_equal(zm_run(request, game), ZM_BAD_INPUT);
    assert_contains(zm_error(other), "another solver");
    zm_request_free(request);
    zm_free(other);
}

static int64_t positions_after(Client *client, int64_t n, int misere) {
    zm_request *request = client_request(client, "solve");
    assert_done(client, zm_set_integer(request, "n", n));
    assert_done(client, zm_set_integer(request, "--misere", misere));
    assert_done(client, zm_set_integer(request, "--stats", 1));
    assert_done(client, zm_set_text(request, "--fields", "plies"));
    assert_done(client, zm_run(request, client->game));
    return client_integer(client, "positions");
}

static void a_game_keeps_a_memo_for_each_way_of_playing(void **state) {
    Client *client = *state;
    write_file("two.lua", TAKE_TWO);
    client_open(client, "two.lua");
    assert_int_equal(unlink("two.lua"), 0);
    assert_int_equal(positions_after(client, 1000, 0), 1001);
    assert_int_equal(positions_after(client, 500, 1), 501);
    assert_int_equal(positions_after(client, 1010, 0), 1011);
    assert_int_equal(positions_after(client, 10, 1), 501);
    assert_done(client, zm_set_text(client->request, "--fields", "nin"));
    assert_misuse(client, zm_run(client->request, client->game), "no field 'nin'");
    assert_int_equal(positions_after(client, 10, 1), 501);
}

static void a_full_memo_does_not_block_the_next_question(void **state) {
    Client *client = *state;
    assert_done(client, zm_game_open_source(client->solver, "two.lua", TAKE_TWO, &client->game));
    zm_request *request = client_request(client, "solve");
    assert_done(client, zm_set_text(request, "--memory", "2M"));
    assert_done(client, zm_set_integer(request, "n", 1000000000));
    assert_status(client, zm_run(request, client->game), ZM_LIMIT, "memory");
    assert_done(client, zm_set_integer(request, "n", 3000));
    assert_done(client, zm_run(request, client->game));
    assert_string_equal(client_text(client, "winner"), "second");
}

static void a_null_text_unsets(void **state) {
    Client *client = *state;
    client_open(client, "paper-strip");
    zm_request *request = client_request(client, "count");
    assert_done(client, zm_set_notation(request, "heaps", "1..2,3"));
    assert_done(client, zm_set_range(request, "n", 1, 50));
    assert_done(client, zm_set_text(request, "--where", "n == 1"));
    assert_done(client, zm_set_notation(request, "heaps", NULL));
    assert_done(client, zm_set_text(request, "--where", NULL));
    assert_misuse(client, zm_set_text(request, "--were", NULL), "--where");
    assert_done(client, zm_run(request, client->game));
    assert_int_equal(client_integer(client, "count"), 40);
}

static void a_rows_string_may_go_into_the_next_question(void **state) {
    Client *client = *state;
    zm_solver *solver = client->solver;
    assert_done(client, zm_ask(solver, "guess subtract:1,2 n=0..99"));
    const char *claim = zm_field(solver, "claim");
    zm_game *none;
    assert_misuse(client, zm_game_open(solver, "no-such-game", &none), "no game");
    assert_int_equal(zm_exit_code(solver), 0);
    assert_ptr_equal(zm_field(solver, "claim"), claim);
    const char *words[] = {"check", "subtract:1,2", "n=0..999", "--claim", claim};
    assert_done(client, zm_ask_words(solver, COUNT_OF(words), words));
}

static void an_answer_that_is_only_text_is_not_taken_for_no_rows(void **state) {
    Client *client = *state;
    int64_t column[3];
    size_t count;
    assert_done(client, zm_ask(client->solver, "table dot n=1..3 --shard 0/1 -o part"));
    assert_done(client, zm_ask(client->solver, "solve dot n=1"));
    zm_request *request = client_request(client, "merge");
    assert_done(client, zm_add_operand(request, "part"));
    assert_misuse(client, zm_run(request, NULL), "zm_run_with_text");
    assert_null(zm_field(client->solver, "winner"));
    assert_misuse(client, zm_fill(request, NULL, "n", column, 3, &count), "zm_run_with_text");
    assert_done(client, zm_run_with_text(request, NULL));
    assert_non_null(strstr(zm_answer(client->solver), "Kosuke"));
    assert_misuse(client, zm_run(client_request(client, "plot"), NULL), "zm_run_with_text");
}

static void the_hosts_limits_bound_every_question_and_opening(void **state) {
    static const char hoarder[] = "params = {'n'} kept = {} function moves() end\n"
                                  "for i = 1, 5e5 do kept[i] = i end";
    Client *client = *state;
    zm_solver *solver = client->solver;
    zm_set_limits(solver, 2 << 20, 0, 1);
    assert_status(client, zm_game_open_source(solver, "a.lua", hoarder, &client->game), ZM_LIMIT,
                  "2 MiB");
    assert_status(client, zm_ask(solver, "solve 0.6 n=1e7 --memory 1G"), ZM_LIMIT, "2 MiB");
    assert_status(client, zm_ask(solver, "solve 0.6 n=1e7 --memory 1M"), ZM_LIMIT, "1 MiB");
    assert_done(client, zm_ask(solver, "solve dot n=1 --threads 8"));
    assert_int_equal(solver->context.threads, 1);

    zm_set_limits(solver, 0, 0.05, 0);
    assert_status(client, zm_game_open_source(solver, "a.lua", "while true do end", &client->game),
                  ZM_LIMIT, "time");
    assert_status(client, zm_ask(solver, "solve 0.6 n=1e8 --time 1000"), ZM_LIMIT, "time");

    zm_set_limits(solver, 0, 0, 0);
    assert_done(client, zm_game_open_source(solver, "a.lua", hoarder, &client->game));
    assert_status(client, zm_ask(solver, "solve dot n=3 --memory 2M"), ZM_LIMIT, "open games held");
}

static void a_column_equals_the_rows(void **state) {
    Client *client = *state;
    enum { ROOM = 600 };
    int64_t nim[ROOM], winner[ROOM], heap[ROOM];
    size_t count;
    client_open(client, "0.77");
    zm_request *request = client_request(client, "table");
    assert_done(client, zm_set_notation(request, "n", "0..299,7,1e18..1e18+298"));
    assert_done(client, zm_fill(request, client->game, "winner", winner, ROOM, &count));
    assert_done(client, zm_fill(request, client->game, "n", heap, ROOM, &count));
    assert_done(client, zm_fill(request, client->game, "nim", nim, ROOM, &count));
    assert_int_equal(count, ROOM);
    assert_int_equal(client_integer(client, "n"), heap[ROOM - 1]);
    assert_misuse(client, zm_fill(request, client->game, "nim", nim, ROOM - 1, &count), "599 rows");
    assert_misuse(client, zm_fill(request, client->game, "nin", nim, ROOM, &count), "no field");
    assert_done(client, zm_set_text(request, "--where", "nim == 0"));
    assert_done(client, zm_fill(request, client->game, "nim", nim, ROOM, &count));
    assert_int_equal(count, 1);

    request = client_request(client, "solve");
    for (size_t i = 0; i < ROOM; i++) {
        assert_done(client, zm_set_integer(request, "n", heap[i]));
        assert_done(client, zm_run(request, client->game));
        assert_int_equal(nim[i], client_integer(client, "nim"));
        assert_int_equal(winner[i], nim[i] ? 1 : 2);
    }
}

static void a_column_marks_what_has_no_value(void **state) {
    Client *client = *state;
    int64_t capture[2];
    size_t count;
    client_open(client, "catch-me");
    zm_request *request = client_request(client, "table");
    assert_done(client, zm_set_integer(request, "n", 4));
    assert_done(client, zm_set_integer(request, "m", 4));
    assert_done(client, zm_set_notation(request, "a", "1,6"));
    assert_done(client, zm_set_integer(request, "b", 3));
    assert_done(client, zm_fill(request, client->game, "capture", capture, 2, &count));
    assert_true(capture[0] == ZM_NO_VALUE && capture[1] == 1);
    assert_misuse(client, zm_fill(request, client->game, "name", capture, 2, &count), "is text");
}

static int misbehave(void *user, zm_solver *solver) {
    Client *client = user;
    if (!client->request)
        return 0;
    assert_misuse(client, zm_ask(solver, "games"), "a callback cannot ask");
    assert_misuse(client, zm_run(client->request, client->game), "a callback cannot ask");
    assert_misuse(client, zm_set_integer(client->request, "x", 1), "while it runs");
    assert_int_equal(client_integer(client, "x"), 0);
    zm_request_free(client->request);
    zm_game_close(client->game);
    client->request = NULL;
    client->game = NULL;
    return 0;
}

static void a_callback_may_release_what_is_running(void **state) {
    Client *client = *state;
    client_open(client, "wythoff");
    zm_request *request = client_request(client, "table");
    assert_done(client, zm_set_range(request, "x", 0, 6));
    assert_done(client, zm_set_integer(request, "y", 10));
    zm_on_row(client->solver, misbehave, client);
    assert_done(client, zm_run(request, client->game));
    assert_string_equal(zm_error(client->solver), "");
    assert_string_equal(client_text(client, "winner"), "second");
}

static int free_solver(void *user, zm_solver *solver) {
    ++*(int *)user;
    zm_free(solver);
    return 0;
}

static void handles_may_outlive_their_solver(void **state) {
    (void)state;
    zm_solver *solver = zm_new();
    zm_game *game;
    zm_request *request;
    int calls = 0;
    assert_int_equal(zm_game_open(solver, "dot", &game), ZM_OK);
    assert_int_equal(zm_request_new(solver, "table", &request), ZM_OK);
    assert_int_equal(zm_set_range(request, "n", 1, INT64_MAX), ZM_OK);
    zm_on_row(solver, free_solver, &calls);
    assert_int_equal(zm_run(request, game), ZM_LIMIT);
    assert_int_equal(calls, 1);
    assert_int_equal(zm_run(request, game), ZM_BAD_INPUT);
    zm_game_close(game);
    zm_request_free(request);
}

static bool allow_some(void *user, size_t size) {
    (void)size;
    return --*(int *)user != 0;
}

static zm_status use_all(Client *client, int64_t *nim) {
    size_t count;
    if (!client->game)
        TRY(zm_game_open(client->solver, "0.77", &client->game));
    if (!client->request)
        TRY(zm_request_new(client->solver, "table", &client->request));
    TRY(zm_set_list(client->request, "heaps", (int64_t[]){3, 4, 5}, 3));
    TRY(zm_set_text(client->request, "--method", "search"));
    TRY(zm_set_integer(client->request, "--threads", 1));
    return zm_fill(client->request, client->game, "nim", nim, 1, &count);
}

static void any_allocation_may_fail(void **state) {
    Client *client = *state;
    Host *host = &solver_budget(client->solver)->host;
    for (int failing = 1, left = 0; left <= 0; failing++) {
        int64_t nim = 0;
        left = failing;
        host->may_allocate = allow_some;
        host->allocate_user = &left;
        zm_status status = use_all(client, &nim);
        host->may_allocate = NULL;
        assert_status(client, status, left > 0 ? ZM_OK : ZM_LIMIT, left > 0 ? "" : "memory");
        assert_done(client, use_all(client, &nim));
        assert_int_equal(nim, 3 ^ 1 ^ 4);
        zm_game_close(client->game);
        zm_request_free(client->request);
        client->game = NULL;
        client->request = NULL;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TYPED_TEST(a_request_is_built_without_words),
        TYPED_TEST(every_verb_gives_the_rows_of_its_json),
        TYPED_TEST(getters_know_each_type),
        TYPED_TEST(text_is_never_read_as_anything_else),
        TYPED_TEST(misuse_has_a_message_and_leaves_the_handles_usable),
        TYPED_TEST(a_game_keeps_a_memo_for_each_way_of_playing),
        TYPED_TEST(a_full_memo_does_not_block_the_next_question),
        TYPED_TEST(a_null_text_unsets),
        TYPED_TEST(a_rows_string_may_go_into_the_next_question),
        TYPED_TEST(an_answer_that_is_only_text_is_not_taken_for_no_rows),
        TYPED_TEST(the_hosts_limits_bound_every_question_and_opening),
        TYPED_TEST(a_column_equals_the_rows),
        TYPED_TEST(a_column_marks_what_has_no_value),
        TYPED_TEST(a_callback_may_release_what_is_running),
        TYPED_TEST(handles_may_outlive_their_solver),
        TYPED_TEST(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
