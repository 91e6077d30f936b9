/* A judge's input. */
#include "base/random.h"
#include "base/text.h"
#include "support/ask.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *answers(const char *input, const char *game) {
    return assert_reply(ask_with(input, "solve %s --cases", game), ZM_OK, "").answer;
}

static void refuses(const char *input, const char *game, const char *part) {
    Reply reply = assert_reply(ask_with(input, "solve %s --cases", game), ZM_BAD_INPUT, part);
    assert_string_equal(reply.answer, "");
}

static void ordinary_files_just_work(void **state) {
    (void)state;
    static const char *const inputs[] = {"2\n4 4 2 3\n8 8 2 2\n",
                                         "2 4 4 2 3 8 8 2 2",
                                         "\357\273\2772\r\n\r\n4 4 2 3 \r\n8\t8\t2\t2\r\n\r\n",
                                         "2\r4 4 2 3\r8 8 2 2\r",
                                         "2,,,\n4,4,2,3\n8,8,2,2\n",
                                         "2;;;\n4;4;2;3\n8;8;2;2\n",
                                         "2\n4 4\n2 3\n8 8\n2 2\n",
                                         "# two boards\n2\n4, 4, 2, 3\n1,000 1e3 2 2\n"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_string_equal(answers(inputs[i], "catch-me"), "Alex\nYahor\n");
    assert_string_equal(answers("0\n", "dot"), "");
}

static void plain_integers_are_read_as_all_others_are(void **state) {
    Text plain = text_new(*state), quoted = plain;
    Random random = {1};
    text_add(&plain, "2000");
    text_add(&quoted, "2000");
    for (int i = 0; i < 2000; i++) {
        uint64_t number = random_next(&random) >> (1 + random_below(&random, 63));
        text_format(&plain, " %" PRIu64, number);
        text_format(&quoted, " \"%" PRIu64 "\"", number);
    }
    char *expected = strdup(answers(quoted.bytes, "dot --json"));
    assert_string_equal(answers(plain.bytes, "dot --json"), expected);
    refuses("1\n0 4 2 3\n", "catch-me", "line 2");
    refuses("1\n9223372036854775808\n", "dot", "line 2");
    free(expected);
    text_free(&plain);
    text_free(&quoted);
}

static void a_wrong_count_names_the_line(void **state) {
    (void)state;
    refuses("2\n4 4 2\n8 8 2 2\n", "catch-me", "line 2: it has too few");
    refuses("2\n4 4 2 3\n8 8 2\n", "catch-me", "line 3: it has too few");
    refuses("2\n4 4 2 3 1\n8 8 2 2\n", "catch-me", "line 2: it has too many");
    refuses("1\n4 4 2 3\n\n8\n", "catch-me", "line 4: there are too many");
    refuses("3\n1\n2\n", "dot", "after 2 of its 3 cases");
    refuses("2\n1\n-2\n", "dot", "line 3");
    refuses("2\n1\n2.5\n", "dot", "line 3");
    refuses("", "dot", "empty");
}

static void lists_and_given_parameters(void **state) {
    (void)state;
    assert_string_equal(answers("2\n4 4\n8 1\n", "catch-me a=2 b=3"), "Alex\nYahor\n");
    assert_string_equal(answers("3\n2 4 4\n3\n1 2 5\n[6,7]\n", "paper-strip heaps=-"),
                        "second\nfirst\nfirst\n");
    refuses("1\n3 4 4\n", "paper-strip heaps=-", "too few");
}

static void fields_and_moves_are_given_when_asked(void **state) {
    (void)state;
    assert_string_equal(answers("2\n4\n5\n", "paper-strip --fields nim"), "2\n0\n");
    assert_string_equal(answers("3\n4\n5\n3\n", "paper-strip --moves 2"),
                        "first\n2\nsecond\nfirst\n1\n2\n");
    assert_contains(answers("1\n4\n", "paper-strip --moves 2 --json"), "\"moves\":[\"2\"]");
}

static void an_item_is_not_lost_as_a_comment(void **state) {
    (void)state;
    write_file("row.lua", "params = {'row[]'} function moves() end");
    write_file("pair.lua", "params = {'a', 'b'} function moves() end");
    refuses("2\n2\n# 1\n2\n7\n0\n", "row.lua", "line 3: '# 1' may be a comment");
    refuses("2\n# .\n. .\n", "pair.lua", "line 2 was read as a comment");
    assert_reply(ask_with("# .\n", "play pair.lua --machine"), ZM_BAD_INPUT, "may be a comment");
    assert_contains(answers("1\n2\n#.\n\"#\"\n", "row.lua --json"), "[\"#.\",\"#\"]");
    assert_string_equal(answers("# 1\n1\n# 2\n2\n# the row\n3 4\n# 5\n", "row.lua"), "second\n");
    assert_string_equal(answers("1\n# 3 4\n5 6\n", "pair.lua"), "second\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(an_item_is_not_lost_as_a_comment),
                                       TEST(ordinary_files_just_work),
                                       TEST(plain_integers_are_read_as_all_others_are),
                                       TEST(a_wrong_count_names_the_line),
                                       TEST(lists_and_given_parameters),
                                       TEST(fields_and_moves_are_given_when_asked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
