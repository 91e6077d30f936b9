#include "engines/effort.h"

#include "base/extra.h"
#include "base/memory.h"

enum { WORK_BETWEEN_POLLS = 1 << 15, WORK_BETWEEN_LIMITED_POLLS = 1 << 10 };

void effort_limit(Effort *effort, uint64_t work) {
    effort->limited = true;
    effort->limit = effort->work + work;
    effort->memory_floor = memory_available(effort->context) / 8 * 7;
    effort->next_check = 0;
}

static bool is_spent(const Effort *effort) {
    const Budget *budget = effort->context->budget;
    return effort->work > effort->limit ||
           memory_available(effort->context) < effort->memory_floor ||
           (budget->time_limit > 0 && clock_seconds() - budget->started > budget->time_limit / 2);
}

zm_status effort_check(Effort *effort) {
    if (effort->limited && is_spent(effort))
        return ZM_NO;
    if (!effort->limited)
        TRY(extra_check(effort->context, effort->work));
    effort->next_check =
        effort->work + (effort->limited ? WORK_BETWEEN_LIMITED_POLLS : WORK_BETWEEN_POLLS);
    return context_progress(effort->context, "positions", (double)effort->positions, 0);
}
