/* A built-in game that stays open answers as a fresh one does, and keeps what it has found. */
#include "api/solver_handle.h"
#include "base/random.h"
#include "library/typed.h"
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 400, QUESTIONS = 150 };

/* A verb and then its settings, such as "table n=1..9 --misere --threads=2". */
typedef struct Query {
    char words[256];
    const char *column; /* a field that zm_fill can store, or NULL */
} Query;

typedef struct Rows {
    const char *column;
    char text[1 << 16];
    size_t length, count;
    size_t stop_at; /* the callback stops the question at this row, from 1 */
    int64_t items[MOST_ROWS];
} Rows;

static void add(Query *query, const char *format, ...) PRINTF_LIKE(2, 3);
static void add(Query *query, const char *format, ...) {
    size_t length = strlen(query->words);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(query->words + length, sizeof query->words - length, format, arguments);
    va_end(arguments);
}

static zm_request *make_request(Client *client, const char *words) {
    Query copy = {0};
    add(&copy, "%s", words);
    char *rest;
    zm_request *request = client_request(client, strtok_r(copy.words, " ", &rest));
    for (char *name; (name = strtok_r(NULL, " ", &rest));) {
        char *value = strchr(name, '=');
        if (value)
            *value++ = '\0';
        assert_done(client, value ? zm_set_notation(request, name, value)
                                  : zm_set_integer(request, name, 1));
    }
    return request;
}

static zm_status run(Client *client, const char *words) {
    return zm_run(make_request(client, words), client->game);
}

static int64_t as_item(const char *field) {
    if (!field)
        return ZM_NO_VALUE;
    return !strcmp(field, "first") ? 1 : !strcmp(field, "second") ? 2 : strtoll(field, NULL, 10);
}

/* `method` is left out: a table that is at hand may answer where a fresh game finds a period. */
static int take_row(void *user, zm_solver *solver) {
    Rows *rows = user;
    const char *name;
    for (size_t i = 0; (name = zm_field_name(solver, i)); i++) {
        const char *field = zm_field(solver, name);
        if (field && strcmp(name, "method") != 0)
            rows->length += (size_t)snprintf(
                rows->text + rows->length, sizeof rows->text - rows->length, "%s=%s ", name, field);
        assert_true(rows->length < sizeof rows->text);
    }
    assert_true(rows->count < MOST_ROWS);
    if (rows->column)
        rows->items[rows->count] = as_item(zm_field(solver, rows->column));
    return ++rows->count == rows->stop_at;
}

static zm_status collect(Client *client, const Query *query, Rows *rows) {
    rows->column = query->column;
    zm_on_row(client->solver, take_row, rows);
    zm_status status = run(client, query->words);
    zm_on_row(client->solver, NULL, NULL);
    return status;
}

static void expect_fresh_answer(Client *client, const char *name, const Query *query) {
    Client fresh = {.solver = zm_new()};
    Rows expected = {0}, rows = {0};
    client_open(&fresh, name);
    assert_done(&fresh, collect(&fresh, query, &expected));
    if (collect(client, query, &rows) != ZM_OK || strcmp(rows.text, expected.text) != 0)
        fail_msg("%s, %s:\n%.300s %s\nbut a fresh game gives\n%.300s", name, query->words,
                 rows.text, zm_error(client->solver), expected.text);
    zm_request_free(fresh.request);
    zm_game_close(fresh.game);
    zm_free(fresh.solver);
    if (strstr(query->words, "--certificate"))
        ask("verify proof.txt");
    if (!query->column)
        return;
    int64_t items[MOST_ROWS];
    size_t count;
    assert_done(client,
                zm_fill(client->request, client->game, query->column, items, MOST_ROWS, &count));
    assert_int_equal(count, expected.count);
    assert_memory_equal(items, expected.items, count * sizeof *items);
}

/* Watches the allocations. It interrupts the question at one of them, which may fail too. */
typedef struct Watch {
    zm_solver *solver;
    atomic_size_t count, bytes;
    size_t interrupt_at; /* from 1 */
    bool fails;
} Watch;

