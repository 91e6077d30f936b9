/* Makes the next trial quotient from one that fails. */
#pragma once

#include "engines/quotient/work.h"

/* `failure` is the least sum whose value the trial gets wrong, or is the trial's next part alone.
 * The new trial is reduced, and is right at that sum and at all before it. `out` starts as zeros,
 * and is to be freed even after an error. */
zm_status quotient_refine(QuotientWork *work, const Quotient *trial, const PartSum *failure,
                          Quotient *out);
