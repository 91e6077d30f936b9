/* Verbs, games, options, values and ranges, as they are typed. */
#include "support/ask.h"

#include <stdio.h>
#include <string.h>

static void a_misspelt_word_gets_the_nearest(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "did you mean solve?", "slove dot n=1");
    ask_fails(ZM_BAD_INPUT, "did you mean paper-strip?", "solve paperstrip n=1");
    ask_fails(ZM_BAD_INPUT, "did you mean catch-me?", "solve cach-me");
    ask_fails(ZM_BAD_INPUT, "did you mean --threads?", "solve dot n=1 --thread 2");
    ask_fails(ZM_BAD_INPUT, "plies", "table dot n=1 --fields plys");
}

static void a_bad_parameter_gets_the_fix(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT,
              "try  zermelo solve catch-me n=4 m=4 a=2 b=", "solve catch-me n=4 m=4 a=2");
    ask_fails(ZM_BAD_INPUT, "has no parameter 'k': it takes n", "solve dot k=1");
    ask_fails(ZM_BAD_INPUT, "given twice", "solve dot n=1 N=2");
    ask_fails(ZM_BAD_INPUT, "write parameters as n=6", "solve dot 5");
    ask_fails(ZM_BAD_INPUT, "use table or count", "solve dot n=1..3");
    static const char *const values[] = {
        "-1",  "2.5", "1e-1",   "9223372036854775808", "1e19", "2^63", "five", "", "0x", "5..1",
        "1..", "..3", "1..2..3"};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        ask_fails(ZM_BAD_INPUT, "n=", "table dot n=%s", values[i]);
    ask_fails(ZM_BAD_INPUT, "n=0", "solve catch-me n=0 m=1 a=1 b=1");
}

static void a_bad_option_is_refused(void **state) {
    (void)state;
    static const char *const options[] = {"--threads 0",  "--threads x",  "--memory 5Q",
                                          "--time -1",    "--kernel mmx", "--method fast",
                                          "--format xml", "--threads",    "--misere",
                                          "--claim true", "--stats=1"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        ask_fails(ZM_BAD_INPUT, "--", "table dot n=1 %s", options[i]);
    ask_fails(ZM_BAD_INPUT, "lacks", "solve dot n=1 --kernel %s",
              kernel_is_available(KERNEL_NEON) ? "avx2" : "neon");
}

static void a_number_has_many_spellings(void **state) {
    (void)state;
    static const char *const millions[] = {"1000000", "1e6", "10^6", "1_000_000", "1,000,000"};
    for (size_t i = 0; i < COUNT_OF(millions); i++) {
        assert_string_equal(ask_field("n", "solve dot N=%s", millions[i]), "1000000");
        assert_string_equal(ask("count dot n=1..%s", millions[i]), "500000\n");
    }
}

static void the_last_range_typed_varies_fastest(void **state) {
    (void)state;
    assert_string_equal(ask("table catch-me b=0..1 a=1 n=1 m=1..2 --fields winner --format csv"),
                        "n,m,a,b,winner\n1,1,1,0,first\n1,2,1,0,first\n1,1,1,1,first\n"
                        "1,2,1,1,first\n");
}

static void a_bound_may_use_an_earlier_parameter(void **state) {
    (void)state;
    long expected = 0;
    for (long n = 1; n <= 9; n++)
        for (long m = n; m <= 7; m++)
            for (long b = 2 * n - 1; b <= n + m; b++)
                expected += n * m + b;
    char text[32];
    snprintf(text, sizeof text, "%ld\n", expected);
    assert_string_equal(
        ask("count catch-me n=1..9 m=n..7 a=1 b=2*n-1..n+m --where true --sum n*m+b"), text);
    ask_fails(ZM_BAD_INPUT, "put n first", "count catch-me m=n..7 n=1..9 a=1 b=1");
    ask_fails(ZM_BAD_INPUT, "empty", "count catch-me n=8..9 m=n..7 a=1 b=1");
}

static void a_list_may_come_from_a_file(void **state) {
    (void)state;
    static const char *const files[] = {"3,4,5", "[3, 4, 5]\n", "\357\273\2773\r\n4\r\n\r\n5\r\n",
                                        "3;4;5;\n", "3\t4 5"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("heaps", files[i]);
        assert_string_equal(ask_field("heaps", "solve 0.77 heaps=@heaps"), "[3,4,5]");
    }
    write_file("heaps", "\r\n");
    ask_fails(ZM_BAD_INPUT, "the file is empty", "solve 0.77 heaps=@heaps");
    write_file("heaps", "3,x");
    ask_fails(ZM_BAD_INPUT, "heaps=@heaps", "solve 0.77 heaps=@heaps");
    ask_fails(ZM_BAD_INPUT, "cannot open", "solve 0.77 heaps=@missing");
    ask_fails(ZM_BAD_INPUT, "heaps=", "solve 0.77 heaps=[3,[4]]");
    ask_fails(ZM_BAD_INPUT, "heaps=", "solve 0.77 heaps=[3,4");
}

static void help_leads_with_examples(void **state) {
    (void)state;
    static const char *const verbs[] = {"",      "solve", "table", "count",  "period", "quotient",
                                        "value", "check", "guess", "verify", "play",   "judge",
                                        "pack",  "plot",  "cops",  "merge",  "games"};
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        const char *help = ask("%s --help", verbs[i]), *example = strstr(help, "zermelo ");
        assert_true(example && example < strstr(help, "Usage"));
    }
}

static void a_verb_offers_the_formats_that_it_takes(void **state) {
    (void)state;
    assert_contains(ask("table --help"), "--format text|csv|jsonl|bfile|tests|latex\n");
    assert_contains(ask("cops --help"), "--format text|csv|jsonl|graph6|latex\n");
    assert_contains(ask("period --help"), "--format text|csv|jsonl|latex\n");
    ask_fails(ZM_BAD_INPUT, "one of text|csv|jsonl|bfile", "table dot n=1 --format graph6");
    ask_fails(ZM_BAD_INPUT, "one of text|csv|jsonl", "period 0.77 --format graph6");
    ask_fails(ZM_BAD_INPUT, "does not go with", "period 0.77 --json --format csv");
}

static void a_slip_in_a_range_or_a_list_is_pointed_out(void **state) {
    (void)state;
    Reply reply = ask_with(NULL, "count dot n=1..100,200");
    assert_string_equal(reply.answer, "50100\n");
    assert_contains(reply.notes, "write n='[1..100,200]'");
    assert_string_equal(ask("count dot n=[1..100,200]"), "51\n");
    assert_contains(ask_with(NULL, "table dot n=100,200,300").notes, "write n='[100,200,300]'");
    static const char *const clear[] = {"count dot n=1..1,000", "count dot n=10,20",
                                        "solve dot n=1,234", "table 0.77 heaps=100,200"};
    for (size_t i = 0; i < COUNT_OF(clear); i++)
        assert_string_equal(ask_with(NULL, "%s", clear[i]).notes, "");
    ask_fails(ZM_BAD_INPUT, "two dots", "table dot n=1-9");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_misspelt_word_gets_the_nearest),
                                       TEST(a_bad_parameter_gets_the_fix),
                                       TEST(a_bad_option_is_refused),
                                       TEST(a_number_has_many_spellings),
                                       TEST(the_last_range_typed_varies_fastest),
                                       TEST(a_bound_may_use_an_earlier_parameter),
                                       TEST(a_list_may_come_from_a_file),
                                       TEST(help_leads_with_examples),
                                       TEST(a_verb_offers_the_formats_that_it_takes),
                                       TEST(a_slip_in_a_range_or_a_list_is_pointed_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
