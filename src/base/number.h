/* Integers as people type them: 1000000, 1e6, 2.5e6, 10^6, 2^63-1, 1_000_000, 1,000,000. */
#pragma once

#include "base/context.h"

typedef enum NumberFault {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_FRACTION,
    NUMBER_TOO_LARGE /* its size is past 2^63 - 1 */
} NumberFault;

/* Reads all of the `length` bytes as one integer, exactly. Terms may be added, subtracted and
 * multiplied, as in 10^9+7 and 2*10^5. */
NumberFault number_parse(const char *text, size_t length, int64_t *out);

/* The same, with the message "<place>: ..." and ZM_BAD_INPUT for a fault. */
zm_status number_read(Context *context, const char *place, const char *text, size_t length,
                      int64_t *out);