static bool watch_allocation(void *user, size_t size) {
    Watch *watch = user;
    watch->bytes += size;
    if (++watch->count != watch->interrupt_at)
        return true;
    zm_cancel(watch->solver);
    return !watch->fails;
}

static zm_status run_watched(Client *client, const char *words, Watch *watch) {
    zm_request *request = make_request(client, words);
    Host *host = &solver_budget(client->solver)->host;
    watch->solver = client->solver;
    host->may_allocate = watch_allocation;
    host->allocate_user = watch;
    zm_status status = zm_run(request, client->game);
    host->may_allocate = NULL;
    return status;
}

static size_t bytes_allocated(Client *client, const char *words) {
    Watch watch = {0};
    assert_done(client, run_watched(client, words, &watch));
    return watch.bytes;
}

/* From `low` to `high`, both included. */
static int between(Random *random, int low, int high) {
    return low + (int)random_below(random, (uint64_t)(high - low) + 1);
}

/* Asks the question so that it is likely to stop part of the way. */
static void disturb(Client *client, Query query, Random *random) {
    int kind = between(random, 0, 4);
    if (kind == 0)
        add(&query, " --memory=%dK", between(random, 1, 400));
    if (kind == 1)
        add(&query, " --time=0.000%d", between(random, 1, 9));
    Watch watch = {.interrupt_at = (size_t)between(random, 1, 1 << between(random, 3, 7)),
                   .fails = kind == 4};
    Rows rows = {.stop_at = (size_t)between(random, 1, 3)};
    assert_int_not_equal(kind <= 2 ? collect(client, &query, &rows)
                                   : run_watched(client, query.words, &watch),
                         ZM_NO);
}

typedef void QueryMaker(Random *random, const void *about, Query *out);

static void ask_at_random(Client *client, const char *name, QueryMaker *make, const void *about,
                          int questions, uint64_t seed) {
    Random random = {seed};
    client_open(client, name);
    for (int i = 0; i < questions; i++) {
        Query query = {0};
        make(&random, about, &query);
        Kernel kernel = (Kernel)between(&random, 0, KERNEL_COUNT - 1);
        if (kernel_is_available(kernel))
            add(&query, " --kernel=%s", kernel_name(kernel));
        add(&query, " --threads=%d", between(&random, 1, 3));
        bool is_disturbed = between(&random, 0, 2) == 0;
        if (is_disturbed)
            disturb(client, query, &random);
        if (!is_disturbed || between(&random, 0, 1))
            expect_fresh_answer(client, name, &query);
    }
}

static void maybe(Random *random, Query *query, const char *setting) {
    if (between(random, 0, 2) == 0)
        add(query, " %s", setting);
}

typedef struct HeapCase {
    const char *name;
    int largest;
    bool is_periodic;
} HeapCase;

static void make_heap_query(Random *random, const void *about, Query *out) {
    const HeapCase *game = about;
    int n = between(random, 0, game->largest >> between(random, 0, 6));
    int small = between(random, 0, 18), kind = between(random, 0, 8);
    if (kind == 0) {
        add(out, "table n=%d..%d", n, n + between(random, 0, 300));
        out->column = between(random, 0, 3) ? "nim" : "winner";
    } else if (kind == 1) {
        add(out, "count n=%d..%d", small, small + n);
    } else if (kind == 2) {
        add(out, "solve heaps=%d,%d --moves=3", n, small);
    } else if (kind == 3) {
        add(out, "solve n=%d --certificate=proof.txt", n % 700);
    } else if (kind == 4) {
        add(out, "table n=%d..%d --checkpoint=values.ckpt", n, n + 5);
        out->column = "nim";
    } else if (kind == 5) {
        add(out, "table heaps=[%d,0..%d] --misere", between(random, 0, 9), small);
        out->column = "winner";
    } else if (kind == 6 || !game->is_periodic) {
        add(out, "solve n=%d --misere --moves=2 --certificate=proof.txt", small);
    } else if (kind == 7) {
        add(out, "table n=10^18+%d..10^18+%d", n, n + small);
        out->column = "nim";
    } else {
        add(out, "period --certificate=proof.txt");
    }
    if (kind < 4)
        maybe(random, out, "--method=search");
}

