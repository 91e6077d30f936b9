#include "api/solver_handle.h"
#include "base/random.h"
#include "base/text.h"
#include "graph/formats/graph6.h"
#include "support/ask.h"

#include <stdlib.h>

#define HEADER "graph,order,cops,capture\n"
#define given(input, ...) assert_reply(ask_with(input, __VA_ARGS__), ZM_OK, "").answer

static void each_format_has_the_rows_in_order(void **state) {
    (void)state;
    assert_string_equal(ask("cops petersen path:10"), "order  cops  capture  graph\n"
                                                      "   10     3        1  petersen\n"
                                                      "   10     1        5  path:10\n");
    assert_string_equal(given("Cl\nA_ edge\n", "cops --format csv"),
                        HEADER "Cl,4,2,1\nedge,2,1,1\n");
    assert_string_equal(given("Cl\n", "cops --json"),
                        "{\"graph\":\"Cl\",\"order\":4,\"cops\":2,\"capture\":1}\n");
    assert_string_equal(given("Cl name\n:An\n&BP_\n", "cops - cycle:4 --format graph6"),
                        "Cl\nA_\n&BP_\nCl\n");
    assert_string_equal(ask("cops path:9 --throttling --format csv"),
                        "graph,order,cops,capture,throttling\npath:9,9,1,4,4\n");
    assert_string_equal(ask("cops path:5 --fields throttling,cops --format csv"),
                        "graph,order,throttling,cops\npath:5,5,3,1\n");
    assert_string_equal(ask_field("capture", "cops petersen grid:4x5"), "3");
}

static void a_census_ascends(void **state) {
    (void)state;
    write_file("empty", "p edge 40 0\np edge 100 0\np edge 40 0\n");
    assert_string_equal(given("Cl\n@\n?\nCl\n", "cops empty - --count"),
                        "0 1\n1 1\n2 2\n40 2\n100 1\n");
    assert_string_equal(ask("cops cube:3 --count --format csv"), "cops,count\n2,1\n");
    assert_string_equal(ask("cops cube:3 --count --json"), "{\"cops\":2,\"count\":1}\n");
}

static void an_empty_input_is_an_empty_answer_with_a_warning(void **state) {
    (void)state;
    Reply reply = assert_reply(ask_with("", "cops --format csv"), ZM_OK, "");
    assert_string_equal(reply.answer, HEADER);
    assert_contains(reply.notes, "standard input holds no graph");
    assert_string_equal(given("# none\n", "cops --count"), "");
}

static void named_graphs_have_their_known_numbers(void **state) {
    (void)state;
    assert_string_equal(
        ask("cops complete:1 cycle:12 dodecahedron heawood robertson cube:5 "
            "grid:7x9 torus:7x7 rook:4x4 king:6x6 queen:8x8 knight:8x8 --format csv"),
        HEADER "complete:1,1,1,0\ncycle:12,12,2,3\ndodecahedron,20,3,3\n"
               "heawood,14,3,2\nrobertson,19,4,2\ncube:5,32,3,3\ngrid:7x9,63,2,7\n"
               "torus:7x7,49,3,5\nrook:4x4,16,2,2\nking:6x6,36,1,3\n"
               "queen:8x8,64,3,2\nknight:8x8,64,3,4\n");
    ask_fails(ZM_BAD_INPUT, "did you mean petersen?", "cops peterson");
    ask_fails(ZM_BAD_INPUT, "try  grid:4x5", "cops grid:4");
    ask_fails(ZM_LIMIT, "limit of 16777216 vertices", "cops cube:40");
    write_file("petersen", "A_\n");
    assert_string_equal(ask_field("order", "cops petersen"), "2");
}

