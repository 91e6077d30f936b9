/* The gallery's games against figures from their sources, and against the other engines. */
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_winning_moves(const char *position, const char *moves) {
    assert_contains(ask("solve %s --json --moves 99", position), moves);
}

/* Saves a gallery file with a line more. */
static void write_variant(const char *name, const char *line) {
    char path[4096], text[4096];
    snprintf(path, sizeof path, "%s/games/%s", SOURCE_ROOT, name);
    char *source = read_file(path, NULL);
    snprintf(text, sizeof text, "%s%s\n", source, line);
    write_file("variant.lua", text);
    free(source);
}

static void assert_same(const char *ours, const char *theirs, const char *rest) {
    char *expected = strdup(ask("table %s %s --format csv", theirs, rest));
    assert_string_equal(ask("table %s %s --format csv", ours, rest), expected);
    free(expected);
}

static void wythoff_is_lost_on_the_golden_pairs(void **state) {
    (void)state;
    assert_string_equal(
        ask("table wythoff x=0..13 y=x..13 --where 'winner == \"second\"' --fields x --format csv"),
        "x,y\n0,0\n1,2\n3,5\n4,7\n6,10\n8,13\n");
    assert_string_equal(ask_field("winner", "solve wythoff x=1618 y=2618 --fields winner --json"),
                        "second");
    assert_string_equal(ask("count wythoff x=1e9 y=0..5 --memory 900M"), "6\n");
    assert_string_equal(ask("count wythoff x=0..5000 y=0..20 --winner second"), "21\n");
    ask("check wythoff x=0..300 y=x..300 --claim 'x ~= (y - x + isqrt(5 * (y - x) * (y - x))) // "
        "2'");
}

static void nim_is_the_xor_of_its_heaps(void **state) {
    (void)state;
    assert_string_equal(ask_field("nim", "solve nim heaps=100,200,300,0 --json"), "384");
    assert_string_equal(ask_field("winner", "solve nim heaps=[] --json"), "second");
    assert_winning_moves("nim heaps=3,4,5", "[\"1: 1\"]");
    ask_fails(ZM_BAD_INPUT, "a heap cannot be negative", "solve nim heaps=3,-1");
}

static void sticks(void **state) {
    (void)state;
    assert_string_equal(ask("table sticks takes=1,3,4 n=1..10 --where 'winner == \"second\"' "
                            "--fields n --format csv"),
                        "n,takes\n2,\"[1,3,4]\"\n7,\"[1,3,4]\"\n9,\"[1,3,4]\"\n");
}

static void sums_of_copies(void **state) {
    (void)state;
    assert_string_equal(ask("count nim-square n=0..29 --copies 3 --unordered --winner second"),
                        "1160\n");
    assert_string_equal(ask("count nim-square n=0..100000 --copies 3 --unordered --winner second"),
                        "2586528661783\n");
    assert_string_equal(ask("count coprime-nim n=1..9 --copies 5 --winner second"), "9964\n");
    assert_string_equal(
        ask("count coprime-nim n=1..999 --copies 1000 --winner second --mod 10^9+7"),
        "954021836\n");
    assert_string_equal(ask("count divisor-game n=2..10 --copies 5"), "40085\n");
    ask_fails(ZM_BAD_INPUT, "lacks", "count berzerk place=1..4 n=5 mine=2 yours=3 --copies 2");
}

static void grundys_game(void **state) {
    (void)state;
    const char *lost =
        ask("table grundys-game n=1..5000 --where 'winner == \"second\"' --fields n --format csv");
    int rows = 0;
    for (const char *at = lost; (at = strchr(at, '\n')); at++)
        rows++;
    assert_int_equal(rows, 1 + 41);
    assert_string_equal(lost + strlen(lost) - 6, "\n1222\n");
}

