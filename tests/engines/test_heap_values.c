/* Every method, kernel and thread count against the definition. */
#include "engines/heap/heap_stats.h"
#include "plain_heap.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

/* What a set of runs went through, so that a test can insist that it reached each path. */
typedef struct Seen {
    uint64_t heaps_by[HEAP_METHODS], rollbacks, widened;
} Seen;

typedef struct Case {
    const HeapRules *rules;
    const uint32_t *values;
    size_t count;
    Random *random; /* if it is set, so are the tuning and the steps in which the table grows */
    uint64_t sparse_from;
} Case;

/* A rollback is slow, so the sparse method is forced on the last few rare heaps only. */
static uint64_t find_sparse_from(Context *context, const Case *game) {
    HeapTable table = heap_table_new(context, game->rules);
    assert_ok(context, heap_table_extend(&table, game->count - 1));
    HeapStats stats;
    assert_ok(context, heap_table_stats(&table, game->count - 1, &stats));
    heap_table_free(&table);
    uint64_t heap = game->count - 1, sides[2] = {0};
    for (; heap && (sides[0] < 12 || sides[1] < 12); heap--)
        sides[(unsigned)__builtin_parity(game->values[heap] & stats.mask) ^
              (stats.mask_has_parity & heap)]++;
    return heap;
}

/* Brings every change of method down to the sizes that a test can afford. */
static HeapTuning random_tuning(const Case *game) {
    static const HeapMethod methods[] = {HEAP_DENSE, HEAP_SPARSE, HEAP_SPARSE, HEAP_METHODS};
    Random *random = game->random;
    HeapTuning tuning = {.method = methods[random_below(random, COUNT_OF(methods))]};
    tuning.sparse_from = game->sparse_from + random_below(random, 8);
    tuning.threads_from = game->count - random_below(random, 300);
    tuning.guess_reach = UINT64_C(256) << random_below(random, 8);
    tuning.witness_reach = UINT64_C(64) << random_below(random, 10);
    return tuning;
}

static void check_run(Context *context, const Case *game, Seen *seen) {
    HeapTable table = heap_table_new(context, game->rules);
    if (game->random)
        table.tuning = random_tuning(game);
    while (game->random && table.count < game->count / 2 && random_below(game->random, 2))
        assert_ok(context, heap_table_extend(
                               &table, table.count + random_below(game->random, game->count / 3)));
    assert_ok(context, heap_table_extend(&table, game->count - 1));
    assert_values(&table, game->values, game->count);
    for (int method = 0; method < HEAP_METHODS; method++)
        seen->heaps_by[method] += table.heaps_by[method];
    seen->rollbacks += table.rollbacks;
    seen->widened += table.width == 2;
    heap_table_free(&table);
}

static void check_game(Context *context, const char *word, size_t count, Random *random,
                       Seen *seen) {
    HeapRules rules;
    assert_ok(context, heap_rules_parse(context, word, &rules));
    uint32_t *values = plain_values(&rules, count);
    Case game = {.rules = &rules, .values = values, .count = count, .random = random};
    if (random)
        game.sparse_from = find_sparse_from(context, &game);
    for (Kernel kernel = 0; kernel < KERNEL_COUNT; kernel++)
        for (int i = 0; i < (random ? 2 : threads_up_to(2)) && kernel_is_available(kernel); i++) {
            context->kernel = kernel;
            context->threads = i ? 2 + (random && !random_below(random, 4)) : 1;
            check_run(context, &game, seen);
        }
    free(values);
    heap_rules_free(context, &rules);
}

static void random_codes_match_the_definition(void **state) {
    Random random = {1};
    Seen seen = {0};
    for (int i = 0; i < 200; i++) {
        size_t digits =
            i % 12 ? 2 + (size_t)random_below(&random, 4) : 1 + (size_t)random_below(&random, 64);
        check_game(*state, random_code(&random, digits).text,
                   1100 + (size_t)random_below(&random, 2000), &random, &seen);
    }
    assert_true(seen.heaps_by[HEAP_DENSE] > 100000);
    assert_true(seen.heaps_by[HEAP_SPARSE] > 100000);
    assert_true(seen.rollbacks > 500);
    assert_true(seen.widened > 20);
}

static void sparse_games_match_the_definition(void **state) {
    static const char *const games[] = {"0.56",  "0.16",  "0.127", "0.354", "0.454", "0.104",
                                        "0.106", "0.156", "0.356", "0.644", "4.045", "grundy"};
    Random random = {2};
    Seen seen = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        check_game(*state, games[i], 10000, &random, &seen);
    assert_true(seen.heaps_by[HEAP_SPARSE] > 200000);
}

static void the_default_tuning_matches_the_definition(void **state) {
    static const char *const games[] = {"0.6", "0.161", "0.376", "0.07", "0.77"};
    Seen seen = {0};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        check_game(*state, games[i], 26000, NULL, &seen);
    check_game(*state, "0.06", 10000, NULL, &seen);
    assert_true(seen.heaps_by[HEAP_DENSE] && seen.heaps_by[HEAP_SPARSE] && seen.rollbacks);
}

static void subtraction_sets_match_the_definition(void **state) {
    Random random = {3};
    Seen seen = {0};
    for (int i = 0; i < 100; i++) {
        char game[2048] = "subtract:";
        size_t length = sizeof "subtract";
        uint64_t largest = UINT64_C(4) << random_below(&random, 9);
        for (uint64_t left = 1 + random_below(&random, i % 2 ? 6 : 100); left--;) {
            unsigned first = 1 + (unsigned)random_below(&random, largest);
            unsigned more = random_below(&random, 8) ? 0 : (unsigned)random_below(&random, largest);
            length += (size_t)snprintf(game + length, sizeof game - length, "%u..%u%s", first,
                                       first + more, left ? "," : "");
        }
        check_game(*state, game, 3000, &random, &seen);
    }
    check_game(*state, "subtract:1..64", 500, NULL, &seen);
    check_game(*state, "subtract:1..65", 500, NULL, &seen);
    check_game(*state, "subtract:1..300", 2000, NULL, &seen);
    check_game(*state, "subtract:2,9223372036854775807", 500, NULL, &seen);
    assert_true(seen.widened);
}

static void codes_that_never_split_match_the_definition(void **state) {
    Random random = {4};
    Seen seen = {0};
    for (int i = 0; i < 100; i++) {
        Code code = {"0."};
        for (uint64_t digit = random_below(&random, 64) + 1; digit--;)
            code.text[2 + digit] = (char)('0' + random_below(&random, 4));
        check_game(*state, code.text, 600, &random, &seen);
    }
    check_game(*state, "0.0", 100, NULL, &seen);
    assert_int_equal(seen.heaps_by[HEAP_DENSE], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_codes_match_the_definition),
        TEST(sparse_games_match_the_definition),
        TEST(the_default_tuning_matches_the_definition),
        TEST(subtraction_sets_match_the_definition),
        TEST(codes_that_never_split_match_the_definition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