static void inputs_that_broke_other_tools(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {">>graph6<<P~~~~~~~~~~~~~~~~~~~~~~{\n", "P~~~~~~~~~~~~~~~~~~~~~~{,17,1,1\n"},
        {":An", ":An,2,1,1\n"},
        {":EtN\n", ":EtN,6,5,1\n"},
        {"@\n", "@,1,1,0\n"},
        {"1 11\n1 7\n1 3\n2 4\n2 11\n2 5\n3 4\n3 5\n3 11\n10 11\n", "standard input,8,2,2\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(given(cases[i][0], "cops --format csv") + strlen(HEADER), cases[i][1]);
    for (int i = 0; i < 2; i++) {
        Reply reply = assert_reply(ask_with(i ? "D?\n" : ":\n", "cops"), ZM_BAD_INPUT, "input:1: ");
        assert_contains(reply.error, "cut short");
    }
}

static void options_reach_the_engine_and_the_reader(void **state) {
    (void)state;
    assert_string_equal(ask_field("cops", "cops rook:4x4 --variant lazy"), "4");
    assert_string_equal(ask_field("cops", "cops petersen --variant reach=1"), "1");
    assert_string_equal(ask_field("capture", "cops path:10 --method search"), "5");
    assert_string_equal(given("1 2\n2 3\n3 1\n", "cops --count"), "1 1\n");
    assert_string_equal(given("1 2\n2 3\n3 1\n", "cops --count --directed"), "2 1\n");
    assert_string_equal(given("1 -> 2\n2 -> 3\n3 -> 1\n", "cops --count"), "2 1\n");
    assert_string_equal(given("1 -> 2\n2 -> 3\n3 -> 1\n", "cops --count --undirected"), "1 1\n");
    assert_string_equal(given("&BP_\n&BP_\n", "cops --count --undirected"), "1 2\n");
    ask_fails(ZM_BAD_INPUT, "does not go with", "cops petersen --directed --undirected");
    ask_fails(ZM_BAD_INPUT, "does not apply", "solve dot n=1 --undirected");
    assert_string_equal(given("4 1\n1 2\n", "cops --count --input counted"), "3 1\n");
    assert_string_equal(given("4 1\n1 2\n", "cops --count --input edges"), "1 1\n");
}

static void text_says_how_a_file_was_read(void **state) {
    (void)state;
    write_file("arcs.csv", "Source,Target,Type\n1,2,Directed\n2,3,Directed\n3,1,Directed\n");
    assert_contains(ask("cops arcs.csv"), " arcs.csv (edge list: 3 vertices, 3 arcs, directed)\n");
    assert_contains(ask("solve cops graph=arcs.csv k=1 --undirected"), "3 edges, undirected.");
    assert_contains(given("Cl\n", "cops"), " Cl (graph6: 4 vertices, 4 edges, undirected)\n");
    assert_null(strchr(given("Cl\nCx\n", "cops"), '('));
    assert_string_equal(ask("cops arcs.csv --format csv"), HEADER "arcs.csv,3,2,1\n");
    assert_string_equal(ask_field("graph", "cops arcs.csv"), "arcs.csv");
}

static void where_reads_every_field(void **state) {
    (void)state;
    const char *const cases[][2] = {{"cops == 3", "petersen,10,3,1\n"},
                                    {"capture == 4 and cops == 1", "path:9,9,1,4\n"},
                                    {"order > 16", "grid:4x5,20,2,3\n"},
                                    {"cops == 2", "grid:4x5,20,2,3\n"},
                                    {"throttling == 5", "grid:4x5,20,2,3\n"},
                                    {"graph == \"path:9\"", "path:9,9,1,4\n"},
                                    {"cops > 3", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            ask("cops petersen path:9 grid:4x5 --format csv --where '%s'", cases[i][0]) +
                strlen(HEADER),
            cases[i][1]);
    assert_string_equal(ask("cops cube:12 cube:3 --where 'order < 9' --count --memory 9M"),
                        "2 1\n");
    ask_fails(ZM_BAD_INPUT, "--where", "cops petersen --where 'cop > 1'");
    ask_fails(ZM_BAD_INPUT, "--where", "cops petersen --where cops");
    ask_fails(ZM_BAD_INPUT, "zermelo", "cops petersen k=3");
    Reply reply = ask_with("Cl\n@\nCl\n", "cops --where '1 // capture == 1' --keep-going");
    assert_reply(reply, ZM_BAD_INPUT, "standard input:2: --where");
    assert_string_equal(reply.notes, "");
}

static void options_that_clash_are_refused(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "did you mean capture?", "cops petersen --fields captur");
    ask_fails(ZM_BAD_INPUT, "one of text|csv|jsonl|graph6", "cops petersen --format bfile");
    ask_fails(ZM_BAD_INPUT, "prints the graphs alone", "cops petersen --format graph6 --count");
    ask_fails(ZM_BAD_INPUT, "does not go with --throttling", "cops petersen --count --throttling");
    ask_fails(ZM_BAD_INPUT, "lazy", "cops petersen --variant lasy");
}

static void a_name_stays_text(void **state) {
    (void)state;
    const char *input = "@ =1+1\n@ 007\n@ @SUM(A1)\n@ a \"b\", c\n@ \x1b[2J\n";
    assert_string_equal(given(input, "cops --format csv --fields order"),
                        "graph,order\n'=1+1,1\n007,1\n'@SUM(A1),1\n\"a \"\"b\"\", c\",1\n"
                        "\\x1b[2J,1\n");
    assert_string_equal(given("@ 007\nC\\\n", "cops --json --fields order"),
                        "{\"graph\":\"007\",\"order\":1}\n{\"graph\":\"C\\\\\",\"order\":4}\n");
    assert_null(strchr(given(input, "cops"), '\x1b'));
    assert_string_equal(given("graph6;name\nCl ; \"C4, a cycle\"\n", "cops --format csv"),
                        HEADER "\"C4, a cycle\",4,2,1\n");
    write_file("two", "1: 2\n2: 1\n\n1:\n");
    assert_string_equal(ask("cops two --format csv"), HEADER "two#1,2,1,1\ntwo#2,1,1,0\n");
}

static void a_broken_graph_stops_the_run_or_is_skipped(void **state) {
    (void)state;
    write_file("codes", "Cl\nD?\n@\n:\n");
    write_file("lists", "1: 2\n\n\n1: 2\n2: 1\n2: 1\n3: 1\n\n1:\n");
    for (int threads = 1; threads <= 3; threads += 2) {
        Reply reply = ask_fails(
            ZM_BAD_INPUT, "codes:2: ", "cops codes cube:3 --format csv --threads %d", threads);
        assert_string_equal(reply.answer, HEADER "Cl,4,2,1\n");
        reply =
            ask_fails(ZM_BAD_INPUT, "leaves out 5 skipped graphs; the first: codes:2: ",
                      "cops codes lost.g6 lists --format csv --keep-going --threads %d", threads);
        assert_string_equal(reply.answer, HEADER "Cl,4,2,1\n@,1,1,0\nlists#3,1,1,0\n");
        assert_contains(reply.notes, "skipped codes:4: ");
        assert_contains(reply.notes, "skipped lost.g6: cannot open it");
        assert_contains(reply.notes, "skipped lists:6: ");
    }
}

static void an_error_cell_costs_only_its_own_graph(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"matrix", "0 1\n1 0\n\n#N/A 1\n1 0\n\n0 1\n1 0\n", "cells:4: '#N/A 1' starts with"},
        {"matrix", "0 1\n1 0\n\n0 1 1\n#N/A 0 1\n#N/A 1 0\n\n0 1\n1 0\n",
         "cells:5: '#N/A 0 1' starts with"},
        {"matrix", "0 1\n1 0\n\n0 1 1\n1 0 x\n#N/A 1 0\n\n0 1\n1 0\n", "cells:5: entry 3 is 'x'"},
        {"lists", "1: 2\n2: 1\n\n#N/A: 2\n2: 1\n\n1: 2\n2: 1\n", "cells:4: '#N/A' starts with"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("cells", cases[i][1]);
        Reply reply = ask_fails(ZM_BAD_INPUT, "leaves out 1 skipped graph;",
                                "cops cells --input %s --format csv --keep-going", cases[i][0]);
        assert_string_equal(reply.answer, HEADER "cells#1,2,1,1\ncells#3,2,1,1\n");
        assert_contains(reply.notes, cases[i][2]);
    }
    write_file("cells", "2 1\n1 2\n#N/A 1\n1 2\n");
    Reply reply =
        ask_fails(ZM_BAD_INPUT, "cells:3: '#N/A'", "cops cells --input counted --format csv");
    assert_string_equal(reply.answer, HEADER "cells#1,2,1,1\n");
}

