/* One run of a contestant's program, on a judge's input of some cases. */
#ifndef VERBS_CHECK_PROGRAM_RUN_H
#define VERBS_CHECK_PROGRAM_RUN_H

#include "question/selection.h"

typedef struct Case {
    Wide size;
    size_t order;
    Value *values;
    Winner winner;
    Value expected; /* the selection's field */
} Case;

typedef enum Verdict {
    VERDICT_RIGHT,
    VERDICT_WRONG,
    VERDICT_MALFORMED,
    VERDICT_CRASH,
    VERDICT_TIMEOUT
} Verdict;

typedef struct Trial {
    Verdict verdict;
    size_t culprit; /* the case whose answer was bad, or else the last */
    Text input;
    Text account; /* of a failure, in whole lines */
} Trial;

/* Replaces what `trial` held. A command that the shell cannot run is ZM_BAD_INPUT, unless the
 * program `has_run` before. */
zm_status trial_run(const Selection *selection, const Case *cases, size_t count, bool has_run,
                    Trial *trial);

#endif
