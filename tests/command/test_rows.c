/* What solve, table and count print. */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void each_format_has_the_contracts_shape(void **state) {
    (void)state;
    assert_string_equal(ask("table dot n=1..2 --format csv"),
                        "n,winner,name,plies\n1,second,Kosuke,2\n2,first,Sakurako,3\n");
    assert_string_equal(ask("table paper-strip n=4 --format jsonl"),
                        "{\"n\":4,\"winner\":\"first\",\"nim\":2}\n");
    assert_string_equal(ask("table paper-strip n=3..4 --format bfile"), "3 1\n4 2\n");
    assert_string_equal(ask("table catch-me n=4 m=4 a=2 b=2..3 --format csv --fields capture"),
                        "n,m,a,b,capture\n4,4,2,2,3\n4,4,2,3,\n");
    assert_contains(ask("solve catch-me n=4 m=4 a=2 b=3 --json"), "\"capture\":null");
    assert_contains(ask("solve dot n=98 --json"), "\"method\":\"");
}

static void a_bfile_has_no_gap(void **state) {
    (void)state;
    assert_string_equal(ask("table paper-strip n=0..2,3..9 --where 'n == 3 or n == 4' "
                            "--format bfile"),
                        "3 1\n4 2\n");
    ask_fails(ZM_BAD_INPUT, "n goes from 1 to 5",
              "table paper-strip n=0..9 --where 'nim == 0' --format bfile");
    ask_fails(ZM_BAD_INPUT, "n goes from 2 to 1", "table paper-strip n=2,1 --format bfile");
    ask_fails(ZM_BAD_INPUT, "n goes from 2 to 4",
              "table paper-strip n=1,2,4,5 --format bfile --shard 0/2 -o part");
    ask_fails(ZM_BAD_INPUT, "between shards",
              "table paper-strip n=1..4 --where 'n ~= 2' --format bfile --shard 0/2 -o part");
}

static void the_winner_comes_first_and_the_proof_last(void **state) {
    (void)state;
    const char *answer = ask("solve paper-strip n=6");
    assert_memory_equal(answer, "The first player wins", 21);
    assert_non_null(strstr(strstr(answer, "The winning move"), "Proved by"));
}

static void a_users_line_is_marked_where_it_errs(void **state) {
    (void)state;
    assert_contains(ask("solve paper-strip n=6 --after 2"), "throws the win away; best was 3");
    assert_string_equal(ask_field("mistake", "solve paper-strip n=6 --after 3;1 --json"), "null");
    assert_string_equal(ask_field("mistake", "solve paper-strip n=9 --after 1;4 --json"), "2");
    ask_fails(ZM_BAD_INPUT, "move 2", "solve paper-strip n=6 --after 3;3");
}

static int64_t count(const char *words) { return strtoll(ask("count %s", words), NULL, 10); }

static void count_agrees_with_the_table(void **state) {
    (void)state;
    static const char *const ranges[] = {"catch-me n=1..6 m=n..9 a=0..5 b=0..9",
                                         "dot n=3..50,7",
                                         "paper-strip n=40..999",
                                         "subtract:1,3,4 n=0..500",
                                         "catch-me m=1..9 a=0..9 b=0..18 n=1..17",
                                         "catch-me n=1..9 a=0..9 b=0..18 m=1..17",
                                         "catch-me n=1..9 m=1..9 b=0..18 a=0..16",
                                         "catch-me n=1..9 m=1..9 a=0..9 b=0..18",
                                         "0.77 heaps=0..20,7,60..130",
                                         "0.6 heaps=18800..18900,18850..18860",
                                         "0.77 heaps=0..5,1..6 --misere"};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        long first = 0, second = 0;
        char words[200];
        const char *rows = ask("table %s --format csv --fields winner", ranges[i]);
        for (; *rows; rows++) {
            first += !strncmp(rows, ",first", 6);
            second += !strncmp(rows, ",second", 7);
        }
        assert_true(first && second);
        assert_int_equal(count(ranges[i]), first);
        snprintf(words, sizeof words, "%s --winner second", ranges[i]);
        assert_int_equal(count(words), second);
        snprintf(words, sizeof words, "%s --where winner=='\"second\"' --mod 7", ranges[i]);
        assert_int_equal(count(words), second % 7);
    }
    assert_int_equal(count("dot n=1..9 --winner KOSUKE"), 5);
}

static void a_sum_is_exact_past_128_bits(void **state) {
    (void)state;
    assert_string_equal(ask("count dot n=1e18,2e18 --sum n*n*n"),
                        "9000000000000000000000000000000000000000000000000000000\n");
}

