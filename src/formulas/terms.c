/* Terms are enumerated by cost, each level from those below it. */
#include "formulas/terms.h"

#include "base/memory.h"
#include "base/random.h"

enum { ROOM_FOR_FAMILIES = 600, ROOM_FOR_BEATTY = 64, TRIES_PER_TERM = 5 };

static const struct {
    int cost;
    bool commutes;
    int most_constant; /* that may be an operand */
    int cost_with_constant;
} kinds[TERM_BEATTY] = {[TERM_ADD] = {2, true, 3, 2},
                        [TERM_SUBTRACT] = {2, false, 3, 2},
                        [TERM_MULTIPLY] = {3, true, 10, 1},
                        [TERM_DIVIDE] = {4, false, 10, 3},
                        [TERM_MODULO] = {3, false, LARGEST_CONSTANT, 2},
                        [TERM_XOR] = {3, true, 0, 0},
                        [TERM_GCD] = {4, true, 0, 0},
                        [TERM_MIN] = {3, true, 2, 5},
                        [TERM_MAX] = {3, true, 1, 6},
                        [TERM_AND] = {5, true, 0, 0},
                        [TERM_OR] = {5, true, 0, 0},
                        [TERM_ABS] = {1, false, 0, 0},
                        [TERM_ISQRT] = {5, false, 0, 0},
                        [TERM_POPCOUNT] = {5, false, 0, 0},
                        [TERM_BINARY_DIGITS] = {6, false, 0, 0},
                        [TERM_DECIMAL_DIGITS] = {6, false, 0, 0},
                        [TERM_DIGIT_SUM] = {7, false, 0, 0},
                        [TERM_LOWEST_BIT] = {6, false, 0, 0},
                        [TERM_TRAILING_ZEROS] = {7, false, 0, 0},
                        [TERM_POWER_OF_TWO] = {6, false, 0, 0}};

uint64_t terms_shape(const Terms *terms, const int64_t *values) {
    uint64_t shape = 0;
    for (size_t i = 0; i < terms->sample->count; i++)
        shape += terms->weights[i] * (uint64_t)(values[i] - values[0]);
    return shape;
}

/* Terms are told apart by their hashes alone: a collision only loses a candidate. */
static Term **find_slot(const Terms *terms, const Term *term) {
    Random mixer = {term->shape + (uint64_t)term->value[0]};
    for (size_t at = random_next(&mixer);; at++) {
        Term **slot = &terms->table[at & terms->table_mask];
        if (!*slot || ((*slot)->shape == term->shape && (*slot)->value[0] == term->value[0]))
            return slot;
    }
}

const Term *terms_add(Terms *terms, Recipe recipe) {
    if (terms->stored >= terms->limit || recipe.cost > MOST_TERM_COST)
        return NULL;
    Term *term = &terms->store[terms->stored];
    term->kind = recipe.kind;
    term->cost = recipe.cost;
    term->left = recipe.left;
    term->right = recipe.right;
    term->number = recipe.number;
    term->slope = recipe.slope;
    terms->tries++;
    if (!term_evaluate(term, terms->sample))
        return NULL;
    if (term->kind == TERM_CONSTANT)
        return &terms->store[terms->stored++];
    term->shape = terms_shape(terms, term->value);
    Term **slot = find_slot(terms, term);
    if (!term->shape || (*slot && (*slot)->cost <= term->cost))
        return *slot;
    terms->stored++;
    *(terms->last[term->cost] ? &terms->last[term->cost]->next : &terms->first[term->cost]) = term;
    return *slot = terms->last[term->cost] = term;
}

/* A product with a remainder is a condition in disguise, which reads better as one. */
static int combined_cost(TermKind kind, const Term *left, const Term *right) {
    enum { DISGUISE_COST = 8 };
    int operands = left->cost + right->cost;
    if (left->kind == TERM_CONSTANT || right->kind == TERM_CONSTANT)
        return operands + kinds[kind].cost_with_constant;
    bool is_disguise =
        kind == TERM_MULTIPLY && (left->kind == TERM_MODULO || right->kind == TERM_MODULO);
    return operands + kinds[kind].cost + (is_disguise ? DISGUISE_COST : 0);
}

const Term *terms_combine(Terms *terms, TermKind kind, const Term *left, const Term *right) {
    if (!left || (!right && kind < TERM_ABS))
        return NULL;
    int cost = right ? combined_cost(kind, left, right) : left->cost + kinds[kind].cost;
    return terms_add(terms, (Recipe){.kind = kind, .cost = cost, .left = left, .right = right});
}

