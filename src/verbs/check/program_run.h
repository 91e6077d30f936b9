/* One run of a contestant's program, on a judge's input of some cases. */
#pragma once

#include "question/selection.h"

typedef struct TestCase {
    Wide size;
    size_t order;
    Value *values;
    Winner winner;
    Value expected; /* the selection's field, unless that tells the winner; a copy */
} TestCase;

typedef enum RunResult { RUN_RIGHT, RUN_WRONG, RUN_MALFORMED, RUN_CRASH, RUN_TIMEOUT } RunResult;

typedef struct ProgramRun {
    bool has_run; /* once it has, a command that is not found is the program's own failure */
    RunResult result;
    size_t failed_case; /* the case whose answer was bad, or else the last */
    Text input;
    Text account; /* of a failure, for people, in whole lines */
} ProgramRun;

/* Replaces what `run` held. A command that the shell cannot run is ZM_BAD_INPUT. */
zm_status program_run(const Selection *selection, const TestCase *cases, size_t count,
                      ProgramRun *run);
