/* The calculator: its notation, its errors and its winning moves. */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *value_of(const char *expression) {
    return ask_field("value", "value '%s' --fields value", expression);
}

static void usual_spellings_print_as_they_are_read(void **state) {
    (void)state;
    static const char *const spellings[] = {"0",
                                            "-3/4",
                                            "*",
                                            "*2",
                                            "^",
                                            "^^*",
                                            "v3",
                                            "vv*5",
                                            "-1^",
                                            "3*2",
                                            "-1/2*",
                                            "^[4]",
                                            "^<2>",
                                            "v[2]*",
                                            "^[3]*2",
                                            "^[3]*5",
                                            "v<3>*",
                                            "^<2>*2",
                                            "^<4>*7",
                                            "-5/2v<2>*3",
                                            "^[1001]",
                                            "+-1",
                                            "+-(1*)",
                                            "+-{2|1}",
                                            "+-{*,^}",
                                            "+-(2Tiny(1))",
                                            "Tiny(2)",
                                            "-1Miny(1/4)",
                                            "Tiny({3|1})",
                                            "{3||2|1}",
                                            "{4|0,+-1}",
                                            "{4|||3||2|1}",
                                            "{6|{5||||4|||3||2|1}}",
                                            "2305843009213693951",
                                            "1/18446744073709551616",
                                            "^2147483647*2147483647"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(value_of(spellings[i]), spellings[i]);
}

static void expressions_have_their_usual_meaning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{|}", "0"},
        {"{ 0 , * | }", "1"},
        {"{1|2||}", "2"},
        {"2/4", "1/2"},
        {"^^^", "^3"},
        {"^1*1", "^*"},
        {"*0", "0"},
        {"-^*", "v*"},
        {"- 1^", "-1v"},
        {"2 - 1^", "1v"},
        {"--1", "1"},
        {"3 * 2", "6"},
        {"3 * *", "*"},
        {"-2 * ^", "vv"},
        {"3*^", "^3"},
        {"2*{1|0}", "1"},
        {"3 * -1/2", "-3/2"},
        {"1* - 1", "*"},
        {"1*+*", "1"},
        {"1 + -2", "-1"},
        {"1+-2", "{3|-1}"},
        {"1 ± 2", "{3|-1}"},
        {"↑ + ↑*", "^^*"},
        {"^ + ^<2> + ^<3>", "^[3]"},
        {"^<1>", "^"},
        {"tiny(0)", "^"},
        {"1*Tiny(0)", "1^*"},
        {"{1,*|{0|-1}}", "{1||0|-1}"},
        {"heat(*, 2)", "+-2"},
        {"1000000000000 * (1 + ^* - ^)", "1000000000000"},
        {"{1000000000000|2000000000000}", "1000000000001"},
        {"0.77(n=5) + paper-strip(heaps=4,2) + subtract:1,2(n=3)", "*7"},
        {"1-nim(heaps=3, 4)", "1*7"},
        {"v-cram(rows=1 columns=2)", "v*"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char word[100];
        snprintf(word, sizeof word, "%s%s", cases[i][0][1] == '-' && *cases[i][0] == '-' ? " " : "",
                 cases[i][0]);
        assert_string_equal(value_of(word), cases[i][1]);
    }
    assert_string_equal(ask_field("value", "value 1 - -^ + {1|0}"), "{2^|1^}");
    write_file("my game.lua", "partisan = true params = {'n'}\n"
                              "function moves(n) if turn == 1 and n > 0 then to(n - 1) end end");
    assert_string_equal(value_of("\"my game.lua\"(n=100000) - 1"), "99999");
}

static void bad_notation_gets_a_caret_under_its_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{1|2|3}", "    ^\n", "two readings"},
        {"{1|0", "^\n", "never closed"},
        {"{1 2|0}", "   ^\n", "',', '|' or '}' is missing"},
        {"{1,2}", "^^^^^\n", "needs a '|'"},
        {"{1,|0}", "   ^\n", "a value is missing"},
        {"1|0", " ^\n", "need braces"},
        {"1 + 1/3", "    ^^^\n", "power of 2"},
        {"1/0", "^^^\n", "power of 2"},
        {"0.5", " ^\n", "write a fraction"},
        {"3* 2", " ^\n", "a star or a product"},
        {"3*-1", " ^\n", "a star or a product"},
        {"^ * 3", "  ^\n", "starts with a whole number"},
        {"↑ + ^v", "    ^^\n", "need a +"},
        {"^[0]", "^^^^\n", "from 1 to"},
        {"^ > 0", "  ^\n", "outcome of their difference"},
        {"(1", "  ^\n", "')' is missing"},
        {"up", "^^\n", "this is no value"},
        {"*2147483648", " ^^^^^^^^^^\n", "too large"},
        {"2305843009213693952", "^^^^^^^^^^^^^^^^^^^\n", "too large"},
        {"cool(1, *)", "        ^\n", "a number above -1"},
        {"cool(1, -1)", "        ^^\n", "a number above -1"},
        {"nim(heaps=1", "   ^\n", "never closed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char marked[200];
        snprintf(marked, sizeof marked, "\n    %s\n    %.*s", cases[i][0],
                 (int)strlen(cases[i][1]) - 1, cases[i][1]);
        Reply reply = ask_fails(ZM_BAD_INPUT, cases[i][2], "value '%s'", cases[i][0]);
        assert_string_equal(strchr(reply.error, '\n'), marked);
    }
    ask_fails(ZM_BAD_INPUT, "takes an expression", "value domineering rows=2");
    ask_fails(ZM_BAD_INPUT, "domineering needs columns", "value domineering(rows=2)");
    ask_fails(ZM_BAD_INPUT, "'2' is no parameter", "value domineering(2)");
    ask_fails(ZM_BAD_INPUT, "one value of rows", "value domineering(rows=1..2,columns=2)");
    ask_fails(ZM_BAD_INPUT, "dot has no values", "value dot(n=2)");
    ask_fails(ZM_BAD_INPUT, "not all-small", "value 1* --fields atomic_weight");
    assert_string_equal(ask_field("atomic_weight", "value 1*"), "null");
}

