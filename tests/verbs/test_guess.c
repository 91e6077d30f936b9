#include "support/ask.h"

#include <stdlib.h>
#include <string.h>

/* Guesses from one subject, and checks the claim on a wider one. `expected` may be NULL. */
static void expect_guess(const char *subject, const char *wider, const char *expected) {
    char *claim = strdup(ask_field("claim", "guess %s", subject));
    if (expected)
        assert_string_equal(claim, expected);
    assert_string_equal(ask_field("holds", "check %s --claim '%s'", wider, claim), "true");
    free(claim);
}

static void recovers_the_known_games(void **state) {
    (void)state;
    expect_guess("dot n=1..40", "dot n=1..1e4", "n % 2 == 0");
    expect_guess("dot n=1..40 --field plies", "dot n=1..1e4 --field plies", "n + 1");
    expect_guess("paper-strip n=1..200", "paper-strip n=1..1e5", NULL);
    expect_guess("paper-strip n=0..400 --field nim", "paper-strip n=0..1e5 --field nim", NULL);
    expect_guess("nim heaps=0..7,0..7,0..7", "nim heaps=0..9,0..9,0..9,0..9", "xor(heaps) ~= 0");
    expect_guess("nim heaps=0..9,0..9 --field nim", "nim heaps=0..20,0..20,5 --field nim",
                 "xor(heaps)");
    expect_guess("wythoff x=0..15 y=0..15", "wythoff x=0..120 y=0..120", NULL);
    expect_guess("wythoff x=0..30 y=x..30", "wythoff x=0..120 y=x..120", NULL);
}

static void recovers_subtraction_games(void **state) {
    (void)state;
    expect_guess("subtract:1,3,4 n=0..30", "subtract:1,3,4 n=0..1e4", "n % 7 ~= 0 and n % 7 ~= 2");
    expect_guess("subtract:1,2,3 n=0..30 --field nim", "subtract:1,2,3 n=0..1e4 --field nim",
                 "n % 4");
    expect_guess("subtract:1,2 n=0..30 --misere", "subtract:1,2 n=0..999 --misere", "n % 3 ~= 1");
    expect_guess("subtract:2,4,7 n=0..99 --field nim", "subtract:2,4,7 n=0..1e4 --field nim", NULL);
    expect_guess("subtract:2,5,7 n=0..199", "subtract:2,5,7 n=0..1e4", NULL);
    expect_guess("subtract:2,5,7 n=1..999 --field nim --where 'n % 3 == 1'",
                 "subtract:2,5,7 n=1..1e4 --field nim --where 'n % 3 == 1'", NULL);
}

#define CASES SOURCE_ROOT "/tests/problems/cases/"

static void recovers_contest_problems(void **state) {
    (void)state;
    expect_guess(CASES "not-twice.lua a=list:1..3:1..4", CASES "not-twice.lua a=sorted:1..4:1..8",
                 "sum(a) % 2 ~= 0 or sum(a) < 2 * max(a)");
    expect_guess(CASES "in-order.lua a=list:1..4:1..3", CASES "in-order.lua a=list:1..7:1..3",
                 "leading(slice(a, 1, -2), 1) % 2 == 0");
    expect_guess(CASES "in-order.lua a=list:1..9:1..3 --random 300 --seed 5",
                 CASES "in-order.lua a=list:1..30:1..3 --random 300", NULL);
    expect_guess(CASES "odd-divisor.lua n=1..100", CASES "odd-divisor.lua n=1..1500", NULL);
}

static void recovers_a_rule_with_rare_cases(void **state) {
    (void)state;
    expect_guess("catch-me n=2..8 m=2..8 a=2..6 b=2..12",
                 "catch-me n=2..16 m=2..16 a=2..n+m b=2..n+m", NULL);
}

