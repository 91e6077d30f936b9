/* The solver's certificates of values are valid, and no change makes one prove a false value. */
#include "base/random.h"
#include "verifier/trip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A token on a graph. Each entry of `moves_of` is 1000 * player + 100 * flag + target, where the
 * player 0 is both. With sums, a flag leaves more tokens. */
static const char graph_game[] =
    "params = {'v'} settings = {'moves_of[][]'}\n"
    "function start(v) if sums then plus(v - 1) plus(v // 2) end return v end\n"
    "function moves(v)\n"
    "  for _, move in ipairs(moves_of[v]) do\n"
    "    if not partisan or move // 1000 ~= 3 - turn then\n"
    "      to(move % 100)\n"
    "      for k = 2, sums and move // 100 % 10 or 0 do plus(move % 100 // k + 1) end\n"
    "    end\n"
    "  end\n"
    "end\n";

static const char *const styles[] = {
    "sums, partisan = false, true", "sums, partisan = true, true", "sums, partisan = true, false",
    "sums, partisan = true, true function over(v) return v == 2 + turn and LOSS end"};

/* Writes a game of this style, and returns the words that ask about it. */
static const char *random_game(Random *random, size_t style, int order) {
    static char words[900];
    char source[1024];
    snprintf(source, sizeof source, "%s\n%s", styles[style % COUNT_OF(styles)], graph_game);
    write_file("game.lua", source);
    FILE *out = fmemopen(words, sizeof words, "w");
    fprintf(out, "game.lua v=%d moves_of=[[]", order);
    for (int v = 2; v <= order; v++) {
        fprintf(out, ",[");
        for (int i = 0, count = (int)random_below(random, 4) + 1; i < count; i++) {
            int player = (int)random_below(random, 3);
            int flag = v > 2 ? (int)random_below(random, 4) : 0;
            int target = 1 + (int)random_below(random, (uint64_t)v - 1);
            fprintf(out, "%s%d", i ? "," : "", 1000 * player + 100 * flag + target);
        }
        fprintf(out, "]");
    }
    fprintf(out, "]");
    fclose(out);
    return words;
}

/* The calculator must read the stated value as the solver's, and give it the stated outcome. */
static void assert_states(const char *statement, const char *value) {
    char stated[VERDICT_SIZE], outcome[2];
    const char *claim = strstr(statement, "the value is ");
    assert_non_null(claim);
    assert_int_equal(sscanf(claim,
                            "the value is %8000s with player 1 as Left, so the outcome is %1s",
                            stated, outcome),
                     2);
    stated[strlen(stated) - 1] = '\0';
    Reply reply = ask_with(NULL, "value '(%s)'", stated);
    assert_reply(reply, ZM_OK, "");
    assert_string_equal(reply_field(reply, "value"), value);
    assert_string_equal(reply_field(reply, "outcome"), outcome);
}

static const Trip *value_trip(const char *words) {
    const Trip *trip = round_trip("solve %s --fields winner,value", words);
    if (!strstr(trip->statement, "the value is the one that lines"))
        assert_states(trip->statement, trip->value);
    return trip;
}

static void random_games_come_back(void **state) {
    (void)state;
    Random random = {1};
    int with_sums = 0;
    for (size_t trial = 0; trial < 200; trial++) {
        const char *words = random_game(&random, trial, 4 + (int)random_below(&random, 6));
        with_sums += strstr(value_trip(words)->body, "\nsum ") != NULL;
    }
    assert_in_range(with_sums, 60, 100);
}

static void the_gallery_comes_back(void **state) {
    (void)state;
    static const char *const questions[] = {
        "domineering rows=3 columns=4",    "domineering rows=2 columns=5 --first 2",
        "domineering 'board=..#|...|#..'", "amazons 'board=x..|..o'",
        "clobber 'board=xox|oxo'",         "hackenbush 'board=lrl|rre|ee'",
        "toads-and-frogs board=ttt..ff",   "toppling-dominoes board=lrrle",
        "cram rows=3 columns=3",           "nim heaps=3,9,60",
        "stone-game-c x=1 y=2 z=4"};
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (build_takes(questions[i]))
            value_trip(questions[i]);
}