static char *nested(const char *before, const char *middle, const char *after, size_t depth) {
    char *text = malloc(depth * (strlen(before) + strlen(after)) + strlen(middle) + 1), *end = text;
    assert_non_null(text);
    for (size_t i = 0; i <= 2 * depth; i++)
        end = stpcpy(end, i < depth ? before : i == depth ? middle : after);
    return text;
}

static void limits_are_refused_with_their_numbers(void **state) {
    (void)state;
    char *deepest = nested("{1|", "0", "}", 1000);
    char *brackets = nested("(", "0", ")", 2000);
    char *printed = strdup(value_of(deepest));
    assert_string_equal(value_of(printed), printed);
    ask_fails(ZM_BAD_INPUT, "the limit is 1000", "value '%s'", brackets);
    ask_fails(ZM_LIMIT, "more than 1000 deep", "value '{0|^[1001]} + ^<2>'");
    ask_fails(ZM_LIMIT, "more than 1000 deep", "value '^[2] + ^100000'");
    ask_fails(ZM_LIMIT, "below 2^61", "value '2 * 2305843009213693951'");
    ask_fails(ZM_LIMIT, "2^64", "value '{0|1/18446744073709551616}'");
    ask_fails(ZM_LIMIT, "memory", "value '^[2] + *1000000' --memory 16M");
    free(deepest);
    free(brackets);
    free(printed);
}

static void a_vast_form_is_cut_for_people_and_whole_in_json(void **state) {
    (void)state;
    static const char sum[] = "+-1 +-2 +-4 +-8 +-16 +-32 +-64 +-128";
    const char *shown = ask("value '%s' --fields value", sum);
    assert_contains(shown, "... (--json has it whole)");
    assert_true(strlen(shown) < 500);
    char *whole = strdup(ask_field("value", "value '%s' --json", sum));
    assert_true(strlen(whole) > 500);
    assert_string_equal(ask_field("value", "value '%s - (%s)'", whole, sum), "0");
    free(whole);
    static const char vast[] = "heat(*60, 1)";
    assert_contains(ask("value '%s' --memory 64M", vast), "... (--json has it whole)");
    ask_fails(ZM_LIMIT, "the whole text of a value", "value '%s' --json", vast);
}

static void winning_moves_are_those_after_which_the_other_side_loses(void **state) {
    (void)state;
    /* These are +-1, -1 and {3|-1}. A move in the coldest term loses the hottest. */
    static const char sum[] = "domineering(rows=2, columns=2) - toads-and-frogs(board=t.) + {3|-1}";
    assert_string_equal(ask_field("left_moves", "value '%s' --json", sum),
                        "[{\"term\":3,\"to\":\"3\"}]");
    assert_contains(ask("value '%s'", sum), "Right wins by moving:\n  in term 3, {3|-1}: to -1\n");
    /* Where a position is subtracted, Left has Horizontal's moves. */
    static const char less[] = "1 - domineering(rows=1, columns=3) - 2*";
    assert_string_equal(ask_field("left_moves", "value '%s' --json", less),
                        "[{\"term\":3,\"to\":\"2\"}]");
    assert_string_equal(ask_field("left_moves", "value '-domineering(rows=1, columns=3)' --json"),
                        "[{\"term\":1,\"move\":\"1 1\"},{\"term\":1,\"move\":\"1 2\"}]");
    assert_string_equal(ask_field("right_moves", "value '^ + ^' --json"), "[]");
    assert_string_equal(ask_field("right_moves", "value ^ --json"), "null");
    Reply reply = ask_with(NULL, "value '*2000000000 + *' --json --memory 32M");
    assert_string_equal(reply_field(reply, "value"), "*2000000001");
    assert_contains(reply.notes, "a list of winning moves");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(usual_spellings_print_as_they_are_read),
        TEST(expressions_have_their_usual_meaning),
        TEST(bad_notation_gets_a_caret_under_its_place),
        TEST(limits_are_refused_with_their_numbers),
        TEST(a_vast_form_is_cut_for_people_and_whole_in_json),
        TEST(winning_moves_are_those_after_which_the_other_side_loses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
