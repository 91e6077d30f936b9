/* Cancels each sample at each of its allocations, which are spread all through the work. */
#include "faults/trial.h"

#include <string.h>

/* Work may finish in spite of a cancel that comes after its last poll, but not much of it. */
enum { MOST_LATE_ALLOCATIONS = 100 };

static void work_may_be_cancelled_anywhere(const Sample *sample) {
    Extent extent = try_without_fault(sample);
    size_t stopped = 0;
    for (size_t at = 0; at < extent.allocations; at++)
        stopped += try_fault((Fault){FAULT_CANCEL, at});
    assert_in_range(extent.allocations - stopped, 0, MOST_LATE_ALLOCATIONS);

    /* Help, and the refusal of a word, come before the first poll. */
    if (sample->status != ZM_BAD_INPUT && !strstr(sample->question, "--help"))
        assert_true(stopped > 0);
}

int main(int count, char **words) {
    return for_each_sample(count > 1 ? words[1] : "", work_may_be_cancelled_anywhere) != 0;
}
