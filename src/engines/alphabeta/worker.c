/* One thread's way down the tree: what it does at every position, whichever value it seeks. */
#include "engines/alphabeta/parts.h"

enum { RECENT_POSITIONS = 8 };

zm_status worker_new(AlphaBeta *search, Worker **out) {
    Context *context = search->setup.rules->context;
    Worker *worker = *out = memory_new(context, 1, sizeof *worker);
    if (!worker)
        return ZM_LIMIT;
    worker->search = search;
    context_fork(&worker->fork, context);
    worker->policy = memory_new(context, 1, sizeof(Policy));
    return worker->policy ? ZM_OK : ZM_LIMIT;
}

void worker_free(Worker *worker) {
    if (!worker)
        return;
    Rules *original = worker->search->setup.rules;
    Context *context = original->context;
    for (Level **level = worker->levels; level < worker->levels + DEEPEST && *level; level++) {
        move_list_free(&(*level)->list);
        memory_free(context, (*level)->children);
        memory_free(context, (*level)->open);
        memory_free(context, (*level)->keys);
        memory_free(context, *level);
    }
    for (size_t i = 0; i < SPELLINGS; i++)
        int_list_free(context, &worker->spellings[i]);
    int_list_free(context, &worker->root);
    move_list_free(&worker->counted);
    if (worker->rules != original)
        rules_close(worker->rules);
    memory_free(context, worker->policy);
    memory_free(context, worker);
}

bool worker_reserve_children(Worker *worker, Level *level, size_t count) {
    Context *context = worker->rules->context;
    uint64_t words = (uint64_t)count * worker->search->table.shape.key_words;
    size_t room = level->room;
    if (count <= room && words <= level->key_room)
        return true;
    size_t open_room = room; /* the two arrays may grow unequally when memory is short */
    if (!check(worker, memory_grow(context, &level->keys, &level->key_room, words, 8)) ||
        !check(worker, memory_grow(context, &level->children, &room, count, sizeof(Node))) ||
        !check(worker, memory_grow(context, &level->open, &open_room, room, sizeof(Node *))))
        return false;
    level->room = room;
    return true;
}

void worker_report(Worker *worker) {
    for (Count count = 0; count < COUNT_KINDS; count++) {
        worker->search->counts[count] += worker->counts[count] - worker->reported[count];
        worker->reported[count] = worker->counts[count];
    }
}

/* Finds the highest position of the line that another worker has decided meanwhile. */
static bool look_at_others(Worker *worker, uint32_t depth) {
    const AlphaBeta *search = worker->search;
    for (uint32_t above = 1; above < depth; above++) {
        const Level *level = worker->levels[above];
        worker->value = level->node->known;
        if (bound_table_get(&search->table, level->node->key, level->node->hash, &worker->value) &&
            decides(worker->value, level->target, search->setup.finds_nim)) {
            worker->overtaken_depth = above;
            worker->halt = HALT_OVERTAKEN;
            return false;
        }
    }
    return true;
}

static bool poll(Worker *worker, uint32_t depth) {
    AlphaBeta *search = worker->search;
    worker->next_poll = worker->counts[COUNT_WORK] + search->tuning->poll_work;
    worker_report(worker);
    bool is_first = worker == search->workers[0];
    if (is_first && depth) {
        for (uint32_t above = 0; above < depth; above++)
            search->latest_line.hashes[above] = worker->levels[above]->node->hash;
        search->latest_line.hashes[0] += (uint64_t)search->target;
        search->latest_line.length = depth;
    }
    if (!check(worker, is_first ? alphabeta_spend(search) : context_poll(&worker->fork)))
        return false;
    if (search->is_halting || search->counts[COUNT_WORK] > search->most)
        worker->halt = HALT_PAUSE;
    else if (search->counts[COUNT_ENTRIES] > search->crowded)
        worker->halt = HALT_RESHAPE;
    return !worker->halt && (!search->has_team || look_at_others(worker, depth));
}

static bool add_level(Worker *worker, uint32_t depth) {
    Context *context = worker->rules->context;
    Level *level = worker->levels[depth] = memory_new(context, 1, sizeof *level);
    if (!level)
        return halt_with(worker, ZM_LIMIT);
    level->list = (MoveList){.context = context, .preferring = true};
    level->usual_work = 16 * worker->search->tuning->shared_work;
    return true;
}

/* A test of a length ends in spite of a cycle. A key that repeats is no longer trusted. */
static bool check_repeat(Worker *worker, uint32_t depth, const Node *node, int64_t target) {
    const AlphaBeta *search = worker->search;
    size_t size = search->table.shape.key_words * sizeof *node->key;
    bool repeats = false;
    for (uint32_t above = 0; above < depth && !repeats; above++) {
        const Node *other = worker->levels[above]->node;
        repeats = other->hash == node->hash && !memcmp(other->key, node->key, size);
    }
    if (!repeats)
        return true;
    if (search->setup.keyed || search->setup.finds_nim)
        return halt_at(worker, search->setup.keyed ? OBSTACLE_SHORTCUT : OBSTACLE_NO_NIM);
    bool tests_length = !worker->rules->scored && (target > 1 || target < 0);
    return tests_length || halt_at(worker, OBSTACLE_CYCLE);
}

