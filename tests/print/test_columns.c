/* Each type of value, in each format. */
#include "print/columns.h"
#include "support/support.h"

#include <stdio.h>

static void expect_cell(Context *context, Format format, Value cell, const char *expected) {
    const char *const names[] = {"v"};
    const int widths[] = {6};
    Text out = text_new(context);
    columns_row(&(Columns){format, 1, names, widths, NULL}, &cell, &out);
    assert_string_equal(text_string(&out), expected);
    text_free(&out);
}

static void game_values_are_set_as_in_winning_ways(void **state) {
    static const char *const cases[][2] = {
        {"-3/16", "-\\frac{3}{16}"},
        {"1/2^*3", "\\frac{1}{2}{\\uparrow}{\\ast}3"},
        {"vv*", "{\\Downarrow}{\\ast}"},
        {"^^", "{\\Uparrow}"},
        {"v3", "{\\downarrow}3"},
        {"^[4]*", "{\\uparrow}^{[4]}{\\ast}"},
        {"v<2>", "{\\downarrow}^{2}"},
        {"{3||2|-1,*}", "\\{3 \\mathrel{||} 2 \\mid -1,{\\ast}\\}"},
        {"+-(1Tiny(2*))", "{\\pm}(1{+}_{2{\\ast}})"},
        {"Miny(1Tiny(+-(1*)))", "{-}_{1{+}_{{\\pm}(1{\\ast})}}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[100];
        snprintf(line, sizeof line, "$%s$ \\\\\n", cases[i][1]);
        expect_cell(*state, FORMAT_LATEX, value_spelt(VALUE_GAME, cases[i][0]), line);
    }
}

static void every_type_is_written_in_every_format(void **state) {
    const Value items[] = {value_integer(1), value_spelt(VALUE_FRACTION, "1/2")};
    const struct {
        Value cell;
        const char *text, *csv, *json;
    } cases[] = {
        {value_none(), "     -\n", "\n", "{\"v\":null}\n"},
        {value_integer(-5), "    -5\n", "-5\n", "{\"v\":-5}\n"},
        {value_digits("-12345678"), "-12345678\n", "-12345678\n", "{\"v\":-12345678}\n"},
        {value_truth(true), "  true\n", "true\n", "{\"v\":true}\n"},
        {value_text("1/2"), "   1/2\n", "1/2\n", "{\"v\":\"1/2\"}\n"},
        {value_spelt(VALUE_FRACTION, "-5/4"), "  -5/4\n", "'-5/4\n", "{\"v\":\"-5/4\"}\n"},
        {value_spelt(VALUE_FRACTION, "5/4"), "   5/4\n", "'5/4\n", "{\"v\":\"5/4\"}\n"},
        {value_spelt(VALUE_GAME, "{1|*}"), " {1|*}\n", "{1|*}\n", "{\"v\":\"{1|*}\"}\n"},
        {value_spelt(VALUE_GAME, "1/2"), "   1/2\n", "'1/2\n", "{\"v\":\"1/2\"}\n"},
        {value_spelt(VALUE_GAME, "+-1"), "   +-1\n", "'+-1\n", "{\"v\":\"+-1\"}\n"},
        {value_spelt(VALUE_GAME, "{0,*|0}"), "{0,*|0}\n", "\"{0,*|0}\"\n", "{\"v\":\"{0,*|0}\"}\n"},
        {value_spelt(VALUE_OBJECT, "{\"n\":1}"), "{\"n\":1}\n", "\"{\"\"n\"\":1}\"\n",
         "{\"v\":{\"n\":1}}\n"},
        {value_list(items, 2), "[1,\"1/2\"]\n", "\"[1,\"\"1/2\"\"]\"\n", "{\"v\":[1,\"1/2\"]}\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_cell(*state, FORMAT_TEXT, cases[i].cell, cases[i].text);
        expect_cell(*state, FORMAT_CSV, cases[i].cell, cases[i].csv);
        expect_cell(*state, FORMAT_JSONL, cases[i].cell, cases[i].json);
        const char *bare = cases[i].text + strspn(cases[i].text, " ");
        expect_cell(*state, FORMAT_BFILE, cases[i].cell, i ? bare : "\n");
        expect_cell(*state, FORMAT_NONE, cases[i].cell, "");
    }
}

static void values_are_alike_if_they_are_written_alike(void **state) {
    (void)state;
    const Value pairs[][2] = {{value_spelt(VALUE_FRACTION, "-5/4"), value_text("-5/4")},
                              {value_spelt(VALUE_GAME, "{1|*}"), value_text("{1|*}")},
                              {value_digits("-7"), value_integer(-7)},
                              {value_integer(0), value_integer(0)},
                              {value_none(), value_none()}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (size_t j = 0; j < COUNT_OF(pairs); j++) {
            assert_int_equal(value_alike(&pairs[i][0], &pairs[j][1]), i == j);
            assert_int_equal(value_alike(&pairs[i][1], &pairs[j][0]), i == j);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_type_is_written_in_every_format),
                                       TEST(game_values_are_set_as_in_winning_ways),
                                       TEST(values_are_alike_if_they_are_written_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
