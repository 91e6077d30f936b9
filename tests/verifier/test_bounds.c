/* What version 2 adds: proofs by bounds, and a start by player 2. */
#include "base/random.h"
#include "verifier/forge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LUA "game rules\nname \"test\nlanguage lua\n"

static const Terms second = {.version = 2, .trust_rules = true};

#define assert_holds(body, part) assert_verdict(check_body(body, second), FINDING_PROVED, part)
#define assert_flawed(body, part) assert_verdict(check_body(body, second), FINDING_REJECTED, part)

/* The lines of a stored certificate between its first and its last. Lasts until the next call. */
static const char *sample(const char *name) {
    static char *text;
    char path[4096];
    size_t size;
    snprintf(path, sizeof path, SOURCE_ROOT "/tests/samples/rules-%s.cert", name);
    free(text);
    text = read_file(path, &size);
    text[size - strlen("end 0123456789abcdef\n")] = '\0';
    return strchr(text, '\n') + 1;
}

static void a_draw_needs_both_bounds(void **state) {
    (void)state;
    const char *draw = sample("bounds-draw");
    assert_holds(draw, "with n = 4, the game is a draw.");
    assert_rejected(draw, "the result should be W, L or D");
    assert_flawed(changed(draw, ">= 0 4\n", ""), "do not pin");
    assert_flawed(changed(draw, "<= 0 4\n", ""), "do not pin");
    assert_flawed(changed(draw, "winner draw", "winner first"), "do not pin");
    assert_flawed(changed(draw, "n 4", "n 5"), "do not pin");
    assert_flawed(changed(draw, ">= 0 4", ">= 1 4"), "line 16: earlier lines show no move");
    assert_flawed(changed(draw, "<= 0 4", "<= -1 4"), "only 1 of the 2 moves");
    assert_flawed(changed(draw, ">= 0 3\n", ""), "only 1 of the 2 moves");
    assert_flawed(changed(draw, "<= 0 3\n<= 0 4\n>= 0 4", "<= 0 4\n>= 0 4\n<= 0 3"), "no move");
    assert_flawed(changed(draw, "and DRAW", "and WIN"), "no move");
    assert_flawed(changed(draw, ">= 1 2", ">= 2 2"), "-1, 0 or 1");
    assert_flawed(changed(draw, ">= 1 2", "W 2"), "'>=' or '<='");
    assert_flawed(changed(draw, "bounds\n", "bounds\n>= 0 0\n"), "ends here with the value -1");
    assert_flawed(changed(draw, "bounds\n", "bounds\n<= -1 1\n"), "ends here with the value 0");
    assert_flawed(changed(draw, "winner draw", "nim 0"), "should be a number");
    assert_holds(changed(draw, "bounds\n", "bounds\n>= -1 1\n<= 1 1\n<= 1 9\n>= -1 9\n"), "draw");
    assert_holds(changed(draw, "<= 0 4\n", "<= 1 3\n>= -1 3\n<= 0 4\n"), "draw");
}

static void scores_are_unbounded_until_they_are_listed(void **state) {
    (void)state;
    const char *row = sample("bounds-score");
    assert_holds(row, "the score is 4999999990, so the first player wins.");
    assert_flawed(changed(row, ">= 7 7\n", ""), "only 1 of the 2 moves");
    assert_flawed(changed(row, "<= 7 7", "<= 6 7"), "only 1 of the 2 moves");
    assert_flawed(changed(row, "again()", ""), "no move");
    assert_flawed(changed(row, "not a and DRAW", "error()"), "the rules fail");
    assert_flawed(changed(row, "bounds\n", "bounds\n>= 1\n"), "ends here with the value 0");
    assert_flawed(changed(row, "bounds\n", "bounds\n>= -9223372036854775808 1 1\n"), "no move");
    assert_flawed(changed(row, "bounds\n", "bounds\n<= 9223372036854775807 1 1\n"), "only 0 of");
}

static void worth_does_not_wrap_around(void **state) {
    (void)state;
    static const char vast[] = LUA "|scored = true function start() return 2 end\n"
                                   "|function moves(n)\n"
                                   "|  if n > 0 then to(n - 1) gain(math.maxinteger) again() end\n"
                                   "|end\n"
                                   "score -2\nbounds\n>= 0 0\n<= 0 0\n"
                                   ">= 9223372036854775807 1\n<= 9223372036854775807 1\n"
                                   ">= -2 2\n<= -2 2\n";
    assert_flawed(vast, "line 16: earlier lines show only 0 of the 1 moves");
}

static void a_sum_is_one_position_and_must_be_listed(void **state) {
    (void)state;
    const char *sum = sample("bounds-sum");
    assert_holds(sum, "and with player 2 as the first player, the second player wins.");
    assert_flawed(changed(sum, "first 2\n", ""), "do not pin");
    assert_flawed(changed(sum, "2 0 + 0", "1 0 + 0"), "no move");
    assert_flawed(changed(sum, "2 0 + 0", "2 0"), "no move");
    const char *ending =
        changed(sum, "= true", "= true function over(n) return n == 0 and LOSS end");
    assert_holds(ending, "second player wins");
    assert_flawed(changed(ending, "<= -1 2 0 + 0\n", ""), "no move");
}

static void no_bound_rests_on_itself(void **state) {
    (void)state;
    assert_flawed(LUA "|function start() return 0 end function moves() to(0) again() end\n"
                      "winner first\nbounds\n>= 1 0\n",
                  "no move");
}

