/* Tests whether a position is worth its level's threshold: a search with a null window.
 *
 * The cheapest evidence comes first: moves that end the game, then the table's bounds for the
 * others, and only then a search of those that are still open, best first. */
#include "engines/alphabeta/parts.h"

/* What the moves seen so far are worth: the greatest of their low ends, and of their high ends. */
typedef struct Best {
    Interval worth;
    int64_t threshold;
    bool scored;
} Best;

ALWAYS_INLINE int64_t bound_before(int64_t bound, int64_t gain, bool scored) {
    if (!scored)
        return bound - (bound > 1) + (bound < -1);
    return bound == UNBOUNDED || bound == -UNBOUNDED ? bound : bound + gain;
}

typedef enum Verdict { VERDICT_OPEN, VERDICT_FAILS, VERDICT_SUFFICES } Verdict;

/* Takes in a move, if what is known of its position decides it. */
ALWAYS_INLINE Verdict judge(Best *best, const Node *child) {
    Interval known = child->known,
             seen = child->again ? known : (Interval){-known.high, -known.low};
    int64_t low = bound_before(seen.low, child->gain, best->scored);
    int64_t high = bound_before(seen.high, child->gain, best->scored);
    best->worth.low = low > best->worth.low ? low : best->worth.low;
    if (low >= best->threshold)
        return VERDICT_SUFFICES;
    if (high >= best->threshold)
        return VERDICT_OPEN;
    best->worth.high = high > best->worth.high ? high : best->worth.high;
    return VERDICT_FAILS;
}

/* Each of the three steps sets `*found` to a move that suffices, if it finds one. */

ALWAYS_INLINE bool read_moves(Worker *worker, Level *level, Best *best, const Node **found) {
    Rules *rules = worker->rules;
    const MoveList *list = &level->list;
    if (list->used & USED(ZM_RULES_PLUS))
        return halt_at(worker, OBSTACLE_SUM);
    size_t count = 0;
    int turn = level->node->position.turn;
    uint32_t move = 0;
    for (const int64_t *record = list->records; record < list->next; move++) {
        if ((count == level->room) && !worker_reserve_children(worker, level, count + 1))
            return false;
        Step step =
            list->used ? step_read(record, list->next) : (Step){.end = record_after(record)};
        if (step.overflowed || step.gain > MOST_GAIN || step.gain < -MOST_GAIN)
            return halt_at(worker, OBSTACLE_SHAPE);
        Position position = record_position(record, rules_next_turn(rules, turn, step.again));
        record = step.end;
        Result result = RESULT_NONE;
        if (rules->ops.over && !check(worker, rules->ops.over(rules, position, &result)))
            return false;
        Node *child = &level->children[count];
        child->position = position;
        child->gain = step.gain;
        child->prefer = step.prefer;
        child->again = step.again;
        child->move = move;
        child->known = result ? value_of_result(rules, result_for_mover(result, position.turn))
                              : worker->search->unknown[position.turn];
        Verdict verdict = judge(best, child);
        if (verdict == VERDICT_SUFFICES) {
            *found = child;
            break;
        }
        count += verdict == VERDICT_OPEN;
    }
    level->child_count = count;
    return true;
}

/* What the table has depends on the threads, so it must not choose among moves in a fixed order. */
ALWAYS_INLINE bool consult_table(Worker *worker, Level *level, const AlphaBeta *guide, Best *best,
                                 const Node **found) {
    const BoundTable *table = &worker->search->table;
    if (!worker_reserve_children(worker, level, level->child_count) ||
        !find_keys(worker, level->children, level->child_count, level->keys))
        return false;
    /* This fills the wait for the buckets. */
    if (level->child_count > 1 && !policy_weigh(worker, guide, level))
        return false;
    size_t count = 0, hits = 0;
    Node *child = level->children;
    for (; child < level->children + level->child_count && !*found; child++) {
        child->is_old = !guide && bound_table_get(table, child->key, child->hash, &child->known);
        Verdict verdict = child->is_old ? judge(best, child) : VERDICT_OPEN;
        *found = verdict == VERDICT_SUFFICES ? child : NULL;
        hits += child->is_old;
        level->open[count] = child;
        count += verdict == VERDICT_OPEN;
    }
    level->open_count = count;
    worker->counts[COUNT_HITS] += hits;
    worker->counts[COUNT_MISSES] += (size_t)(child - level->children) - hits;
    return true;
}

