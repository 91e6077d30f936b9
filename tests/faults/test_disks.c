/* Fills the disk under each sample's files and answer, and breaks its input. */
#include "faults/trial.h"

/* At the first byte, at the last, and at some between. */
static void fail_within(FaultKind kind, size_t size) {
    for (size_t at = 0; at < size; at += 1 + size / 12)
        assert_true(try_fault((Fault){kind, at}));
    if (size)
        assert_true(try_fault((Fault){kind, size - 1}));
}

/* A slower run saves more often, and so writes a little more: a late fault may not be reached. */
static void fail_within_checkpoint(size_t size) {
    fail_within(FAULT_FILE_SIZE, size / 2);
    for (size_t spare = size / 2; spare; spare /= 2)
        try_fault((Fault){FAULT_FILE_SIZE, size - spare});
}

static void reads_and_writes_may_fail(const Sample *sample) {
    Extent extent = try_without_fault(sample);
    if (HAS_LINUX_CALLS) {
        fail_within(FAULT_FILE_SIZE, extent.file_size);
        fail_within_checkpoint(extent.checkpoint_size);
    }
    if (sample->status <= ZM_NO)
        fail_within(FAULT_OUTPUT, extent.answer_size);
    fail_within(FAULT_INPUT, extent.input_size);
}

int main(int count, char **words) {
    return for_each_sample(count > 1 ? words[1] : "", reads_and_writes_may_fail) != 0;
}
