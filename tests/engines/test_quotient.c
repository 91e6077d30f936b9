/* The quotients' engine, against the searches, and stopped at every point. */
#include "engines/plain_heap.h"
#include "engines/quotient/presentation.h"
#include "games/heap/heap_misere.h"
#include "support/support.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 1 << 22, MOST_HEAPS = 8 };

typedef struct Trial {
    Context *context;
    HeapRules rules;
    QuotientSolver *solver;
    const Quotient *quotient;
} Trial;

static void open_trial(Trial *trial, Context *context, const char *code, uint8_t ceiling) {
    trial->context = context;
    assert_ok(context, heap_rules_parse(context, code, &trial->rules));
    QuotientRules rules = heap_quotient_rules(&trial->rules);
    rules.ceiling = ceiling;
    rules.nim_heaps = ceiling > 1 ? 2 : 0;
    assert_ok(context, quotient_solver_new(context, &rules, &trial->solver));
    trial->quotient = quotient_solver_result(trial->solver);
}

static void close_trial(Trial *trial) {
    quotient_solver_free(trial->solver);
    heap_rules_free(trial->context, &trial->rules);
}

/* Covered heaps, with few enough tokens in all to search. */
static size_t random_sum(const Trial *trial, Random *random, uint64_t tokens, uint64_t *heaps) {
    size_t count = 0;
    for (uint64_t largest = 1 + random_below(random, tokens); count < MOST_HEAPS; count++) {
        heaps[count] = random_below(random, 1 + (largest < tokens ? largest : tokens));
        heaps[count] *= quotient_covers(trial->quotient, heaps[count]);
        tokens -= heaps[count];
    }
    return count;
}

static void compare_winners(Context *context, const char *code, Random *random, uint64_t steps) {
    Trial trial;
    Misere *search;
    open_trial(&trial, context, code, 1);
    assert_ok(context, quotient_solver_extend(trial.solver, UINT64_MAX, steps));
    assert_ok(context, misere_new(context, &trial.rules, &search));
    for (int round = 0; round < 100; round++) {
        uint64_t heaps[MOST_HEAPS];
        size_t count = random_sum(&trial, random, trial.rules.splits ? 34 : 70, heaps);
        bool won;
        assert_ok(context, misere_solve(search, heaps, count, &won));
        if (won == monoid_is_losing(&trial.quotient->monoid,
                                    quotient_of_sum(trial.quotient, heaps, count)))
            fail_msg("%s differs in round %d", code, round);
    }
    misere_free(search);
    close_trial(&trial);
}

static Code any_code(Random *random) {
    Code code;
    snprintf(code.text, sizeof code.text, "%d.%03o", random_below(random, 4) ? 0 : 4,
             (unsigned)random_below(random, 512) & (random_below(random, 3) ? 0777 : 0333));
    return code;
}

static void quotients_give_the_winners_of_the_search(void **state) {
    static const char *const codes[] = {
        "0.123", "0.144", "0.15", "0.153", "0.31",  "0.312", "0.32",   "0.33",          "0.333",
        "0.34",  "0.351", "0.44", "0.52",  "0.644", "0.71",  "0.712",  "0.72",          "0.75",
        "0.77",  "4.4",   "4.74", "0.07",  "4.7",   "0.35",  "grundy", "subtract:2,5,7"};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        compare_winners(*state, codes[i], &random, 8 * (uint64_t)STEPS);
    for (int round = 0; round < 120; round++)
        compare_winners(*state, any_code(&random).text, &random, STEPS);
}

static void quotients_give_the_misere_nim_values_of_the_search(void **state) {
    Context *context = *state;
    Random random = {2};
    Genus genus = {0};
    for (int game = 0; game < 80; game++) {
        Trial trial;
        Misere *misere;
        GenusSearch *search;
        uint8_t ceiling = game % 2 ? 4 : UINT8_MAX;
        open_trial(&trial, context, any_code(&random).text, ceiling);
        assert_ok(context, quotient_solver_extend(trial.solver, UINT64_MAX, STEPS));
        assert_ok(context, misere_new(context, &trial.rules, &misere));
        assert_ok(context, genus_search_new(misere, &search));
        const Monoid *monoid = &trial.quotient->monoid;
        for (int round = 0; round < 50; round++) {
            uint64_t heaps[MOST_HEAPS];
            size_t count = random_sum(&trial, &random, 26, heaps);
            assert_ok(context, genus_search_begin(search, heaps, count, &genus));
            while (!genus.count)
                assert_ok(context, genus_search_resume(search, &genus));
            Element x = quotient_of_sum(trial.quotient, heaps, count);
            for (size_t i = 1; i < genus.count; i++) {
                assert_int_equal(monoid->values[x],
                                 genus.values[i] < ceiling ? genus.values[i] : ceiling);
                x = monoid_product(monoid, x, trial.quotient->map[2]);
            }
        }
        genus_search_free(search);
        misere_free(misere);
        close_trial(&trial);
    }
    memory_free(context, genus.values);
}

