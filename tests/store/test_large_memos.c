/* The plain search of random games that fill a box, or a scattered memo, against a plain table. */
#include "support/ask.h"
#include "support/tunings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { NODES = 40000, PRIME = 1000003, WIDE_MOVES = 70 };

typedef struct Shape {
    int64_t arity;
    int64_t scale; /* of the first item. A large one scatters the keys. */
    bool is_mixed; /* whether some positions are longer, and some moves have two gains */
    bool partisan;
} Shape;

/* Node n moves to lower nodes, as `mix` chooses. A few have more moves than a batch or a quota. */
static const char rules[] =
    "params = {'k'} scored = %s partisan = %s\n"
    "local seed, arity, scale, is_mixed = %d, %" PRId64 ", %" PRId64 ", %s\n"
    "local function mix(n, i) return (n * 31 + i * 7919 + seed) ^ 2 // 1 %% 1000003 | 0 end\n"
    "local function go(n)\n"
    "  local p = {}\n"
    "  for i = 2, arity do p[i] = n %% 3; n = n // 3 end\n"
    "  p[1] = n * scale\n"
    "  if is_mixed and n %% 11 == 0 then p[arity + 1] = 0 end\n"
    "  return table.unpack(p)\n"
    "end\n"
    "function start(k) return go(%d - k) end\n"
    "function moves(...)\n"
    "  local p = {...}\n"
    "  local n = p[1] // scale\n"
    "  for i = arity, 2, -1 do n = n * 3 + p[i] end\n"
    "  for i = 1, n %% 97 == 0 and 70 or 3 do\n"
    "    local m = mix(n, i + (partisan and turn or 1))\n"
    "    if m %% 50 < n then\n"
    "      to(go(n - 1 - m %% 50))\n"
    "      if scored and m %% 4 > 0 then gain(m %% 9) end\n"
    "      if scored and is_mixed and m %% 5 == 0 then gain(-2) end\n"
    "    end\n"
    "  end\n"
    "end\n";

typedef struct Solved {
    bool is_won;
    int64_t plies, score;
} Solved;

static Solved solved[NODES][2];

static Solved solve_node(Shape shape, int seed, int64_t n, int turn) {
    Solved best = {0};
    bool has_move = false;
    for (int64_t i = 1; i <= (n % 97 ? 3 : WIDE_MOVES); i++) {
        int64_t root = n * 31 + (i + 1 + turn) * 7919 + seed, m = root * root % PRIME;
        if (m % 50 >= n)
            continue;
        Solved after = solved[n - 1 - m % 50][shape.partisan && !turn];
        int64_t score = (m % 4 ? m % 9 : 0) - (shape.is_mixed && m % 5 == 0 ? 2 : 0) - after.score;
        if (!has_move || score > best.score)
            best.score = score;
        if (after.is_won ? !best.is_won && after.plies >= best.plies
                         : !best.is_won || after.plies < best.plies)
            best.plies = after.plies + 1;
        best.is_won |= !after.is_won;
        has_move = true;
    }
    return best;
}

static const char *truth(bool value) { return value ? "true" : "false"; }

static void write_rules(Shape shape, int seed, bool scored) {
    char text[sizeof rules + 100];
    snprintf(text, sizeof text, rules, truth(scored), truth(shape.partisan), seed, shape.arity,
             shape.scale, truth(shape.is_mixed), NODES - 1);
    write_file("g.lua", text);
}

/* The highest node comes first, so that the memo grows under a long line of play. */
static void check_sum(const char *options, int64_t expected) {
    const char *answer = ask("count g.lua k=0..%d %s", NODES - 1, options);
    assert_int_equal(strtoll(answer, NULL, 10), expected);
}

static void check_game(Shape shape, int seed) {
    int64_t won = 0, plies = 0, score = 0;
    for (int64_t n = 0; n < NODES; n++) {
        for (int turn = 0; turn <= shape.partisan; turn++)
            solved[n][turn] = solve_node(shape, seed, n, turn);
        won += solved[n][0].is_won ? NODES - 1 - n : 0;
        plies += solved[n][0].plies;
        score += solved[n][0].score;
    }
    write_rules(shape, seed, false);
    check_sum("--winner first --sum k", won);
    check_sum("--where true --sum plies", plies);
    write_rules(shape, seed, true);
    check_sum("--where true --sum score", score);
}

static void large_games_have_the_values_of_a_plain_table(void **state) {
    (void)state;
    static const Shape shapes[] = {{1, 1, false, false},    {1, PRIME, false, true},
                                   {2, 1, true, true},      {2, PRIME, true, false},
                                   {6, 1, false, false},    {6, 150, false, false},
                                   {6, PRIME, false, false}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        check_game(shapes[i], (int)i);
}

static void the_plain_search_leads_in_a_small_game(void **state) {
    (void)state;
    static const char question[] =
        "solve '" SOURCE_ROOT "/bench/rules/cram.%s' covered=1 --fields winner";
    const char *language = HAS_COMPILER ? "c" : "lua";
    assert_contains(ask(question, language), "Proved by a search of");
    SearchTuning tuning = usual_tuning();
    tuning.small_volume = 1 << 24;
    tune_searches(&tuning);
    assert_contains(ask(question, language), "alpha-beta");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(large_games_have_the_values_of_a_plain_table),
                                       TEST(the_plain_search_leads_in_a_small_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