/* A run that follows a pause goes back to where that left off, whatever it has learnt since. */
static void follow_line(Worker *worker, uint32_t depth, bool is_fixed) {
    const Line *line = &worker->search->line;
    Level *level = worker->levels[depth];
    bool is_on_line = worker->followed == depth + 1 && depth + 1 < line->length;
    worker->followed = 0;
    for (size_t place = 0; is_on_line && place < level->open_count; place++)
        if (level->open[place]->hash == line->hashes[depth + 1]) {
            move_open_child(level, place, is_fixed ? place : 0);
            worker->followed = depth + 2;
            return;
        }
}

ALWAYS_INLINE bool search_moves(Worker *worker, uint32_t depth, bool is_fixed, Best *best,
                                const Node **found) {
    const AlphaBeta *search = worker->search;
    Level *level = worker->levels[depth];
    uint64_t before = worker->counts[COUNT_WORK];
    sort_open_children(level);
    if (worker->followed)
        follow_line(worker, depth, is_fixed);
    for (size_t place = 0; place < level->open_count; place++) {
        if (level->is_shared)
            sharing_take(search, level, place);
        Node *child = level->open[place];
        int64_t target = threshold_after(best->threshold, child->gain, best->scored);
        target = child->again ? target : 1 - target;
        if (place || is_fixed)
            child->is_old = bound_table_get(&search->table, child->key, child->hash, &child->known);
        bool is_decided =
            decides(child->known, target, false) || worker_search(worker, depth + 1, child, target);
        if (level->is_shared)
            sharing_release(search, child);
        if (!is_decided)
            return false;
        if (judge(best, child) == VERDICT_SUFFICES) {
            *found = child;
            if (level->open_count > 1 && !is_fixed && worker->search->learns)
                policy_learn(worker, level, place, worker->counts[COUNT_WORK] - before);
            break;
        }
    }
    return true;
}

static bool is_too_large(int64_t bound) {
    return (bound > MOST_SCORE && bound < UNBOUNDED) || (bound < -MOST_SCORE && bound > -UNBOUNDED);
}

/* What the moves alone decide is not worth a place in the table. */
ALWAYS_INLINE bool search(Worker *worker, uint32_t depth, Node *node, uint64_t before,
                          bool scored) {
    Level *level = worker->levels[depth];
    const AlphaBeta *guide = depth ? NULL : worker->search->inquiry->guide;
    Best best = {{-UNBOUNDED, -UNBOUNDED}, level->target, scored};
    const Node *found = NULL;
    if (!read_moves(worker, level, &best, &found))
        return false;
    bool is_plain = found || !level->child_count;
    if (!is_plain && !consult_table(worker, level, guide, &best, &found))
        return false;
    if (!is_plain && !found && !search_moves(worker, depth, guide, &best, &found))
        return false;
    if (scored && (is_too_large(best.worth.low) || is_too_large(best.worth.high)))
        return halt_at(worker, OBSTACLE_SHAPE);
    if (found) {
        best.worth.high = UNBOUNDED;
        worker->move = found->move;
    }
    node->known = interval_meet(node->known, best.worth);
    if (!is_plain)
        worker_store(worker, node, worker->counts[COUNT_WORK] - before);
    return true;
}

bool negamax_search(Worker *worker, uint32_t depth, Node *node, uint64_t before) {
    return worker->rules->scored ? search(worker, depth, node, before, true)
                                 : search(worker, depth, node, before, false);
}