static void over_must_answer_alike_and_list_nothing(void **state) {
    (void)state;
    static const char step[] = LUA "|function start() return 1 end function moves() to(0) end\n"
                                   "|function over(n) if n == 0 then return LOSS end end\n"
                                   "winner first\nbounds\n>= 1 1\n";
    assert_holds(step, "first player wins");
    assert_flawed(changed(step, "then", "and not rawget(_G, 'x') then x = 1"),
                  "answer differently");
    assert_flawed(changed(step, "then", "then to(1)"), "where the game is over");
    assert_flawed(changed(step, "then", "then again()"), "before they call 'to'");
    assert_flawed(changed(step, "to(0)", "to(0) to(math.random(1 << 40))"), "answer differently");
    assert_flawed(changed(changed(step, "to(0) end", "to(0) c = c + 1 to(c % 2) end c = 0"),
                          ">= 1 1\n", ">= 1 1\n>= 1 1\n"),
                  "answer differently");
}

static void player_2_may_start(void **state) {
    (void)state;
    const char *heap = sample("first");
    assert_holds(heap, "n = 2, and with player 2 as the first player, the first player wins.");
    assert_rejected(heap, "starts with 'winner'");
    assert_flawed(changed(heap, "first 2", "first 1"), "start position is not listed");
    assert_flawed(changed(heap, "first 2", "first 3"), "between 1 and 2");
    assert_flawed(changed(heap, "winner first", "winner second"), "another result");
}

static void prefer_is_ignored_or_is_the_files_own(void **state) {
    (void)state;
    static const char lua[] = LUA "|function start() return 1 end\n"
                                  "|function moves(n) if n > 0 then to(0) prefer(0.5) end end\n"
                                  "winner first\nL 0\nW 1\n";
    assert_proves(lua, "first player wins");
    assert_rejected(changed(lua, "1 end", "1 end function prefer() to(2) again() error('own') end"),
                    "own");

    static const char c[] = "game rules\nname \"test\nlanguage c\n"
                            "|#include <zermelo_rules.h>\n"
                            "|void start(const zm_value *none) { to(1); }\n"
                            "|int over(const int64_t *p, int count) { return *p ? 0 : LOSS; }\n"
                            "|void moves(const int64_t *p, int count) { to(0); prefer(3); }\n"
                            "winner first\nbounds\n>= 1 1\n";
    if (!HAS_COMPILER)
        return;
    assert_holds(c, "first player wins");
    assert_flawed(changed(c, "|void start", "|void prefer(int x) { again(); }\n|void start"),
                  "no move");
}

enum { NODES = 12, BRANCHES = 3 };

typedef struct Arc {
    int to, gain;
    bool again;
} Arc;

/* Writes a random game's rules, and finds its values. Moves lead to lower numbers. */
static void write_random_game(FILE *out, Random *random, bool scored, int *values) {
    fprintf(out, LUA "|scored = %s function start() return %d end\n|local arcs = {[0] = {}",
            scored ? "true" : "false", NODES - 1);
    values[0] = 0;
    for (int node = 1; node < NODES; node++) {
        int count = (int)random_below(random, BRANCHES + 1);
        values[node] = scored ? 0 : -1;
        fputs(", {", out);
        for (int i = 0; i < count; i++) {
            Arc arc = {(int)random_below(random, (uint64_t)node),
                       scored ? (int)random_below(random, 5) - 2 : 0, random_below(random, 4) == 0};
            int worth = arc.gain + (arc.again ? values[arc.to] : -values[arc.to]);
            values[node] = i == 0 || worth > values[node] ? worth : values[node];
            fprintf(out, "{%d, %d, %s},", arc.to, arc.gain, arc.again ? "true" : "false");
        }
        fputs("}", out);
    }
    fputs("}\n|function over(n) return n == 0 and DRAW end\n"
          "|function moves(n) for _, a in ipairs(arcs[n]) do\n"
          "|  to(a[1]) if scored then gain(a[2]) end if a[3] then again() end end end\n",
          out);
}

/* Every position is listed with its value, and then comes one more bound. */
static void just_the_true_bounds_of_random_games_pass(void **state) {
    (void)state;
    static const char *const winners[] = {"second", "draw", "first"};
    Random random = {14};
    for (int trial = 0; trial < 200; trial++) {
        char *body;
        size_t size;
        FILE *out = open_memstream(&body, &size);
        bool scored = trial % 2, is_lower = trial / 2 % 2;
        int values[NODES];
        write_random_game(out, &random, scored, values);
        if (scored)
            fprintf(out, "score %d\nbounds\n", values[NODES - 1]);
        else
            fprintf(out, "winner %s\nbounds\n", winners[1 + values[NODES - 1]]);
        for (int node = 1; node < NODES; node++)
            fprintf(out, ">= %d %d\n<= %d %d\n", values[node], node, values[node], node);
        int node = (int)random_below(&random, NODES);
        int bound = (scored ? values[node] : 0) + (int)random_below(&random, 3) - 1;
        fprintf(out, "%s %d %d\n", is_lower ? ">=" : "<=", bound, node);
        fclose(out);
        if (is_lower ? values[node] >= bound : values[node] <= bound)
            assert_holds(body, "");
        else
            assert_flawed(body, "line 34: ");
        free(body);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_draw_needs_both_bounds),
        TEST(scores_are_unbounded_until_they_are_listed),
        TEST(worth_does_not_wrap_around),
        TEST(a_sum_is_one_position_and_must_be_listed),
        TEST(no_bound_rests_on_itself),
        TEST(over_must_answer_alike_and_list_nothing),
        TEST(player_2_may_start),
        TEST(prefer_is_ignored_or_is_the_files_own),
        TEST(just_the_true_bounds_of_random_games_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
