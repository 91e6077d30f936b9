/* What the files of the engine share: the rules by parts, sums of parts, and the count of steps. */
#pragma once

#include "base/memory.h"
#include "engines/quotient/quotient.h"

typedef struct QuotientWork {
    Context *context;
    QuotientRules rules;
    uint64_t steps_left, unpolled;
    bool is_spent; /* the last ZM_LIMIT was for want of steps */
} QuotientWork;

/* Pays for steps, before them if they are many, and now and then polls. */
static inline zm_status work_spend(QuotientWork *work, uint64_t steps) {
    enum { POLL_STEPS = 1 << 18 };
    work->is_spent = steps > work->steps_left;
    if (work->is_spent)
        return ZM_LIMIT;
    work->steps_left -= steps;
    work->unpolled += steps;
    if (work->unpolled < POLL_STEPS)
        return ZM_OK;
    work->unpolled = 0;
    return context_poll(work->context);
}

/* A run of a part's moves. They leave the parts base + left and base + rest - left. */
typedef struct PartCuts {
    size_t base;
    QuotientCuts cuts;
} PartCuts;

static inline bool work_cuts(const QuotientWork *work, size_t part, size_t run, PartCuts *out) {
    const QuotientRules *rules = &work->rules;
    if (part <= rules->nim_heaps) {
        *out = (PartCuts){.cuts = {.rest = run, .end = 1}};
        return run < part;
    }
    out->base = (size_t)rules->nim_heaps + 1;
    return rules->cuts(rules->game, part - out->base, run, &out->cuts);
}

/* A sum, with its largest part first. It starts as zeros, and memory_free frees `parts`. */
typedef struct PartSum {
    uint32_t *parts;
    size_t count, room;
} PartSum;

static inline zm_status part_sum_add(Context *context, PartSum *sum, uint32_t part) {
    TRY(memory_grow(context, &sum->parts, &sum->room, sum->count + 1, sizeof *sum->parts));
    size_t at = sum->count++;
    for (; at && sum->parts[at - 1] < part; at--)
        sum->parts[at] = sum->parts[at - 1];
    sum->parts[at] = part;
    return ZM_OK;
}

static inline void quotient_free(Context *context, Quotient *quotient) {
    monoid_free(context, &quotient->monoid);
    memory_free(context, quotient->map);
    *quotient = (Quotient){0};
}
