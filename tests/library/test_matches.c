/* Matches that a host steps through. */
#include "api/solver_handle.h"
#include "library/typed.h"

#include <stdio.h>

typedef struct Start {
    const char *game, *settings[9];
} Start;

static const Start starts[] = {{"dot", {"n", "6"}},
                               {"paper-strip", {"n", "12"}},
                               {"0.77", {"heaps", "3,4,5"}},
                               {"catch-me", {"n", "4", "m", "4", "a", "2", "b", "2"}},
                               {"cops", {"graph", "path:6", "k", "1"}},
                               {"sticks", {"n", "10", "takes", "1,3,4"}},
                               {"nim", {"heaps", "3,4,5"}},
                               {"chomp", {"rows", "2", "columns", "3"}}};

static zm_match *open_match(Client *client, const Start *start) {
    zm_match *match;
    client_open(client, start->game);
    zm_request *request = client_request(client, "play");
    for (const char *const *pair = start->settings; *pair; pair += 2)
        assert_done(client, zm_set_notation(request, pair[0], pair[1]));
    assert_done(client, zm_match_open(request, client->game, &match));
    return match;
}

typedef struct Look {
    char picture[2000], winner[8];
    int over;
} Look;

static Look look_at(Client *client, zm_match *match) {
    Look look;
    assert_done(client, zm_match_look(match));
    assert_done(client, zm_get_truth(client->solver, "over", &look.over));
    snprintf(look.picture, sizeof look.picture, "%s", client_text(client, "picture"));
    snprintf(look.winner, sizeof look.winner, "%s", client_text(client, "winner"));
    return look;
}

static void best_play_gives_the_result_and_can_be_undone(void **state) {
    Client *client = *state;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        zm_match *match = open_match(client, &starts[i]);
        Look first = look_at(client, match), now = first;
        int plies = 0;
        for (; !now.over; plies++, now = look_at(client, match)) {
            assert_done(client, zm_match_play(match, client_text(client, "best")));
            assert_misuse(client, zm_match_play(match, "nonsense"), "'nonsense' c");
        }
        assert_string_equal(now.winner, first.winner);
        assert_null(zm_field(client->solver, "best"));
        assert_int_not_equal(plies, 0);
        while (plies--)
            assert_done(client, zm_match_undo(match));
        assert_misuse(client, zm_match_undo(match), "no move to undo");
        now = look_at(client, match);
        assert_string_equal(now.picture, first.picture);
        zm_match_close(match);
    }
}

static int add_move(void *user, zm_solver *solver) {
    char *moves = user;
    snprintf(moves + strlen(moves), 40, "%s:%s ", zm_field(solver, "move"),
             zm_field(solver, "winner"));
    return 0;
}

static void each_move_comes_with_its_result(void **state) {
    Client *client = *state;
    char moves[400] = "";
    zm_match *match = open_match(client, &starts[5]);
    assert_misuse(client, zm_match_moves(match), "zm_on_row");
    zm_on_row(client->solver, add_move, moves);
    assert_done(client, zm_match_moves(match));
    assert_string_equal(moves, "1:first 3:first 4:second ");
    zm_match_close(match);

    *moves = '\0';
    match = open_match(client, &(Start){"paper-strip", {"n", "1e18", "--moves", "2"}});
    assert_done(client, zm_match_moves(match));
    assert_contains(moves, " 2:");
    assert_null(strstr(moves, " 3:"));
    zm_match_close(match);
}

static void other_questions_do_not_disturb_a_match(void **state) {
    Client *client = *state;
    zm_match *match = open_match(client, &starts[5]), *other;
    assert_done(client, zm_set_list(client->request, "takes", (int64_t[]){2}, 1));
    assert_done(client, zm_match_open(client->request, client->game, &other));
    zm_request *request = client_request(client, "count");
    assert_done(client, zm_set_range(request, "n", 1, 10));
    assert_done(client, zm_set_list(request, "takes", (int64_t[]){5}, 1));
    assert_done(client, zm_run(request, client->game));
    assert_int_equal(client_integer(client, "count"), 5);
    assert_misuse(client, zm_match_open(request, client->game, &(zm_match *){NULL}), "verb play");

    zm_game_close(client->game);
    client->game = NULL;
    assert_done(client, zm_match_play(match, "3"));
    assert_misuse(client, zm_match_play(other, "3"), "cannot be played");
    assert_done(client, zm_match_play(other, "2"));
    zm_match_close(match);
    zm_match_close(other);
}

static bool allow_some(void *user, size_t size) {
    (void)size;
    return --*(int *)user != 0;
}

static void a_step_that_fails_leaves_the_position(void **state) {
    Client *client = *state;
    Host *host = &solver_budget(client->solver)->host;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        for (int failing = 1, left = 0; left <= 0; failing++) {
            zm_match *match = open_match(client, &starts[i]);
            look_at(client, match);
            assert_done(client, zm_match_play(match, client_text(client, "best")));
            Look before = look_at(client, match);
            left = failing;
            host->may_allocate = allow_some;
            host->allocate_user = &left;
            zm_status status = zm_match_play(match, client_text(client, "best"));
            zm_status looked = status == ZM_OK ? zm_match_look(match) : status;
            host->may_allocate = NULL;
            assert_true(looked == ZM_OK || looked == ZM_LIMIT);
            if (status == ZM_OK)
                assert_done(client, zm_match_undo(match));
            Look after = look_at(client, match);
            assert_string_equal(after.picture, before.picture);
            assert_string_equal(after.winner, before.winner);
            zm_match_close(match);
        }
}

static void a_match_that_lacks_room_does_not_block_the_next_question(void **state) {
    Client *client = *state;
    zm_match *match;
    client_open(client, "wythoff");
    zm_request *request = client_request(client, "play");
    assert_done(client, zm_set_integer(request, "x", 100000));
    assert_done(client, zm_set_integer(request, "y", 100000));
    assert_done(client, zm_set_text(request, "--memory", "8M"));
    assert_status(client, zm_match_open(request, client->game, &match), ZM_LIMIT, "memory");
    assert_done(client, zm_ask(client->solver, "solve dot n=3 --memory 1M"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TYPED_TEST(best_play_gives_the_result_and_can_be_undone),
        TYPED_TEST(each_move_comes_with_its_result),
        TYPED_TEST(other_questions_do_not_disturb_a_match),
        TYPED_TEST(a_step_that_fails_leaves_the_position),
        TYPED_TEST(a_match_that_lacks_room_does_not_block_the_next_question)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
