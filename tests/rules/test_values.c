/* The canonical forms of rules files, and what they do for partisan sums. */
#include "base/cleanup.h"
#include "forms/notation.h"
#include "rules/plain_game.h"
#include "support/ask.h"
#include "support/tunings.h"

#include <stdlib.h>

/* Each node has twins, which the key merges. The regions split a pair of nodes. */
static void write_game(const PlainGame *game, bool hinted) {
    FILE *file = fopen("game.lua", "w");
    assert_non_null(file);
    plain_game_write(game, file);
    fprintf(file,
            "params = {'v'}\n"
            "local function node(v) return nodes[2 * v + (partisan and turn - 1 or 0)] end\n"
            "function over(v) return node(v).over end\n"
            "function moves(v) for i, move in ipairs(node(v)) do\n"
            "  to(move[1], 'twin ' .. i %% 3) as(i) if move[2] >= 0 then plus(move[2]) end\n"
            "end end %s\n",
            hinted ? "function key(v) return v, partisan and turn or 0 end\n"
                     "function regions(v) if v > 0 then to(v) plus(0) end end"
                   : "");
    assert_int_equal(fclose(file), 0);
}

static void write_values(Context *context, const PlainGame *game, Text *out) {
    CLEANUP(forms_release) Forms *forms = NULL;
    Form values[MOST_NODES + 1];
    assert_ok(context, forms_new(context, &forms));
    for (int v = 0; v < game->size; v++) {
        Braces braces = braces_open(forms);
        for (Player player = LEFT; player <= RIGHT; player++) {
            const PlainNode *node = &game->nodes[v][player];
            for (const PlainMove *move = node->moves;
                 !node->over && move < node->moves + node->count; move++)
                braces_add(
                    forms, &braces, player,
                    form_add(forms, values[move->to], move->plus < 0 ? 0 : values[move->plus]));
        }
        values[v] = braces_close(forms, &braces);
        text_format(out, "{\"v\":%d,\"value\":\"", v);
        assert_ok(context, form_write(forms, values[v], SIZE_MAX, out));
        text_add(out, "\"}\n");
    }
}

static void random_games_have_the_values_of_their_options(void **state) {
    for (uint64_t seed = 0; seed < 160; seed++) {
        Random random = {seed};
        PlainGame game = {
            .partisan = seed % 8 != 0, .sums = seed & 1, .stuck = LOSS, .endless = DRAW};
        game.has_over = game.sums && seed & 2;
        plain_game_fill(&game, &random);
        write_game(&game, seed & 4);
        CLEANUP(text_free) Text expected = text_new(*state);
        write_values(*state, &game, &expected);
        assert_string_equal(ask("table game.lua v=0..%d --fields value --json %s", game.size - 1,
                                seed % 5 ? "" : "--audit"),
                            expected.bytes);
        /* The first outcome is found for each starter, in either way, and the second from the form.
         */
        SearchTuning tuning = seed % 3 ? shrunken_tuning() : usual_tuning();
        tune_searches(&tuning);
        char *searched = strdup(ask(
            "count game.lua v=0..%d --where true --sum '(v + 1) * outcome:byte()'", game.size - 1));
        assert_string_equal(ask("count game.lua v=0..%d --where true --sum '(v + 1) * "
                                "outcome:byte() + 0 * birthday'",
                                game.size - 1),
                            searched);
        free(searched);
        tune_searches(NULL);
    }
}

static const char CUTCAKE[] =
    "partisan = true params = {'pieces[][]'}\n"
    "function start(pieces) for _, p in ipairs(pieces) do plus(p) end end\n"
    "function moves(h, w)\n"
    "  for cut = 1, (turn == 1 and w or h) // 2 do\n"
    "    if turn == 1 then to(h, cut) plus(h, w - cut)\n"
    "    else to(cut, w) plus(h - cut, w) end end end\n";

