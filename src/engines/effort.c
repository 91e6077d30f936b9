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

bool effort_ran_out(Effort *effort, zm_status status) {
    bool ran_out = effort->is_spent && status == ZM_LIMIT;
    effort->is_spent = false;
    return ran_out;
}

zm_status effort_unlimit(Effort *effort, zm_status status, bool *finished) {
    effort->limited = false;
    *finished = status == ZM_OK;
    return effort_ran_out(effort, status) ? ZM_OK : status;
}

static bool is_past_limit(const Effort *effort) {
    const Budget *budget = effort->context->budget;
    return effort->work > effort->limit ||
           memory_available(effort->context) < effort->memory_floor ||
           (budget->time_limit > 0 && clock_seconds() - budget->started > budget->time_limit / 2);
}

zm_status effort_check(Effort *effort) {
    effort->is_spent = effort->limited && is_past_limit(effort);
    if (effort->is_spent)
        return ZM_LIMIT;
    if (!effort->limited)
        TRY(extra_check(effort->context, effort->work));
    effort->next_check =
        effort->work + (effort->limited ? WORK_BETWEEN_LIMITED_POLLS : WORK_BETWEEN_POLLS);
    return context_progress(effort->context, "positions", (double)effort->positions, 0);
}
