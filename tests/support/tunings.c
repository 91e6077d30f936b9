#include "support/tunings.h"

SearchTuning usual_tuning(void) {
    static Budget budget;
    static const Context context = {.budget = &budget};
    return *search_tuning(&context);
}

SearchTuning shrunken_tuning(void) {
    SearchTuning tuning = usual_tuning();
    tuning.plain_positions = tuning.row_positions = tuning.small_positions = 0;
    tuning.deepening_work = tuning.solo_work = tuning.team_work = 0;
    tuning.shared_work = tuning.saved_work = tuning.sum_work = 0;
    tuning.poll_work = tuning.first_buckets = 1;
    return tuning;
}

/* As often 0 as not, and otherwise of any magnitude up to that many bits. */
static uint64_t size_within(Random *random, uint64_t bits) {
    uint64_t bound = UINT64_C(2) << random_below(random, bits);
    return random_below(random, 2) ? random_below(random, bound) : 0;
}

SearchTuning random_tuning(Random *random) {
    SearchTuning tuning = shrunken_tuning();
    tuning.plain_positions = size_within(random, 5);
    tuning.row_positions = size_within(random, 2);
    tuning.first_slice = 1 + size_within(random, 12);
    tuning.deepening_work = size_within(random, 16);
    tuning.solo_work = size_within(random, 20);
    tuning.team_work = size_within(random, 9);
    tuning.shared_work = size_within(random, 8);
    tuning.poll_work = 1 + size_within(random, 8);
    if (random_below(random, 2))
        tuning.most_buckets = 1 + (size_t)random_below(random, 16);
    tuning.small_positions = size_within(random, 7);
    tuning.sum_work = size_within(random, 10);
    return tuning;
}