static void cards(void **state) {
    (void)state;
    assert_winning_moves("cards n=6 l=1 r=2", "[\"2 1\",\"5 1\",\"3 2\"]");
    assert_string_equal(
        ask("table cards n=3..60 l=3 r=3 --where 'nim == 0' --fields n --format csv"),
        "n,l,r\n8,3,3\n14,3,3\n24,3,3\n32,3,3\n34,3,3\n46,3,3\n56,3,3\n");
}

static void stone_game(void **state) {
    (void)state;
    assert_string_equal(
        ask("count stone-game x=0..100 y=x..100 z=y..100 --winner second --sum x+y+z"), "173895\n");
    write_variant("stone-game.lua", "key, unmoves = nil");
    assert_same("stone-game", "variant.lua", "z=0..12 y=0..9 x=3..14");
}

static void fibonacci_nim(void **state) {
    (void)state;
    assert_winning_moves("fibonacci-nim n=4", "[\"1\",");
    assert_winning_moves("fibonacci-nim n=17", "[\"1\",");
    assert_winning_moves("fibonacci-nim n=8", "[\"8\"]");
    assert_winning_moves("fibonacci-nim n=18", "[\"5\",");
}

static void misere_nim_breaks_xor_on_zeros_and_ones(void **state) {
    (void)state;
    write_variant("misere-nim.lua", "params = {'a', 'b', 'c'}");
    const char *fails =
        "a=0..7 b=0..7 c=0..7 --where '(winner == \"first\") ~= (xor(a, b, c) ~= 0)'";
    assert_string_equal(ask("count variant.lua %s", fails), "8\n");
    assert_string_equal(ask("count variant.lua %s --sum 'max(a, b, c, 1)'", fails), "8\n");
    assert_string_equal(ask_field("winner", "solve nim heaps=1,1,1 --misere --json"), "second");
    assert_string_equal(ask_field("nim", "solve nim heaps=1,1,1 --misere --json"), "null");
    assert_string_equal(
        ask_field("winner", "solve nim heaps=1,2,3 --misere --certificate c --json"), "second");
    assert_contains(ask("verify c"), "the second player wins");
}

static void chomp(void **state) {
    (void)state;
    assert_winning_moves("chomp rows=3 columns=4", "[\"2 3\"]");
    assert_winning_moves("chomp rows=4 columns=7", "[\"3 4\"]");
    assert_winning_moves("chomp rows=8 columns=10", "[\"4 9\",\"5 6\"]");
}

static void domineering(void **state) {
    (void)state;
    assert_string_equal(ask("table domineering rows=4..5 columns=4..5 --format csv"),
                        "rows,columns,winner,name\n4,4,first,Vertical\n4,5,first,Vertical\n"
                        "5,4,second,Horizontal\n5,5,second,Horizontal\n");
}

/* L, R, N or P. */
static char outcome_of(const char *game, const char *board) {
    bool wins[2];
    for (int player = 0; player < 2; player++)
        wins[player] =
            !strcmp(ask_field("winner", "solve %s board='%s' --first %d --fields winner --json",
                              game, board, player + 1),
                    "first");
    return "PLRN"[wins[0] + 2 * wins[1]];
}

