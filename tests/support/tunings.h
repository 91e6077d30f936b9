/* Tunings under which small games take the paths that only large ones would. */
#pragma once

#include "base/random.h"
#include "engines/tuning.h"

SearchTuning usual_tuning(void);

/* Alpha-beta starts at once, in the long stage and on all its threads, and saves everything. Its
 * table starts with one bucket. */
SearchTuning shrunken_tuning(void);

/* Each size lies somewhere between the two, so that the engines hand over in mid-search. The table
 * may stop at a few entries. */
SearchTuning random_tuning(Random *random);
