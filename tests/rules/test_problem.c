/* The layout and the answer that a rules file states. */
#include "support/ask.h"

#include <stdio.h>
#include <string.h>

static void write_rules(const char *more) {
    char source[400];
    snprintf(source, sizeof source,
             "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end\n%s", more);
    write_file("g.lua", source);
}

static void a_file_states_its_problem(void **state) {
    (void)state;
    write_rules("problem = {layout = 'cases / n', answer = 'plies'} -- problem, 'problem'");
    assert_contains(ask("games g.lua"), "Layout: cases / n\nAnswer: plies\n");
    assert_string_equal(ask_field("layout", "games g.lua --json"), "cases / n");
    write_rules("problem = {} problem.answer = 'nim'");
    assert_string_equal(ask_field("answer", "games g.lua --json"), "nim");
    assert_string_equal(ask_field("layout", "games g.lua --json"), "null");
    write_file("g.c", "#include <zermelo_rules.h>\nconst char *params = \"n\";\nint problem = 3;\n"
                      "const char *zm_rules_layout = \"n\", *zm_rules_answer = \"nim\";\n"
                      "void moves(const int64_t *p, int n) {}");
    if (HAS_COMPILER)
        assert_contains(ask("games g.c"), "Layout: n\nAnswer: nim\n");
}

static void a_file_keeps_a_problem_of_its_own(void **state) {
    (void)state;
    static const char *const own[] = {
        "problem = 1382",
        "problem = 'B'",
        "problem = {id = 306, answer = 852938}",
        "problem = {answer = '852938'}",
        "function problem() end",
        "problem = {1, 2, name = 'B'}",
        "problem = {answer = 42, size = 3} function over(n) return n == problem.answer and WIN end",
        "problem = {layout = '#..#'} local board = problem.layout",
        "problem = setmetatable({}, {__index = error})"};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        write_rules(own[i]);
        assert_null(strstr(ask("games g.lua"), "Layout"));
        assert_string_equal(ask("count g.lua n=1..9"), "5\n");
    }
    write_file("g.lua", "settings = {'problem'} function start() return problem end\n"
                        "function moves(n) if n > 0 then to(n - 1) end end");
    assert_string_equal(ask("count g.lua problem=1..9"), "5\n");
}

static void a_slip_in_the_problem_is_named(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {"problem = {layout = 'n', anwser = 'nim'}",
         "g.lua: problem is not used, since it has the key 'anwser': did you mean answer?"},
        {"problem = {answer = 'nim', input = 'n'}", "may have only layout and answer"},
        {"problem = {'n', answer = 'nim'}", "may have only layout"},
        {"problem = {layout = {'n'}}", "its layout must be text"},
        {"problem = {layout = 'n\\0m'}", "its layout must be text"},
        {"problem = {layout = 'n', answer = function() end}", "its answer must be text"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        write_rules(slips[i][0]);
        Reply reply = assert_reply(ask_with("1\n1\n", "solve g.lua --cases"), ZM_OK, "");
        assert_contains(reply.notes, slips[i][1]);
        assert_string_equal(reply.answer, "first\n");
    }
    write_rules("problem = {layuot = 'n'}");
    assert_contains(ask_fails(ZM_OK, "", "solve g.lua n=1").notes, "did you mean layout?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_file_states_its_problem),
        TEST(a_file_keeps_a_problem_of_its_own),
        TEST(a_slip_in_the_problem_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
