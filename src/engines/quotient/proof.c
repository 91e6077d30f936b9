/* The values are right if two conditions hold for each value v below the ceiling: no move joins two
 * sums of the value v, and every sum with a larger value and a move has a move to one. Say that a
 * part *hits in the context* y if y times one of its options has the value v.
 *
 * The first condition is that a part of the element g hits in no context y for which y g has the
 * value v.
 *
 * The second fails at a sum of a larger value if none of its parts hits in the context of the
 * others. Such a sum is built part by part. The state (x, z) says that some parts have the product
 * x, that x z has a larger value, and that none of them hits if the parts still to come have the
 * product z. A part of the element g leads from (x, z g) to (x g, z), unless it hits in the context
 * x z. A failure is a path from some (1, z) to some (x, 1).
 *
 * Parts commute, so each is applied once to all states, those that it adds included. The states
 * then lie in the order of their least sums, and the first failure is the least. */
#include "engines/quotient/proof.h"

#include <string.h>

enum { STEPS_OF_A_PART = 200, STEPS_OF_A_RUN = 6, STEPS_OF_A_STATE = 8, STATES_AT_ONCE = 1024 };

typedef struct ProofState {
    Element x, z;
    uint32_t parent;
} ProofState;

/* The proof for one value. Its sets of elements are bits, and share one block. */
typedef struct ProofLevel {
    size_t words;
    uint64_t *targets; /* for each y, the x for which x y has the value */
    uint64_t *common;  /* for each g, the contexts in which every part of that element hits */
    uint64_t *reached; /* for each x, the z with (x, z) among the states */
    uint64_t *hits;    /* the contexts in which the part at hand hits */
    ProofState *states;
    size_t state_count, state_room;
    size_t kept;    /* the states before those of the part at hand */
    Origin *layers; /* the first state that each part added, as `parent` */
    size_t layer_count, layer_room;
} ProofLevel;

static const size_t NOWHERE = SIZE_MAX;

static bool has(const uint64_t *set, size_t x) { return set[x / 64] >> x % 64 & 1; }
static void flip(uint64_t *set, size_t x) { set[x / 64] ^= UINT64_C(1) << x % 64; }

void quotient_proof_free(Context *context, QuotientProof *proof) {
    for (size_t i = 0; i < proof->level_count; i++) {
        memory_free(context, proof->levels[i].targets);
        memory_free(context, proof->levels[i].states);
        memory_free(context, proof->levels[i].layers);
    }
    memory_free(context, proof->levels);
    memory_free(context, proof->options);
    memory_free(context, proof->factors);
    memory_free(context, proof->starts);
    *proof = (QuotientProof){0};
}

static zm_status begin_level(QuotientWork *work, ProofLevel *level, const Monoid *monoid,
                             size_t value) {
    size_t order = monoid->order, words = level->words = (order + 63) / 64;
    level->targets = memory_new(work->context, 3 * order + 1, words * sizeof(uint64_t));
    if (!level->targets)
        return ZM_LIMIT;
    level->common = level->targets + order * words;
    level->reached = level->common + order * words;
    level->hits = level->reached + order * words;
    TRY(memory_grow(work->context, &level->states, &level->state_room, order, sizeof(ProofState)));
    for (size_t y = 0; y < order; y++) {
        TRY(work_spend(work, order));
        const Element *row = monoid_row(monoid, y);
        for (size_t word = 0; word < words; word++) {
            uint64_t bits = 0;
            for (size_t x = word * 64 + 64 < order ? word * 64 + 64 : order; x-- > word * 64;)
                bits = 2 * bits + (monoid->values[row[x]] == value);
            level->targets[y * words + word] = bits;
            level->common[y * words + word] = UINT64_MAX;
        }
        if (monoid->values[y] > value) {
            level->states[level->state_count++] = (ProofState){.z = (Element)y};
            flip(level->reached, y);
        }
    }
    return ZM_OK;
}

static zm_status begin(QuotientWork *work, QuotientProof *proof, const Monoid *monoid) {
    Context *context = work->context;
    quotient_proof_free(context, proof);
    size_t levels = 1;
    for (size_t x = 0; x < monoid->order; x++)
        while (levels <= monoid->values[x] && levels < work->rules.ceiling)
            levels++;
    proof->options = memory_new(context, monoid->order, sizeof *proof->options);
    if (proof->options)
        proof->factors = memory_new(context, monoid->order, sizeof *proof->factors);
    if (proof->factors)
        proof->starts = memory_new(context, monoid->order + 2, sizeof *proof->starts);
    if (proof->starts)
        proof->levels = memory_new(context, levels, sizeof *proof->levels);
    if (!proof->levels)
        return ZM_LIMIT;
    proof->level_count = levels;
    for (size_t value = 0; value < levels; value++)
        TRY(begin_level(work, &proof->levels[value], monoid, value));
    return ZM_OK;
}

