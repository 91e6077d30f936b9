#include "base/random.h"
#include "verifier/trip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Take 1 or 2: the elements are 1, a, b, ab, b^2 and ab^2. */
#define MONOID "quotient 6\nlosing 1 4\ntimes 1 0 3 2 5 4\ntimes 2 3 4 5 2 3\n"
static const char WHOLE[] =
    "game 0.33\nmisere\n" MONOID "period 3 from 0 least\nvalues 6\n0 1 2 0 1 2\n";
static const char SUM[] =
    "game 0.33\nmisere\nheaps 2 2 0\nwinner second\n" MONOID "values 3\n0 1 2\n";

static const Verdict *check(const char *body) { return check_body(body, (Terms){.version = 3}); }

#define assert_refuted(body, part) assert_verdict(check(body), FINDING_REJECTED, part)

static void a_stored_certificate_still_proves_its_statement(void **state) {
    (void)state;
    assert_string_equal(
        ask("verify '%s/tests/verifier/quotient.cert'", SOURCE_ROOT),
        "Proved. In the heap game 0.77, in misere play: The position [1000000000000000000 5 700] "
        "is won by the first player. The quotient has order 40 and a P-portion of 9, for all "
        "heaps. Phi(n + 12) = Phi(n) for all n >= 71. No period is shorter, and this one starts no "
        "sooner.\n");
}

static void each_condition_is_checked(void **state) {
    (void)state;
    assert_verdict(check(WHOLE), FINDING_PROVED, "order 6 and a P-portion of 2, for all heaps");
    assert_verdict(check(SUM), FINDING_PROVED, "for the heaps up to 2.");
    assert_rejected(WHOLE, "version 3");
    assert_refuted(changed(WHOLE, "losing 1", "losing 0 1"), "a losing element");
    assert_refuted(changed(WHOLE, "losing 1", "losing 1 1"), "a losing element");
    assert_refuted(changed(WHOLE, "4 5 2 3", "4 5 3 3"), "do not commute");
    assert_refuted(changed(WHOLE, "times 2 3 4 5 2 3\n", ""), "no generator times");
    assert_refuted(changed(SUM, "3\n0 1 2", "2\n0 1"), "element of no heap");
    assert_refuted(changed(WHOLE, "losing 1 4", "losing 1"), "not reduced");
    assert_refuted(changed(SUM, "3\n0 1 2", "3\n4 1 2"), "has no move");
    assert_refuted(changed(SUM, "3\n0 1 2", "4\n0 1 2 1"), "joins two losing sums");
    assert_refuted("game 0.3\nmisere\nquotient 1\nlosing\nvalues 2\n0 0\n", "no winning move");
    assert_refuted(changed(WHOLE, "6\n0 1 2 0 1 2", "5\n0 1 2 0 1"), "takes 6 values");
    assert_refuted(changed(WHOLE, "from 0", "from 1"), "starts sooner");
    assert_refuted(changed(WHOLE, "0.33", "grundy"), "no theorem");
    assert_refuted(changed(SUM, "second", "first"), "the other player wins");
    assert_refuted(changed(SUM, "heaps 2", "heaps 3"), "past the table");
    assert_verdict(
        check_body(changed(WHOLE, MONOID, "quotient 60000\nlosing\n"), (Terms){.version = 3}),
        FINDING_GAVE_UP, "memory");
}

static void no_number_of_a_quotient_can_be_altered(void **state) {
    (void)state;
    static const char *const questions[] = {"0.123", "0.75", "0.15", "0.07 n=24", "grundy n=18"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const char *body = round_trip("quotient %s", questions[i])->body;
        static char altered[1 << 14];
        for (const char *at = strstr(body, "quotient"); *(at += strcspn(at, "0123456789"));) {
            char *end;
            int number = (int)strtol(at, &end, 10);
            for (int step = -1; step <= 1; step += 2) {
                snprintf(altered, sizeof altered, "%.*s%d%s", (int)(at - body), body, number + step,
                         end);
                assert_refuted(altered, "");
            }
            at = end;
        }
    }
}

/* So the verifier and the engine agree on which monoids fail, even where only a long sum shows it.
 */
static void the_next_heap_has_an_old_element_just_if_the_order_stays(void **state) {
    (void)state;
    static const struct {
        const char *code;
        int last;
    } games[] = {{"0.77", 30}, {"0.07", 25}, {"0.26", 14}, {"4.7", 9}, {"0.35", 8}};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        for (int n = 0; n <= games[i].last; n++) {
            const char *code = games[i].code;
            int order = (int)strtol(ask_field("order", "quotient %s n=%d", code, n), NULL, 10);
            bool stays =
                order == strtol(ask_field("order", "quotient %s n=%d", code, n + 1), NULL, 10);
            const char *body = round_trip("quotient %s n=%d", code, n)->body;
            const char *values = strstr(body, "values");
            int proved = 0;
            for (int x = 0; x < order; x++) {
                static char longer[1 << 14];
                snprintf(longer, sizeof longer, "%.*svalues %d%s%d\n", (int)(values - body), body,
                         n + 2, strchr(values, '\n'), x);
                proved += check(longer)->finding == FINDING_PROVED;
            }
            assert_int_equal(proved, stays);
        }
}

static void quotients_and_vast_sums_come_back(void **state) {
    (void)state;
    Random random = {1};
    for (int code = 0; code < 128; code++) {
        char name[8];
        snprintf(name, sizeof name, "%d.%02o", code / 64 * 4, code % 64);
        Reply reply = ask_with(NULL, "quotient %s n=400 --memory 300K --certificate proof", name);
        bool is_whole = reply.status == ZM_OK && strcmp(reply_field(reply, "period"), "null") != 0;
        assert_contains(ask("verify proof"), "Proved");
        if (is_whole)
            round_trip("solve %s heaps=9223372036854775807,0,%d --misere", name,
                       (int)random_below(&random, 600));
    }
    round_trip("quotient subtract:2,5..7");
    round_trip("solve paper-strip heaps=24,24,24,23,23,22,21,20,19,18 --misere");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_stored_certificate_still_proves_its_statement), TEST(each_condition_is_checked),
        TEST(no_number_of_a_quotient_can_be_altered),
        TEST(the_next_heap_has_an_old_element_just_if_the_order_stays),
        TEST(quotients_and_vast_sums_come_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