static void a_graph_past_the_budget_gets_its_bounds(void **state) {
    (void)state;
    const char *question = "cops cube:3 torus:30x30 petersen --format csv --memory 8M";
    for (int threads = 1; threads <= 3; threads += 2) {
        Reply reply = ask_fails(ZM_LIMIT, "torus:30x30: ", "%s --threads %d", question, threads);
        assert_contains(reply.error, "the cop number is at least 2");
        assert_string_equal(reply.answer, HEADER "cube:3,8,2,1\n");
    }
    ask_fails(ZM_LIMIT, "leaves out 1 skipped graph;", "%s --keep-going -o rows", question);
    char *rows = read_file("rows", NULL);
    assert_string_equal(rows, HEADER "cube:3,8,2,1\npetersen,10,3,1\n");
    free(rows);
}

/* One of these searches fits, and two at a time do not. */
static void threads_do_not_starve_each_other_of_memory(void **state) {
    (void)state;
    int mebibytes = 1;
    while (ask_with(NULL, "cops torus:10x10 --threads 1 --memory %dM", mebibytes).status != ZM_OK)
        assert_in_range(++mebibytes, 2, 200);
    assert_string_equal(ask("cops torus:10x10 torus:10x10 torus:10x10 torus:10x10 --count "
                            "--threads 4 --memory %dM",
                            mebibytes + 1),
                        "3 4\n");
}

