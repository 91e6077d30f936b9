/* Misère heap games through the verbs: large heaps, counts, misère nim values and the genus. */
#include "base/random.h"
#include "support/ask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOKENS = 12, DIGITS = 3, TWOS = 7, NIM = 12 };

/* Who wins heaps beside nim heaps: so many of two tokens, so many of one, and one of any size. A
 * sum of heaps is indexed by a one for each, and then a zero for each further token. */
typedef struct Plain {
    int digits[DIGITS + 1];
    int heaps[TOKENS + 1]; /* of each size */
    signed char won[1 << TOKENS][TWOS][TWOS][NIM];
} Plain;

static bool plain_won(Plain *plain, int twos, int ones, int nim, bool is_misere) {
    int *heaps = plain->heaps;
    size_t index = 0;
    for (int size = TOKENS; size; size--)
        for (int i = 0; i < heaps[size]; i++)
            index = (2 * index + 1) * ((size_t)1 << (size - 1));
    signed char *known = &plain->won[index][twos][ones][nim];
    if (*known)
        return *known > 0;
    bool can_move = twos || ones || nim;
    bool won = (twos && !(plain_won(plain, twos - 1, ones, nim, is_misere) &&
                          plain_won(plain, twos - 1, ones + 1, nim, is_misere))) ||
               (ones && !plain_won(plain, twos, ones - 1, nim, is_misere));
    for (int less = 0; less < nim && !won; less++)
        won = !plain_won(plain, twos, ones, less, is_misere);
    for (int size = 1; size <= TOKENS && !won; size++)
        for (int taken = 0; heaps[size] && taken <= DIGITS && taken <= size; taken++)
            for (int left = 0, right = size - taken; left <= right; left++, right--)
                if (plain->digits[taken] >> ((left > 0) + (right > 0)) & 1) {
                    can_move = true;
                    heaps[size]--, heaps[left]++, heaps[right]++;
                    won = won || !plain_won(plain, twos, ones, nim, is_misere);
                    heaps[size]++, heaps[left]--, heaps[right]--;
                }
    *known = won || (is_misere && !can_move) ? 1 : -1;
    return *known > 0;
}

/* The nim heap beside which the position is lost. */
static int plain_value(Plain *plain, int twos, bool is_misere) {
    int nim = 0;
    while (nim < NIM - 1 && plain_won(plain, twos, 0, nim, is_misere))
        nim++;
    return nim;
}

static void compare_genus(Plain *normal, Plain *misere, const char *code, int a, int b) {
    memset(misere->heaps, 0, sizeof misere->heaps);
    misere->heaps[a]++, misere->heaps[b]++;
    memcpy(normal->heaps, misere->heaps, sizeof normal->heaps);
    Reply reply = ask_with(NULL, "solve %s heaps=%d,%d --misere --fields misere_nim,genus --json",
                           code, a, b);
    assert_int_equal(strtol(reply_field(reply, "misere_nim"), NULL, 10),
                     plain_value(misere, 0, true));
    char *at;
    assert_int_equal(strtol(reply_field(reply, "genus"), &at, 10), plain_value(normal, 0, false));
    int values[TWOS] = {0}, count = 0;
    bool has_commas = *++at == '(';
    while (count < TWOS && *at && *at != ')')
        values[count++] = has_commas ? (int)strtol(at + 1, &at, 10) : *at++ - '0';
    assert_true(count == 2 || (count > 2 && values[count - 1] != values[count - 3]));
    for (int twos = 0; twos < TWOS; twos++) {
        if (twos >= count && twos >= 2)
            values[twos] = values[twos - 2];
        assert_int_equal(values[twos], plain_value(misere, twos, true));
    }
}

static void the_genus_is_that_of_its_definition(void **state) {
    (void)state;
    static Plain plains[2];
    Random random = {1};
    for (int game = 0; game < 40; game++) {
        char code[] = "0.000";
        code[0] = game % 4 ? '0' : '4';
        memset(plains, 0, sizeof plains);
        plains[0].digits[0] = plains[1].digits[0] = code[0] - '0';
        for (int i = 1; i <= DIGITS; i++) {
            plains[0].digits[i] = plains[1].digits[i] = (int)random_below(&random, 8);
            code[i + 1] = (char)('0' + plains[0].digits[i]);
        }
        for (int a = 0; a <= TOKENS; a++)
            compare_genus(&plains[0], &plains[1], code, a,
                          a % 2 ? (int)random_below(&random, (uint64_t)(TOKENS - a) + 1) : 0);
    }
}

static void assert_column(const char *game, const char *field, const char *expected) {
    char found[400] = "";
    for (int n = 0; n <= 20; n++)
        snprintf(found + strlen(found), sizeof found - strlen(found), n ? " %s" : "%s",
                 ask_field(field, "solve %s n=%d --misere --fields %s --json", game, n, field));
    assert_string_equal(found, expected);
}

