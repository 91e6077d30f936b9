/* An error about a file has the file and its line as data, whichever thread met it. */
#include "parallel/team.h"
#include "support/ask.h"

static void assert_place(Reply reply, const char *file, int64_t line) {
    assert_true(reply.status > ZM_NO);
    assert_non_null(zm_error_file(reply.solver));
    assert_string_equal(zm_error_file(reply.solver), file);
    assert_int_equal(zm_error_line(reply.solver), line);
    assert_contains(reply.error, file);
}

static void a_file_that_cannot_be_read_or_written(void **state) {
    (void)state;
    assert_place(ask_with(NULL, "cops missing.g6"), "missing.g6", 0);
    assert_place(ask_with(NULL, "verify ."), ".", 0);
    assert_place(ask_with(NULL, "table dot n=1 -o no/such"), "no/such", 0);
    assert_place(ask_with(NULL, "table dot n=1 -o /dev/full"), "/dev/full", 0);
    assert_place(ask_with(NULL, "judge dot --as checker in out answer"), "answer", 0);
    write_bytes("games", "0.7\n0.\0", 7);
    assert_place(ask_with(NULL, "period @games"), "games", 2);
}

static void a_line_of_a_census(void **state) {
    (void)state;
    write_file("graphs.g6", "Bw\nBw\nBww\nBw\n");
    assert_place(ask_with(NULL, "cops graphs.g6 --threads 1"), "graphs.g6", 3);
    assert_place(ask_with(NULL, "cops path:2 graphs.g6 --threads 2"), "graphs.g6", 3);
}

static void stored_files(void **state) {
    (void)state;
    write_file("other", "words\n");
    assert_place(ask_with(NULL, "cops path:2 --checkpoint other"), "other", 0);
    assert_place(ask_with(NULL, "period 0.7 0.77 --checkpoint other"), "other", 0);
    ask("count dot n=1..9 --shard 0/2 -o part");
    assert_place(ask_with(NULL, "merge part other"), "other", 0);
    assert_null(zm_error_file(ask_fails(ZM_BAD_INPUT, "missing", "merge part").solver));
}

static void rules_in_c(void **state) {
    (void)state;
    skip_unless(HAS_COMPILER);
    write_file("g.c", "#include <zermelo_rules.h>\n\nint x = oops;\n");
    assert_place(ask_with(NULL, "solve g.c"), "g.c", 3);
    write_file("g.c", "#include <zermelo_rules.h>\nvoid f(void) { to(1, ,); }\n");
    assert_place(ask_with(NULL, "solve g.c"), "g.c", 2);
    ask("solve stone-game-c x=1 y=1 z=1 --certificate proof");
    assert_place(ask_with(NULL, "verify proof"), "proof", 0);
}

static zm_status fail_on_the_last(const Member *member, void *shared) {
    (void)shared;
    return member->index == member->count - 1 ? fail_in_file(member->context, "rules", 7, "no")
                                              : ZM_OK;
}

static void a_member_of_a_team(void **state) {
    Context *context = *state;
    assert_fails(context, team_run(context, 2, fail_on_the_last, NULL), ZM_BAD_INPUT, "rules:7");
    assert_string_equal(context->error.file, "rules");
    assert_int_equal(context->error.line, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_file_that_cannot_be_read_or_written),
                                       TEST(a_line_of_a_census), TEST(stored_files),
                                       TEST(rules_in_c), TEST(a_member_of_a_team)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
