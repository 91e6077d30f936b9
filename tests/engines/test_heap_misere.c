/* The misère search, against one that knows nothing but the rules. */
#include "base/random.h"
#include "engines/heap/misere.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { TOKENS = 20, DIGITS = 4 };

/* A sum is indexed by its heaps in falling order: a one, and then a zero for each further token. */
typedef struct Plain {
    int digits[DIGITS + 1];
    bool unequal;
    int heaps_of_size[TOKENS + 1];
    signed char won[1 << TOKENS];
} Plain;

static size_t index_of(const Plain *plain) {
    size_t index = 0;
    for (int size = TOKENS; size; size--)
        for (int i = 0; i < plain->heaps_of_size[size]; i++)
            index = (2 * index + 1) << (size - 1);
    return index;
}

static bool plain_won(Plain *plain) {
    signed char *known = &plain->won[index_of(plain)];
    if (*known)
        return *known > 0;
    int *heaps = plain->heaps_of_size;
    bool can_move = false, won = false;
    for (int size = 1; size <= TOKENS; size++)
        for (int taken = 0; heaps[size] && taken <= DIGITS && taken <= size; taken++)
            for (int left = 0, right = size - taken; left <= right; left++, right--) {
                if (!(plain->digits[taken] >> ((left > 0) + (right > 0)) & 1) ||
                    (plain->unequal && left == right))
                    continue;
                can_move = true;
                heaps[size]--, heaps[left]++, heaps[right]++;
                won |= !plain_won(plain);
                heaps[size]++, heaps[left]--, heaps[right]--;
            }
    *known = won || !can_move ? 1 : -1;
    return *known > 0;
}

typedef struct Trial {
    Context *context;
    const char *name;
    Plain *plain;
    Misere *misere;
    uint64_t heaps[TOKENS];
} Trial;

/* Compares every sum that adds heaps of up to `largest`, and up to `tokens` in all. */
static void compare_sums(Trial *trial, size_t count, int largest, int tokens) {
    bool won;
    assert_ok(trial->context, misere_solve(trial->misere, trial->heaps, count, &won));
    if (won != plain_won(trial->plain))
        fail_msg("%s differs at sum %zx", trial->name, index_of(trial->plain));
    for (int size = largest < tokens ? largest : tokens; size; size--) {
        trial->heaps[count] = (uint64_t)size;
        trial->plain->heaps_of_size[size]++;
        compare_sums(trial, count + 1, size, tokens - size);
        trial->plain->heaps_of_size[size]--;
    }
}

static void compare_game(Context *context, const char *name) {
    Plain *plain = calloc(1, sizeof *plain);
    assert_non_null(plain);
    plain->unequal = !strcmp(name, "grundy");
    const char *code = plain->unequal ? "4." : name;
    plain->digits[0] = code[0] - '0';
    for (int i = 1; code[i + 1]; i++)
        plain->digits[i] = code[i + 1] - '0';
    HeapRules rules;
    Trial trial = {.context = context, .name = name, .plain = plain};
    assert_ok(context, heap_rules_parse(context, name, &rules));
    assert_ok(context, misere_new(context, &rules, &trial.misere));
    compare_sums(&trial, 0, TOKENS, TOKENS);
    misere_free(trial.misere);
    heap_rules_free(context, &rules);
    free(plain);
}

static void every_small_sum_has_the_plain_winner(void **state) {
    compare_game(*state, "grundy");
    for (int code = 0; code < 128; code++)
        compare_game(*state, (char[]){code < 64 ? '0' : '4', '.', (char)('0' + code / 8 % 8),
                                      (char)('0' + code % 8), '\0'});
    Random random = {8};
    for (int round = 0; round < 100; round++) {
        char code[] = "0.0000";
        for (int i = 2; code[i]; i++)
            code[i] = (char)('0' + random_below(&random, 8));
        compare_game(*state, code);
    }
}

/* Gives a bit for each lone heap up to `last` that is lost. */
static uint64_t lost_heaps(Context *context, const char *name, uint64_t last) {
    HeapRules rules;
    Misere *misere;
    uint64_t lost = 0;
    assert_ok(context, heap_rules_parse(context, name, &rules));
    assert_ok(context, misere_new(context, &rules, &misere));
    for (uint64_t heap = 0; heap <= last; heap++) {
        bool won;
        assert_ok(context, misere_solve(misere, &heap, 1, &won));
        lost |= (uint64_t)!won << heap;
    }
    misere_free(misere);
    heap_rules_free(context, &rules);
    return lost;
}

static uint64_t bits_of(const int *heaps) {
    uint64_t bits = 0;
    while (*heaps)
        bits |= UINT64_C(1) << *heaps++;
    return bits;
}

static void kayles_and_dawsons_kayles_have_their_known_losers(void **state) {
    const int kayles[] = {1, 4, 9, 12, 20, 0};
    const int dawson[] = {2, 3, 7, 8, 12, 16, 17, 21, 22, 26, 30, 31, 35, 36, 40, 45, 0};
    assert_int_equal(lost_heaps(*state, "0.77", 32), bits_of(kayles));
    assert_int_equal(lost_heaps(*state, "0.07", 45), bits_of(dawson));
}

/* With heaps of one or two tokens, taking one or two is nim. Its misère play differs from normal
 * play only when no heap has two. So many heaps need keys of several words. */
static void long_sums_follow_the_rule_of_misere_nim(void **state) {
    HeapRules rules;
    Misere *misere;
    uint64_t heaps[300];
    assert_ok(*state, heap_rules_parse(*state, "subtract:1,2", &rules));
    assert_ok(*state, misere_new(*state, &rules, &misere));
    for (size_t twos = 0; twos < 290; twos += 17)
        for (size_t ones = 0; ones < 4; ones++) {
            bool won;
            for (size_t i = 0; i < ones + twos; i++)
                heaps[i] = i < ones ? 1 : 2;
            assert_ok(*state, misere_solve(misere, heaps, ones + twos, &won));
            assert_int_equal(won, twos ? ones % 2 || twos % 2 : ones % 2 == 0);
        }
    misere_free(misere);
    heap_rules_free(*state, &rules);
}

static void a_search_past_the_budget_stops_and_can_go_on(void **state) {
    Context *context = *state;
    HeapRules rules;
    Misere *misere;
    bool won;
    const uint64_t large = 1000, small = 45;
    size_t budget = context->budget->memory_limit;
    assert_ok(context, heap_rules_parse(context, "0.07", &rules));
    assert_ok(context, misere_new(context, &rules, &misere));
    context->budget->memory_limit = 100000;
    assert_fails(context, misere_solve(misere, &large, 1, &won), ZM_LIMIT, "memory");
    context->budget->memory_limit = budget;
    assert_ok(context, misere_solve(misere, &small, 1, &won));
    assert_false(won);
    misere_free(misere);
    heap_rules_free(context, &rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_small_sum_has_the_plain_winner),
                                       TEST(kayles_and_dawsons_kayles_have_their_known_losers),
                                       TEST(long_sums_follow_the_rule_of_misere_nim),
                                       TEST(a_search_past_the_budget_stops_and_can_go_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
