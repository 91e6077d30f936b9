/* Learns which moves to try first, knowing nothing of the game.
 *
 * A move's pattern is a hash of the bits in which its position differs from its siblings': in most
 * board games, of the cells that it touches. A context is a hash of one small piece of the position
 * that it is made in. A move's merit is the sum of a weight for its pattern in each context.
 *
 * Take each move's chance to be in proportion to 2^merit. When one suffices, the weights take a
 * step of gradient ascent on the logarithm of its chance. All of it is done in integers, so that
 * the order is the same on every machine. */
#include "engines/alphabeta/parts.h"

#include <stdlib.h>

enum { UNIT = 512 };        /* of merit, which doubles a chance */
enum { STEP = 22 };         /* for each bit of the work that the lesson took */
enum { CERTAIN = 1 << 16 }; /* as a chance */
enum { SHORT_POSITION = 4, GROUPS = 12, MOST_KINDS = 16, SHORT_SORT = 32 };

#define MIX UINT64_C(0x9e3779b97f4a7c15)

static uint16_t fold(uint64_t bits) { return (uint16_t)((bits ^ bits >> 32) * MIX >> 48); }

/* A short position is taken to be bitboards, and is cut into bytes. */
static void find_contexts(Level *level, Position parent) {
    uint32_t count = 0;
    uint64_t turn = (uint64_t)parent.turn << 16;
    level->contexts[count++] = fold(turn);
    if (parent.count <= SHORT_POSITION) {
        for (uint32_t i = 0; i < parent.count; i++) {
            uint64_t place = turn + ((uint64_t)i << 12), rest = (uint64_t)parent.items[i];
            for (; rest && count < MOST_CONTEXTS; rest >>= 8)
                level->contexts[count++] = (uint16_t)(((place += 256) + (rest & 255)) * MIX >> 48);
        }
    } else {
        uint32_t size = (parent.count + GROUPS - 1) / GROUPS;
        for (uint32_t first = 0; first < parent.count; first += size) {
            uint64_t hash = turn + first + 1;
            for (uint32_t i = first; i < first + size && i < parent.count; i++)
                hash = (hash ^ hash >> 29) * MIX + (uint64_t)parent.items[i];
            level->contexts[count++] = fold(hash);
        }
    }
    level->context_count = count;
}

static int64_t item_or_zero(Position position, uint32_t i) {
    return i < position.count ? position.items[i] : 0;
}

/* The position as it would be after no move in particular. Three moves that lie far apart in the
 * list seldom touch the same bit, so it has the bits that most of those three have. */
static bool find_common(Worker *worker, const Level *level, Position *out) {
    size_t count = level->child_count;
    Position three[] = {level->children[0].position, level->children[count - 1].position,
                        count > 2 ? level->children[count / 2].position : level->node->position};
    IntList *common = &worker->spellings[0];
    for (size_t i = 0; i < COUNT_OF(three); i++)
        if (!spell(worker, &three[i], &worker->spellings[i]))
            return false;
    common->count = 0; /* so it stays where it is, if it holds the first of the three */
    if (!check(worker, int_list_reserve(worker->rules->context, common, three[0].count)))
        return false;
    for (uint32_t i = 0; i < three[0].count; i++) {
        int64_t a = three[0].items[i], b = item_or_zero(three[1], i), c = item_or_zero(three[2], i);
        common->at[i] = (a & b) | (c & (a | b));
    }
    *out = (Position){common->at, three[0].count, 0};
    return true;
}

static bool find_merits(Worker *worker, const Policy *policy, Level *level) {
    Position parent = level->node->position, common;
    if (!spell(worker, &parent, worker->spellings))
        return false;
    find_contexts(level, parent);
    if (!find_common(worker, level, &common))
        return false;
    for (size_t place = 0; place < level->open_count; place++) {
        Node *child = level->open[place];
        Position after = child->position;
        if (!spell(worker, &after, &worker->spellings[1]))
            return false;
        uint64_t hash = 0;
        for (uint32_t i = 0; i < after.count; i++)
            hash =
                (hash + (uint64_t)(after.items[i] ^ item_or_zero(common, i))) * MIX + (hash >> 32);
        uint16_t pattern = child->pattern = fold(hash);
        int64_t gain = child->gain < -MOST_KINDS ? -MOST_KINDS : child->gain;
        child->kind = (uint16_t)(2 * (gain < MOST_KINDS ? gain : MOST_KINDS) + child->again);
        int32_t merit = child->kind ? policy->weights[child->kind] : 0;
        for (uint32_t i = 0; i < level->context_count; i++)
            merit += policy->weights[(uint16_t)(level->contexts[i] + pattern)];
        child->merit = merit;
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

/* Sorts by `prefer` alone, and returns whether that leaves a tie. */
static bool sort_by_hints(Level *level) {
    for (size_t place = 0; place < level->open_count; place++)
        level->open[place]->merit = 0;
    sort_open_children(level);
    for (size_t place = 1; place < level->open_count; place++)
        if (level->open[place]->prefer == level->open[place - 1]->prefer)
            return true;
    return false;
}

bool policy_order(Worker *worker, const Policy *policy, Level *level) {
    level->context_count = 0;
    if (level->open_count < 2 ||
        (level->list.used & USED(ZM_RULES_PREFER) && !sort_by_hints(level)))
        return true;
    if (!find_merits(worker, policy, level))
        return false;
    sort_open_children(level);
    return true;
}

/* About CERTAIN * 2^(-behind / UNIT). */
static uint32_t odds(int32_t behind) {
    uint32_t halvings = (uint32_t)behind / UNIT, rest = (uint32_t)behind % UNIT;
    return halvings > 16 ? 0 : (CERTAIN - rest * (CERTAIN / UNIT / 2)) >> halvings;
}

/* A weight that overflows only spoils the order for a while. */
static void adjust(int16_t *weight, int32_t change) { *weight = (int16_t)(*weight + change); }

/* Only the moves with the same `prefer` as the one that sufficed were its rivals. */
void policy_learn(Policy *policy, const Level *level, size_t place, uint64_t work) {
    Node *const *open = level->open, *const *end = open + level->open_count;
    const Node *found = open[place];
    int32_t most = found->merit;
    for (Node *const *child = open; child < end; child++)
        if ((*child)->prefer == found->prefer && (*child)->merit > most)
            most = (*child)->merit;
    uint64_t total = 0;
    for (Node *const *child = open; child < end; child++)
        total += (*child)->prefer == found->prefer ? odds(most - (*child)->merit) : 0;
    int32_t step = STEP * (64 - __builtin_clzll(work / WORK_OF_A_POSITION | 1));
    uint64_t share = ((uint64_t)step << 32) / total;
    for (Node *const *child = open; child < end; child++) {
        if ((*child)->prefer != found->prefer)
            continue;
        int32_t loss = (int32_t)((odds(most - (*child)->merit) * share + (1U << 31)) >> 32);
        int32_t change = (*child == found ? step : 0) - loss;
        if (!change)
            continue;
        if ((*child)->kind)
            adjust(&policy->weights[(*child)->kind], change);
        for (uint32_t i = 0; i < level->context_count; i++)
            adjust(&policy->weights[(uint16_t)(level->contexts[i] + (*child)->pattern)], change);
    }
}
