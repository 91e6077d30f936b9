/* count --by. */
#include "support/ask.h"

static void values_come_in_rising_order_whoever_wins(void **state) {
    (void)state;
    assert_string_equal(ask("count subtract:1,2 n=0..1e18 --by nim"),
                        "0 333333333333333334\n1 333333333333333334\n2 333333333333333333\n");
    assert_string_equal(ask("count nim heaps=8..11 --by nim"), "8 1\n9 1\n10 1\n11 1\n");
    assert_string_equal(ask("count 0.77 heaps=0..9,0..9 --by winner"), "first 78\nsecond 22\n");
    assert_string_equal(ask("count dot n=1..5 --by name"), "Kosuke 3\nSakurako 2\n");
    assert_string_equal(ask("count domineering rows=1..3 columns=1..3 --by temperature"),
                        "-1 5\n1 2\n5/4 2\n");
    assert_string_equal(ask("count domineering rows=1..2 columns=1..2 --by value"),
                        "-1 1\n0 1\n1 1\n+-1 1\n");
}

static void it_goes_with_the_other_options(void **state) {
    (void)state;
    assert_string_equal(ask("count wythoff x=0..2 y=0..9 --by x --winner second --sum y"),
                        "0 0\n1 2\n2 1\n");
    assert_string_equal(
        ask("count subtract:1 n=0..99 --by nim --where 'n < 9' --mod 3 --format csv"),
        "nim,count\n0,2\n1,1\n");
    assert_string_equal(ask("count subtract:1 n=0..1 --by nim --sum '10^40 // 1 + n'"),
                        "0 10000000000000000000000000000000000000000\n"
                        "1 10000000000000000000000000000000000000001\n");
    assert_contains(ask("count subtract:1 n=0..9 --by nim --format latex"), "1 & 5 \\\\");
    assert_string_equal(ask("count subtract:1 n=0..9 --by nim --where 'n > 9'"), "");
    assert_contains(ask("count dot n=1..70000 --by n"), "\n69999 1\n70000 1\n");
}

static void a_missing_value_comes_last(void **state) {
    (void)state;
    write_file("g.lua",
               "params = {'n'} function moves(n) if n > 0 then to(n == 2 and 2 or 0) end end");
    assert_string_equal(ask("count g.lua n=0..3 --by plies"), "0 1\n1 2\n- 1\n");
    assert_contains(ask("count g.lua n=0..3 --by plies --json"), "{\"plies\":null,\"count\":1}\n");
}

static void shards_add_up_by_value(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++)
        ask("count domineering rows=1..2 columns=1..2 --by value --shard %d/3 -o %d", i, i);
    assert_string_equal(ask("merge 2 0 1"), "-1 1\n0 1\n1 1\n+-1 1\n");
}

static void what_has_no_meaning_is_refused(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "choose from winner, nim", "count 0.77 n=1..9 --by nin");
    ask_fails(ZM_BAD_INPUT, "that is no list", "count nim heaps=1..2,3 --by heaps");
    ask_fails(ZM_BAD_INPUT, "--copies", "count 0.77 n=1..9 --by nim --copies 2");
    ask_fails(ZM_BAD_INPUT, "--by", "count 0.77 n=1..9 --format csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(values_come_in_rising_order_whoever_wins), TEST(it_goes_with_the_other_options),
        TEST(a_missing_value_comes_last), TEST(shards_add_up_by_value),
        TEST(what_has_no_meaning_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
