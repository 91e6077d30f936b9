#include "base/random.h"
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define refuted(...) ask_fails(ZM_NO, "", __VA_ARGS__).answer

#define EDITORIAL                                                                                  \
    "a >= b or not (n % 2 == 0 and m % 2 == 0 and 2 * a == n + m - 2 and b == n + m - 2 or "       \
    "min(b, n - 1) + min(b, m - 1) > 2 * a)"

static void refutes_the_parity_of_paper_strip(void **state) {
    (void)state;
    assert_string_equal(refuted("check paper-strip n=1..1e6 --claim 'n %% 2 == 0' --json"),
                        "{\"holds\":false,\"checked\":3,"
                        "\"counterexample\":{\"n\":3,\"winner\":\"first\",\"nim\":1}}\n");
    const char *text = refuted("check paper-strip n=1..1e6 --claim 'n %% 2 == 0'");
    assert_contains(text, "fails at n=3");
    assert_contains(text, "It is false there");
    assert_contains(text, "In truth the first player wins.\nA winning move: 1 ");
    assert_contains(refuted("check paper-strip n=2..9 --claim true"), "  1  loses to  3 ");
}

static void the_editorial_holds_only_where_it_claims_to(void **state) {
    (void)state;
    const char *boards = "catch-me n=1..7 m=1..7";
    assert_contains(
        ask("check %s a=2..12 b=1..n+m-2 --method search --claim '%s'", boards, EDITORIAL),
        "The claim holds at all 3234 positions of catch-me n=1..7 m=1..7 a=2..12 ");
    assert_contains(refuted("check %s a=1..12 b=1..n+m-2 --claim '%s'", boards, EDITORIAL),
                    "fails at n=2 m=2 a=1 b=1,");
}

static void checks_each_kind_of_field(void **state) {
    (void)state;
    assert_string_equal(ask("check subtract:1,2,3 n=0..99 --field nim --claim 'n %% 4' --json"),
                        "{\"holds\":true,\"checked\":100,\"counterexample\":null}\n");
    assert_contains(refuted("check subtract:1,2,3 n=0..99 --field nim --claim 'n %% 5'"),
                    "It gives nim = 4 there.\nIn truth nim = 0");
    assert_contains(refuted("check dot n=1..9 --field plies --claim '2^130'"), "1361129467683753");
    assert_contains(refuted("check catch-me n=2 m=2 a=1 b=1 --field capture --claim 1"),
                    "capture has no value");
    ask("check catch-me n=2 m=2 a=1 b=1 --field capture --claim nil");
    ask_fails(ZM_NO, "", "check dot n=1 --field plies --claim nil");
    ask("check dot n=1..99 --field name --claim 'n %% 2 == 0 and \"Sakurako\" or \"Kosuke\"'");
    ask("check dot n=1..99 --field winner --claim 'n %% 2 == 0 and \"first\" or \"second\"'");
    ask("check dot n=1..99 --field winner --claim 'n %% 2 == 0'");
    ask_fails(ZM_NO, "", "check dot n=1..99 --field winner --claim '\"first\"'");
    ask("check grundy n=1..99 --claim 'nim ~= 0'");
}

static void finds_a_small_counterexample_in_vast_ranges(void **state) {
    (void)state;
    assert_contains(refuted("check grundy n=1..1e15 --claim 'n > 2'"), "at n=4,");
    assert_contains(refuted("check catch-me n=2..1e9 m=2..1e9 a=2..1e9 b=2..1e9 --claim true"),
                    "fails at");
}

static void takes_ranges_in_a_list(void **state) {
    (void)state;
    assert_contains(ask("check nim heaps=0..5,0..5,3 --claim 'xor(heaps) ~= 0'"),
                    "all 36 positions");
    assert_contains(refuted("check nim heaps=1..9,1..9,1..9 --claim 'sum(heaps) %% 2 == 1'"),
                    "at heaps=[1,1,2],");
    assert_string_equal(ask("table 0.77 heaps=[1..2,2] --format csv --fields nim"),
                        "heaps,nim\n\"[1,2]\",3\n\"[2,2]\",0\n");
    assert_string_equal(ask_field("heaps", "table 0.77 heaps=1..2,2..5"), "[2,5]");
    assert_string_equal(ask("count subtract:1 heaps=1..40,1..40"), "800\n");
    ask_fails(ZM_BAD_INPUT, "empty", "count 0.77 heaps=1,5..2");
    ask_fails(ZM_BAD_INPUT, "heaps", "count 0.77 heaps=1,-5..2");
    ask_fails(ZM_BAD_INPUT, "cannot hold a range", "solve 0.77 heaps=1..2");
}

static char *merged(const char *question, int shards, zm_status status) {
    char files[256] = "";
    for (int i = 0; i < shards; i++) {
        ask("%s --shard %d/%d -o part%d", question, i, shards, i);
        snprintf(files + strlen(files), sizeof files - strlen(files), " part%d", shards - 1 - i);
    }
    return strdup(ask_fails(status, "", "merge%s", files).answer);
}

