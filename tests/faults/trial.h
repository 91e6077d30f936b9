/* One run of a sample with a fault, judged against a run without. */
#pragma once

#include "faults/samples.h"

typedef enum FaultKind {
    FAULT_NONE,
    FAULT_ONE_ALLOCATION,  /* allocation number `at` fails */
    FAULT_ALL_ALLOCATIONS, /* and so do all after it */
    FAULT_CANCEL,          /* zm_cancel is called at that allocation */
    FAULT_BUDGET,          /* --memory is `at` bytes */
    FAULT_FILE_SIZE,       /* no file can grow past `at` bytes */
    FAULT_OUTPUT,          /* the answer cannot be written past `at` bytes */
    FAULT_INPUT            /* the input cannot be read past `at` bytes */
} FaultKind;

typedef struct Fault {
    FaultKind kind;
    size_t at;
} Fault;

/* What the run without a fault did. */
typedef struct Extent {
    size_t allocations, input_size, answer_size;
    size_t file_size, checkpoint_size;
} Extent;

/* Runs the sample without a fault, and keeps what it gave. */
Extent try_without_fault(const Sample *sample);

/* The run must give the same, or else ZM_LIMIT, a message and at most the start of the answer. It
 * may give less than the whole if it warns of that. It must leave no memory, descriptor, process,
 * stray file or part of a file. If it leaves a checkpoint, a run from that must give the whole
 * answer. Returns whether the fault stopped it. */
bool try_fault(Fault fault);