static void guesses_one_part_of_a_sum_first(void **state) {
    (void)state;
    expect_guess(CASES "between.lua L=1..2 R=L..3 a=list:1..2:1..4",
                 CASES "between.lua L=1..5 R=L..7 a=list:1..2:1..12", "xor(a % (L + R) // L) ~= 0");
    expect_guess("subtract:1,3,4 heaps=list:1..2:0..3 --field nim",
                 "subtract:1,3,4 heaps=list:1..3:0..16 --field nim", NULL);
    write_file("runs.lua",
               "params = { 's:text' }\n"
               "function start(s) plus(0) for run in s:gmatch('o+') do plus(#run) end end\n"
               "function moves(n) for k = 1, math.min(n, 2) do to(n - k) end end\n");
    expect_guess("runs.lua s=text:1..6:.o", "runs.lua s=text:1..10:.o",
                 "xor(runs(s, \"o\") % 3) ~= 0");
    assert_contains(ask("guess runs.lua s=text:1..6:.o"),
                    "a part of size x has the nim value\n  x % 3");
    /* These small heaps alone would fit some formula. */
    assert_contains(ask_fails(ZM_NO, "", "guess grundy heaps=list:1..2:1..9").answer,
                    "one part, of size x:\n  x=1: 0  x=2: 0  x=3: 1  x=4: 0  x=5: 2");
}

static void rules_may_fail_outside_the_ranges(void **state) {
    (void)state;
    write_file("slow.lua", "params = { 'a[]' }\n"
                           "function start(a) for _, h in ipairs(a) do plus(h) end end\n"
                           "function moves(n) while n > 30 do end\n"
                           "  for k = 1, math.min(n, 2) do to(n - k) end end\n");
    assert_contains(ask("guess slow.lua a=list:1..3:1..6"), "xor(a % 3) ~= 0");
    write_file("small.c", "#include <stdlib.h>\n#include <zermelo_rules.h>\n"
                          "const char *params = \"a[]\";\n"
                          "void start(const zm_value *p) { to(p->items[0].number);\n"
                          "  for (int i = 1; i < (int)p->count; i++) plus(p->items[i].number); }\n"
                          "void moves(const int64_t *p, int count) { if (p[0] > 20) abort();\n"
                          "  for (int k = 1; k <= 2 && k <= p[0]; k++) to(p[0] - k); }\n");
    if (HAS_COMPILER)
        assert_contains(ask("guess small.c a=list:1..2:1..20"), "xor(a % 3) ~= 0");
}

static void takes_text_grids_permutations_and_trees(void **state) {
    (void)state;
    expect_guess(CASES "palindrome.lua s=text:1..9:01 --where 's == reverse(s)'",
                 CASES "palindrome.lua s=text:1..11:01 --where 's == reverse(s)'", NULL);
    write_file("cells.lua",
               "params = { 'g[]:text' }\n"
               "function start(g) return select(2, table.concat(g):gsub('x', '')) + 0 end\n"
               "function moves(n) if n > 0 then to(n - 1) end end\n");
    expect_guess("cells.lua g=grid:1..2:1..3:.x", "cells.lua g=grid:1..3:1..3:.x", NULL);
    write_file("table.lua",
               "params = { 'table[]:text' }\n"
               "function start(g) return select(2, table.concat(g):gsub('x', '')) + 0 end\n"
               "function moves(n) if n > 0 then to(n - 1) end end\n");
    expect_guess("table.lua table=grid:1..2:1..3:.x", "table.lua table=grid:3:2:.x", NULL);
    write_file("swaps.lua",
               "params = { 'p[]' }\n"
               "function moves(...) for i = 2, select('#', ...) do local p = { ... }\n"
               "  if p[i - 1] > p[i] then p[i - 1], p[i] = p[i], p[i - 1] to(p) end end end\n");
    expect_guess("swaps.lua p=permutation:1..5", "swaps.lua p=permutation:6",
                 "inversions(p) % 2 ~= 0");
    expect_guess(CASES "cut-tree.lua edges=tree:2..6 --field wins --where 'degrees(edges)[1] == 1'",
                 CASES "cut-tree.lua edges=tree:2..7 --field wins --where 'degrees(edges)[1] == 1'",
                 NULL);
}

