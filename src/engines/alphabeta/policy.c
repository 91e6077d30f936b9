/* Learns which moves to try first, knowing nothing of the game.
 *
 * A move's pattern is a hash of the way in which its position differs from its siblings': in most
 * board games, of the cells that it touches. Its kind is its gain, and whether it moves again. Its
 * merit is the sum of a weight for each. Those weights follow the endgames of the moment, so
 * positions high in the tree rely more on a third, which only they train, and slowly.
 *
 * Take each move's chance to be in proportion to 2^merit. When one suffices, the weights take a
 * step of gradient ascent on the logarithm of its chance. All of it is done in integers, so that
 * the order is the same on every machine. */
#include "engines/alphabeta/parts.h"

#include <stdlib.h>

enum { UNIT = 1 << 15 };  /* of merit, which doubles a chance */
enum { STEP = UNIT / 6 }; /* for each bit of the work that the lesson took */
enum { HIGH_WORK = 1 << 11, HIGH_PATIENCE = 4 };
enum { MOST_WEIGHT = 1 << 28, CERTAIN = 1 << 16 };
enum { FEW_ITEMS = 4, SHORT_SORT = 32 };

#define MIX UINT64_C(0x9e3779b97f4a7c15)

static int64_t item_or_zero(Position position, uint32_t i) {
    return i < position.count ? position.items[i] : 0;
}

/* Whether they differ in three bits at most. */
static bool is_near(int64_t a, int64_t b) {
    uint64_t odd = (uint64_t)(a ^ b);
    odd &= odd - 1;
    odd &= odd - 1;
    return !(odd & (odd - 1));
}

/* The position as it would be after no move in particular. Three moves that lie far apart in the
 * list seldom touch the same bit, so it has the bits that most of them have. Among a few bitboards,
 * the parent's own corrects that, though the two sides' may have changed places. Among many items,
 * one on which all three differ names the move, and is taken whole. */
static bool find_common(Worker *worker, const Level *level, Position *out) {
    size_t count = level->child_count;
    Position seen[SPELLINGS] = {level->children[0].position, level->children[count - 1].position,
                                count > 2 ? level->children[count / 2].position
                                          : level->node->position,
                                level->node->position};
    IntList *common = &worker->spellings[0];
    for (size_t i = 0; i < SPELLINGS; i++)
        if (!spell(worker, &seen[i], &worker->spellings[i]))
            return false;
    common->count = 0; /* so it stays where it is, if it holds the first of them */
    if (!check(worker, int_list_reserve(worker->rules->context, common, seen[0].count)))
        return false;
    for (uint32_t i = 0; i < seen[0].count; i++) {
        int64_t a = seen[0].items[i], b = item_or_zero(seen[1], i), c = item_or_zero(seen[2], i);
        int64_t most = (a & b) | (c & (a | b));
        int64_t same = item_or_zero(seen[3], i), other = item_or_zero(seen[3], i ^ 1);
        if (a != b && seen[0].count <= FEW_ITEMS && most != same && most != other)
            most = is_near(most, same) ? same : is_near(most, other) ? other : most;
        if (seen[0].count > FEW_ITEMS && !worker->rules->symbols.count && a != b && a != c &&
            b != c)
            most = 0;
        common->at[i] = most;
    }
    *out = (Position){common->at, seen[0].count, 0};
    return true;
}

bool policy_weigh(Worker *worker, const AlphaBeta *guide, Level *level) {
    const Policy *policy = (guide ? guide->workers[0] : worker)->policy;
    const _Atomic int32_t *high = (guide ? guide : worker->search)->high_weights;
    Position common;
    level->is_high = level->usual_work >= HIGH_WORK || guide;
    if (!find_common(worker, level, &common))
        return false;
    for (Node *child = level->children; child < level->children + level->child_count; child++) {
        Position after = child->position;
        if (!spell(worker, &after, &worker->spellings[1]))
            return false;
        uint64_t hash = (uint64_t)level->node->position.turn * MIX;
        for (uint32_t i = 0; i < after.count; i++) {
            hash = (hash ^ ((uint64_t)after.items[i] - (uint64_t)item_or_zero(common, i))) * MIX;
            hash ^= hash >> 32;
        }
        child->pattern = (uint16_t)(hash * MIX >> (64 - PATTERN_BITS));
        child->kind = (uint16_t)((2 * (uint64_t)child->gain + child->again) % KINDS);
        child->merit = policy->patterns[child->pattern] + policy->kinds[child->kind];
        if (level->is_high)
            child->merit = child->merit / 2 + LOAD(high[child->pattern]);
    }
    return true;
}