static bool is_full(const Terms *terms) {
    return terms->stored >= terms->limit || terms->tries > TRIES_PER_TERM * terms->limit;
}

static void extend_by_constants(Terms *terms, TermKind kind, const Term *term, int cost) {
    for (int number = kind == TERM_MAX ? 0 : 1; number <= kinds[kind].most_constant; number++) {
        const Term *constant = terms->constants[number];
        if (combined_cost(kind, term, constant) == cost)
            terms_combine(terms, kind, kind == TERM_MULTIPLY ? constant : term,
                          kind == TERM_MULTIPLY ? term : constant);
    }
}

/* Adds what has this cost, and has the term as its dearer operand. */
static void extend(Terms *terms, TermKind kind, const Term *term, int cost) {
    int rest = cost - term->cost - kinds[kind].cost;
    if (kind >= TERM_ABS) {
        if (!rest)
            terms_combine(terms, kind, term, NULL);
        return;
    }
    extend_by_constants(terms, kind, term, cost);
    if (rest < 0 || rest > term->cost)
        return;
    for (const Term *other = terms->first[rest]; other && !is_full(terms); other = other->next) {
        bool is_peer = rest == term->cost;
        if (is_peer && other < term)
            continue;
        terms_combine(terms, kind, term, other);
        if (!kinds[kind].commutes)
            terms_combine(terms, kind, other, term);
    }
}

static zm_status enumerate(Terms *terms, int bound) {
    for (int cost = VARIABLE_COST + 1; cost < bound && cost <= MOST_TERM_COST; cost++) {
        for (TermKind kind = TERM_ADD; kind < TERM_BEATTY && !is_full(terms); kind++) {
            TRY(context_poll(terms->sample->facts->context));
            for (int below = 0; below < cost; below++)
                for (const Term *term = terms->first[below]; term && !is_full(terms);
                     term = term->next)
                    extend(terms, kind, term, cost);
        }
    }
    return ZM_OK;
}

static void add_leaves(Terms *terms) {
    Random random = {1};
    for (size_t i = 0; i < SAMPLE_ROWS; i++)
        terms->weights[i] = random_next(&random);
    for (int64_t number = 0; number <= LARGEST_CONSTANT; number++)
        terms->constants[number] = terms_add(
            terms, (Recipe){.kind = TERM_CONSTANT, .cost = number_cost(number), .number = number});
    for (int64_t index = 0; index < (int64_t)terms->sample->facts->width; index++) {
        const Term *term = terms_add(
            terms, (Recipe){.kind = TERM_VARIABLE, .cost = VARIABLE_COST, .number = index});
        if (term && term->number == index)
            terms->variables[terms->variable_count++] = term;
    }
}

zm_status terms_build(Terms *terms, size_t most, int bound) {
    Context *context = terms->sample->facts->context;
    terms->room = most + ROOM_FOR_FAMILIES + ROOM_FOR_BEATTY;
    terms->table_mask = ((size_t)2 << bit_length(terms->room)) - 1;
    terms->store = memory_new(context, terms->room, sizeof(Term));
    terms->sorted = terms->store ? memory_new(context, terms->room, sizeof(Term *)) : NULL;
    terms->table =
        terms->sorted ? memory_new(context, terms->table_mask + 1, sizeof(Term *)) : NULL;
    if (!terms->table)
        return ZM_LIMIT;
    terms->limit = ROOM_FOR_FAMILIES;
    add_leaves(terms);
    terms_add_folds(terms);
    terms_add_linear_forms(terms);
    terms->limit = terms->stored + most;
    terms->tries = 0;
    TRY(enumerate(terms, bound));
    terms->limit = terms->room;
    TRY(terms_add_beatty(terms, bound));
    for (int cost = 0; cost < bound && cost <= MOST_TERM_COST; cost++)
        for (const Term *term = terms->first[cost]; term; term = term->next)
            if (*find_slot(terms, term) == term)
                terms->sorted[terms->count++] = term;
    return ZM_OK;
}

void terms_free(Terms *terms) {
    Context *context = terms->sample->facts->context;
    memory_free(context, terms->store);
    memory_free(context, (void *)terms->sorted);
    memory_free(context, (void *)terms->table);
}
