/* Runs one test of the root: on one thread at first, and then on all that there are. Every worker
 * searches from the root, and the first to finish has the result. Whenever the table has to change,
 * all stop and start again, which costs little, since the table has what they had proved. */
#include "engines/alphabeta/parts.h"
#include "parallel/team.h"

static zm_status add_worker(AlphaBeta *search, bool is_clone) {
    Rules *rules = search->setup.rules;
    Worker *worker;
    TRY(memory_grow(rules->context, &search->workers, &search->worker_room,
                    search->worker_count + 1, sizeof(Worker *)));
    zm_status status = worker_new(search, &worker);
    if (status == ZM_OK && is_clone)
        status = rules_clone(rules, &worker->fork, &worker->rules);
    else if (status == ZM_OK)
        worker->rules = rules;
    if (status != ZM_OK || !worker->rules) {
        search->lacks_clones = status == ZM_OK;
        worker_free(worker);
        return status;
    }
    worker->counted.context = worker->rules->context;
    if (is_clone)
        *worker->policy = *search->workers[0]->policy;
    search->workers[search->worker_count++] = worker;
    return ZM_OK;
}

/* The bounds are not worth much memory, and it can do without them. */
static void learn_from(AlphaBeta *search, const AlphaBeta *teacher) {
    Context *context = search->setup.rules->context;
    *search->workers[0]->policy = *teacher->workers[0]->policy;
    for (size_t i = 0; i < COUNT_OF(search->high_weights); i++)
        atomic_init(&search->high_weights[i], LOAD(teacher->high_weights[i]));
    search->latest_line = teacher->latest_line;
    size_t size = teacher->table.shape.bucket_count * teacher->table.bucket_size;
    if (size && size < memory_available(context) / 2 &&
        bound_table_reshape(&search->table, context, teacher->table.shape, 1) == ZM_OK) {
        memcpy(search->table.buckets, teacher->table.buckets, size);
        search->counts[COUNT_ENTRIES] = teacher->counts[COUNT_ENTRIES];
        search->crowded = 2 * search->table.shape.bucket_count;
    }
}

zm_status alphabeta_new(AlphaBetaSetup setup, AlphaBeta **out) {
    const Rules *rules = setup.rules;
    AlphaBeta *search = *out = memory_new(rules->context, 1, sizeof *search);
    if (!search)
        return ZM_LIMIT;
    search->setup = setup;
    search->setup.keyed &= rules->ops.key != NULL;
    search->tuning = search_tuning(rules->context);
    for (int turn = 0; turn < 2; turn++) {
        Result stuck = result_for_mover(rules->stuck, turn);
        search->unknown[turn] =
            rules->scored ? (Interval){-UNBOUNDED, UNBOUNDED}
                          : (Interval){(stuck != RESULT_LOSS) - MATE, MATE - (stuck != RESULT_WIN)};
    }
    context_fork(&search->fork, rules->context);
    search->unsaved = text_new(&search->fork);
    zm_status status = add_worker(search, false);
    if (status == ZM_OK && setup.teacher)
        learn_from(search, setup.teacher);
    if (status != ZM_OK) {
        alphabeta_free(search);
        *out = NULL;
    }
    return status;
}

void alphabeta_free(AlphaBeta *search) {
    if (!search)
        return;
    Context *context = search->setup.rules->context;
    for (size_t i = 0; i < search->worker_count; i++)
        worker_free(search->workers[i]);
    bound_table_free(&search->table, context);
    text_free(&search->unsaved);
    memory_free(context, search->workers);
    memory_free(context, (void *)search->busy);
    memory_free(context, search);
}

uint64_t alphabeta_count(const AlphaBeta *search, Count count) {
    return search ? search->counts[count] : 0;
}

/* Only on the first worker's thread. */
zm_status alphabeta_spend(AlphaBeta *search) {
    uint64_t work = search->counts[COUNT_WORK] - search->spent_work;
    uint64_t positions = search->counts[COUNT_POSITIONS] - search->spent_positions;
    search->spent_work += work;
    search->spent_positions += positions;
    search->setup.effort->positions += positions;
    TRY(effort_spend(search->setup.effort, work));
    const Journal *journal = search->setup.checkpoint.journal;
    bool is_due = journal && journal_is_due(journal);
    return is_due || search->has_much_unsaved ? save_entries(search, is_due) : ZM_OK;
}

/* Makes as many workers as may run and as memory easily allows, and gives their number. */
static zm_status gather_team(AlphaBeta *search, size_t *out) {
    enum { BYTES_FOR_A_WORKER = 4 << 20 };
    Context *context = search->setup.rules->context;
    size_t wanted = (size_t)context->threads;
    while (search->worker_count < wanted && !search->lacks_clones &&
           memory_available(context) > BYTES_FOR_A_WORKER)
        TRY(add_worker(search, true));
    *out = search->worker_count < wanted ? search->worker_count : wanted;
    if (*out > 1 && !search->busy)
        search->busy = memory_new(context, BUSY_MARKS, sizeof *search->busy);
    return *out == 1 || search->busy ? ZM_OK : ZM_LIMIT;
}

