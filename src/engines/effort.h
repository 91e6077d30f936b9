/* Counts the work of a search, so that it polls, and so that optional work can be given up. */
#pragma once

#include "base/context.h"

/* Starts as zero bytes and a context. Work is counted in moves, more or less. */
typedef struct Effort {
    Context *context;
    uint64_t work, next_check, positions;
    bool limited, is_spent;
    uint64_t limit;
    size_t memory_floor;
} Effort;

enum { WORK_OF_A_POSITION = 16 };

/* Until effort_unlimit, effort_spend gives ZM_LIMIT once it passes this much more work, an eighth
 * of the free memory, or half of the time budget. That status is no error, and has no message. */
void effort_limit(Effort *effort, uint64_t work);

/* Takes the status of the limited work. If the limit stopped it, that becomes ZM_OK, and
 * `*finished` is false. */
zm_status effort_unlimit(Effort *effort, zm_status status, bool *finished);

/* Whether this status came from the limit, for work that then tries something cheaper. */
bool effort_ran_out(Effort *effort, zm_status status);

zm_status effort_check(Effort *effort);

/* Stops if this much would pass the limit, for work that is counted only once it is done. */
static inline zm_status effort_require(Effort *effort, uint64_t work) {
    effort->is_spent = effort->limited && effort->work + work > effort->limit;
    return effort->is_spent ? ZM_LIMIT : ZM_OK;
}

static inline zm_status effort_spend(Effort *effort, uint64_t work) {
    effort->work += work;
    return effort->work < effort->next_check ? ZM_OK : effort_check(effort);
}