void worker_store(Worker *worker, const Node *node, uint64_t work) {
    const AlphaBeta *search = worker->search;
    if (!search->table.shape.is_wide &&
        !(bound_is_narrow(node->known.low) && bound_is_narrow(node->known.high))) {
        worker->wanted.is_wide = true;
        worker->halt = HALT_RESHAPE;
        return;
    }
    worker->counts[COUNT_ENTRIES] +=
        bound_table_put(&search->table, node->key, node->hash, node->known, work);
    if (search->setup.checkpoint.journal && work >= search->tuning->saved_work)
        note_entry(worker, node, work);
}

/* Rules that have clones keep to one order, so only the first worker needs the inquiry's list. */
static bool copy_root_moves(Worker *worker, MoveList *list) {
    const MoveList *given = worker->search->inquiry->moves;
    if (!given || worker != worker->search->workers[0])
        return true;
    move_list_clear(list);
    list->used = given->used;
    return check(worker, move_list_append(list, given->records, given->next));
}

/* `over` is asked again just before `moves`, as rules may pass a board from one to the other. */
ALWAYS_INLINE bool expand(Worker *worker, uint32_t depth, Node *node) {
    const AlphaBeta *search = worker->search;
    Level *level = worker->levels[depth];
    Rules *rules = worker->rules;
    uint64_t before = worker->counts[COUNT_WORK];
    Result result;
    bool is_whole;
    if (!check(worker, rules_expand_within(rules, node->position, MOST_LIST_WORDS, &level->list,
                                           &result, &is_whole)))
        return false;
    if (!depth && is_whole && !copy_root_moves(worker, &level->list))
        return false;
    size_t size = move_list_size(&level->list);
    if (!is_whole || size > MOST_LIST_WORDS)
        return halt_at(worker, OBSTACLE_SHAPE);
    uint64_t work = WORK_OF_A_POSITION + size;
    worker->counts[COUNT_WORK] += work;
    worker->counts[COUNT_REPEATED_WORK] += node->is_old ? work : 0;
    worker->counts[COUNT_POSITIONS]++;
    if (size)
        return (search->setup.finds_nim ? couples_search : negamax_search)(worker, depth, node,
                                                                           before);
    result = result ? result : result_for_mover(rules->stuck, node->position.turn);
    if (!search->setup.finds_nim) {
        node->known = value_of_result(rules, result);
        return true;
    }
    if (result != RESULT_LOSS)
        return halt_at(worker, OBSTACLE_NO_NIM);
    node->known = (Interval){0, 0};
    worker_store(worker, node, work);
    return true;
}

/* Each ply takes stack, of which a browser gives its workers only some 500 KB. */
#if defined(__wasm__)
enum { LONGEST_LINE = 300 };
#else
enum { LONGEST_LINE = DEEPEST };
#endif

bool worker_search(Worker *worker, uint32_t depth, Node *node, int64_t target) {
    const AlphaBeta *search = worker->search;
    uint16_t *open = &worker->open[node->hash % OPEN_FILTER];
    uint64_t before = worker->counts[COUNT_WORK];
    if (depth == LONGEST_LINE)
        return halt_at(worker, OBSTACLE_SHAPE);
    if ((before >= worker->next_poll && !poll(worker, depth)) ||
        (!worker->levels[depth] && !add_level(worker, depth)) ||
        (*open && !check_repeat(worker, depth, node, target)))
        return false;
    Level *level = worker->levels[depth];
    level->node = node;
    level->target = target;
    level->is_shared = search->has_team && level->usual_work >= search->tuning->shared_work &&
                       (depth || !search->inquiry->guide);
    Handle symbols = rules_symbol_mark(worker->rules);
    ++*open;
    expand(worker, depth, node);
    --*open;
    rules_drop_symbols(worker->rules, symbols);
    level->usual_work += (worker->counts[COUNT_WORK] - before) / RECENT_POSITIONS;
    level->usual_work -= level->usual_work / RECENT_POSITIONS;
    if (worker->halt == HALT_OVERTAKEN && worker->overtaken_depth == depth) {
        node->known = worker->value;
        worker->halt = HALT_NONE;
    }
    return !worker->halt;
}

/* A move is found only by a search of the root, whatever is known of it. */
void worker_search_root(Worker *worker) {
    AlphaBeta *search = worker->search;
    const Inquiry *inquiry = search->inquiry;
    uint64_t key[MOST_KEY_WORDS];
    Node root = {.position = int_list_position(&worker->root, inquiry->root.turn),
                 .known = {search->setup.finds_nim ? 0 : -UNBOUNDED, UNBOUNDED}};
    worker->halt = HALT_NONE;
    if (find_keys(worker, &root, 1, key)) {
        if (!inquiry->wants_move)
            root.is_old = bound_table_get(&search->table, key, root.hash, &root.known);
        worker->next_poll = 0;
        worker->followed = search->line.hashes[0] == root.hash + (uint64_t)search->target;
        if (!decides(root.known, search->target, search->setup.finds_nim))
            worker_search(worker, 0, &root, search->target);
    }
    worker->value = root.known;
    if (search->setup.finds_nim)
        worker->value.low =
            root.known.high == UNBOUNDED ? least_nim_value(root.known) : root.known.high;
    worker_report(worker);
}
