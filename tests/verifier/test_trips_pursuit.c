/* The solvers' certificates of pursuits are valid. Passed off as proofs about a game nearby, they
 * are accepted only where the solver agrees. */
#include "base/random.h"
#include "verifier/trip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long moves_proved(const char *statement) {
    return strtol(strstr(statement, "within ") + strlen("within "), NULL, 10);
}

/* Returns whether the body is accepted. If so, the question must have the answer that it states. */
static bool agrees_if_accepted(const char *body, const char *question) {
    const Verdict *verdict = check_body(body, (Terms){0});
    if (verdict->finding != FINDING_PROVED) {
        assert_verdict(verdict, FINDING_REJECTED, "");
        return false;
    }
    Reply reply = ask_with(NULL, "%s --method search --threads 1 --json", question);
    assert_reply(reply, ZM_OK, "");
    assert_contains(verdict->text, reply_field(reply, "winner"));
    if (strstr(verdict->text, "within "))
        assert_true(strtol(reply_field(reply, "capture"), NULL, 10) <= moves_proved(verdict->text));
    return true;
}

static void dot_comes_back(void **state) {
    (void)state;
    for (int n = 1; n < 6; n++)
        round_trip("solve dot n=%d", n);
    assert_contains(round_trip("solve dot n=9223372036854775807")->statement, "808.");
}

static void check_board(int n, int m, int a, int b, const char *method) {
    const Trip *trip =
        round_trip("solve catch-me n=%d m=%d a=%d b=%d --method %s", n, m, a, b, method);
    if (strcmp(trip->winner, "first") == 0 && strcmp(method, "search") == 0)
        assert_int_equal(moves_proved(trip->statement), strtol(trip->capture, NULL, 10));
    char jumps[32], forged[32], question[80];
    snprintf(jumps, sizeof jumps, "\na %d\nb %d\n", a, b);
    for (int step = 0; step < 4; step++) {
        int other_a = abs(a + (step == 0) - (step == 1)),
            other_b = abs(b + (step == 2) - (step == 3));
        snprintf(forged, sizeof forged, "\na %d\nb %d\n", other_a, other_b);
        snprintf(question, sizeof question, "solve catch-me n=%d m=%d a=%d b=%d", n, m, other_a,
                 other_b);
        agrees_if_accepted(changed(trip->body, jumps, forged), question);
    }
}

static void catch_me_comes_back(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        int n = 1 + (int)random_below(&random, 7), m = 1 + (int)random_below(&random, 7);
        int a = (int)random_below(&random, 6),
            b = (int)random_below(&random, (uint64_t)n + (uint64_t)m);
        check_board(n, m, a, b, trial % 2 ? "search" : "auto");
    }
    check_board(5, 70, 4, 4, "search");
    check_board(70, 6, 2, 3, "search");
    check_board(4, 4, 3, 6, "auto");
}

static void write_random_graph(Random *random, bool directed) {
    char text[32] = "&", *at = text + directed;
    int order = 1 + (int)random_below(random, 8);
    uint64_t density = 2 + random_below(random, 4);
    *at++ = (char)(63 + order);
    for (int bits = directed ? order * order : order * (order - 1) / 2, bit = 0; bit < bits; at++) {
        *at = 63;
        for (int place = 5; place >= 0 && bit < bits; place--, bit++)
            *at = (char)(*at + ((random_below(random, 8) < density) << place));
    }
    memcpy(at, "\n", 2);
    write_file("graph.txt", text);
}

static void cops_come_back_in_every_variant(void **state) {
    (void)state;
    static const struct {
        const char *name, *lines;
    } variants[] = {{"classic", ""},
                    {"lazy", "lazy\n"},
                    {"zombies", "zombies\n"},
                    {"surround", "surround\n"},
                    {"active", "active\n"},
                    {"speed=2", "speed 2\n"},
                    {"reach=1", "reach 1\n"},
                    {"lazy,surround,speed=3", "lazy\nsurround\nspeed 3\n"},
                    {"lazy,reach=1", "lazy\nreach 1\n"},
                    {"zombies,speed=2", "zombies\nspeed 2\n"},
                    {"zombies,reach=1", "zombies\nreach 1\n"},
                    {"active,reach=2", "active\nreach 2\n"}};
    Random random = {1};
    int first_wins = 0, accepted = 0, trials = 480;
    for (int trial = 0; trial < trials; trial++) {
        write_random_graph(&random, random_below(&random, 3) == 0);
        size_t variant = (size_t)trial % COUNT_OF(variants);
        int k = 1 + (int)random_below(&random, 5) % 3;
        const Trip *trip =
            round_trip("solve cops graph=graph.txt k=%d --variant %s", k, variants[variant].name);
        if (strcmp(trip->winner, "first") == 0) {
            assert_int_equal(moves_proved(trip->statement), strtol(trip->capture, NULL, 10));
            first_wins++;
        }
        char rules[64], forged[64], question[96];
        snprintf(rules, sizeof rules, "\nk %d\n%s", k, variants[variant].lines);
        for (size_t other = 0; other < COUNT_OF(variants); other++) {
            snprintf(forged, sizeof forged, "\nk %d\n%s", k, variants[other].lines);
            snprintf(question, sizeof question, "solve cops graph=graph.txt k=%d --variant %s", k,
                     variants[other].name);
            accepted += agrees_if_accepted(changed(trip->body, rules, forged), question);
        }
    }
    assert_in_range(first_wins, trials / 5, trials * 4 / 5);
    assert_in_range(accepted, trials * 2, trials * 10);
}

static void graphs_past_one_word_come_back(void **state) {
    (void)state;
    assert_contains(round_trip("solve cops graph=cycle:70 k=1")->statement, "for ever");
    assert_contains(round_trip("solve cops graph=grid:9x8 k=2")->statement, "within 7 moves");
    assert_contains(round_trip("solve cops graph=torus:9x9 k=2")->statement, "for ever");
    assert_contains(round_trip("solve cops graph=cycle:70 k=1 --variant zombies")->statement,
                    "ever");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(dot_comes_back),
        TEST(catch_me_comes_back),
        TEST(cops_come_back_in_every_variant),
        TEST(graphs_past_one_word_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