static void a_partisan_sum_is_solved_and_played_by_its_parts(void **state) {
    (void)state;
    static const char pieces[] = "pieces=[[30,41],[50,9],[7,33],[64,64]] --memory 64M";
    write_file("cake.lua", CUTCAKE);
    assert_string_equal(ask_field("value", "solve cake.lua %s --fields value", pieces), "3");
    const char *answer = ask("solve cake.lua %s", pieces);
    assert_contains(answer, "The first player wins");
    assert_contains(answer, "canonical forms of");
    assert_string_equal(ask_field("winner", "solve cake.lua %s --first 2 --json", pieces),
                        "second");
    assert_reply(ask_with("hint\nquit\n", "play cake.lua %s --side second", pieces), ZM_OK, "");
}

/* Play always ends with the first move, but two moves of one player lead to all this. */
static void what_play_never_reaches_cannot_spoil_a_winner(void **state) {
    (void)state;
    static const char *const traps[][2] = {{"error('never reached')", "never reached"},
                                           {"to(n)", "no loopy values"},
                                           {"to(0) again()", "again()"},
                                           {"to(n + 1)", "memory"}};
    SearchTuning values_first = usual_tuning();
    values_first.sum_work = 0;
    tune_searches(&values_first);
    for (size_t i = 0; i < COUNT_OF(traps); i++) {
        char source[400];
        snprintf(source, sizeof source,
                 "partisan = true params = {'n'} local first\n"
                 "function start(n) first = 1 return n end\n"
                 "function moves(n) if turn == 1 and n == first then to(2) plus(0)\n"
                 "  elseif turn == 1 and n == 2 then to(3)\n"
                 "  elseif turn == 1 and n > 2 then %s end end",
                 traps[i][0]);
        write_file("trap.lua", source);
        assert_string_equal(ask_field("winner", "solve trap.lua n=1 --json --memory 64M"), "first");
        assert_contains(ask_with(NULL, "solve trap.lua n=1 --fields value --memory 32M").error,
                        traps[i][1]);
    }
    write_file("loop.lua", "partisan = true params = {'n'} function start(n) return n, 0 end\n"
                           "function moves(n, lead) while lead > 2 do end\n"
                           "  if n > 0 then to(n - 1, lead + 3 - 2 * turn) plus(0, 0) end end");
    assert_string_equal(ask_field("winner", "solve loop.lua n=8 --method search"), "second");
    tune_searches(NULL);
    assert_string_equal(ask_field("winner", "solve loop.lua n=8"), "second");
}

static void games_without_values_are_refused_with_the_reason(void **state) {
    (void)state;
    ask_fails(ZM_BAD_INPUT, "collect points", "solve deque a=1,2 --fields value");
    ask_fails(ZM_BAD_INPUT, "misère play", "table nim heaps=1,2 --misere --fields mean");
    ask_fails(ZM_BAD_INPUT, "misère play", "solve nim heaps=1,2 --misere --fields outcome");
    ask_fails(ZM_BAD_INPUT, "need not lose", "solve tic-tac-toe --fields outcome");
    write_file("ring.lua", "params = {'n'} function moves(n) to((n + 1) % 3) end");
    ask_fails(ZM_BAD_INPUT, "from (0) back to it", "value ring.lua(n=0)");
    ask_fails(ZM_BAD_INPUT, "it is a draw", "solve ring.lua n=0 --fields outcome");
    write_file("goal.lua", "params = {'n'} function moves(n) to(n - 1) end\n"
                           "function over(n) return n == 0 and WIN end");
    ask_fails(ZM_BAD_INPUT, "over(0)", "solve goal.lua n=3 --fields birthday");
    ask_fails(ZM_BAD_INPUT, "value +-1 has no atomic weight",
              "solve domineering rows=2 columns=2 --fields atomic_weight");
}

