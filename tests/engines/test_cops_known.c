/* The engine against figures that were found without it, and at its limits. */
#include "engines/cops/cops_solver.h"
#include "graph/formats/graph6.h"
#include "graph/stream.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static zm_status solve(Context *context, const Graph *graph, const char *variant_name,
                       CopsShortcuts shortcuts, unsigned wanted, CopsNumbers *out) {
    CopsVariant variant;
    CopsSolver *solver;
    TRY(cops_variant_parse(context, variant_name, &variant));
    TRY(cops_solver_new(context, &variant, shortcuts, &solver));
    zm_status status = cops_number(solver, graph, wanted, out);
    cops_solver_free(solver);
    return status;
}

static zm_status solve_named(Context *context, const char *name, const char *variant,
                             CopsShortcuts shortcuts, unsigned wanted, CopsNumbers *out) {
    Graph graph;
    TRY(graph_load_as(context, name, (GraphReading){0}, &graph));
    zm_status status = solve(context, &graph, variant, shortcuts, wanted, out);
    graph_free(context, &graph);
    return status;
}

static void check_line(Context *context, char *line) {
    char *rest = strchr(line, '\t');
    unsigned long cops = strtoul(rest, &rest, 10), capture = strtoul(rest, &rest, 10);
    Graph graph;
    assert_ok(context, graph6_decode(context, rest + 1, strlen(rest + 1), &graph));
    for (CopsShortcuts level = COPS_NO_SHORTCUTS; level <= COPS_ALL_SHORTCUTS; level++)
        for (context->kernel = 0; context->kernel < KERNEL_COUNT; context->kernel++) {
            if (!kernel_is_available(context->kernel))
                continue;
            CopsNumbers found = {0};
            assert_ok(context, solve(context, &graph, NULL, level, COPS_WANT_CAPTURE, &found));
            if (found.cops != cops || found.capture != capture)
                fail_msg("%s: found %u and %u", line, found.cops, found.capture);
        }
    graph_free(context, &graph);
}

static void famous_graphs_have_their_numbers(void **state) {
    char *text = read_file(SOURCE_ROOT "/tests/samples/graphs.tsv", NULL), *rest;
    int count = 0;
    strtok_r(text, "\r\n", &rest);
    for (char *line; (line = strtok_r(NULL, "\r\n", &rest)); count++)
        check_line(*state, line);
    assert_int_equal(count, 23);
    free(text);
}

static void each_variant_has_its_figures(void **state) {
    static const struct {
        const char *variant, *graph;
        uint32_t cops;
    } figures[] = {
        {"lazy", "rook:3x3", 3},       {"lazy", "rook:4x4", 4},     {"lazy", "petersen", 3},
        {"zombies", "cube:2", 2},      {"zombies", "cube:3", 2},    {"zombies", "cube:4", 3},
        {"surround", "complete:5", 4}, {"surround", "cycle:7", 2},  {"surround", "path:5", 2},
        {"surround", "petersen", 3},   {"surround", "grid:4x4", 3}, {"active", "cycle:4", 2},
        {"active", "path:6", 1},       {"active", "cube:4", 3},     {"speed=2", "grid:3x3", 2},
        {"speed=2", "grid:4x4", 2},    {"speed=2", "grid:5x5", 3},  {"speed=2", "grid:6x6", 3},
        {"reach=1", "cycle:5", 1},     {"reach=1", "cycle:6", 2},   {"reach=1", "petersen", 1}};
    Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        for (CopsShortcuts level = COPS_NO_SHORTCUTS; level <= COPS_ALL_SHORTCUTS; level++) {
            CopsNumbers found = {0};
            assert_ok(context,
                      solve_named(context, figures[i].graph, figures[i].variant, level, 0, &found));
            if (found.cops != figures[i].cops)
                fail_msg("%s, %s: %u cops", figures[i].graph, figures[i].variant, found.cops);
        }
}

static CopsNumbers numbers_of(Context *context, const char *name, const char *variant,
                              CopsShortcuts level, unsigned wanted) {
    CopsNumbers found = {0};
    assert_ok(context, solve_named(context, name, variant, level, wanted, &found));
    return found;
}

static void throttling_numbers_are_known(void **state) {
    for (CopsShortcuts level = COPS_NO_SHORTCUTS; level <= COPS_ALL_SHORTCUTS; level++) {
        unsigned wanted = COPS_WANT_THROTTLING;
        assert_int_equal(numbers_of(*state, "path:5", NULL, level, wanted).throttling, 3);
        assert_int_equal(numbers_of(*state, "path:9", NULL, level, wanted).throttling, 4);
        assert_int_equal(numbers_of(*state, "petersen", NULL, level, wanted).throttling, 4);
    }
}