/* The sums of stalks and the single rows have the values in the comments. */
static void partisan_boards_have_their_outcomes(void **state) {
    (void)state;
    static const struct {
        const char *game, *board;
        char outcome;
    } facts[] = {{"domineering", ".|.", 'L'},
                 {"domineering", "2x4", 'R'},
                 {"domineering", ".#|..", 'N'},
                 {"domineering", ".#.#|.#..", 'L'},
                 {"clobber", "xoxo", 'N'},
                 {"clobber", "XXO", 'L'},
                 {"clobber", "x|o|o", 'R'},
                 {"clobber", "xox|oxo", 'P'},
                 {"clobber", "3x3", 'N'},
                 {"clobber", "3X4", 'P'},
                 {"clobber", ".x|o.", 'P'},
                 {"amazons", "x.#o", 'L'},
                 {"amazons", "X.O", 'N'},
                 {"amazons", "x#|#.|o#", 'N'},
                 {"amazons", "...|#xo|...", 'P'},
                 {"amazons", "#o#x|.###", 'R'},
                 {"toads-and-frogs", "tftf.tf", 'P'},
                 {"toads-and-frogs", "TFT.TFF", 'L'},
                 {"toads-and-frogs", "tt.ff", 'N'},
                 {"toads-and-frogs", "t#.f|t.", 'P'},
                 {"hackenbush", "lr|LR|r", 'P'},    /* 1/2 + 1/2 - 1 */
                 {"hackenbush", "lrl|rl|rll", 'P'}, /* 3/4 - 1/2 - 1/4 */
                 {"hackenbush", "e|ee|eee", 'P'},
                 {"hackenbush", "lrr", 'L'},
                 {"toppling-dominoes", "lr", 'N'},
                 {"toppling-dominoes", "lrl|LRL|r", 'P'}, /* 1/2 + 1/2 - 1 */
                 {"toppling-dominoes", "lere", 'N'}};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (outcome_of(facts[i].game, facts[i].board) != facts[i].outcome)
            fail_msg("%s %s is not %c", facts[i].game, facts[i].board, facts[i].outcome);
}

static void moves_are_named_on_the_real_board(void **state) {
    (void)state;
    assert_winning_moves("domineering board='###|##.|##.'", "[\"2 3\"]");
    assert_winning_moves("clobber board='...|.ox'", "[\"2 3 left\"]");
    assert_winning_moves("amazons board='##o|#x#|.##'", "[\"2 2 - 3 1 / 2 2\"]");
    assert_winning_moves("toads-and-frogs board='ft|#tf.#'", "[]");
    assert_winning_moves("toads-and-frogs board='ft|#t.'", "[\"2 2\"]");
    assert_winning_moves("hackenbush board='e|eee'", "[\"2 2\"]");
    assert_winning_moves("toppling-dominoes board='|rl'", "[\"2 2 left\"]");
}

static void bad_boards_are_refused_with_the_reason(void **state) {
    (void)state;
    static const char *const games[] = {"domineering",     "clobber",    "amazons",
                                        "toads-and-frogs", "hackenbush", "toppling-dominoes"};
    char row[66] = {0};
    memset(row, '.', 65);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        ask_fails(ZM_BAD_INPUT, "the board has '×': write", "solve %s board=×", games[i]);
        if (i < 4) {
            ask_fails(ZM_BAD_INPUT, "64 cells", "solve %s board=%s", games[i], row);
            ask("solve %s board=%s --fields winner", games[i], row + 1);
        }
        if (i < 3) {
            ask_fails(ZM_BAD_INPUT, "rows differ in length", "solve %s board='..|.|...'", games[i]);
            ask_fails(ZM_BAD_INPUT, "rows differ in length", "solve %s board='..|'", games[i]);
        }
        if (i < 2)
            ask_fails(ZM_BAD_INPUT, "1 to 64 cells", "solve %s board=4294967296x4294967297",
                      games[i]);
    }
}

static void tic_tac_toe(void **state) {
    (void)state;
    assert_string_equal(ask_field("winner", "solve tic-tac-toe --json --certificate c"), "draw");
    assert_contains(ask("verify c"), "draw");
    assert_string_equal(ask_field("positions", "solve tic-tac-toe --fields plies --stats --json"),
                        "765");
    write_variant("tic-tac-toe.lua", "key = nil");
    assert_string_equal(ask_field("positions", "solve variant.lua --fields plies --stats --json"),
                        "5478");
}

static void games_with_draws(void **state) {
    (void)state;
    assert_string_equal(
        ask_with("4 1 2 3 4", "solve berzerk n=5 mine=2,3 yours=1,2,3 --cases").answer,
        "second\nfirst\nfirst\ndraw\n");
    const char *drawn = "cat-and-mouse graph=[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]";
    const char *won =
        "cat-and-mouse graph=[[3],[4,5,6],[5,6],[0,6,7],[1,6,7],[1,2,7],[1,2,3,4],[3,4,5]]";
    assert_string_equal(ask_field("winner", "solve %s --json", drawn), "draw");
    assert_string_equal(ask_field("name", "solve %s --json", won), "Cat");
    assert_string_equal(ask_field("plies", "solve %s --json", won), "16");
}