static void partisan_sums_in_c_come_back(void **state) {
    (void)state;
    skip_unless(HAS_COMPILER);
    write_file("cut.c", "#include <zermelo_rules.h>\n"
                        "const char *params = \"n\";\n"
                        "const int partisan = 1;\n"
                        "void moves(const int64_t *p, int count) {\n"
                        "    for (int64_t a = 0; a <= p[0] - 1 - turn; a++) {\n"
                        "        to(a);\n"
                        "        plus(p[0] - 1 - turn - a);\n"
                        "    }\n"
                        "}\n");
    assert_contains(value_trip("cut.c n=12")->body, "\nsum ");
}

static void vast_numbers_and_long_runs_of_ups_come_back(void **state) {
    (void)state;
    write_file("vast.lua", "params = {'kind:text', 'n'} partisan = true\n"
                           "function start(kind, n) plus('star', 1) return kind, n end\n"
                           "function moves(kind, n)\n"
                           "  if n == 0 then return end\n"
                           "  if kind == 'star' then for k = 0, n - 1 do to(kind, k) end\n"
                           "  elseif kind ~= 'double' then\n"
                           "    if turn == 1 or n > 1 or kind == 'ups' then\n"
                           "      to(kind, (n - 1) * (turn - 1)) end\n"
                           "  elseif turn == 1 then to(kind, n - 1) plus(kind, n - 1) end\n"
                           "end\n");
    assert_string_equal(value_trip("vast.lua kind=double n=60")->value, "1152921504606846975*");
    assert_string_equal(value_trip("vast.lua kind=half n=65")->value, "1/18446744073709551616*");
    assert_string_equal(value_trip("vast.lua kind=star n=200")->value, "*201");
    assert_contains(value_trip("vast.lua kind=ups n=300")->statement, "{0|{0|{0|");
    assert_contains(value_trip("vast.lua kind=ups n=50000")->statement, "the one that lines");

    write_file("ups.lua", "params = {'n'} partisan = true\n"
                          "function moves(n)\n"
                          "  if n > 0 and turn == 2 then to(n - 1) plus(n - 1) plus(-1)\n"
                          "  elseif n ~= 0 then to(0) end\n"
                          "end\n");
    ask_fails(ZM_LIMIT, "memory", "solve ups.lua n=30 --fields value --memory 16M --certificate c");
}

static void any_field_of_values_gives_the_value(void **state) {
    (void)state;
    static const char *const fields[] = {"outcome", "mean", "temperature,plies", "birthday"};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        assert_contains(
            round_trip("solve domineering rows=2 columns=2 --fields winner,%s", fields[i])
                ->statement,
            "the value is {1|-1}, with player 1 as Left, so the outcome is N");
    write_file("loop.lua", "params = {'n'} partisan = true\n"
                           "function moves(n) if turn == 1 then to(n) end end\n");
    assert_string_equal(ask_field("outcome", "solve loop.lua n=1 --fields outcome"), "L");
    ask_fails(ZM_BAD_INPUT, "by way of the value",
              "solve loop.lua n=1 --fields outcome --certificate c");
}

static void a_winner_is_proved_by_the_value_only_if_a_search_is_costly(void **state) {
    (void)state;
    write_file("cut.lua", "params = {'n'} partisan = true\n"
                          "function moves(n)\n"
                          "  if turn == 2 then for k = 1, math.min(n, 2) do to(n - k) end\n"
                          "  elseif n == 1 then to(0)\n"
                          "  else for a = 1, (n - 1) // 2 do to(a) plus(n - 1 - a) end end\n"
                          "end\n");
    assert_contains(round_trip("solve cut.lua n=8 --fields winner")->body, "\nwinner ");
    assert_contains(round_trip("solve cut.lua n=70 --fields winner")->statement, "the outcome is");
    assert_contains(round_trip("solve cut.lua n=8 --first 2 --fields winner,value")->body,
                    "\nfirst 2\nforms\n");
}