static void heap_games_answer_as_fresh_ones(void **state) {
    static const HeapCase games[] = {{"paper-strip", 400, true},     {"0.77", 3000, true},
                                     {"0.16", 60000, false},         {"grundy", 6000, false},
                                     {"0.007", 9000, false},         {"subtract:1,3,4", 50, true},
                                     {"subtract:2..300", 2000, true}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        remove("values.ckpt");
        ask_at_random(*state, games[i].name, make_heap_query, &games[i], QUESTIONS / 2, i);
    }
}

static void make_dot_query(Random *random, const void *about, Query *out) {
    (void)about;
    static const char *const verbs[] = {"table", "count"};
    int n = between(random, 0, 999), kind = between(random, 0, 2);
    if (kind < 2)
        add(out, "%s n=%d..%d", verbs[kind], n, n + between(random, 0, 30));
    else
        add(out, "solve n=%d --moves=1 --certificate=proof.txt", n);
    out->column = kind == 0 ? "plies" : NULL;
    maybe(random, out, "--method=search");
}

static void dot_answers_as_a_fresh_game(void **state) {
    ask_at_random(*state, "dot", make_dot_query, NULL, QUESTIONS / 2, 1);
}

static void make_catch_me_query(Random *random, const void *about, Query *out) {
    (void)about;
    int kind = between(random, 0, 3);
    add(out, "%s", kind == 0 ? "table --fields=winner,capture" : kind == 1 ? "count" : "solve");
    int rows = 1 + 4 * between(random, 0, 2), columns = 2 + 5 * between(random, 0, 2);
    int reach = between(random, 0, 3);
    add(out, " n=%d m=%d a=%d b=%s%d", rows, columns, reach, kind < 2 ? "0.." : "",
        between(random, 1, 4));
    if (kind >= 2)
        add(out, kind == 2 ? " --moves=4" : " --certificate=proof.txt");
    out->column = kind == 0 ? "capture" : NULL;
    maybe(random, out, "--method=search");
}

static void catch_me_answers_as_a_fresh_game(void **state) {
    ask_at_random(*state, "catch-me", make_catch_me_query, NULL, 2 * QUESTIONS, 2);
}

/* A cycle with a few chords, on vertices whose labels start with `prefix`. */
static void write_graph(int order, int chords, const char *prefix) {
    FILE *file = fopen("graph.edges", "w");
    assert_non_null(file);
    for (int v = 0; v < order; v++)
        fprintf(file, "%s%d %s%d\n", prefix, v, prefix, (v + 1) % order);
    for (int v = 0; v < chords; v++)
        fprintf(file, "%s%d %s%d\n", prefix, 0, prefix, order - 2 - v);
    assert_int_equal(fclose(file), 0);
}

static void make_cops_query(Random *random, const void *about, Query *out) {
    (void)about;
    /* Graphs of over 64 vertices are held in another way. */
    static const int orders[] = {5, 6, 70};
    if (between(random, 0, 3) == 0) {
        int order = orders[between(random, 0, 2)], chords = between(random, 0, 2);
        write_graph(order, chords, between(random, 0, 1) ? "u" : "v");
    }
    int kind = between(random, 0, 3), cops = between(random, 1, 2);
    if (kind == 0)
        add(out, "table k=1..%d", cops + 1);
    else if (kind == 1)
        add(out, "count k=1..%d", cops + 1);
    else
        add(out, "solve k=%d %s", cops, kind == 2 ? "--moves=3" : "--certificate=proof.txt");
    add(out, " graph=%s", between(random, 0, 7) ? "graph.edges" : "petersen");
    out->column = kind == 0 ? "capture" : NULL;
    static const char *const options[] = {"--method=search", "--variant=lazy", "--directed"};
    maybe(random, out, options[between(random, 0, 2)]);
}