static void expect_shards_agree(const char *question, int shards, zm_status status) {
    char *whole = merged(question, shards, status);
    assert_string_equal(ask_fails(status, "", "%s", question).answer, whole);
    free(whole);
}

enum { SIDE = 24 };

typedef struct Smallest {
    int n, m, rank;
} Smallest;

static Smallest find_plainly(int modulus, int residue, bool odd_only) {
    Smallest found = {0};
    for (int size = 2; size <= 2 * SIDE; size++)
        for (found.m = 1; found.m <= SIDE; found.m++) {
            found.n = size - found.m;
            if (found.n < found.m || found.n > SIDE || (odd_only && found.n % 2 == 0))
                continue;
            found.rank++;
            if ((found.n * 7 + found.m * found.m * found.n) % modulus == residue)
                return found;
        }
    found.n = 0;
    return found;
}

/* The chaser wins every one of these boards, so the claim is false just where it is made to be. */
static void the_counterexample_is_the_smallest_in_any_shards(void **state) {
    (void)state;
    Random random = {2};
    for (int i = 0; i < 30; i++) {
        int modulus = 2 + (int)random_below(&random, 200);
        int residue = (int)random_below(&random, (uint64_t)modulus);
        char question[256], expected[128];
        snprintf(
            question, sizeof question,
            "check catch-me m=1..%d n=m..%d a=99 b=1 --claim '(n * 7 + m * m * n) %% %d ~= %d' "
            "--json %s",
            SIDE, SIDE, modulus, residue, i % 2 ? "--where 'n % 2 == 1'" : "");
        Smallest smallest = find_plainly(modulus, residue, i % 2);
        snprintf(expected, sizeof expected,
                 smallest.n ? "\"checked\":%d,\"counterexample\":{\"n\":%d,\"m\":%d,"
                            : "\"checked\":%d,",
                 smallest.rank, smallest.n, smallest.m);
        zm_status status = smallest.n ? ZM_NO : ZM_OK;
        assert_contains(ask_fails(status, "", "%s", question).answer, expected);
        expect_shards_agree(question, 2 + i % 3, status);
    }
    expect_shards_agree("check paper-strip n=1..99 --claim 'n % 2 == 0'", 3, ZM_NO);
    expect_shards_agree("check dot n=1..2 --claim 'n == 2'", 5, ZM_OK);
    expect_shards_agree("check nim heaps=1..4,1..4 --claim 'sum(heaps) ~= 2'", 3, ZM_NO);
}

static void merges_the_sample_shards(void **state) {
    (void)state;
    assert_contains(refuted("merge '%s/tests/samples/check-1-of-2.shard' "
                            "'%s/tests/samples/check-0-of-2.shard'",
                            SOURCE_ROOT, SOURCE_ROOT),
                    "fails at n=3");
}

static void refuses_bad_input(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "no nim values", "check 0.77 n=0..1e5 --misere --field nim --claim 0");
    ask_fails(ZM_BAD_INPUT, "n % == 0\n        ^^", "check dot n=1..9 --claim 'n %% == 0'");
    ask_fails(ZM_BAD_INPUT, "unknown name 'm'", "check dot n=1..9 --claim 'm > 0'");
    ask_fails(ZM_BAD_INPUT, "even 0 counts as true", "check dot n=1..9 --claim 'n %% 2'");
    ask_fails(ZM_BAD_INPUT, "gives the field's value",
              "check dot n=1..9 --field plies --claim 'n > 0'");
    ask_fails(ZM_BAD_INPUT, "names no winner", "check dot n=1..9 --field name --claim '\"Bob\"'");
    ask_fails(ZM_BAD_INPUT, "no field 'nim'", "check dot n=1..9 --field nim --claim 0");
    ask_fails(ZM_BAD_INPUT, "empty", "check dot n=9..1 --claim true");
    ask_fails(ZM_BAD_INPUT, "empty", "check catch-me n=1..3 m=5..n a=1 b=1 --claim true");
    ask_fails(ZM_BAD_INPUT, "true nowhere", "check dot n=1..9 --where 'n > 9' --claim true");
    ask_fails(ZM_BAD_INPUT, "add --claim", "check dot n=1..9");
    ask_fails(ZM_BAD_INPUT, "--program", "check dot n=1..9 --claim true --program true");
    ask_fails(ZM_BAD_INPUT, "--program", "check dot n=1..9 --claim true --time-limit 1");
    assert_string_equal(
        ask_fails(ZM_LIMIT, "time", "check dot n=1..1e18 --claim 'n %% 2 == 0' --time 0.05").answer,
        "");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(refutes_the_parity_of_paper_strip),
                                       TEST(the_editorial_holds_only_where_it_claims_to),
                                       TEST(checks_each_kind_of_field),
                                       TEST(finds_a_small_counterexample_in_vast_ranges),
                                       TEST(takes_ranges_in_a_list),
                                       TEST(the_counterexample_is_the_smallest_in_any_shards),
                                       TEST(merges_the_sample_shards),
                                       TEST(refuses_bad_input)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