static zm_status work(const Member *member, void *shared) {
    AlphaBeta *search = shared;
    worker_search_root(search->workers[member->index]);
    search->is_halting = true;
    return ZM_OK;
}

static zm_status run_workers(AlphaBeta *search, size_t count) {
    const Rules *rules = search->setup.rules;
    Handle symbols[MAX_THREADS];
    for (size_t i = 0; i < count; i++) {
        Worker *worker = search->workers[i];
        if (i)
            TRY(rules_update_clone(rules, worker->rules));
        symbols[i] = rules_symbol_mark(worker->rules);
        zm_status status =
            rules_copy_position(rules, search->inquiry->root, worker->rules, &worker->root);
        if (status != ZM_OK && i)
            rules->context->error = worker->fork.error;
        TRY(status);
        worker->halt = HALT_PAUSE; /* it stays so if its thread does not start */
        worker->wanted = (TableShape){0};
    }
    const Line *line = &search->latest_line;
    memcpy(&search->line, line, offsetof(Line, hashes) + line->length * sizeof *line->hashes);
    search->is_halting = false;
    search->has_team = count > 1;
    zm_status status = ZM_OK;
    if (count > 1)
        status = team_run_deep(rules->context, (int)count, work, search);
    else
        worker_search_root(search->workers[0]);
    for (size_t i = 0; i < count; i++)
        rules_drop_symbols(search->workers[i]->rules, symbols[i]);
    return status;
}

/* The worker whose halt matters most: a fault of the rules, or a result, or else the gravest. */
static const Worker *find_leader(const AlphaBeta *search, size_t count) {
    const Worker *leader = search->workers[0];
    for (size_t i = 1; i < count; i++) {
        const Worker *worker = search->workers[i];
        if (leader->halt != HALT_FAILURE &&
            (worker->halt == HALT_FAILURE ||
             (leader->halt != HALT_NONE && (!worker->halt || worker->halt > leader->halt))))
            leader = worker;
    }
    return leader;
}

static zm_status run_test(AlphaBeta *search, Inquiry *inquiry, uint64_t most, Obstacle *obstacle) {
    Context *context = search->setup.rules->context;
    bool may_share = search->setup.uses_threads && context->threads > 1;
    uint64_t alone =
        may_share ? search->counts[COUNT_WORK] + search->tuning->team_work : UINT64_MAX;
    while (search->counts[COUNT_WORK] <= most) {
        size_t count = 1;
        search->most = most;
        if (search->counts[COUNT_WORK] > alone)
            TRY(gather_team(search, &count));
        else if (alone < most)
            search->most = alone;
        TRY(run_workers(search, count));
        const Worker *leader = find_leader(search, count);
        if (search->setup.finds_nim)
            inquiry->value = interval_meet(inquiry->value, leader->value);
        if (leader->halt == HALT_FAILURE && leader != search->workers[0])
            context->error = leader->fork.error;
        if (leader->halt == HALT_FAILURE)
            return leader->status;
        if (leader->halt == HALT_RESHAPE)
            TRY(fit_table(search, leader->wanted));
        if (leader->halt == HALT_OBSTACLE) {
            *obstacle = leader->obstacle;
            return ZM_OK;
        }
        if (leader->halt == HALT_NONE) {
            inquiry->value = interval_meet(inquiry->value, leader->value);
            inquiry->move = leader->value.low >= search->target ? leader->move : inquiry->move;
            return ZM_OK;
        }
    }
    *obstacle = OBSTACLE_ALLOWANCE;
    return ZM_OK;
}

zm_status alphabeta_test(AlphaBeta *search, Inquiry *inquiry, int64_t threshold, uint64_t most,
                         Obstacle *obstacle) {
    *obstacle = OBSTACLE_NONE;
    search->inquiry = inquiry;
    search->target = threshold;
    search->learns = search->setup.rules->scored || threshold == 0 || threshold == 1 ||
                     inquiry->value.low >= 1 || inquiry->value.high <= -1;
    if (!search->table.buckets)
        TRY(fit_table(search, (TableShape){0}));
    if (search->setup.checkpoint.journal && !search->has_read_checkpoint)
        TRY(read_saved_entries(search));
    zm_status status = run_test(search, inquiry, most, obstacle);
    if (search->setup.checkpoint.journal && status != ZM_BAD_INPUT)
        TRY(save_entries(search, status != ZM_OK));
    return status == ZM_OK && !search->setup.effort->limited ? alphabeta_spend(search) : status;
}
