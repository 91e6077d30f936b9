/* The game cops, as the verbs show it. */
#include "support/ask.h"

#include <stdio.h>
#include <string.h>

static void solve_gives_the_best_start(void **state) {
    (void)state;
    assert_string_equal(ask("solve cops graph=petersen k=3 --json"),
                        "{\"graph\":\"petersen\",\"k\":3,\"winner\":\"first\",\"capture\":1,"
                        "\"method\":\"search\"}\n");
    assert_string_equal(ask_field("capture", "solve cops graph=petersen k=2"), "null");
    assert_contains(ask("solve cops graph=petersen k=2"), "The robber escapes for ever");
    assert_contains(ask("solve cops graph=path:9 k=1"), "best start is 4. From there he catches");
    assert_contains(ask("solve cops graph=petersen k=3"), "best start is 2 4 8.");
    assert_contains(ask("solve cops graph=path:9 k=1e18"), "a cop for each vertex");
    assert_contains(ask("solve cops graph=complete:9 k=4"), "with 3 to spare");
    assert_contains(ask("solve cops graph=path:3 k=1 --variant reach=1"), "wherever he starts");
}

static void the_method_is_told_truly(void **state) {
    (void)state;
    for (int search = 0; search < 2; search++) {
        const char *method = search ? "search" : "auto";
        assert_string_equal(
            ask_field("capture", "solve cops graph=path:30 k=3 --method %s", method), "5");
        assert_string_equal(ask_field("method", "solve cops graph=path:30 k=3 --method %s", method),
                            search ? "search" : "closed-form");
    }
}

static void a_table_runs_over_k(void **state) {
    (void)state;
    assert_string_equal(ask("table cops graph=cycle:12 k=1..4 --format csv"),
                        "graph,k,winner,capture\ncycle:12,1,second,\ncycle:12,2,first,3\n"
                        "cycle:12,3,first,2\ncycle:12,4,first,1\n");
    assert_string_equal(ask("count cops graph=rook:3x3 k=1..9 --variant lazy"), "7\n");
}

static void cases_may_each_name_a_graph(void **state) {
    (void)state;
    Reply reply = ask_with("3\npetersen 2\ncycle:5 2\npetersen 3\n", "solve cops --cases");
    assert_string_equal(assert_reply(reply, ZM_OK, "").answer, "second\nfirst\nfirst\n");
}

static void the_reading_options_reach_the_file(void **state) {
    (void)state;
    write_file("triangle", "a b\nb c\nc a\n");
    assert_string_equal(ask_field("winner", "solve cops graph=triangle k=1"), "first");
    assert_string_equal(ask_field("winner", "solve cops graph=triangle k=1 --directed"), "second");
    ask_fails(ZM_BAD_INPUT, "triangle:1", "solve cops graph=triangle k=1 --input dimacs");
    Reply reply = ask_with("Cl\n", "table cops graph=- k=1..2 --fields winner --format csv");
    assert_contains(assert_reply(reply, ZM_OK, "").answer, ",2,first\n");
}

static void bad_questions_are_refused(void **state) {
    (void)state;
    write_file("nothing", "?\n");
    ask_fails(ZM_BAD_INPUT, "no vertex", "solve cops graph=nothing k=1");
    ask_fails(ZM_BAD_INPUT, "did you mean petersen", "solve cops graph=peterson k=1");
    ask_fails(ZM_BAD_INPUT, "k", "solve cops graph=petersen k=0");
    ask_fails(ZM_BAD_INPUT, "no variant", "solve cops graph=petersen k=1 --variant idle");
}

static void limits_tell_what_is_proved(void **state) {
    (void)state;
    ask_fails(ZM_LIMIT, "the cop number is at least 3",
              "solve cops graph=torus:12x12 k=3 --memory 4M");
    ask_fails(ZM_LIMIT, "--fields winner", "solve cops graph=grid:10x10 k=9 --fields capture");
    assert_string_equal(ask_field("winner", "solve cops graph=grid:10x10 k=9 --fields winner"),
                        "first");
    ask_fails(ZM_LIMIT, "at most 64 cops", "solve cops graph=petersen k=65 --certificate proof");
    write_file("dust", "p edge 60 0\n");
    ask_fails(ZM_LIMIT, "robber's escape", "solve cops graph=dust k=59 --certificate proof");
    assert_null(fopen("proof", "r"));
}

static void check_certificate(const char *position, const char *statement) {
    ask("solve cops %s --json --certificate proof", position);
    assert_contains(ask("verify proof"), statement);
}

static void certificates_prove_the_capture_time_or_the_escape(void **state) {
    (void)state;
    check_certificate("graph=dodecahedron k=3", "within 3 moves");
    check_certificate("graph=dodecahedron k=2", "escapes for ever");
    check_certificate("graph=grid:7x11 k=2 --threads 2", "within 8 moves");
    check_certificate("graph=path:200 k=1", "within 100 moves");
    check_certificate("graph=petersen k=64", "within 0 moves");
    check_certificate("graph=queen:6x6 k=20", "within 1 move.");
    check_certificate("graph=complete:20 k=19 --variant surround", "within 0 moves");
    write_file("parts", "J`CG?C@?GC_\n");
    check_certificate("graph=parts k=3", "escapes for ever");
    check_certificate("graph=parts k=4", "within 2 moves");
    check_certificate("graph=parts k=7 --variant lazy", "within 1 move.");
}

static void shards_of_another_graph_are_refused(void **state) {
    (void)state;
    write_file("graph", "Cl\n");
    ask("count cops graph=graph k=1..4 --shard 0/2 -o part.0");
    ask("count cops graph=graph k=1..4 --shard 1/2 -o part.1");
    assert_string_equal(ask("merge part.0 part.1"), "3\n");
    write_file("graph", "Cx\n");
    ask("count cops graph=graph k=1..4 --shard 1/2 -o part.1");
    ask_fails(ZM_BAD_INPUT, "contents", "merge part.0 part.1");
}

static void a_large_graph_has_one_fingerprint_on_every_machine(void **state) {
    (void)state;
    ask("count cops graph=cycle:99 k=1..2 --shard 0/2 -o part.0");
    ask("count cops graph=cycle:100 k=1..2 --shard 1/2 -o part.1");
    ask_fails(ZM_BAD_INPUT, "contents 109e4f4be6baf270", "merge part.0 part.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(solve_gives_the_best_start),
        TEST(the_method_is_told_truly),
        TEST(a_table_runs_over_k),
        TEST(cases_may_each_name_a_graph),
        TEST(the_reading_options_reach_the_file),
        TEST(bad_questions_are_refused),
        TEST(limits_tell_what_is_proved),
        TEST(certificates_prove_the_capture_time_or_the_escape),
        TEST(shards_of_another_graph_are_refused),
        TEST(a_large_graph_has_one_fingerprint_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