static void assert_is_kayles(const Quotient *quotient) {
    assert_int_equal(quotient->monoid.order, 40);
    assert_int_equal(quotient->period, 12);
    assert_int_equal(quotient->preperiod, 71);
}

static void work_that_ran_out_of_steps_carries_on(void **state) {
    for (uint64_t steps = 1; steps < STEPS; steps += steps / 16 + 1) {
        Trial trial;
        open_trial(&trial, *state, "0.77", 1);
        assert_ok(*state, quotient_solver_extend(trial.solver, UINT64_MAX, steps));
        if (steps % 2)
            quotient_solver_rest(trial.solver);
        assert_ok(*state, quotient_solver_extend(trial.solver, UINT64_MAX, UINT64_MAX));
        assert_is_kayles(trial.quotient);
        close_trial(&trial);
    }
}

static bool counts_down(void *user, size_t size) {
    (void)size;
    return --*(int *)user != 0;
}

static void work_that_lacked_memory_carries_on(void **state) {
    Context *context = *state;
    Host *host = &context->budget->host;
    for (int failing = 1, left = 0; left <= 0; failing++) {
        Trial trial;
        open_trial(&trial, context, "0.77", 1);
        left = failing;
        host->may_allocate = counts_down;
        host->allocate_user = &left;
        zm_status status = quotient_solver_extend(trial.solver, UINT64_MAX, UINT64_MAX);
        host->may_allocate = NULL;
        assert_int_equal(status, left > 0 ? ZM_OK : ZM_LIMIT);
        assert_ok(context, quotient_solver_extend(trial.solver, UINT64_MAX, UINT64_MAX));
        assert_is_kayles(trial.quotient);
        close_trial(&trial);
    }
}

/* A word of up to 26 generators, as their exponents. */
typedef struct Word {
    unsigned exponents[26];
} Word;

static Word read_word(const char *text) {
    Word word = {0};
    while (*text >= 'a') {
        char *end = (char *)text + 1;
        word.exponents[*text - 'a'] = *end == '^' ? (unsigned)strtoul(end + 1, &end, 10) : 1;
        text = end;
    }
    return word;
}

static Element value_of(const Monoid *monoid, const Presentation *presentation, Word word) {
    Element product = 0;
    for (size_t x = 0; x < monoid->order; x++) {
        const char *name = presentation->words.items[x].text;
        if (*name != '1' && !name[1])
            product = monoid_product(monoid, product,
                                     monoid_power(monoid, (Element)x, word.exponents[*name - 'a']));
    }
    return product;
}

/* Counts the words that no relation's left side divides, of this one times generators from `from`.
 */
static size_t count_words(const Presentation *presentation, Word word, size_t from) {
    for (size_t i = 0; i < presentation->relations.count; i++) {
        Word left = read_word(presentation->relations.items[i].text);
        size_t at = 0;
        while (at < 26 && left.exponents[at] <= word.exponents[at])
            at++;
        if (at == 26)
            return 0;
    }
    size_t count = 1;
    for (size_t i = from; i < presentation->generators.count; i++) {
        word.exponents[i]++;
        count += count_words(presentation, word, i);
        word.exponents[i]--;
    }
    return count;
}

static void the_relations_hold_and_leave_one_word_for_each_element(void **state) {
    Random random = {3};
    for (int game = 0; game < 60; game++) {
        Trial trial;
        Presentation presentation = {0};
        open_trial(&trial, *state, any_code(&random).text, 1);
        assert_ok(*state, quotient_solver_extend(trial.solver, 25, STEPS));
        const Monoid *monoid = &trial.quotient->monoid;
        assert_ok(*state, monoid_present(*state, monoid, &presentation));
        for (size_t x = 0; x < monoid->order; x++)
            assert_int_equal(
                value_of(monoid, &presentation, read_word(presentation.words.items[x].text)), x);
        for (size_t i = 0; i < presentation.relations.count; i++) {
            const char *text = presentation.relations.items[i].text;
            assert_int_equal(value_of(monoid, &presentation, read_word(text)),
                             value_of(monoid, &presentation, read_word(strchr(text, '=') + 1)));
        }
        assert_int_equal(count_words(&presentation, (Word){0}, 0), monoid->order);
        presentation_free(*state, &presentation);
        close_trial(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(quotients_give_the_winners_of_the_search),
        TEST(quotients_give_the_misere_nim_values_of_the_search),
        TEST(work_that_ran_out_of_steps_carries_on), TEST(work_that_lacked_memory_carries_on),
        TEST(the_relations_hold_and_leave_one_word_for_each_element)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
