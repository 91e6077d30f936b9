/* Signed counts of multisets modulo any number, prime or not. */
#pragma once

#include "base/context.h"
#include "base/wide.h"

typedef struct Multisets Multisets;

/* For multisets of `size` items, and a modulus below 2^127 that is `factor` times 2^`shift`. */
zm_status multisets_new(Context *context, uint64_t size, uint64_t factor, int shift,
                        Multisets **out);
void multisets_free(Multisets *multisets);

/* Of multisets from `total` items, of which `bias` more have the sign + than the sign -, finds the
 * sum of the products of the signs. It takes time in proportion to the size. */
zm_status multisets_count(Multisets *multisets, UWide total, UWide bias, UWide *out);
