/* Nim values, by Lemoine and Viennot's couples: a position has the value h exactly if it is lost
 * beside a nim heap of h. So one move to a position of value h rules h out, and the other moves
 * then need no value. It has the value h if no move leads to h, and all less than h are ruled out.
 *
 * For a move that leaves a sum, all parts but the largest get their exact values. The largest is
 * then tested against the one value that would make the xor h.
 *
 * A level's children are the parts of all its moves, and an open child is a move's largest part. */
#include "engines/alphabeta/parts.h"

#include <stdlib.h>

/* Sizes are counts of moves where a search takes this many times the work of the counting. */
enum { MEASURING_FACTOR = 4, NO_SIZE = INT32_MIN };

static bool is_exact(const Node *part) { return part->known.high != UNBOUNDED; }

static int32_t count_bits(Position position) {
    int32_t count = 0;
    for (uint32_t i = 0; i < position.count; i++)
        count += __builtin_popcountll((uint64_t)position.items[i]);
    return count;
}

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
        for (const int64_t *record = step.first; record < step.end; record = record_after(record)) {
            if (!record_is_part(record))
                continue;
            Node *part = &level->children[count++];
            part->position = record_position(record, 0);
            part->known = (Interval){0, UNBOUNDED};
            part->prefer = step.prefer;
            part->move = moves;
            part->size = NO_SIZE;
        }
    }
    level->child_count = count;
    bool has_keys = worker_reserve_children(worker, level, count) &&
                    find_keys(worker, level->children, count, level->keys);
    return has_keys ? moves : 0;
}

/* The parts of one move. */
typedef struct Sum {
    Node *first, *end;
    Node *largest; /* of those whose value is not known; or NULL */
    int64_t known; /* the xor of the other values */
    size_t unknown_count;
} Sum;

ALWAYS_INLINE Sum read_sum(const Worker *worker, const Level *level, Node *first) {
    const Node *last = level->children + level->child_count;
    Sum sum = {.first = first};
    Node *part = first;
    for (; part < last && part->move == first->move; part++) {
        if (!is_exact(part))
            part->is_old =
                bound_table_get(&worker->search->table, part->key, part->hash, &part->known);
        if (is_exact(part))
            sum.known ^= part->known.high;
        else if (!sum.unknown_count++ || part->size > sum.largest->size)
            sum.largest = part;
    }
    sum.end = part;
    return sum;
}

static Node *first_part(const Level *level, Node *part) {
    while (part > level->children && part[-1].move == part->move)
        part--;
    return part;
}

/* Whether it is known if the sum has this value. */
static bool is_decided(const Sum *sum, int64_t heap) {
    return !sum->largest ||
           (sum->unknown_count == 1 && decides(sum->largest->known, heap ^ sum->known, true));
}

static bool count_moves(Worker *worker, Node *part) {
    MoveList *list = &worker->counted;
    Result result;
    bool is_whole;
    if (!check(worker, rules_expand_within(worker->rules, part->position, MOST_LIST_WORDS, list,
                                           &result, &is_whole)))
        return false;
    part->size = 0;
    for (Step step = {0}; step_next(list, &step);)
        part->size++;
    worker->counts[COUNT_WORK] += WORK_OF_A_POSITION + move_list_size(list);
    return true;
}

/* Small parts go first, and those of which something is known. Where counting a part's moves would
 * cost too much, it is taken to be the smaller, the more its count of bits is from the parent's. */
static bool order_moves(Worker *worker, Level *level) {
    uint64_t counting = level->open_count * (WORK_OF_A_POSITION + move_list_size(&level->list));
    bool counts_moves = level->usual_work > MEASURING_FACTOR * counting;
    int32_t parent_bits = count_bits(level->node->position);
    const Node *last = level->children + level->child_count;
    for (size_t place = 0; place < level->open_count; place++) {
        Node *first = first_part(level, level->open[place]), *largest = level->open[place];
        for (Node *part = first; part < last && part->move == first->move; part++) {
            if (is_exact(part))
                continue;
            if (part->size == NO_SIZE && !counts_moves)
                part->size = -abs(count_bits(part->position) - parent_bits);
            else if (part->size == NO_SIZE && !count_moves(worker, part))
                return false;
            largest = part->size > largest->size ? part : largest;
        }
        largest->merit = 3 * largest->is_old - 2 * largest->size;
        level->open[place] = largest;
    }
    sort_open_children(level);
    return true;
}

static bool test_move(Worker *worker, uint32_t depth, Node *part, int64_t heap, Node *node) {
    const Level *level = worker->levels[depth];
    for (Node *first = first_part(level, part);;) {
        Sum sum = read_sum(worker, level, first);
        node->known.low |= sum.largest ? 0 : INT64_C(1) << sum.known;
        if (is_decided(&sum, heap))
            return true;
        Node *next = first;
        while (is_exact(next) || (next == sum.largest && sum.unknown_count > 1))
            next++;
        int64_t target = next == sum.largest ? heap ^ sum.known : ANY_HEAP;
        if (!worker_search(worker, depth + 1, next, target))
            return false;
    }
}

static bool is_ruled_out(const Node *node, int64_t heap) { return node->known.low >> heap & 1; }

/* Rules this value out if some move leads to it, and any other that a move turns out to have. */
static bool find_move(Worker *worker, uint32_t depth, Node *node, int64_t heap) {
    Level *level = worker->levels[depth];
    level->open_count = 0;
    for (Node *part = level->children; part < level->children + level->child_count;) {
        Sum sum = read_sum(worker, level, part);
        node->known.low |= sum.largest ? 0 : INT64_C(1) << sum.known;
        if (!is_decided(&sum, heap))
            level->open[level->open_count++] = sum.largest;
        part = sum.end;
    }
    if (!is_ruled_out(node, heap) && !order_moves(worker, level))
        return false;
    for (size_t place = 0; place < level->open_count && !is_ruled_out(node, heap); place++) {
        if (level->is_shared)
            sharing_take(worker->search, level, place);
        bool is_tested = test_move(worker, depth, level->open[place], heap, node);
        if (level->is_shared)
            sharing_release(worker->search, level->open[place]);
        if (!is_tested)
            return false;
    }
    return true;
}

/* The target goes first, since one move to it spares all the values below. */
bool couples_search(Worker *worker, uint32_t depth, Node *node, uint64_t before) {
    const Level *level = worker->levels[depth];
    int64_t target = level->target;
    uint32_t moves = read_parts(worker, worker->levels[depth]);
    if (!moves)
        return false;
    for (bool is_first = true; !worker->halt && !decides(node->known, target, true);
         is_first = false) {
        int64_t least = least_nim_value(node->known);
        int64_t heap = is_first && target != ANY_HEAP && target <= moves ? target : least;
        if (heap >= NIM_VALUES)
            return halt_at(worker, OBSTACLE_SHAPE);
        worker->counts[COUNT_WORK] += is_first ? 0 : level->child_count;
        worker->counts[COUNT_REPEATED_WORK] += is_first ? 0 : level->child_count;
        if (!find_move(worker, depth, node, heap))
            return false;
        if (heap == least_nim_value(node->known))
            node->known.high = heap;
        worker_store(worker, node, worker->counts[COUNT_WORK] - before);
    }
    return !worker->halt;
}
