/* The Walsh-Hadamard transform of a histogram of nim values. */
#pragma once

#include "verbs/count/sums.h"

/* Each linear map from nim values to a bit gives a position the sign + or -. A map's bias is the
 * sum of those signs over all positions. */
typedef struct Spectrum {
    int rank;     /* the dimension of the span of the nim values */
    Wide *biases; /* 2^rank of them, to be freed by the caller */
} Spectrum;

/* The counts add up to less than 2^126. */
zm_status spectrum_compute(Context *context, const NimCount *histogram, size_t count,
                           Spectrum *out);