/* With n spare moves, Left wins in one ply whatever n is. So the key is right, for play. */
static void a_key_that_keeps_only_results_is_not_trusted(void **state) {
    (void)state;
    write_file("spare.lua", "partisan = true params = {'n'}\n"
                            "function moves(n) if turn == 1 and n > 0 then to(n - 1) end\n"
                            "  if n < 0 then to(0) plus(0) end end\n"
                            "function key(n) return math.min(n, 1) end");
    assert_string_equal(ask("count spare.lua n=-1..4 --sum mean"), "10\n");
    write_file("wrong.lua", "partisan = true params = {'n'}\n"
                            "function moves(n) if turn == 1 and n > 0 then to(n - 1) end end\n"
                            "function regions(n) to(math.min(n, 2)) end");
    ask_fails(ZM_BAD_INPUT, "has the value 3, but by regions it has 2",
              "solve wrong.lua n=5 --fields value --audit");
    SearchTuning values_first = shrunken_tuning();
    tune_searches(&values_first);
    write_file("void.lua", "partisan = true params = {'n'} function start(n) plus(n) plus(n) end\n"
                           "function moves(n) if n >= turn then to(n - turn) end end\n"
                           "function regions(n) end");
    ask_fails(ZM_BAD_INPUT, "but by regions it has 0", "table void.lua n=3 --audit");
    tune_searches(NULL);
    assert_contains(
        ask_with(NULL, "solve domineering rows=3 columns=4 --fields value --audit").notes,
        "the same values on all");
}

static void the_new_fields_take_no_name_from_a_file(void **state) {
    (void)state;
    write_file("own.lua",
               "params = {'value', 'Mean'} function moves(v) if v > 0 then to(v - 1) end end");
    assert_string_equal(
        ask("count own.lua value=0..5 Mean=7 --where true --sum 'value + mean + birthday'"),
        "60\n");
    assert_string_equal(
        ask("solve domineering rows=1 columns=1 --json"),
        "{\"rows\":1,\"columns\":1,\"winner\":\"second\",\"name\":\"Horizontal\",\"nim\":null,"
        "\"plies\":0,\"wins\":0,\"method\":\"search\"}\n");
}