/* Several pieces' worth of graphs. With `names` no line is bare, so none takes the fast path. */
static void write_random_graphs(Context *context, const char *path, bool names) {
    Random random = {5};
    Text file = text_new(context);
    for (int i = 0; i < 9000; i++) {
        Edges edges = edges_new(context);
        uint32_t order = 1 + (uint32_t)random_below(&random, i % 100 ? 9 : 18);
        for (uint32_t v = 0; v < order * order; v++)
            if (!random_below(&random, 4))
                edges_add(&edges, v / order, v % order);
        Graph graph;
        assert_ok(context, graph_build(&edges, order, false, &graph));
        edges_free(&edges);
        if (names) {
            sparse6_encode(&file, &graph);
            text_add_char(&file, ' ');
        }
        graph6_encode(&file, &graph);
        text_add_char(&file, '\n');
    }
    write_file(path, file.bytes);
    text_free(&file);
}

static void no_answer_depends_on_threads_or_on_the_fast_path(void **state) {
    write_random_graphs(*state, "bare", false);
    write_random_graphs(*state, "named", true);
    const char *const options[] = {"--format csv", "--count",
                                   "--where 'cops == 2 and capture > 1' --format graph6"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char *plain = strdup(ask("cops named --threads 1 --kernel scalar %s", options[i]));
        assert_true(strlen(plain) > 20);
        for (int threads = 1; threads <= 7; threads += 3)
            assert_string_equal(ask("cops bare --threads %d %s", threads, options[i]), plain);
        free(plain);
    }
}

static int add_row(void *user, zm_solver *solver) {
    text_format(user, "%s,%s,%s,%s\n", zm_field(solver, "graph"), zm_field(solver, "order"),
                zm_field(solver, "cops"), zm_field(solver, "capture"));
    return 0;
}

static void a_program_is_told_of_each_row(void **state) {
    write_random_graphs(*state, "bare", false);
    Text rows = text_new(*state);
    text_add(&rows, HEADER);
    zm_solver *solver = zm_new();
    zm_on_row(solver, add_row, &rows);
    assert_int_equal(zm_ask(solver, "cops bare --threads 3"), ZM_OK);
    zm_free(solver);
    assert_string_equal(rows.bytes, ask("cops bare --format csv"));
    text_free(&rows);
}

static bool count_down(void *left, size_t size) {
    (void)size;
    return atomic_fetch_sub((atomic_long *)left, 1) != 0;
}

/* The calling thread tries again what a worker failed at, so the answer may still come. */
static void any_allocation_may_fail(void **state) {
    (void)state;
    write_file("codes", "Cl\n:An\n;n name\n");
    write_file("edges", "a b\nb c\n");
    const char *const questions[] = {"cops codes edges cycle:70 --threads 1",
                                     "cops codes edges --threads 2 --where 'cops < 3' --json",
                                     "cops codes petersen --threads 1 --count"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const char *answer = ask("%s", questions[i]);
        atomic_long left = -1;
        for (long allowed = 0; left < 0; allowed++) {
            zm_solver *solver = zm_new();
            Budget *budget = solver_budget(solver);
            left = allowed;
            budget->host.may_allocate = count_down;
            budget->host.allocate_user = &left;
            zm_status status = zm_ask(solver, questions[i]);
            if (status == ZM_OK)
                assert_string_equal(zm_answer(solver), answer);
            else
                assert_true(status == ZM_LIMIT && left < 0 && strstr(zm_error(solver), "memory"));
            assert_memory_equal(zm_answer(solver), answer, strlen(zm_answer(solver)));
            solver_forget(solver);
            assert_int_equal(budget->memory_used, 0);
            zm_free(solver);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_format_has_the_rows_in_order),
        TEST(a_census_ascends),
        TEST(an_empty_input_is_an_empty_answer_with_a_warning),
        TEST(named_graphs_have_their_known_numbers),
        TEST(inputs_that_broke_other_tools),
        TEST(options_reach_the_engine_and_the_reader),
        TEST(text_says_how_a_file_was_read),
        TEST(where_reads_every_field),
        TEST(options_that_clash_are_refused),
        TEST(a_name_stays_text),
        TEST(a_broken_graph_stops_the_run_or_is_skipped),
        TEST(an_error_cell_costs_only_its_own_graph),
        TEST(a_graph_past_the_budget_gets_its_bounds),
        TEST(threads_do_not_starve_each_other_of_memory),
        TEST(no_answer_depends_on_threads_or_on_the_fast_path),
        TEST(a_program_is_told_of_each_row),
        TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