static void a_wrong_key_or_wrong_regions_get_no_certificate(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"function regions(n) to(n == 2 and 1 or n) end", "value"},
        {"function key(n) return n == 2 and 1 or n end", "outcome"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char source[300];
        snprintf(
            source, sizeof source, "params = {'n'} partisan = true\n%s\n%s", cases[i][0],
            "function moves(n) if n == 3 then to(1) end if n % 2 == 1 then to(n - 1) end end\n");
        write_file("wrong.lua", source);
        ask_fails(ZM_BAD_INPUT, "differs without key and regions",
                  "solve wrong.lua n=3 --fields %s --certificate c", cases[i][1]);
    }
}

/* Checks the body with the bytes from `start` to `end` replaced, and returns whether it is valid.
 */
static bool survives(const Trip *trip, const char *start, const char *end, const char *text) {
    char *body;
    assert_true(asprintf(&body, "%.*s%s%s", (int)(start - trip->body), trip->body, text, end) > 0);
    const Verdict *verdict = check_body(body, (Terms){.version = 3});
    free(body);
    assert_in_range(verdict->finding, FINDING_PROVED, FINDING_REJECTED);
    if (verdict->finding == FINDING_PROVED)
        assert_states(verdict->text, trip->value);
    return verdict->finding == FINDING_PROVED;
}

/* The solver's forms are canonical, so a line with another word for its result is false. */
static void change_each_word(const Trip *trip, const char *line, const char *end, Random *random) {
    static const char *const others[] = {"0", "1", "-1", "1/2", "*", "*2", "#1", "#2", "#3", ""};
    bool is_form = *line == 'f', is_position = !is_form && *line != 's' && *line != 'v';
    for (const char *word = line, *after; word < end; word = after + 1) {
        after = word + strcspn(word, " \n");
        bool is_result = is_position ? word == line : !is_form && after == end;
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            bool is_same = strlen(others[i]) == (size_t)(after - word) &&
                           memcmp(word, others[i], strlen(others[i])) == 0;
            if (!is_same && (is_result || random_below(random, 5) == 0))
                assert_false(survives(trip, word, after, others[i]) && is_result);
        }
    }
}

static void no_change_to_a_line_proves_a_false_value(void **state) {
    (void)state;
    Random random = {2};
    int lines = 0;
    for (size_t trial = 0; trial < 16; trial++) {
        const Trip *trip = value_trip(random_game(&random, trial, 6));
        const char *line = strstr(trip->body, "\nforms\n") + strlen("\nforms\n");
        for (const char *end; (end = strchr(line, '\n')); line = end + 1, lines++) {
            char swapped[400];
            int size = (int)(end + 1 - line), next = (int)strcspn(end + 1, "\n") + (end[1] != '\0');
            snprintf(swapped, sizeof swapped, "%.*s%.*s", next, end + 1, size, line);
            survives(trip, line, end + 1 + next, swapped);
            assert_false(survives(trip, line, end, "")); /* no line is idle */
            change_each_word(trip, line, end, &random);
        }
    }
    assert_in_range(lines, 100, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_games_come_back),
        TEST(the_gallery_comes_back),
        TEST(partisan_sums_in_c_come_back),
        TEST(vast_numbers_and_long_runs_of_ups_come_back),
        TEST(any_field_of_values_gives_the_value),
        TEST(a_winner_is_proved_by_the_value_only_if_a_search_is_costly),
        TEST(a_wrong_key_or_wrong_regions_get_no_certificate),
        TEST(no_change_to_a_line_proves_a_false_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
