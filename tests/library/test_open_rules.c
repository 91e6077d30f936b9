/* An open rules game keeps its memo, and answers as a fresh one does whatever came before. */
#include "api/solver_handle.h"
#include "base/random.h"
#include "library/typed.h"
#include "support/tunings.h"

#include <stdio.h>
#include <string.h>

/* Each question gives an input a value from `low` to `high`. A table has the first as a range. */
typedef struct InputRange {
    const char *name;
    int low, high;
} InputRange;

typedef struct Subject {
    const char *name, *source; /* the source is NULL for a game of the gallery */
    InputRange inputs[3];
    bool scored;
} Subject;

static const Subject subjects[] = {
    {"wythoff", NULL, {{"x", -1, 40}, {"y", 0, 40}}, false},
    {"stone-game", NULL, {{"x", 0, 9}, {"y", 0, 9}, {"z", 0, 9}}, false},
    {"cards", NULL, {{"n", 0, 11}, {"l", 1, 2}, {"r", 1, 3}}, false},
    {"domineering", NULL, {{"rows", 1, 3}, {"columns", 1, 4}}, false},
    /* Only large starts meet a sum, and only larger ones a cycle. */
    {"late.lua",
     "params = {'n'} settings = {'k'} function moves(n)\n"
     "  for take = 1, math.min(k, n) do to(n - take) end\n"
     "  if n == 14 then to(3) plus(5) end\n"
     "  if n == 20 then to(22) end\n"
     "end",
     {{"n", 0, 24}, {"k", 1, 3}},
     false},
    {"ring.lua",
     "params = {'n'} settings = {'size'} function moves(n)\n"
     "  if n % 7 ~= 0 then to((n + 2) % size) to(n * 3 % size) end\n"
     "end",
     {{"n", 0, 30}, {"size", 29, 32}},
     false},
    {"words.lua",
     "params = {'n'} scored = true function start(n) return ('ab'):rep(n) end\n"
     "function moves(word) if #word > 0 then\n"
     "  to(word:sub(2)) gain(word:byte(1) + #word % 3) to(word:sub(1, -2)) gain(word:byte(-1))\n"
     "end end",
     {{"n", 0, 12}},
     true},
    /* Its error comes while a shared variable is changed. */
    {"faulty.lua",
     "params = {'n'} local step = 1 function moves(n)\n"
     "  step = 2 assert(n < 25, 'too large') step = step == 2 and 1 or 5\n"
     "  for take = step, math.min(3, n) do to(n - take) end\n"
     "end\n"
     "function start(n) return n * step end",
     {{"n", 0, 30}},
     false},
    /* Its parameter changes the rules, so a second value is refused, and never answered wrongly. */
    {"stored.lua",
     "params = {'n', 'most'} local limit function start(n, most) limit = most return n end\n"
     "function moves(n) for take = 1, math.min(limit, n) do to(n - take) end end\n"
     "function unmoves(n) for take = 1, limit do from(n + take) end end",
     {{"n", 0, 30}, {"most", 2, 3}},
     false},
    {"take.c",
     "#include <zermelo_rules.h>\n"
     "const char *params = \"n\";\n"
     "void moves(const int64_t *p, int count) {\n"
     "    for (int take = 1; count && take * take <= p[0]; take++) to(p[0] - take * take);\n"
     "}\n",
     {{"n", 0, 300}},
     false}};

typedef enum QuestionForm {
    FORM_TABLE,
    FORM_FIELDS,
    FORM_EXPLAINED,
    FORM_PROVED,
    FORM_MATCH,
    FORMS
} QuestionForm;
typedef enum Fault { FAULT_NONE, FAULT_CANCEL, FAULT_ALLOCATION, FAULT_BUDGET, FAULTS } Fault;

/* One question to one solver, and its rows as text. */
typedef struct Trial {
    zm_solver *solver;
    zm_game *game; /* NULL for a fresh game */
    Fault fault;
    _Atomic int countdown; /* of allocations, until the fault */
    bool winner_only;      /* a fault may leave out the fields that nobody asked for */
    bool skips_nim;        /* alpha-beta may prove a nim value where the plain search finds none */
    char rows[1 << 14];
} Trial;

static void add_field(Trial *trial, const char *name) {
    const char *value = zm_field(trial->solver, name);
    size_t length = strlen(trial->rows);
    snprintf(trial->rows + length, sizeof trial->rows - length, "%s=%s ", name, value ? value : "");
}

static int add_row(void *user, zm_solver *solver) {
    Trial *trial = user;
    const char *name;
    for (size_t i = 0; (name = zm_field_name(solver, i)); i++)
        if (trial->winner_only ? !strcmp(name, "winner")
                               : !trial->skips_nim || strcmp(name, "nim") != 0)
            add_field(trial, name);
    return 0;
}

