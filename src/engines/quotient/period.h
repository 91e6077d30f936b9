/* The periodicity theorem of Plambeck and Siegel. */
#pragma once

#include "engines/quotient/work.h"

/* If the mapped heaps prove a period, it sets the least one, and drops the heaps that the proof
 * does not read. */
zm_status quotient_find_period(QuotientWork *work, Quotient *quotient);
