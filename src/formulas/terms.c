/* Terms are enumerated by cost, each level from those below it. */
#include "formulas/terms.h"

#include "base/random.h"

enum { ROOM_FOR_FAMILIES = 600, ROOM_FOR_BEATTY = 64, TRIES_PER_TERM = 5 };

uint64_t terms_shape(const Terms *terms, const int64_t *values) {
    uint64_t shape = 0;
    for (size_t i = 0; i < terms->sample->count; i++)
        shape += terms->weights[i] * (uint64_t)(values[i] - values[0]);
    return shape;
}

const Term *terms_add(Terms *terms, Term wanted) {
    if (terms->stored >= terms->limit || wanted.cost > MOST_TERM_COST || terms->status != ZM_OK)
        return NULL;
    Term *term = &terms->store[terms->stored];
    *term = wanted;
    term->value = terms->values[terms->stored];
    terms->tries++;
    if (!term_evaluate(term, terms->sample))
        return NULL;
    if (term->kind == TERM_CONSTANT)
        return &terms->store[terms->stored++];
    /* Terms are told apart by their hashes alone: a collision only loses a candidate. */
    term->shape = terms_shape(terms, term->value);
    const uint64_t key[] = {term->shape, (uint64_t)term->value[0]};
    Handle handle;
    if (!term->shape ||
        (terms->status = key_table_add_bytes(&terms->seen, key, sizeof key, &handle)) != ZM_OK)
        return NULL;
    uint64_t *cell = key_table_cell(&terms->seen, handle);
    Term *same = *cell ? &terms->store[*cell - 1] : NULL;
    if (same && same->cost <= term->cost)
        return same;
    if (same)
        same->is_replaced = true;
    *cell = ++terms->stored;
    *(terms->last[term->cost] ? &terms->last[term->cost]->next : &terms->first[term->cost]) = term;
    return terms->last[term->cost] = term;
}

/* A product with a remainder acts as a condition, and reads better written as one. */
static int combined_cost(TermKind kind, const Term *left, const Term *right) {
    enum { CONDITION_COST = 8 };
    int operands = left->cost + right->cost;
    if (left->kind == TERM_CONSTANT || right->kind == TERM_CONSTANT)
        return operands + term_kinds[kind].cost_with_constant;
    bool is_condition =
        kind == TERM_MULTIPLY && (left->kind == TERM_MODULO || right->kind == TERM_MODULO);
    return operands + term_kinds[kind].cost + (is_condition ? CONDITION_COST : 0);
}

const Term *terms_combine(Terms *terms, TermKind kind, const Term *left, const Term *right) {
    if (!left || (!right && kind < TERM_ABS))
        return NULL;
    int cost = right ? combined_cost(kind, left, right) : left->cost + term_kinds[kind].cost;
    return terms_add(terms, (Term){.kind = kind, .cost = cost, .left = left, .right = right});
}

static bool is_full(const Terms *terms) {
    return terms->stored >= terms->limit || terms->tries > TRIES_PER_TERM * terms->limit;
}

static void extend_by_constants(Terms *terms, TermKind kind, const Term *term, int cost) {
    for (int number = kind == TERM_MAX ? 0 : 1; number <= term_kinds[kind].most_constant;
         number++) {
        const Term *constant = terms->constants[number];
        if (combined_cost(kind, term, constant) == cost)
            terms_combine(terms, kind, kind == TERM_MULTIPLY ? constant : term,
                          kind == TERM_MULTIPLY ? term : constant);
    }
}

/* Adds what has this cost, and has the term as its costlier operand. */
static void extend(Terms *terms, TermKind kind, const Term *term, int cost) {
    int rest = cost - term->cost - term_kinds[kind].cost;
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
        if (!term_kinds[kind].commutes)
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
            terms, (Term){.kind = TERM_CONSTANT, .cost = number_cost(number), .number = number});
    for (int64_t index = 0; index < (int64_t)terms->sample->facts->width; index++) {
        const Term *term =
            terms_add(terms, (Term){.kind = TERM_VARIABLE, .cost = VARIABLE_COST, .number = index});
        if (term && term->number == index)
            terms->variables[terms->variable_count++] = term;
    }
}

zm_status terms_build(Terms *terms, size_t most, int bound) {
    Context *context = terms->sample->facts->context;
    size_t room = most + ROOM_FOR_FAMILIES + ROOM_FOR_BEATTY;
    terms->seen.context = context;
    terms->store = memory_new(context, room, sizeof(Term));
    terms->values = memory_new(context, room, sizeof *terms->values);
    terms->sorted = memory_new(context, room, sizeof(Term *));
    if (!terms->store || !terms->values || !terms->sorted)
        return ZM_LIMIT;
    terms->limit = ROOM_FOR_FAMILIES;
    add_leaves(terms);
    terms_add_folds(terms);
    terms_add_linear_forms(terms);
    terms->limit = terms->stored + most;
    terms->tries = 0;
    TRY(enumerate(terms, bound));
    terms->limit = room;
    TRY(terms_add_beatty(terms, bound));
    for (int cost = 0; cost < bound && cost <= MOST_TERM_COST; cost++)
        for (const Term *term = terms->first[cost]; term; term = term->next)
            if (!term->is_replaced)
                terms->sorted[terms->count++] = term;
    return terms->status;
}

void terms_free(Terms *terms) {
    Context *context = terms->sample->facts->context;
    memory_free(context, terms->store);
    memory_free(context, (void *)terms->sorted);
    memory_free(context, terms->values);
    key_table_free(&terms->seen);
}
