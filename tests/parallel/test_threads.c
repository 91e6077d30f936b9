/* Teams and pipelines. */
#include "parallel/pipeline.h"
#include "parallel/team.h"
#include "support/support.h"

enum { MOST_THREADS = 5, ROUNDS = 200, BATCHES = 500 };

typedef struct Rounds {
    int written[MOST_THREADS], fail_at;
} Rounds;

static zm_status keep_step(const Member *member, void *shared) {
    Rounds *rounds = shared;
    for (int round = 1; round <= ROUNDS; round++) {
        if (round == rounds->fail_at && member->index == member->count - 1)
            return fail_input(member->context, "planted");
        rounds->written[member->index] = round;
        TRY(team_barrier(member));
        for (int other = 0; other < member->count; other++)
            if (rounds->written[other] != round)
                return fail_limit(member->context, "out of step");
        TRY(team_barrier(member));
    }
    return ZM_OK;
}

static void a_barrier_keeps_step_and_a_failure_frees_it(void **state) {
    for (int count = 1; count <= MOST_THREADS; count++) {
        Rounds rounds = {.fail_at = 0};
        assert_ok(*state, team_run(*state, count, keep_step, &rounds));
        assert_int_equal(rounds.written[threads_up_to(count) - 1], ROUNDS);
        rounds.fail_at = 50;
        assert_fails(*state, team_run(*state, count, keep_step, &rounds), ZM_BAD_INPUT, "planted");
    }
}

typedef struct Stream {
    int filled, drained, fail_from;
} Stream;

static zm_status fill(void *shared, void *batch, bool *ended) {
    Stream *stream = shared;
    *ended = stream->filled == BATCHES;
    *(int *)batch = stream->filled++;
    return ZM_OK;
}

static zm_status square(Context *context, void *shared, void *batch) {
    int *number = batch;
    if (*number >= ((Stream *)shared)->fail_from)
        return fail_input(context, "batch %d.", *number);
    *number *= *number;
    return ZM_OK;
}

static zm_status drain(void *shared, void *batch, zm_status worked) {
    Stream *stream = shared;
    if (worked == ZM_OK) {
        assert_int_equal(*(int *)batch, stream->drained * stream->drained);
        stream->drained++;
    }
    return ZM_OK;
}

static void batches_come_out_in_order_up_to_the_first_failure(void **state) {
    Context *context = *state;
    for (context->threads = 1; context->threads <= MOST_THREADS; context->threads++) {
        Stream stream = {.fail_from = BATCHES};
        Pipeline pipeline = {.shared = &stream,
                             .batch_size = sizeof(int),
                             .fill = fill,
                             .work = square,
                             .drain = drain};
        assert_ok(context, pipeline_run(context, &pipeline));
        assert_int_equal(stream.drained, BATCHES);
        stream = (Stream){.fail_from = 77};
        assert_fails(context, pipeline_run(context, &pipeline), ZM_BAD_INPUT, "batch 77.");
        assert_int_equal(stream.drained, 77);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_barrier_keeps_step_and_a_failure_frees_it),
                                       TEST(batches_come_out_in_order_up_to_the_first_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
