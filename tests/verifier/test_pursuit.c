#include "verifier/forge.h"

#define PATH "graph 4\narcs 0 1\narcs 1 0,2\narcs 2 1,3\narcs 3 2\n"
#define SQUARE "graph 4\narcs 0 1,3\narcs 1 x5\narcs 2 1,3\narcs 3 0,2\n"

static const char chase[] = "winner first\nstart 1\n1 0 0\n1 2-3 2\n2 3 3\n";
static const char flight[] = "winner second\n0 2\n1 3\n2 0\n3 1\n";

static const char *game(const char *rules, const char *proof) {
    return changed(changed("game <rules><proof>", "<rules>", rules), "<proof>", proof);
}

static void the_chaser_must_answer_every_reply(void **state) {
    (void)state;
    static const char strip[] = "catch-me\nn 1\nm 4\na 1\nb 1\n";
    assert_proves(game(strip, chase), "a = 1 and b = 1, the first player, Yahor, wins within 2 ");
    assert_rejected(changed(game(strip, chase), "2 3 3\n", ""),
                    "on 2 and the runner on 3, the strategy has no move");
    assert_rejected(changed(game(strip, chase), "1 0 0\n", ""), "runner on 0, the strategy has no");
    assert_rejected(changed(game(strip, chase), "b 1", "b 2"), "runner on 1, the strategy has no");
    assert_rejected(changed(game(strip, chase), "a 1", "a 0"), "not legal");
    assert_rejected(changed(game(strip, chase), "2-3 2", "2-3 3"), "not legal");
    assert_rejected(changed(game(strip, chase), "n 1\nm 4", "n 2\nm 2"), "not legal");
    assert_rejected(changed(game(strip, chase), "1 0 0", "1 0,2 0"), "answered already");
    assert_rejected(changed(game(strip, chase), "2-3", "2-4"), "not between 2 and 3");
    assert_proves("game catch-me\nn 1\nm 1\na 0\nb 0\nwinner first\nstart 0\n", "within 0 moves");
}

static void a_strategy_with_a_cycle_wins_nothing(void **state) {
    (void)state;
    assert_rejected(game("cops\nk 1\n" PATH, "winner first\nstart 1\n1 0 0\n1 2 2\n1 3 1\n"),
                    "cycle");
    assert_rejected(game("cops\nk 1\n" SQUARE, "winner first\nstart 0\n0 1-2 1\n0 3 3\n1 2-3 2\n"
                                               "1 0 0\n2 0,3 3\n2 1 1\n3 0-1 0\n3 2 2\n"),
                    "cycle");
}

static void the_runner_must_be_safe_everywhere(void **state) {
    (void)state;
    static const char square[] = "cops\nk 1\n" SQUARE;
    assert_proves(game(square, flight), "4 vertices and 8 arcs in lines 4 to 8, the second");
    assert_rejected(game("cops\nk 1\n" PATH, flight), "no move to a safe vertex");
    assert_rejected(game("catch-me\nn 2\nm 2\na 1\nb 1\n", flight), "he is caught");
    assert_rejected(changed(game(square, flight), "\n1 3\n", "\n"), "only 3 are listed");
    assert_rejected(changed(game(square, flight), "\n1 3\n", "\n0 2\n"), "listed twice");
    assert_rejected(changed(game(square, flight), "\n1 3\n", "\n1 x\n"), "no safe vertex");
    assert_rejected(changed(game(square, flight), "\n1 3\n", "\n1 1,3\n"), "caught on 1");
    assert_rejected(changed(game(square, flight), "\n1 3\n", "\n1 2-3\n"), "he is caught");
    assert_rejected(changed(game(square, flight), "\n1 3\n", "\n1 x81\n"), "past the last");
    assert_rejected(changed(game(square, flight), "k 1", "k 60"), "too short to list");

    static const char corners[] = "winner second\n0 3\n1 2\n2 1\n3 0\n";
    assert_proves(game("catch-me\nn 2\nm 2\na 1\nb 1\n", corners), "Alex, escapes for ever");
    assert_proves(game("catch-me\nn 2\nm 2\na 1\nb 9223372036854775807\n", corners), "Alex");
    assert_rejected(game("catch-me\nn 2\nm 2\na 1\nb 0\n", corners), "no move to a safe vertex");
    assert_rejected(game("catch-me\nn 2\nm 2\na 2\nb 2\n", corners), "he is caught");
}