static bool may_allocate(void *user, size_t size) {
    Trial *trial = user;
    (void)size;
    if (trial->countdown-- != 0)
        return true;
    if (trial->fault == FAULT_CANCEL)
        zm_cancel(trial->solver);
    return trial->fault != FAULT_ALLOCATION;
}

static zm_request *make_request(Trial *trial, const Subject *subject, QuestionForm form,
                                Random random) {
    static const char *const fields[] = {"winner", "winner,nim", "winner,plies", "winner,wins"};
    zm_request *request;
    const char *verb = form == FORM_TABLE ? "table" : form == FORM_MATCH ? "play" : "solve";
    assert_int_equal(zm_request_new(trial->solver, verb, &request), ZM_OK);
    unsigned failed = trial->game ? ZM_OK : zm_add_operand(request, subject->name);
    for (size_t i = 0; i < COUNT_OF(subject->inputs) && subject->inputs[i].name; i++) {
        InputRange input = subject->inputs[i];
        int64_t value =
            input.low + (int64_t)random_below(&random, (uint64_t)(input.high - input.low) + 1);
        failed |= form == FORM_TABLE && i == 0
                      ? zm_set_range(request, input.name, value > 4 ? value - 4 : value, value)
                      : zm_set_integer(request, input.name, value);
    }
    const char *chosen = fields[random_below(&random, COUNT_OF(fields))];
    if (form == FORM_TABLE || form == FORM_FIELDS)
        failed |= zm_set_text(request, "--fields", subject->scored ? "winner,score,wins" : chosen);
    if (form == FORM_FIELDS && random_below(&random, 2))
        failed |= zm_set_integer(request, "--moves", 3);
    if (form == FORM_PROVED)
        failed |= zm_set_text(request, "--certificate", "proof");
    failed |= zm_set_integer(request, "--misere", random_below(&random, 4) == 0);
    failed |= zm_set_integer(request, "--threads", 1 + (int64_t)random_below(&random, 3));
    if (trial->fault == FAULT_BUDGET)
        failed |= zm_set_integer(request, "--memory", 60000 + 5000 * (int64_t)trial->countdown);
    assert_int_equal(failed, ZM_OK);
    return request;
}

/* Best play must keep the result, and bring a win to its end. */
static zm_status play_best_moves(Trial *trial, zm_match *match) {
    enum { LONGEST_WIN = 320, LONGEST_DRAW = 6 };
    char winner[16] = "";
    for (int ply = 0, over = 0; !over && (ply < LONGEST_DRAW || strcmp(winner, "draw") != 0);
         ply++) {
        assert_in_range(ply, 0, LONGEST_WIN);
        if (ply)
            TRY(zm_match_play(match, zm_field(trial->solver, "best")));
        TRY(zm_match_look(match));
        TRY(zm_get_truth(trial->solver, "over", &over));
        if (!ply)
            snprintf(winner, sizeof winner, "%s", zm_field(trial->solver, "winner"));
        assert_string_equal(zm_field(trial->solver, "winner"), winner);
    }
    add_field(trial, "winner");
    return ZM_OK;
}

/* The same `random` gives the same question. */
static zm_status run_trial(Trial *trial, const Subject *subject, QuestionForm form, Random random) {
    Host *host = &solver_budget(trial->solver)->host;
    zm_request *request = make_request(trial, subject, form, random);
    zm_match *match = NULL;
    trial->rows[0] = '\0';
    zm_on_row(trial->solver, form == FORM_MATCH ? NULL : add_row, trial);
    host->may_allocate = form == FORM_MATCH && trial->fault != FAULT_CANCEL ? NULL : may_allocate;
    host->allocate_user = trial;
    zm_status status = form == FORM_MATCH       ? zm_match_open(request, trial->game, &match)
                       : form == FORM_EXPLAINED ? zm_run_with_text(request, trial->game)
                                                : zm_run(request, trial->game);
    if (match)
        status = play_best_moves(trial, match);
    host->may_allocate = NULL;
    zm_match_close(match);
    zm_request_free(request);
    return status;
}

