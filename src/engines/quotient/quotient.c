/* Adds one part at a time. If no element of the quotient serves for it, trial quotients follow one
 * another until one is proved. */
#include "engines/quotient/period.h"
#include "engines/quotient/proof.h"
#include "engines/quotient/refine.h"

enum { MAX_PARTS = 1 << 22, STEPS_OF_A_TRIAL = 4096 };

struct QuotientSolver {
    QuotientWork work;
    Quotient proved;
    Quotient trial; /* with one more part; or zeros */
    QuotientProof proof;
    bool proof_is_whole; /* and is about `proved` */
    PartSum failure;     /* of the trial, or else of `proved`; or empty until it is known */
    size_t sought;       /* no period is proved by so many parts */
};

zm_status quotient_solver_new(Context *context, const QuotientRules *rules, QuotientSolver **out) {
    QuotientSolver *solver = *out = memory_new(context, 1, sizeof *solver);
    if (!solver)
        return ZM_LIMIT;
    solver->work = (QuotientWork){.context = context, .rules = *rules};
    solver->proved.first_heap = (size_t)rules->nim_heaps + 1;
    if (monoid_init(context, &solver->proved.monoid, 1) == ZM_OK) {
        solver->proved.monoid.values[0] = 1; /* a player with no move has won */
        return ZM_OK;
    }
    quotient_solver_free(solver);
    *out = NULL;
    return ZM_LIMIT;
}

void quotient_solver_free(QuotientSolver *solver) {
    if (!solver)
        return;
    Context *context = solver->work.context;
    quotient_free(context, &solver->proved);
    quotient_solver_rest(solver);
    memory_free(context, solver->failure.parts);
    memory_free(context, solver);
}

const Quotient *quotient_solver_result(const QuotientSolver *solver) { return &solver->proved; }

static void drop_proof(QuotientSolver *solver) {
    quotient_proof_free(solver->work.context, &solver->proof);
    solver->proof_is_whole = false;
}

void quotient_solver_rest(QuotientSolver *solver) {
    drop_proof(solver);
    quotient_free(solver->work.context, &solver->trial);
    solver->failure.count = 0;
}

static zm_status place_part(QuotientSolver *solver) {
    QuotientWork *work = &solver->work;
    Quotient *proved = &solver->proved;
    if (proved->parts == MAX_PARTS)
        return fail_limit(work->context, "a quotient maps fewer than %d heaps", MAX_PARTS);
    TRY(memory_grow(work->context, &proved->map, &proved->room, proved->parts + 1,
                    sizeof *proved->map));
    if (!solver->proof_is_whole)
        TRY(quotient_proof_check(work, &solver->proof, proved, &solver->failure));
    assert(!solver->failure.count);
    bool found;
    solver->proof_is_whole = false;
    TRY(quotient_proof_place(work, &solver->proof, proved, &proved->map[proved->parts], &found));
    if (!found)
        return part_sum_add(work->context, &solver->failure, (uint32_t)proved->parts);
    solver->proof_is_whole = true;
    proved->parts++;
    return ZM_OK;
}

static zm_status make_trial(QuotientSolver *solver) {
    QuotientWork *work = &solver->work;
    TRY(work_spend(work, STEPS_OF_A_TRIAL));
    drop_proof(solver);
    Quotient next = {0};
    zm_status status = quotient_refine(work, solver->trial.parts ? &solver->trial : &solver->proved,
                                       &solver->failure, &next);
    quotient_free(work->context, status == ZM_OK ? &solver->trial : &next);
    TRY(status);
    solver->trial = next;
    solver->failure.count = 0;
    return ZM_OK;
}

static zm_status check_trial(QuotientSolver *solver) {
    zm_status status =
        quotient_proof_check(&solver->work, &solver->proof, &solver->trial, &solver->failure);
    if (status != ZM_OK)
        solver->failure.count = 0;
    if (status != ZM_OK || solver->failure.count)
        return status;
    quotient_free(solver->work.context, &solver->proved);
    solver->proved = solver->trial;
    solver->trial = (Quotient){0};
    solver->proof_is_whole = true;
    return ZM_OK;
}

static zm_status extend(QuotientSolver *solver, uint64_t heap) {
    Quotient *proved = &solver->proved;
    while (!quotient_covers(proved, heap)) {
        TRY(solver->failure.count ? make_trial(solver)
            : solver->trial.parts ? check_trial(solver)
                                  : place_part(solver));
        if (proved->parts <= solver->sought + solver->sought / 32 && !quotient_covers(proved, heap))
            continue;
        TRY(quotient_find_period(&solver->work, proved));
        solver->sought = proved->parts;
        TRY(context_progress(solver->work.context, "heaps", (double)proved->parts, 0));
    }
    return ZM_OK;
}

zm_status quotient_solver_extend(QuotientSolver *solver, uint64_t heap, uint64_t steps) {
    QuotientWork *work = &solver->work;
    work->steps_left = steps;
    work->is_spent = false;
    zm_status status = extend(solver, heap);
    if (status != ZM_OK || solver->proved.period)
        drop_proof(solver);
    return work->is_spent ? ZM_OK : status;
}