/* The boards 2 x 1 to 2 x 5 have the values 1, +-1, {2|-1/2}, Miny(2) and 1/2. */
static void expressions_compare_values_and_fractions(void **state) {
    (void)state;
    static const char boards[] = "domineering rows=2 columns=1..5";
    static const char *const cases[][2] = {{"value == \"{1|-1}\"", "2\n"},
                                           {"value ~= \"1\"", "14\n"},
                                           {"value > \"0\"", "6\n"},
                                           {"value <= 0", "4\n"},
                                           {"\"1/2\" >= value", "9\n"},
                                           {"value == 1/2", "5\n"},
                                           {"value + value == 0", "2\n"},
                                           {"-value * 2 == \"-1\"", "5\n"},
                                           {"value - mean > \"v\"", "10\n"},
                                           {"tostring(value) == \"+-1\"", "2\n"},
                                           {"temperature == 5/4", "3\n"},
                                           {"mean * 4 == 3", "3\n"},
                                           {"left_stop > right_stop", "5\n"},
                                           {"outcome == \"L\"", "6\n"},
                                           {"value == nil", "0\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(ask("count %s --where '%s' --sum columns", boards, cases[i][0]),
                            cases[i][1]);
    ask_fails(ZM_BAD_INPUT, "never closed", "table %s --where 'value == \"{1|\"'", boards);
    ask_fails(ZM_BAD_INPUT, "it is 'L', 'R'", "table %s --where 'outcome == \"left\"'", boards);
    ask_fails(ZM_BAD_INPUT, "tostring(value)", "table %s --where '#value > 1'", boards);
    ask_fails(ZM_BAD_INPUT, "only be compared", "table %s --where 'value / 2 == 0'", boards);
    ask_fails(ZM_BAD_INPUT, "is neither", "guess %s --field mean", boards);
    ask("check domineering rows=1..9 columns=1 --field value --claim 'rows // 2'");
    ask("check hackenbush board=text:2..4:lr --where 'board:match(\"^lr+$\") ~= nil' --field mean "
        "--claim '2 / 2^#board'");
    ask("check clobber board=xxo --field value --claim '\"{0|*}\"'");
    ask_fails(ZM_NO, "", "check clobber board=xxo --field value --claim '\"{0|0}\"'");
    if (HAS_PROCESSES)
        ask("check clobber board=xxo --field value --program 'echo ^1'");
}

static void the_hottest_positions_are_one_command(void **state) {
    (void)state;
    static const char boards[] = "table domineering rows=2 columns=1..5 --format csv";
    assert_string_equal(ask("%s --max temperature --fields temperature", boards),
                        "rows,columns,temperature\n2,3,'5/4\n");
    assert_string_equal(ask("%s --min 'abs(mean)' --fields birthday", boards),
                        "rows,columns,birthday\n2,2,2\n2,4,4\n");
    assert_string_equal(ask("%s --min temperature --fields value,temperature", boards),
                        "rows,columns,value,temperature\n2,1,1,-1\n");
    assert_string_equal(ask("table paper-strip n=0..9 --max nim --where 'n < 6' --format csv"),
                        "n,winner,nim\n4,first,2\n");
    ask_fails(ZM_BAD_INPUT, "only numbers", "%s --max value", boards);
    ask_fails(ZM_BAD_INPUT, "--shard", "%s --max mean --shard 0/2 -o part", boards);
}

static void a_rules_file_has_the_genus_of_the_heap_game_that_it_spells(void **state) {
    (void)state;
    static const char question[] = "heaps=0..14,0..5 --misere --fields genus,misere_nim --json";
    write_file("kayles.lua",
               "params = {'heaps[]'}\n"
               "function start(heaps) for _, n in ipairs(heaps) do plus(n) end end\n"
               "function moves(n) for take = 1, 2 do\n"
               "  for left = 0, n - take do to(left) plus(n - take - left) end end end");
    char *expected = strdup(ask("table 0.77 %s", question));
    assert_string_equal(ask("table kayles.lua %s", question), expected);
    free(expected);
    ask("check wythoff x=0..9 y=0..9 --misere --claim 'misere_nim > 0'");
    ask_fails(ZM_BAD_INPUT, "add --misere", "solve nim heaps=1 --fields genus");
    ask_fails(ZM_BAD_INPUT, "partisan", "solve domineering board=2x2 --misere --fields genus");
    write_file("ring.lua", "params = {'n'} function moves(n) to((n + 1) % 3) end");
    ask_fails(ZM_BAD_INPUT, "return to (0)", "solve ring.lua n=0 --misere --fields genus");
}

/* The text of the value doubles with each n. */
static void people_get_the_start_of_a_vast_form(void **state) {
    (void)state;
    write_file("vast.lua", "partisan = true params = {'n'} function moves(n, sign)\n"
                           "  if sign then if n > 0 and turn == sign then to(n - 1, sign) end\n"
                           "  else for k = 0, n - 1 do to(k) plus(1, turn) end end end");
    assert_contains(ask("table vast.lua n=50 --fields value"), "... (--json has it whole)");
    assert_contains(ask("solve vast.lua n=50 --fields value --moves 0"),
                    "... (--json has it whole)");
    ask_fails(ZM_LIMIT, "the whole text of a value", "table vast.lua n=50 --fields value --json");
    ask_fails(ZM_LIMIT, "the whole text", "table vast.lua n=50 --fields value --where 'value > 0'");
}

/* Values and the search of whole sums then hand over many times. */
static void both_ways_to_solve_a_sum_agree_under_any_tuning(void **state) {
    (void)state;
    static const char cakes[] = "cake.lua pieces=grid:2:2:2..4";
    write_file("cake.lua", CUTCAKE);
    char *expected = strdup(ask("count %s --where 'value > 0'", cakes));
    for (uint64_t seed = 0; seed < 6; seed++) {
        SearchTuning tuning = seed ? random_tuning(&(Random){seed}) : shrunken_tuning();
        tune_searches(&tuning);
        assert_string_equal(ask("count %s --where 'winner == \"first\"' --threads 2", cakes),
                            expected);
    }
    tune_searches(NULL);
    free(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_games_have_the_values_of_their_options),
        TEST(a_partisan_sum_is_solved_and_played_by_its_parts),
        TEST(what_play_never_reaches_cannot_spoil_a_winner),
        TEST(games_without_values_are_refused_with_the_reason),
        TEST(a_key_that_keeps_only_results_is_not_trusted),
        TEST(the_new_fields_take_no_name_from_a_file),
        TEST(expressions_compare_values_and_fractions),
        TEST(the_hottest_positions_are_one_command),
        TEST(people_get_the_start_of_a_vast_form),
        TEST(a_rules_file_has_the_genus_of_the_heap_game_that_it_spells),
        TEST(both_ways_to_solve_a_sum_agree_under_any_tuning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