static void compare_one_question(Trial *open, Trial *fresh, const Subject *subject,
                                 Random *random) {
    QuestionForm form = (QuestionForm)random_below(random, FORMS);
    Random question = {random_next(random)};
    open->fault = random_below(random, 3) ? FAULT_NONE : (Fault)random_below(random, FAULTS);
    open->countdown = (int)random_below(random, 60);
    bool is_tuned = solver_budget(open->solver)->host.search_tuning;
    open->skips_nim = fresh->skips_nim =
        is_tuned && (!strcmp(subject->name, "late.lua") || !strcmp(subject->name, "ring.lua"));
    open->winner_only = fresh->winner_only =
        (open->fault && form > FORM_FIELDS) || (is_tuned && form >= FORM_FIELDS);
    zm_status status = run_trial(open, subject, form, question);
    if (status == ZM_LIMIT && open->fault)
        return;
    if (status == ZM_BAD_INPUT && strstr(zm_error(open->solver), "start changes limit"))
        return;
    if (status == ZM_OK && form == FORM_PROVED)
        assert_int_equal(zm_ask(fresh->solver, "verify proof --trust-rules"), ZM_OK);
    if (run_trial(fresh, subject, form, question) != status || status == ZM_LIMIT)
        fail_msg("%s: the open game says '%s', and a fresh one '%s'", subject->name,
                 zm_error(open->solver), zm_error(fresh->solver));
    if (status == ZM_OK)
        assert_string_equal(open->rows, fresh->rows);
}

/* With a tuning, the open game's faults come in the middle of long searches. */
static void compare_sequences(Client *client, int count, const SearchTuning *tuning) {
    enum { QUESTIONS = 30 };
    solver_budget(client->solver)->host.search_tuning = tuning;
    static Trial open, fresh;
    fresh.solver = zm_new();
    Random random = {1};
    for (const Subject *subject = subjects; subject < subjects + COUNT_OF(subjects); subject++) {
        if (!build_takes(subject->name))
            continue;
        if (subject->source)
            write_file(subject->name, subject->source);
        for (int sequence = 0; sequence < count; sequence++) {
            client_open(client, subject->name);
            open = (Trial){.solver = client->solver, .game = client->game};
            for (int question = 0; question < QUESTIONS; question++)
                compare_one_question(&open, &fresh, subject, &random);
        }
    }
    zm_free(fresh.solver);
}

static void any_sequence_of_questions_gets_the_answers_of_fresh_games(void **state) {
    compare_sequences(*state, 5, NULL);
}

static void a_long_search_that_fails_spoils_no_later_question(void **state) {
    static SearchTuning tuning;
    tuning = shrunken_tuning();
    compare_sequences(*state, 2, &tuning);
}

static zm_request *solve_request(Client *client, int64_t n, const char *fields) {
    zm_request *request = client_request(client, "solve");
    assert_done(client, zm_set_integer(request, "n", n));
    assert_done(client, zm_set_text(request, "--fields", fields));
    assert_done(client, zm_set_integer(request, "--stats", 1));
    return request;
}

/* How many positions the game has searched, in all questions so far. */
static int64_t positions_after(Client *client, int64_t n, const char *fields) {
    assert_done(client, zm_run(solve_request(client, n, fields), client->game));
    return client_integer(client, "positions");
}

static void open_source(Client *client, const char *source) {
    write_file("game.lua", source);
    client_open(client, "game.lua");
}

static void a_second_question_costs_only_its_new_positions(void **state) {
    Client *client = *state;
    open_source(client, "params = {'n'} function start(n) assert(n >= 0) return n end\n"
                        "function moves(n) assert(n < 9000) if n > 0 then to(n - 1) end end");
    assert_int_equal(positions_after(client, 1000, "nim"), 1001);
    assert_int_equal(positions_after(client, 900, "winner"), 1001);
    assert_int_equal(positions_after(client, 1005, "nim"), 1006);
    assert_misuse(client, zm_run(solve_request(client, -1, "nim"), client->game), "assert");
    assert_misuse(client, zm_run(solve_request(client, 9000, "nim"), client->game), "assert");
    assert_int_equal(positions_after(client, 1007, "nim"), 1008);
}

static void an_open_game_takes_either_group_of_settings_in_turn(void **state) {
    Client *client = *state;
    client_open(client, "domineering");
    for (int round = 0; round < 2; round++) {
        zm_request *request = client_request(client, "solve");
        assert_done(client, zm_set_text(request, "board", ".#|.#"));
        assert_done(client, zm_run(request, client->game));
        assert_string_equal(client_text(client, "board"), ".#|.#");
        assert_string_equal(client_text(client, "name"), "Vertical");
        assert_null(zm_field(client->solver, "rows"));
        request = client_request(client, "solve");
        assert_done(client, zm_set_integer(request, "rows", 1));
        assert_done(client, zm_set_integer(request, "columns", 2));
        assert_done(client, zm_run(request, client->game));
        assert_string_equal(client_text(client, "name"), "Horizontal");
        assert_null(zm_field(client->solver, "board"));
    }
}

static void cheap_questions_do_not_put_off_alpha_beta(void **state) {
    Client *client = *state;
    client_open(client, SOURCE_ROOT "/bench/boards/mate.lua");
    for (int i = 0; i < 50; i++)
        positions_after(client, 0, "winner");
    int64_t head_start = (int64_t)usual_tuning().plain_positions;
    assert_in_range(positions_after(client, 30, "winner"), 1, 2 * head_start);
}

