/* Nim values, by Lemoine and Viennot's couples: a position has the value h exactly if it is lost
 * beside a nim heap of h. So its value is at least h + 1 once it is at least h and one move is
 * found to a position of value h. The other moves need no value.
 *
 * For a move that leaves a sum, all parts but the largest get their exact values. The largest is
 * then tested against the one value that would make the xor h.
 *
 * A level's children are the parts of all its moves, and an open child is a move's largest part. */
#include "engines/alphabeta/parts.h"

static bool is_exact(const Node *part) { return part->known.low >= part->known.high; }

/* Returns the number of moves, or 0 if the worker has halted. */
static uint32_t read_parts(Worker *worker, Level *level) {
    const MoveList *list = &level->list;
    if (list->used & USED(ZM_RULES_AGAIN))
        return halt_at(worker, OBSTACLE_NO_NIM);
    size_t count = 0;
    uint32_t moves = 0;
    for (Step step = {0}; step_next(list, &step); moves++) {
        if (count + step.parts > level->room &&
            !worker_reserve_children(worker, level, count + step.parts))
            return 0;
        for (const int64_t *record = step.first; record < step.end; record = record_after(record))
            if (record_is_part(record))
                level->children[count++] = (Node){.position = record_position(record, 0),
                                                  .known = {0, UNBOUNDED},
                                                  .prefer = step.prefer,
                                                  .move = moves};
    }
    level->child_count = count;
    bool has_keys = worker_reserve_children(worker, level, count) &&
                    find_keys(worker, level->children, count, level->keys);
    return has_keys ? moves : 0;
}

static void refresh(const Worker *worker, Node *part) {
    if (!is_exact(part))
        part->is_old = bound_table_get(&worker->search->table, part->key, part->hash, &part->known);
}

/* The parts of one move. */
typedef struct Sum {
    Node *first, *end;
    Node *largest; /* of those whose value is not known; or NULL */
    int64_t heap;  /* the xor of those whose value is, and of the heap that it is tested against */
    size_t unknown_count;
} Sum;

static Sum read_sum(const Worker *worker, const Level *level, Node *part, int64_t heap) {
    Sum sum = {.first = part, .end = part, .heap = heap};
    while (sum.first > level->children && sum.first[-1].move == part->move)
        sum.first--;
    const Node *last = level->children + level->child_count;
    for (sum.end = sum.first; sum.end < last && sum.end->move == part->move; sum.end++) {
        refresh(worker, sum.end);
        if (is_exact(sum.end))
            sum.heap ^= sum.end->known.low;
        else if (!sum.unknown_count++ || sum.end->known.high > sum.largest->known.high)
            sum.largest = sum.end;
    }
    return sum;
}

static bool is_decided(const Sum *sum) {
    return !sum->largest ||
           (sum->unknown_count == 1 && decides(sum->largest->known, sum->heap, true));
}

/* A part's number of moves bounds its value, and serves as its size. */
static bool measure(Worker *worker, Node *part) {
    MoveList *list = &worker->counted;
    Result result;
    bool is_whole;
    if (!check(worker, rules_expand_within(worker->rules, part->position, MOST_LIST_WORDS, list,
                                           &result, &is_whole)))
        return false;
    if (!is_whole)
        return halt_at(worker, OBSTACLE_SHAPE);
    if (result > RESULT_LOSS || list->used & USED(ZM_RULES_AGAIN))
        return halt_at(worker, OBSTACLE_NO_NIM);
    part->known.high = 0;
    for (Step step = {0}; step_next(list, &step);)
        part->known.high++;
    worker->counts.work += WORK_OF_A_POSITION + move_list_size(list);
    worker_store(worker, part, 1);
    return !worker->halt;
}

/* Lists the moves that may lead to this value, smallest first, unless one is known to. */
static bool open_moves(Worker *worker, Level *level, int64_t heap, bool *found) {
    Node *end = level->children + level->child_count;
    level->open_count = 0;
    for (Node *part = level->children; part < end && !*found;) {
        Sum sum = read_sum(worker, level, part, heap);
        *found = !sum.largest && !sum.heap;
        if (!is_decided(&sum))
            level->open[level->open_count++] = sum.largest;
        part = sum.end;
    }
    for (size_t place = 0; place < level->open_count && !*found; place++) {
        Sum sum = read_sum(worker, level, level->open[place], heap);
        for (Node *part = sum.first; part < sum.end; part++)
            if (part->known.high == UNBOUNDED && !measure(worker, part))
                return false;
        sum = read_sum(worker, level, sum.first, heap);
        *found = !sum.largest && !sum.heap;
        Node *largest = level->open[place] = sum.largest ? sum.largest : sum.first;
        largest->merit = (int32_t)-largest->known.high;
    }
    if (!*found)
        sort_open_children(level);
    return true;
}

static bool test_move(Worker *worker, uint32_t depth, Node *part, int64_t heap, bool *found) {
    for (;;) {
        Sum sum = read_sum(worker, worker->levels[depth], part, heap);
        if (is_decided(&sum)) {
            *found = !sum.largest && !sum.heap;
            return true;
        }
        Node *next = sum.first;
        while (is_exact(next) || (next == sum.largest && sum.unknown_count > 1))
            next++;
        if (!worker_search(worker, depth + 1, next, next == sum.largest ? sum.heap : ANY_HEAP))
            return false;
    }
}

static bool find_move(Worker *worker, uint32_t depth, int64_t heap, bool *found) {
    Level *level = worker->levels[depth];
    if (!open_moves(worker, level, heap, found))
        return false;
    for (size_t place = 0; place < level->open_count && !*found; place++) {
        if (level->is_shared)
            sharing_take(worker->search, level, place);
        bool is_tested = test_move(worker, depth, level->open[place], heap, found);
        if (level->is_shared)
            sharing_release(worker->search, level->open[place]);
        if (!is_tested)
            return false;
    }
    return true;
}

bool couples_search(Worker *worker, uint32_t depth, Node *node, uint64_t before) {
    Level *level = worker->levels[depth];
    uint32_t moves = read_parts(worker, level);
    if (!moves)
        return false;
    node->known = interval_meet(node->known, (Interval){0, moves});
    for (bool is_first = true; !worker->halt && !decides(node->known, level->target, true);
         is_first = false) {
        bool found = false;
        worker->counts.work += is_first ? 0 : level->child_count;
        worker->counts.repeated_work += is_first ? 0 : level->child_count;
        if (!find_move(worker, depth, node->known.low, &found))
            return false;
        if (found)
            node->known.low++;
        else
            node->known.high = node->known.low;
        worker_store(worker, node, worker->counts.work - before);
    }
    return !worker->halt;
}
