/* Lines that start with #, in the file of a list. */
#include "support/ask.h"

#include <stdio.h>

static Reply read_as(const char *declaration, const char *text) {
    char rules[80];
    snprintf(rules, sizeof rules, "settings = {'%s'} function moves() end", declaration);
    write_file("game.lua", rules);
    write_file("value", text);
    return ask_with(NULL, "solve game.lua v=@value --json");
}

static void reads(const char *declaration, const char *text, const char *json) {
    assert_contains(assert_reply(read_as(declaration, text), ZM_OK, "").answer, json);
}

static void a_wall_of_a_grid_is_data(void **state) {
    (void)state;
    reads("v[]", "#..\n.#.\n...\n", ":[\"#..\",\".#.\",\"...\"]");
    reads("v[]", "##\n##", ":[\"##\",\"##\"]");
    reads("v[]", "# the maze\n·█\n#·\n", ":[\"·█\",\"#·\"]");
    reads("v[][]", "# .\n. #\n", ":[[\"#\",\".\"],[\".\",\"#\"]]");
    reads("v[]", "\"#12\"\n345\n", ":[\"#12\",345]");
    reads("v[]", "\"a\n# bc\"\n", ":[\"a\\n# bc\"]");
}

static void a_comment_with_one_reading_is_dropped(void **state) {
    (void)state;
    static const char *const files[] = {"# heaps\n3 4 5\n", "#heaps\n3\n4\n#more, 1,000\n5\n# end",
                                        "#####\n# кучи\n#####\n3 4 5\n",
                                        "# one\n#\n# two\n3\n4\n5\n", "#1\n[3,4,5]\n#2\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        reads("v[]", files[i], ":[3,4,5]");
    reads("v[]", "# Bob's words\nab\ncde\n", ":[\"ab\",\"cde\"]");
    write_file("value", "#1 2\n3 4\n");
    assert_string_equal(ask_field("heaps", "solve 0.77 heaps=@value"), "[3,4]");
    write_file("value", "# ranges\n0..1 0..1\n");
    assert_string_equal(ask("count nim heaps=@value"), "2\n");
}

static void a_line_with_two_readings_is_refused(void **state) {
    (void)state;
    static const char *const files[] = {"345\n#12\n",        "3 4 5\n# 1 2\n", "cde\n#ab\n",
                                        "..\n#\n",           "ab cd\n# ef\n",  "# maze\n###\n123\n",
                                        "# maze\n###\n.#.\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_contains(assert_reply(read_as("v[]", files[i]), ZM_BAD_INPUT, "or data").error,
                        "v=@value, line 2");
}

static void an_error_cell_is_refused(void **state) {
    (void)state;
    assert_reply(read_as("v[]", "3\n#N/A\n5\n"), ZM_BAD_INPUT, "line 2: '#N/A' starts with a");
    write_file("value", "3\n#ЗНАЧ!\n5\n");
    ask_fails(ZM_BAD_INPUT, "spreadsheet", "solve 0.77 heaps=@value");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_wall_of_a_grid_is_data), TEST(a_comment_with_one_reading_is_dropped),
        TEST(a_line_with_two_readings_is_refused), TEST(an_error_cell_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