static void work_that_cannot_fit_is_refused_at_once(void **state) {
    (void)state;
    ask_fails(ZM_LIMIT, "GiB of memory",
              "solve catch-me n=999 m=999 a=2 b=2 --method search --memory 1G");
    Reply reply = ask_fails(ZM_LIMIT, "memory", "table grundy n=0..1e12 --memory 1G");
    assert_string_equal(reply.answer, "");
}

static void a_file_appears_whole_or_not_at_all(void **state) {
    (void)state;
    assert_string_equal(ask("count dot n=1..9 -o out"), "");
    ask_fails(ZM_LIMIT, "time", "table dot n=1..1e18 -o out --time 0.05");
    ask_fails(ZM_BAD_INPUT, "n=5", "table dot n=1..9 -o out --where 1//(n-5)==0");
    char *kept = read_file("out", NULL);
    assert_string_equal(kept, "4\n");
    free(kept);
    ask_fails(ZM_BAD_INPUT, "something else", "solve 0.77 heaps=@out -o out");
}

static void long_games_keep_their_column(void **state) {
    (void)state;
    assert_string_equal(ask("table dot n=99998..99999 --fields plies,winner"),
                        "    n   plies  winner\n"
                        "99998   99999  first\n"
                        "99999  100000  second\n");
}

static void vast_ranges_are_counted_in_bulk(void **state) {
    (void)state;
    /* On a large board Yahor wins where b <= a, and a sum of two equal values is lost. */
    assert_int_equal(count("catch-me n=1e9 m=1e9 a=1e8 b=0..2^63-1"), 100000001);
    assert_int_equal(count("subtract:1,2 heaps=1..3e9,1..3e9 --winner second"),
                     3000000000000000000);
    assert_int_equal(count("paper-strip heaps=1..1e18,5"), 852941176470588232);
    assert_int_equal(count("0.77 heaps=1..30,1..30 --copies 2"), count("0.77 n=1..30 --copies 4"));
}

static void a_walk_of_years_is_announced(void **state) {
    (void)state;
    Reply reply = ask_with(NULL, "count dot n=1..1e18 --sum n --time 0.2");
    assert_reply(reply, ZM_LIMIT, "--time");
    assert_contains(reply.notes, "1e+18 positions are visited one by one");
}

static void a_users_line_has_no_move_limit(void **state) {
    (void)state;
    static const char *const lines[][3] = {{"catch-me n=1 m=4 a=1 b=1", "1 1;1 4;", "first"},
                                           {"catch-me n=1 m=2^63-1 a=1 b=1", "1 1;1 9;", "first"},
                                           {"catch-me n=2 m=2 a=1 b=1", "1 1;2 2;", "second"},
                                           {"cops graph=path:4 k=1", "0;3;", "first"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char line[400] = "";
        for (size_t used = 0; used < 300;)
            used += (size_t)snprintf(line + used, sizeof line - used, "%s", lines[i][1]);
        assert_string_equal(
            ask_field("winner_after", "solve %s --after '%s' --json", lines[i][0], line),
            lines[i][2]);
    }
    assert_contains(ask("solve catch-me n=2 m=2 a=1 b=1 --after '1 1'"), "Alex wins.\n");
}

static void a_long_name_is_cut_between_items(void **state) {
    (void)state;
    assert_contains(ask("solve subtract:1..20000 n=3"), " subtract:1..20000 n=3.\n");
    assert_contains(ask("solve subtract:9,1..3,5..8,20,22..25,27 n=3"),
                    " subtract:1,2,3,5..9,20,22..25,27 n=3.\n");
    assert_contains(ask("solve subtract:1e18,2e18,3e18,4e18,5e18,6e18,7e18,8e18,1 n=3"),
                    "000 (and more) n=3.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(each_format_has_the_contracts_shape),
                                       TEST(the_winner_comes_first_and_the_proof_last),
                                       TEST(a_users_line_is_marked_where_it_errs),
                                       TEST(count_agrees_with_the_table),
                                       TEST(a_sum_is_exact_past_128_bits),
                                       TEST(work_that_cannot_fit_is_refused_at_once),
                                       TEST(a_file_appears_whole_or_not_at_all),
                                       TEST(long_games_keep_their_column),
                                       TEST(vast_ranges_are_counted_in_bulk),
                                       TEST(a_walk_of_years_is_announced),
                                       TEST(a_users_line_has_no_move_limit),
                                       TEST(a_long_name_is_cut_between_items),
                                       TEST(a_bfile_has_no_gap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
