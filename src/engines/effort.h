/* Counts the work of a search, so that it polls, and can give up on what is only a bonus. */
#ifndef ENGINES_EFFORT_H
#define ENGINES_EFFORT_H

#include "base/context.h"

/* Starts as zero bytes and a context. Work is counted in moves, more or less. */
typedef struct Effort {
    Context *context;
    uint64_t work, next_check, positions;
    bool limited;
    uint64_t limit;
    size_t memory_floor;
} Effort;

enum { WORK_OF_A_POSITION = 16 };

/* Until effort_unlimit, spending is ZM_NO past this much more work, or an eighth of the memory that
 * is left, or half of the time budget. */
void effort_limit(Effort *effort, uint64_t work);
static inline void effort_unlimit(Effort *effort) { effort->limited = false; }

zm_status effort_check(Effort *effort);

/* Whether spending this much would pass the limit, for work that is counted only once it is done.
 */
static inline bool effort_forbids(const Effort *effort, uint64_t work) {
    return effort->limited && effort->work + work > effort->limit;
}

static inline zm_status effort_spend(Effort *effort, uint64_t work) {
    effort->work += work;
    return effort->work < effort->next_check ? ZM_OK : effort_check(effort);
}

#endif