static void cops_answers_as_a_fresh_game(void **state) {
    write_graph(6, 0, "v");
    ask_at_random(*state, "cops", make_cops_query, NULL, 2 * QUESTIONS, 3);
}

static void each_question_reads_the_graph_file_again(void **state) {
    Client *client = *state;
    const char *question = "solve graph=graph.edges k=1 --moves=1";
    client_open(client, "cops");
    write_graph(70, 0, "u");
    assert_done(client, run(client, question));
    assert_string_equal(client_text(client, "winner"), "second");
    for (const char *const *prefix = (const char *[]){"u", "v", NULL}; *prefix; prefix++) {
        write_graph(70, 67, *prefix);
        assert_done(client, run(client, question));
        assert_int_equal(client_integer(client, "capture"), 1);
        assert_int_equal(*client_text(client, "moves[0]"), **prefix);
    }
    assert_int_equal(remove("graph.edges"), 0);
    assert_misuse(client, run(client, question), "graph.edges");
    write_graph(70, 67, "u");
    assert_done(client, run(client, question));
    zm_confine(client->solver);
    assert_misuse(client, run(client, question), "");
}

/* The figure counts all the work that the game has done. */
static void expect_no_more_work(Client *client, const char *first, const char *again,
                                const char *figure) {
    assert_done(client, run(client, first));
    int64_t work = client_integer(client, figure);
    assert_true(work > 0);
    zm_cancel(client->solver);
    assert_status(client, run(client, again), ZM_LIMIT, "interrupted");
    assert_done(client, run(client, again));
    assert_int_equal(client_integer(client, figure), work);
}

static void a_second_question_finds_the_work_of_the_first(void **state) {
    Client *client = *state;
    client_open(client, "0.6");
    expect_no_more_work(client, "solve n=30000 --stats", "solve n=9 --stats --threads=1",
                        "last_heap");
    expect_no_more_work(client, "solve n=30 --misere --stats", "solve n=1 --misere --stats",
                        "positions");
    assert_done(client, run(client, "solve n=9 --stats"));
    assert_int_equal(client_integer(client, "last_heap"), 30000);
    assert_status(client, run(client, "period --limit=500"), ZM_LIMIT, "no period");
    assert_done(client, run(client, "solve n=9 --stats"));
    assert_int_equal(client_integer(client, "last_heap"), 30000);

    client_open(client, "catch-me");
    assert_done(client, run(client, "table n=9..12 m=9 a=2 b=2 --method=search"));
    expect_no_more_work(client, "solve n=20 m=9 a=2 b=2 --method=search --stats",
                        "solve n=10 m=9 a=2 b=2 --method=search --stats", "boards");

    client_open(client, "cops");
    size_t first = bytes_allocated(client, "table graph=grid:10x10 k=1..3");
    assert_true(bytes_allocated(client, "table graph=grid:10x10 k=1..3") < first / 10);
}

/* The table is longer than the part of it in which a period was sought. */
static void a_failed_search_for_a_period_claims_only_what_it_covered(void **state) {
    Client *client = *state;
    client_open(client, "paper-strip");
    assert_done(client, run(client, "solve n=100"));
    assert_done(client, run(client, "solve n=190"));
    assert_status(client, run(client, "period --limit=50"), ZM_LIMIT, "by the heaps up to 100:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TYPED_TEST(heap_games_answer_as_fresh_ones),
        TYPED_TEST(dot_answers_as_a_fresh_game),
        TYPED_TEST(catch_me_answers_as_a_fresh_game),
        TYPED_TEST(cops_answers_as_a_fresh_game),
        TYPED_TEST(each_question_reads_the_graph_file_again),
        TYPED_TEST(a_second_question_finds_the_work_of_the_first),
        TYPED_TEST(a_failed_search_for_a_period_claims_only_what_it_covered)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
