/* What `solve` adds unasked costs a small multiple of the winner, and never the answer. */
#include "api/solver_handle.h"
#include "support/ask.h"

#include <stdio.h>

enum { MIB = 1 << 20 };

/* The heaps from 1 to `last`, and one more. */
static void write_heaps(int last, int more) {
    FILE *file = fopen("heaps", "w");
    assert_non_null(file);
    for (int heap = 1; heap <= last; heap++)
        fprintf(file, "%d ", heap);
    fprintf(file, "%d\n", more);
    assert_int_equal(fclose(file), 0);
}

static Reply within(size_t memory, const char *question) {
    Reply reply = assert_reply(ask_with(NULL, "solve %s --memory 1G", question), ZM_OK, "");
    assert_in_range(atomic_load(&solver_budget(reply.solver)->memory_peak), 0, memory);
    assert_string_equal(reply_field(reply, "winner"), "first");
    return reply;
}

static void a_long_sum_is_not_listed_whole(void **state) {
    (void)state;
    write_heaps(999, 5);
    assert_string_equal(within(80 * MIB, "nim heaps=@heaps --json").notes, "");
    Reply reply = within(128 * MIB, "nim heaps=@heaps");
    assert_contains(reply.answer, "The winning moves");
    assert_contains(reply.notes, "best line is left out");
}

static void a_move_in_a_sum_is_judged_by_its_own_part(void **state) {
    (void)state;
    write_heaps(511, 256);
    assert_string_equal(ask_field("wins", "solve nim heaps=@heaps"), "257");
}

/* The search stops at the first move from 2, but a line of play has to list them all. */
static void a_wide_position_ends_the_best_line(void **state) {
    (void)state;
    write_file("wide.lua", "params = {'n'} function moves(n)\n"
                           "  if n > 2 then to(n - 1) end\n"
                           "  if n == 2 then for i = 0, 1e12 do to(-i) end end\n"
                           "end");
    assert_contains(within(80 * MIB, "wide.lua n=4").answer, "A best line:\n  3; ...\n");
    assert_contains(within(80 * MIB, "wide.lua n=4 --moves 1").answer, "The winning move:\n  3\n");
}

static void the_capture_time_of_spare_cops_may_be_left_out(void **state) {
    (void)state;
    assert_string_equal(ask_field("capture", "solve cops graph=grid:6x6 k=3"), "4");
    /* It takes more than other extra work may, but released programs expect it. */
    assert_string_equal(ask_field("capture", "solve cops graph=grid:9x9 k=4"), "5");
    Reply reply = within(80 * MIB, "cops graph=grid:12x12 k=5 --json");
    assert_string_equal(reply_field(reply, "capture"), "null");
    assert_contains(reply.notes, "capture is left out");
    ask_fails(ZM_LIMIT, "memory", "solve cops graph=grid:12x12 k=5 --fields capture --memory 1G");
}

static void many_heaps_are_not_scanned_for_long(void **state) {
    (void)state;
    write_heaps(16383, 17000);
    assert_contains(within(80 * MIB, "subtract:1..20000 heaps=@heaps").notes, "moves is left out");
}

/* The second budget allows for the longer text. More is not always enough, as a search that has
 * more may choose a larger table. */
static bool gives_the_winner(const char *question, size_t budget) {
    enum { ROOM_FOR_TEXT = 4096 };
    for (size_t less = 0; less <= ROOM_FOR_TEXT; less += ROOM_FOR_TEXT)
        if (ask_with(NULL, "solve %s --fields winner --json --memory %zu", question, budget - less)
                .status != ZM_OK)
            return false;
    return true;
}

static void a_budget_that_gives_the_winner_gives_the_answer(void **state) {
    (void)state;
    static const char *const questions[] = {"nim heaps=@heaps",
                                            "nim heaps=9,10,11 --misere",
                                            "wythoff x=300 y=7",
                                            "cards n=8 l=1 r=2",
                                            "cards n=8 l=1 r=2 --moves 2",
                                            "cards n=30 l=1 r=3 --moves 1",
                                            "wythoff x=100 y=7 --after '4 7' --moves 2",
                                            "chomp rows=4 columns=6",
                                            "0.77 n=40 --misere",
                                            "0.07 heaps=20,30 --misere --certificate proof",
                                            "cops graph=grid:8x8 k=4"};
    write_heaps(99, 5);
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        for (size_t budget = 1 << 14, tried = 0; tried < 10; budget += budget / 5) {
            assert_in_range(budget, 0, 64 * MIB);
            if (!gives_the_winner(questions[i], budget))
                continue;
            ask("solve %s --memory %zu", questions[i], budget);
            ask("solve %s --memory %zu --json", questions[i], budget);
            tried++;
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_long_sum_is_not_listed_whole),
                                       TEST(a_move_in_a_sum_is_judged_by_its_own_part),
                                       TEST(a_wide_position_ends_the_best_line),
                                       TEST(the_capture_time_of_spare_cops_may_be_left_out),
                                       TEST(many_heaps_are_not_scanned_for_long),
                                       TEST(a_budget_that_gives_the_winner_gives_the_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