static void two_cops_cross_half_a_grid(void **state) {
    static const uint32_t sides[][2] = {{2, 2},  {3, 8},   {8, 8},   {5, 13},
                                        {2, 70}, {12, 21}, {20, 20}, {9, 58}};
    Context *context = *state;
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        for (context->threads = 1; context->threads <= 3; context->threads += 2) {
            char name[32];
            snprintf(name, sizeof name, "grid:%ux%u", sides[i][0], sides[i][1]);
            CopsNumbers found = numbers_of(context, name, NULL, COPS_REDUCTIONS, COPS_WANT_CAPTURE);
            assert_int_equal(found.cops, 2);
            assert_int_equal(found.capture, (sides[i][0] + sides[i][1] - 2) / 2);
        }
}

static void long_chases_are_counted(void **state) {
    unsigned wanted = COPS_WANT_CAPTURE;
    assert_int_equal(numbers_of(*state, "cycle:300", NULL, COPS_REDUCTIONS, wanted).capture, 75);
    assert_int_equal(numbers_of(*state, "path:1500", NULL, COPS_NO_SHORTCUTS, wanted).capture, 750);
    assert_int_equal(numbers_of(*state, "path:200001", NULL, COPS_ALL_SHORTCUTS, wanted).capture,
                     100000);
}

static void a_clique_is_surrounded_without_a_search(void **state) {
    assert_int_equal(numbers_of(*state, "complete:80", "surround", COPS_REDUCTIONS, 0).cops, 79);
}

static void a_graph_too_large_gets_the_bounds_proved(void **state) {
    Context *context = *state;
    CopsNumbers found = {0};
    context->budget->memory_limit = 4 << 20;
    assert_fails(context, solve_named(context, "torus:12x12", NULL, COPS_ALL_SHORTCUTS, 0, &found),
                 ZM_LIMIT, "the search with 3 cops on 144 vertices needs");
    assert_contains(context->error.message, "the cop number is at least 3 and at most");
    assert_int_equal(found.least, 3);
    assert_in_range(found.most, 144 / 5, 144 / 2);

    assert_fails(
        context,
        solve_named(context, "king:90x90", NULL, COPS_REDUCTIONS, COPS_WANT_CAPTURE, &found),
        ZM_LIMIT, "the cop number is 1");
}

static void a_cancelled_search_gives_no_number(void **state) {
    Context *context = *state;
    Graph graph;
    CopsNumbers found = {0};
    assert_ok(context, graph_load_as(context, "grid:15x15", (GraphReading){0}, &graph));
    atomic_store(&context->budget->cancelled, true);
    assert_fails(context, solve(context, &graph, NULL, COPS_REDUCTIONS, 0, &found), ZM_LIMIT,
                 "the cop number is at least 2");
    assert_int_equal(found.cops, 0);
    graph_free(context, &graph);
}

static bool count_down(void *user, size_t size) {
    (void)size;
    return atomic_fetch_sub((atomic_int *)user, 1) != 0;
}

static void any_allocation_may_fail(void **state) {
    Context *context = *state;
    context->threads = 2;
    atomic_int left;
    context->budget->host.may_allocate = count_down;
    context->budget->host.allocate_user = &left;
    CopsNumbers found = {0};
    int failing = 0;
    for (;; failing++) {
        atomic_store(&left, failing);
        found = (CopsNumbers){0};
        zm_status status =
            solve_named(context, "grid:12x12", NULL, COPS_REDUCTIONS, COPS_WANT_CAPTURE, &found);
        assert_int_equal(atomic_load(&context->budget->memory_used), 0);
        if (atomic_load(&left) >= 0)
            break;
        assert_true(status == ZM_LIMIT || (status == ZM_OK && found.capture == 11));
    }
    context->budget->host.may_allocate = NULL;
    assert_int_equal(found.capture, 11);
    assert_true(failing > 5);
}

static void variants_are_read_and_written(void **state) {
    Context *context = *state;
    CopsVariant variant;
    assert_ok(context, cops_variant_parse(context, " Speed = 3 , LAZY", &variant));
    Text text = text_new(context);
    cops_variant_write(&text, &variant);
    assert_string_equal(text_string(&text), "lazy,speed=3");
    text_free(&text);
    static const char *const refused[][2] = {{"lazzy", "there is no variant 'lazzy'"},
                                             {"speed", "try --variant speed=2"},
                                             {"speed=0", "must be from 1"},
                                             {"lazy=2", "takes no number"},
                                             {"lazy,lazy", "given twice"},
                                             {"lazy,active", "do not combine"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_fails(context, cops_variant_parse(context, refused[i][0], &variant), ZM_BAD_INPUT,
                     refused[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(famous_graphs_have_their_numbers),
        TEST(each_variant_has_its_figures),
        TEST(throttling_numbers_are_known),
        TEST(two_cops_cross_half_a_grid),
        TEST(long_chases_are_counted),
        TEST(a_clique_is_surrounded_without_a_search),
        TEST(a_graph_too_large_gets_the_bounds_proved),
        TEST(a_cancelled_search_gives_no_number),
        TEST(any_allocation_may_fail),
        TEST(variants_are_read_and_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