/* Only 6,1,1,1,1 and its like win with an even sum, and no larger position does. */
static void a_clause_that_is_never_tested_is_not_confirmed(void **state) {
    (void)state;
    const char *answer =
        ask_fails(ZM_NO, "", "guess " CASES "not-twice.lua a=1..6,1..6,1..6,1..6,1..6").answer;
    assert_contains(answer, "held out tests these clauses:\n  sum(a) < 2 * max(a)\n");
    assert_contains(answer, "that T does not win:\n  a=[1,1,1,1,2]\n");
    ask_fails(ZM_NO, "", "guess " CASES "not-twice.lua a=permutation:1..4");
    assert_contains(ask("guess subtract:2,4,7 n=0..99"), "only mark small exceptions");
}

static void gives_up_on_grundys_game(void **state) {
    (void)state;
    assert_contains(ask_fails(ZM_NO, "", "guess grundy n=1..2000 --field nim").answer,
                    "The limit is the breadth of the search");
    assert_contains(ask_fails(ZM_NO, "", "guess grundy n=1..40 --field nim --json").answer,
                    "{\"claim\":null,\"fitted\":null,\"confirmed\":null,\"limit\":\"refuted\"}");
    /* All heaps past 1222 win here, so a list of the 41 that lose would be confirmed. */
    ask_fails(ZM_NO, "", "guess grundy n=1..5000");
    assert_contains(ask_fails(ZM_NO, "", "guess paper-strip n=1..60").answer, "but it fails at n=");
}

static void prints_a_conjecture_and_a_check_that_runs(void **state) {
    (void)state;
    char *answer = strdup(ask("guess subtract:1,2 n=1..50 --misere --where 'winner ~= \"draw\"'"));
    assert_contains(answer, "Conjecture");
    assert_contains(answer, "fitted on the 25 smallest positions, and confirmed on the other 25");
    assert_contains(answer, "  zermelo check ");
    assert_contains(ask("%s", strstr(answer, "check ")), "holds at all 500 positions");
    free(answer);
    assert_contains(ask("guess 0.77 n=0..99"), "confirm little");
    assert_contains(ask("guess dot n=1..50 --where n==n+0*n"), " --where 'n==n+0*n' ");
}

static void refuses_bad_input(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "8 positions or more", "guess dot n=5");
    ask_fails(ZM_BAD_INPUT, "has 4", "guess dot n=1..4,1..4,1..4");
    ask_fails(ZM_BAD_INPUT, "empty", "guess dot n=9..1");
    ask_fails(ZM_BAD_INPUT, "true nowhere", "guess dot n=1..99 --where 'n > 99'");
    ask_fails(ZM_BAD_INPUT, "no field 'nim'", "guess dot n=1..99 --field nim");
    ask_fails(ZM_BAD_INPUT, "drop the option", "guess dot n=1..99 --field name");
    ask_fails(ZM_LIMIT, "positions at most", "guess dot n=1..1e18");
    ask_fails(ZM_LIMIT, "below 2^62", "guess dot n=2^63-99..2^63-1 --field plies");
    ask_fails(ZM_LIMIT, "memory", "guess grundy n=1..999 --memory 1M");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(recovers_the_known_games),
                                       TEST(recovers_subtraction_games),
                                       TEST(recovers_contest_problems),
                                       TEST(recovers_a_rule_with_rare_cases),
                                       TEST(guesses_one_part_of_a_sum_first),
                                       TEST(rules_may_fail_outside_the_ranges),
                                       TEST(takes_text_grids_permutations_and_trees),
                                       TEST(a_clause_that_is_never_tested_is_not_confirmed),
                                       TEST(gives_up_on_grundys_game),
                                       TEST(prints_a_conjecture_and_a_check_that_runs),
                                       TEST(refuses_bad_input)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