static void arcs_lead_one_way(void **state) {
    (void)state;
    static const char ring[] = "cops\nk 1\ngraph 3\narcs 0 1\narcs 1 2\narcs 2 0\n";
    assert_proves(game(ring, "winner second\n0 2\n1 0\n2 1\n"), "3 arcs");
    assert_rejected(game(ring, "winner first\nstart 0\n0 1 1\n0 2 2\n"), "not legal");
    assert_rejected(changed(game(ring, ""), "arcs 1 2", "arcs 1 1"), "loop");
    assert_rejected(changed(game(ring, ""), "graph 3", "graph 16000000"), "too short");
}

static void each_variant_binds_the_cops(void **state) {
    (void)state;
    static const char both_move[] = "winner first\nstart 0 2\n0 2 1 1 1\n0 2 3 3 3\n";
    static const char one_moves[] = "winner first\nstart 0 2\n0 2 1 2 1\n0 2 3 0 3\n";
    assert_proves(game("cops\nk 2\n" SQUARE, both_move), "within 1 move.");
    assert_proves(game("cops\nk 2\nlazy\n" SQUARE, one_moves), "k = 2, lazy, on");
    assert_rejected(game("cops\nk 2\nlazy\n" SQUARE, both_move), "not legal");
    assert_proves(game("cops\nk 2\nactive\n" SQUARE, both_move), "active");
    assert_rejected(game("cops\nk 2\nactive\n" SQUARE, one_moves), "not legal");
    assert_proves(game("cops\nk 2\nzombies\n" SQUARE, both_move), "zombies");
    assert_rejected(game("cops\nk 2\nzombies\n" SQUARE, one_moves), "not legal");
    assert_rejected(game("cops\nk 2\nzombies\n" SQUARE, "winner first\nstart 0 2\n0 2 1,3 1 3\n"),
                    "not legal");
    assert_rejected(game("cops\nk 2\nlazy\nactive\n" SQUARE, both_move), "do not combine");
}

static void each_variant_binds_the_robber(void **state) {
    (void)state;
    assert_rejected(game("cops\nk 1\nreach 1\n" SQUARE, flight), "he is caught");
    assert_proves(game("cops\nk 1\nreach 2\n" PATH, "winner first\nstart 1\n"), "within 0");
    assert_rejected(game("cops\nk 1\nreach 1\n" PATH, "winner first\nstart 1\n"), "has no move");
    assert_proves(game("cops\nk 1\nspeed 9\n" PATH, chase), "speed = 9");
    assert_rejected(game("cops\nk 1\nsurround\n" PATH, chase), "runner on 1, the strategy has no");
    assert_proves(game("cops\nk 2\nsurround\n" SQUARE, "winner first\nstart 0 2\n"), "within 0");
    assert_proves(game("cops\nk 1\nsurround\n" SQUARE, "winner second\n0 1-3\n1 xd\n2 xb\n3 x7\n"),
                  "for ever");

    static const char apart[] =
        "graph 3\narcs 0 x\narcs 1 2\narcs 2 1\nwinner second\n0 1\n1 0\n2 0\n";
    assert_proves(game("cops\nk 1\nzombies\n", apart), "for ever");
    assert_rejected(game("cops\nk 1\nactive\n", apart), "no move to a safe vertex");
    assert_rejected(game("cops\nk 1\nsurround\n", apart), "caught on 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_chaser_must_answer_every_reply), TEST(a_strategy_with_a_cycle_wins_nothing),
        TEST(the_runner_must_be_safe_everywhere), TEST(arcs_lead_one_way),
        TEST(each_variant_binds_the_cops),        TEST(each_variant_binds_the_robber),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