/* Ties keep the order of the rules. */
ALWAYS_INLINE bool comes_before(const Node *a, const Node *b) {
    return a->prefer != b->prefer ? a->prefer > b->prefer
           : a->merit != b->merit ? a->merit > b->merit
                                  : a < b;
}

static int compare_children(const void *a, const void *b) {
    const Node *left = *(Node *const *)a, *right = *(Node *const *)b;
    return comes_before(right, left) - comes_before(left, right);
}

void sort_open_children(Level *level) {
    Node **open = level->open;
    if (level->open_count > SHORT_SORT) {
        qsort(open, level->open_count, sizeof(Node *), compare_children);
        return;
    }
    for (size_t i = 1; i < level->open_count; i++) {
        Node *child = open[i];
        size_t place = i;
        for (; place > 0 && comes_before(child, open[place - 1]); place--)
            open[place] = open[place - 1];
        open[place] = child;
    }
}

void move_open_child(Level *level, size_t from, size_t to) {
    Node *child = level->open[from];
    memmove(level->open + to + 1, level->open + to, (from - to) * sizeof(Node *));
    level->open[to] = child;
}

/* About CERTAIN * 2^(-behind / UNIT). */
static uint32_t odds(int32_t behind) {
    uint32_t halvings = (uint32_t)behind / UNIT, rest = (uint32_t)behind % UNIT;
    return halvings > 16 ? 0 : (CERTAIN - rest * (CERTAIN / UNIT / 2)) >> halvings;
}

static int32_t adjusted(int32_t weight, int32_t change) {
    int32_t sum = weight + change;
    return sum > MOST_WEIGHT ? MOST_WEIGHT : sum < -MOST_WEIGHT ? -MOST_WEIGHT : sum;
}

/* Only the moves with the same `prefer` as the one that sufficed were its rivals. */
void policy_learn(Worker *worker, const Level *level, size_t place, uint64_t work) {
    Policy *policy = worker->policy;
    Node *const *open = level->open, *const *end = open + level->open_count;
    const Node *found = open[place];
    int32_t most = found->merit;
    for (Node *const *child = open; child < end; child++)
        if ((*child)->prefer == found->prefer && (*child)->merit > most)
            most = (*child)->merit;
    uint64_t total = 0;
    for (Node *const *child = open; child < end; child++)
        total += (*child)->prefer == found->prefer ? odds(most - (*child)->merit) : 0;
    if (total <= odds(most - found->merit))
        return;
    int32_t step = STEP * (64 - __builtin_clzll(work / WORK_OF_A_POSITION | 1));
    uint64_t share = ((uint64_t)step << 32) / total;
    for (Node *const *child = open; child < end; child++) {
        if ((*child)->prefer != found->prefer)
            continue;
        int32_t loss = (int32_t)(odds(most - (*child)->merit) * share >> 32);
        int32_t change = (*child == found ? step : 0) - loss;
        uint16_t pattern = (*child)->pattern, kind = (*child)->kind;
        _Atomic int32_t *high = &worker->search->high_weights[pattern];
        policy->patterns[pattern] = adjusted(policy->patterns[pattern], change);
        if (level->is_high)
            atomic_store_explicit(high, adjusted(LOAD(*high), change / HIGH_PATIENCE),
                                  memory_order_relaxed);
        if (kind)
            policy->kinds[kind] = adjusted(policy->kinds[kind], change);
    }
}
