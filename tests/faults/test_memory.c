/* Fails each allocation of each sample in turn. An argument picks the samples that contain it. */
#include "faults/trial.h"

static void memory_may_fail_anywhere(const Sample *sample) {
    Extent extent = try_without_fault(sample);
    size_t stopped = 0;
    for (size_t at = 0; at < extent.allocations; at++) {
        stopped += try_fault((Fault){FAULT_ONE_ALLOCATION, at});
        stopped += try_fault((Fault){FAULT_ALL_ALLOCATIONS, at});
    }
    assert_true(stopped > 0);

    /* A small budget also takes the paths on which an engine makes do with less. */
    size_t budget = 256;
    while (try_fault((Fault){FAULT_BUDGET, budget}) && budget < 1 << 30)
        budget += budget / 2;
    assert_in_range(budget, 256, 1 << 28);
}

int main(int count, char **words) {
    return for_each_sample(count > 1 ? words[1] : "", memory_may_fail_anywhere) != 0;
}