static void a_larger_sieve_needs_no_second_search(void **state) {
    Client *client = *state;
    open_source(client, "params = {'n'}\n"
                        "function moves(n) for take = 1, math.min(n, 9) do to(n - take) end end\n"
                        "function unmoves(n) for take = 1, 9 do from(n + take) end end");
    int64_t first = positions_after(client, 1000, "winner");
    assert_in_range(positions_after(client, 1020, "winner") - first, 1, 20);
}

static void cancel_at_a_note(void *user, const char *text) {
    (void)text;
    zm_cancel(user);
}

static void an_interrupt_keeps_the_memo_but_no_half_built_table(void **state) {
    Client *client = *state;
    open_source(client, "params = {'n'} local takes function moves(n)\n"
                        "  if n > 500 and not takes then\n"
                        "    takes = {} print('building')\n"
                        "    for take = 1, 2e6 do takes[1] = take // 2000000 end\n"
                        "    takes[2] = 2\n"
                        "  end\n"
                        "  for _, take in ipairs(n > 500 and takes or {1, 2}) do\n"
                        "    if take <= n then to(n - take) end\n"
                        "  end\n"
                        "end");
    assert_int_equal(positions_after(client, 500, "nim"), 501);
    zm_on_note(client->solver, cancel_at_a_note, client->solver);
    assert_status(client, zm_run(solve_request(client, 512, "nim"), client->game), ZM_LIMIT,
                  "interrupted");
    zm_on_note(client->solver, NULL, NULL);
    assert_int_equal(positions_after(client, 512, "nim"), 513);
    assert_int_equal(client_integer(client, "nim"), 512 % 3);
}

static void a_time_budget_keeps_what_was_found(void **state) {
    Client *client = *state;
    open_source(client, "params = {'n'} function moves(n)\n"
                        "  while n > 200 do end\n"
                        "  if n > 0 then to(n - 1) end\n"
                        "end");
    assert_int_equal(positions_after(client, 100, "winner"), 101);
    zm_request *request = solve_request(client, 201, "winner");
    assert_done(client, zm_set_text(request, "--time", "0.05"));
    assert_status(client, zm_run(request, client->game), ZM_LIMIT, "time");
    assert_int_equal(positions_after(client, 103, "winner"), 104);
    assert_string_equal(client_text(client, "winner"), "first");
}

/* From 40 on, the file changes its setting, and is caught only after some wrong values. */
static void values_from_rules_that_changed_a_setting_are_dropped(void **state) {
    Client *client = *state;
    open_source(client, "params = {'n'} settings = {'takes[]'} function moves(n)\n"
                        "  if n == 40 then takes[1] = 2 end\n"
                        "  if n >= 40 then for low = 0, 30 do to(low) end\n"
                        "  elseif n >= takes[1] then to(n - takes[1]) end\n"
                        "end");
    zm_request *request = solve_request(client, 40, "nim");
    assert_done(client, zm_set_notation(request, "takes", "[1]"));
    assert_misuse(client, zm_run(request, client->game), "read-only");
    for (int64_t n = 0; n < 8; n++) {
        assert_done(client, zm_set_integer(request, "n", n));
        assert_done(client, zm_run(request, client->game));
        assert_int_equal(client_integer(client, "nim"), n % 2);
    }
}

static void a_memo_for_other_options_blocks_only_one_question(void **state) {
    Client *client = *state;
    open_source(client, "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end");
    positions_after(client, 100000, "winner");
    zm_request *request = solve_request(client, 10, "winner");
    assert_done(client, zm_set_integer(request, "--misere", 1));
    assert_done(client, zm_set_text(request, "--memory", "1M"));
    assert_status(client, zm_run(request, client->game), ZM_LIMIT, "memory");
    assert_done(client, zm_run(request, client->game));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TYPED_TEST(any_sequence_of_questions_gets_the_answers_of_fresh_games),
        TYPED_TEST(a_long_search_that_fails_spoils_no_later_question),
        TYPED_TEST(an_open_game_takes_either_group_of_settings_in_turn),
        TYPED_TEST(cheap_questions_do_not_put_off_alpha_beta),
        TYPED_TEST(a_second_question_costs_only_its_new_positions),
        TYPED_TEST(a_larger_sieve_needs_no_second_search),
        TYPED_TEST(an_interrupt_keeps_the_memo_but_no_half_built_table),
        TYPED_TEST(a_time_budget_keeps_what_was_found),
        TYPED_TEST(values_from_rules_that_changed_a_setting_are_dropped),
        TYPED_TEST(a_memo_for_other_options_blocks_only_one_question)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
