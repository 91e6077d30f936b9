/* Parameters and settings that are declared as text. */
#include "support/ask.h"

#include <stdio.h>
#include <string.h>

static void text_is_never_a_number_or_a_range(void **state) {
    (void)state;
    static const char *const texts[] = {
        "1001", "0110", "101010101010101010101", "1..3", "1e6", "1,2", "-5", "10^30", "s", "[1]"};
    write_file("g.lua",
               "params = {'s:text'} function moves(s) if #s > 0 then to(s:sub(2)) end end");
    write_file("g.c", "#include <zermelo_rules.h>\nconst char *params = \"s:text\";\n"
                      "void moves(const int64_t *p, int n) { if (n) to_array(p + 1, n - 1); }");
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        if (i % 2 && !HAS_COMPILER)
            continue;
        char row[80];
        const char *text = texts[i / 2];
        snprintf(row, sizeof row, "{\"s\":\"%s\",\"plies\":%zu}\n", text, strlen(text));
        assert_string_equal(ask("table g.%s s=%s --fields plies --json", i % 2 ? "c" : "lua", text),
                            row);
    }
    write_file("s.txt", "1001\n");
    assert_string_equal(ask_field("plies", "solve g.lua s=@s.txt --json"), "4");
    assert_string_equal(ask_field("plies", "solve g.lua s= --json"), "0");
}

static void rows_of_text_are_read_as_they_are_drawn(void **state) {
    (void)state;
    static const char *const files[][2] = {{"#.#\n...\n###\n", "[\"#.#\",\"...\",\"###\"]"},
                                           {"#ab\n#\n#N/A", "[\"#ab\",\"#\",\"#N/A\"]"},
                                           {"###\n101\n110\n", "[\"###\",\"101\",\"110\"]"},
                                           {"1..2 \r\n\r\n.#..\r\n", "[\"1..2\",\".#..\"]"},
                                           {"100,010,000", "[\"100\",\"010\",\"000\"]"},
                                           {"(()\n{})\n", "[\"(()\",\"{})\"]"},
                                           {"(),()", "[\"()\",\"()\"]"},
                                           {"12 34\n", "[\"12\",\"34\"]"},
                                           {"\"# #\"\n\"[.]\"\n", "[\"# #\",\"[.]\"]"},
                                           {"[\n  \"#.\", 11\n]\n", "[\"#.\",\"11\"]"}};
    write_file("g.lua", "settings = {'grid[]:text'} function moves() end");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("grid.txt", files[i][0]);
        assert_contains(ask("table g.lua grid=@grid.txt --json"), files[i][1]);
    }
    assert_contains(ask("table g.lua grid=1..2,3..4 --json"), "[\"1..2\",\"3..4\"]");
    write_file("h.lua", "params = {'cells[][]:text'} function moves() end");
    write_file("grid.txt", "# 1\n2 #\n");
    assert_contains(ask("table h.lua cells=@grid.txt --json"), "[[\"#\",\"1\"],[\"2\",\"#\"]]");
}

static void text_with_two_readings_is_refused(void **state) {
    (void)state;
    write_file("g.lua", "settings = {'grid[]:text'} function moves() end");
    write_file("grid.txt", "###\n# #\n###\n");
    ask_fails(ZM_BAD_INPUT, "line 2: a blank may part two items", "solve g.lua grid=@grid.txt");
    write_file("grid.txt", "(\"ab\", \"cd\")\n");
    ask_fails(ZM_BAD_INPUT, "this bracket may be a character", "solve g.lua grid=@grid.txt");
}

static void a_failure_of_digits_points_to_the_type(void **state) {
    (void)state;
    write_file("g.lua",
               "params = {'k', 's'} function moves(k, s) if #s > k then to(k, '') end end");
    ask_fails(ZM_BAD_INPUT, "declare it as \"s:text\"", "solve g.lua k=1 s=101010101010101010101");
    ask_fails(ZM_BAD_INPUT, "declare it as \"s:text\"", "solve g.lua k=1 s=1001");
    assert_null(strstr(ask_fails(ZM_BAD_INPUT, "large", "solve g.lua k=1e30").error, ":text"));
    assert_null(strstr(ask_fails(ZM_BAD_INPUT, "large", "solve 0.07 n=99999999999999999999").error,
                       ":text"));
    write_file("g.lua", "params = {'k'} settings = {'grid[]'}\n"
                        "function start(k) return grid[k]:sub(1, 1) end function moves() end");
    ask_fails(ZM_BAD_INPUT, "\"grid[]:text\"", "solve g.lua k=1 grid=11,10");
    ask_fails(ZM_BAD_INPUT, "\"grid[]:text\"", "solve g.lua k=1 grid=101010101010101010101");
}

static void an_unknown_type_is_refused(void **state) {
    (void)state;
    static const char *const names[] = {"G:tree", "s:", "grid:text[]", "s:Text", "s:text:text"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char source[80];
        snprintf(source, sizeof source, "settings = {'%s'} function moves() end", names[i]);
        write_file("g.lua", source);
        ask_fails(ZM_BAD_INPUT, "in settings has an unknown type", "games g.lua");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(text_is_never_a_number_or_a_range), TEST(rows_of_text_are_read_as_they_are_drawn),
        TEST(text_with_two_readings_is_refused), TEST(a_failure_of_digits_points_to_the_type),
        TEST(an_unknown_type_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
