/* Cancels each sample at each of its allocations, which are spread all through the work. */
#include "faults/trial.h"

static void work_may_be_cancelled_anywhere(const Sample *sample) {
    Extent extent = try_without_fault(sample);
    for (size_t at = 0; at < extent.allocations; at++)
        try_fault((Fault){FAULT_CANCEL, at});
}

int main(int count, char **words) {
    return for_each_sample(count > 1 ? words[1] : "", work_may_be_cancelled_anywhere) != 0;
}
