/* The questions into which faults are injected: each verb, and each family of games. */
#pragma once

#include "support/support.h"

/* A question may write files whose names start with `out`, and the checkpoint `saved`. */
typedef struct Sample {
    const char *question, *input;
    zm_status status;
} Sample;

/* Runs the test on each sample that has `part` in its question, in a new folder that holds the
 * files which the samples read. Returns the number of failures. */
int for_each_sample(const char *part, void (*test)(const Sample *sample));