static zm_status mark_options(QuotientWork *work, const Quotient *quotient, size_t part,
                              uint8_t *restrict options) {
    size_t order = quotient->monoid.order;
    const Element *products = quotient->monoid.products;
    memset(options, 0, order);
    PartCuts run;
    for (size_t i = 0; work_cuts(work, part, i, &run); i++) {
        QuotientCuts cuts = run.cuts;
        TRY(work_spend(work, STEPS_OF_A_RUN + cuts.end - cuts.first));
        const Element *map = quotient->map + run.base;
        for (size_t left = (size_t)cuts.first; left < cuts.end; left++)
            options[products[map[left] * order + map[cuts.rest - left]]] = 1;
    }
    return ZM_OK;
}

/* Takes a part in hand, whose options are all mapped. */
static zm_status find_hits(QuotientWork *work, QuotientProof *proof, const Quotient *quotient,
                           size_t part, bool *has_move) {
    TRY(mark_options(work, quotient, part, proof->options));
    for (ProofLevel *level = proof->levels; level < proof->levels + proof->level_count; level++) {
        size_t order = quotient->monoid.order, words = level->words, distinct = 0;
        uint64_t *restrict hits = level->hits;
        memset(hits, 0, words * sizeof *hits);
        for (size_t y = 0; y < order; y++) {
            if (!proof->options[y])
                continue;
            distinct++;
            for (size_t word = 0; word < words; word++)
                hits[word] |= level->targets[y * words + word];
        }
        *has_move = distinct;
        level->kept = level->state_count;
        TRY(work_spend(work, STEPS_OF_A_PART + 2 * order + distinct * words));
    }
    return ZM_OK;
}

/* The least context in which the part at hand, as `g`, breaks the first condition. */
static size_t find_clash(const ProofLevel *level, size_t g) {
    for (size_t word = 0; word < level->words; word++) {
        uint64_t both = level->hits[word] & level->targets[g * level->words + word];
        if (both)
            return word * 64 + (size_t)__builtin_ctzll(both);
    }
    return NOWHERE;
}

/* Whether the part at hand, as `g`, leads anywhere that no earlier part does. */
static bool is_new(const ProofLevel *level, size_t g) {
    for (size_t word = 0; word < level->words; word++)
        if (level->common[g * level->words + word] & ~level->hits[word])
            return true;
    return false;
}

static void keep_hits(ProofLevel *level, size_t g) {
    for (size_t word = 0; word < level->words; word++)
        level->common[g * level->words + word] &= level->hits[word];
}

static void sort_factors(QuotientProof *proof, const Monoid *monoid, size_t g) {
    const Element *times_g = monoid_row(monoid, g);
    memset(proof->starts, 0, (monoid->order + 2) * sizeof *proof->starts);
    for (size_t z = 0; z < monoid->order; z++)
        proof->starts[times_g[z] + 2]++;
    for (size_t z = 0; z < monoid->order; z++)
        proof->starts[z + 2] += proof->starts[z + 1];
    for (size_t z = 0; z < monoid->order; z++)
        proof->factors[proof->starts[times_g[z] + 1]++] = (Element)z;
}

/* Applies the part at hand, as `g`, to all states, or until it leads from one to a failure. */
static zm_status spread(QuotientWork *work, QuotientProof *proof, ProofLevel *level,
                        const Monoid *monoid, size_t g, size_t *failed) {
    const Element *times_g = monoid_row(monoid, g);
    sort_factors(proof, monoid, g);
    uint64_t steps = 4 * monoid->order;
    for (size_t at = 0; at < level->state_count; at++) {
        if (at % STATES_AT_ONCE == 0) {
            TRY(work_spend(work, steps));
            steps = 0;
        }
        ProofState state = level->states[at];
        const Element *times_x = monoid_row(monoid, state.x);
        uint64_t *reached = level->reached + times_g[state.x] * level->words;
        uint32_t first = proof->starts[state.z], end = proof->starts[state.z + 1];
        steps += STEPS_OF_A_STATE + 2 * (end - first);
        for (uint32_t i = first; i < end; i++) {
            Element z = proof->factors[i];
            if ((z && has(reached, z)) || has(level->hits, times_x[z]))
                continue;
            if (!z) {
                *failed = at;
                return ZM_OK;
            }
            if (level->state_count == level->state_room)
                TRY(memory_grow(work->context, &level->states, &level->state_room,
                                level->state_count + 1, sizeof state));
            level->states[level->state_count++] = (ProofState){times_g[state.x], z, (uint32_t)at};
            flip(reached, z);
        }
    }
    *failed = NOWHERE;
    return work_spend(work, steps);
}