/* From CGSuite's tests, at e909ab8b, with its short names for nim heaps written out. */
static void the_values_are_the_published_ones(void **state) {
    (void)state;
    assert_column("0.77", "misere_nim", "1 0 2 3 0 1 3 2 1 0 2 4 0 1 2 5 1 6 3 2 0");
    assert_column("grundy", "misere_nim", "1 1 1 0 1 2 0 1 2 0 1 2 0 1 2 0 1 2 0 1 2");
    assert_column("0.07", "genus",
                  "0^120 0^120 1^031 1^031 2^20 0^120 3^31 1^031 1^031 0^120 3^1431 3^31 2^0520 "
                  "2^20 4^146 0^120 5^057 2^0520 2^20 3^1431 3^31");
}

static void a_quotient_gives_the_genus_of_a_vast_heap(void **state) {
    (void)state;
    /* In each pair the heaps lie a whole number of periods apart. */
    static const char *const cases[][3] = {{"0.123", "heaps=1e18+9,8,9", "heaps=19,8,9"},
                                           {"0.72", "heaps=1e18+1,7", "heaps=21,7"},
                                           {"subtract:1..12", "n=13e15+11", "n=11"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char question[2][100];
        snprintf(question[0], 100, "%s %s --method search", cases[i][0], cases[i][2]);
        snprintf(question[1], 100, "%s %s", cases[i][0], cases[i][1]);
        char *small = strdup(ask_field("genus", "solve %s --misere --fields genus", question[0]));
        assert_string_equal(ask_field("genus", "solve %s --misere --fields genus", question[1]),
                            small);
        free(small);
    }
    assert_string_equal(ask_field("genus", "solve 0.77 n=1e18 --misere --fields genus"), "1^13");
    ask_fails(ZM_LIMIT, "memory", "solve 0.77 n=1e18+1 --misere --fields genus --memory 2M");
    ask_fails(ZM_BAD_INPUT, "add --misere", "solve 0.77 n=5 --fields genus");
    ask_fails(ZM_BAD_INPUT, "add --misere", "count 0.77 n=1..5 --where 'misere_nim == 1'");
}

static void assert_same_by_search(const char *question) {
    char *searched = strdup(ask("%s --misere --method search", question));
    assert_string_equal(ask("%s --misere", question), searched);
    free(searched);
}

static void counts_tables_and_moves_are_those_of_the_search(void **state) {
    (void)state;
    assert_same_by_search("count 0.123 heaps=0..40,3..45,0..50");
    assert_same_by_search("count 0.75 heaps=0..12,0..12,0..12,0..12 --winner second");
    assert_same_by_search("count subtract:2,5,7 n=11..100000");
    assert_same_by_search("count 0.123 heaps=0..30,0..30,0..30 --sum misere_nim");
    assert_same_by_search("count 0.144 heaps=0..20,0..20 --where 'genus == \"0^120\"'");
    assert_same_by_search("table 0.77 n=0..66 --format csv");
    assert_same_by_search("table 0.34 heaps=0..30,40 --fields genus --format csv");
    char *searched =
        strdup(ask_field("moves", "solve 0.77 heaps=41,25 --misere --moves 99 --method search"));
    assert_string_equal(ask_field("moves", "solve 0.77 heaps=41,25 --misere --moves 99"), searched);
    free(searched);
}

static void vast_heaps_are_answered_by_the_period(void **state) {
    (void)state;
    assert_string_equal(ask("count 0.77 n=1..1e18 --misere --winner second"), "5\n");
    assert_string_equal(ask("count subtract:1,2 heaps=1..3e9,1..3e9 --misere --winner second"),
                        "3000000000000000000\n");
    assert_string_equal(ask("count subtract:1,2 n=1..3e17 --misere --where 'misere_nim == 2'"),
                        "100000000000000000\n");
    assert_string_equal(ask_field("method", "solve 0.77 n=9223372036854775807 --misere"), "period");
    assert_contains(ask("solve 0.77 heaps=1e18,5,700 --misere"), "quotient of order 40");
    assert_contains(ask("solve 0.07 heaps=24,24,24,23,23,22,21,20,19,18 --misere"),
                    "for every sum of heaps up to");
}

static void a_game_with_no_finite_quotient_is_still_searched(void **state) {
    (void)state;
    assert_contains(ask("solve 0.07 n=100 --misere"), "a search of whole positions");
    /* The quotient gives up its memory to the search. */
    size_t least = 1 << 16;
    while (ask_with(NULL, "count 4.7 n=0..44 --misere --method search --memory %zu", least).status)
        least += least / 16;
    ask("count 4.7 n=0..44 --misere --memory %zu", least);
    ask_fails(ZM_LIMIT, "--time", "solve 0.07 n=1e18 --misere --time 0.1");
    ask_fails(ZM_LIMIT, "proved only for the heaps", "solve 0.07 n=1e18 --misere --memory 2M");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_genus_is_that_of_its_definition),
                                       TEST(the_values_are_the_published_ones),
                                       TEST(a_quotient_gives_the_genus_of_a_vast_heap),
                                       TEST(counts_tables_and_moves_are_those_of_the_search),
                                       TEST(vast_heaps_are_answered_by_the_period),
                                       TEST(a_game_with_no_finite_quotient_is_still_searched)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