static void games_with_scores(void **state) {
    (void)state;
    assert_string_equal(ask_field("score", "solve deque a=10,80,90,30 --json"), "10");
    assert_string_equal(ask_field("score", "solve deque a=[10,100,10] --json"), "-80");
    assert_string_equal(ask_field("score", "solve deque a=1e9,1,1e9,1,1e9,1,1e9,1,1e9,1 --json"),
                        "4999999995");
    assert_string_equal(ask_field("score", "solve stone-game-ii piles=2,7,9,4,4 --json"), "-6");
}

static void paper_strip_agrees_with_the_heap_engine(void **state) {
    (void)state;
    write_file("strip.lua",
               "params = {'n'}\n"
               "function moves(n) for left = 0, n - 2 do to(left) plus(n - 2 - left) end end");
    assert_same("strip.lua", "paper-strip --method search", "n=0..500 --fields winner,nim");
    assert_same("strip.lua", "paper-strip", "n=0..24 --misere --fields winner");
    assert_same("grundys-game", "grundy", "n=0..500 --fields winner,nim");
}

static void catch_me_agrees_with_the_chase_engine(void **state) {
    (void)state;
    const char *ranges = "n=1..4 m=n..5 a=0..3 b=0..3",
               *rules = SOURCE_ROOT "/tests/rules/catch-me.lua";
    char question[4096];
    snprintf(question, sizeof question, "%s --fields winner", ranges);
    assert_same(rules, "catch-me --method search", question);
    /* Two plies place the pieces, and the chaser makes the last. The weights tell boards apart. */
    const char *weight = "(n + 7 * m + 53 * a + 401 * b)";
    char *expected = strdup(ask("count catch-me %s --sum 'capture * %s'", ranges, weight));
    assert_string_equal(ask("count '%s' %s --sum '(plies - 1) // 2 * %s'", rules, ranges, weight),
                        expected);
    free(expected);
}

static void each_game_shows_its_rules_and_an_example_that_runs(void **state) {
    (void)state;
    char *list = strdup(ask("games"));
    int count = 0;
    for (char *line = strstr(list, "\namazons") + 1; *line != '\n'; line = strchr(line, '\n') + 1) {
        int length = (int)strcspn(line, " ");
        if (strncmp(line + length - 2, "-c", 2) == 0)
            continue;
        const char *page = ask("games %.*s", length, line);
        assert_contains(page, "Source: " SOURCE_ROOT "/games/");
        char *example = strdup(strstr(page, "Try: zermelo ") + strlen("Try: zermelo "));
        assert_contains(ask("%s --audit --certificate c", example), "Proved by");
        assert_contains(ask("verify c"), "Proved");
        free(example);
        count++;
    }
    assert_int_equal(count, 33);
    free(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(wythoff_is_lost_on_the_golden_pairs),
        TEST(nim_is_the_xor_of_its_heaps),
        TEST(sticks),
        TEST(sums_of_copies),
        TEST(grundys_game),
        TEST(cards),
        TEST(stone_game),
        TEST(fibonacci_nim),
        TEST(misere_nim_breaks_xor_on_zeros_and_ones),
        TEST(chomp),
        TEST(domineering),
        TEST(partisan_boards_have_their_outcomes),
        TEST(moves_are_named_on_the_real_board),
        TEST(bad_boards_are_refused_with_the_reason),
        TEST(tic_tac_toe),
        TEST(games_with_draws),
        TEST(games_with_scores),
        TEST(paper_strip_agrees_with_the_heap_engine),
        TEST(catch_me_agrees_with_the_chase_engine),
        TEST(each_game_shows_its_rules_and_an_example_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