/* Replaces `least` by `sum` if that comes sooner, or if `least` is empty. Empties `sum`. */
static void keep_least(PartSum *least, PartSum *sum) {
    size_t at = 0;
    while (at < least->count && at < sum->count && least->parts[at] == sum->parts[at])
        at++;
    if (!least->count ||
        (at < least->count && (at == sum->count || sum->parts[at] < least->parts[at]))) {
        PartSum other = *least;
        *least = *sum;
        *sum = other;
    }
    sum->count = 0;
}

/* `sum` is empty, and is room to work in. */
static zm_status check_level(QuotientWork *work, QuotientProof *proof, ProofLevel *level,
                             const Quotient *quotient, uint32_t part, PartSum *failure,
                             PartSum *sum) {
    Context *context = work->context;
    const Monoid *monoid = &quotient->monoid;
    size_t g = quotient->map[part], at = find_clash(level, g);
    if (at != NOWHERE) {
        TRY(part_sum_add(context, sum, part));
        for (; at; at = monoid->origins[at].parent)
            TRY(part_sum_add(context, sum, monoid->origins[at].part));
        keep_least(failure, sum);
    }
    if (!is_new(level, g))
        return ZM_OK;

    TRY(memory_grow(context, &level->layers, &level->layer_room, level->layer_count + 1,
                    sizeof *level->layers));
    level->layers[level->layer_count++] = (Origin){(uint32_t)level->state_count, part};
    TRY(spread(work, proof, level, monoid, g, &at));
    keep_hits(level, g);
    if (at == NOWHERE)
        return ZM_OK;
    TRY(part_sum_add(context, sum, part));
    for (size_t layer = level->layer_count; layer--;)
        for (; at >= level->layers[layer].parent; at = level->states[at].parent)
            TRY(part_sum_add(context, sum, level->layers[layer].part));
    keep_least(failure, sum);
    return ZM_OK;
}

static zm_status check_parts(QuotientWork *work, QuotientProof *proof, const Quotient *quotient,
                             PartSum *failure, PartSum *sum) {
    for (uint32_t part = 0; part < quotient->parts; part++) {
        if (failure->count && part > failure->parts[0])
            break;
        bool has_move = false;
        TRY(find_hits(work, proof, quotient, part, &has_move));
        assert(has_move || !quotient->map[part]);
        for (size_t i = 0; has_move && i < proof->level_count; i++)
            TRY(check_level(work, proof, &proof->levels[i], quotient, part, failure, sum));
    }
    return ZM_OK;
}

zm_status quotient_proof_check(QuotientWork *work, QuotientProof *proof, const Quotient *quotient,
                               PartSum *failure) {
    PartSum sum = {0};
    failure->count = 0;
    TRY(begin(work, proof, &quotient->monoid));
    zm_status status = check_parts(work, proof, quotient, failure, &sum);
    memory_free(work->context, sum.parts);
    return status;
}

/* Whether the part at hand, as `g`, meets the first condition; and with `if_old`, is nothing new.
 */
static bool may_be(const QuotientProof *proof, size_t g, bool if_old) {
    for (size_t i = 0; i < proof->level_count; i++)
        if ((if_old && is_new(&proof->levels[i], g)) || find_clash(&proof->levels[i], g) != NOWHERE)
            return false;
    return true;
}

/* Extends the proof to the part at hand as `g`, or else leaves it as it was. */
static zm_status try_element(QuotientWork *work, QuotientProof *proof, const Monoid *monoid,
                             size_t g, bool *serves) {
    ProofLevel *end = proof->levels + proof->level_count;
    size_t failed = NOWHERE;
    for (ProofLevel *level = proof->levels; level < end && failed == NOWHERE; level++)
        if (is_new(level, g))
            TRY(spread(work, proof, level, monoid, g, &failed));
    *serves = failed == NOWHERE;
    for (ProofLevel *level = proof->levels; level < end; level++) {
        if (*serves)
            keep_hits(level, g);
        while (!*serves && level->state_count > level->kept) {
            ProofState state = level->states[--level->state_count];
            flip(level->reached + state.x * level->words, state.z);
        }
    }
    return ZM_OK;
}

/* At most one element serves, since some context tells any two apart. The quick test comes first.
 */
zm_status quotient_proof_place(QuotientWork *work, QuotientProof *proof, const Quotient *quotient,
                               Element *out, bool *found) {
    const Monoid *monoid = &quotient->monoid;
    bool has_move = false;
    TRY(find_hits(work, proof, quotient, quotient->parts, &has_move));
    *out = 0;
    *found = !has_move;
    for (int pass = 0; pass < 2; pass++)
        for (size_t g = 0; g < monoid->order && !*found; g++) {
            *out = (Element)g;
            if (may_be(proof, g, pass == 0))
                TRY(try_element(work, proof, monoid, g, found));
        }
    return ZM_OK;
}
