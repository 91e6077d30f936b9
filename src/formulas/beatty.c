/* Beatty terms, floor(t * slope) for a quadratic irrational slope. There are too many to keep, so
 * one is added only if it nearly explains the answers: as their value, as the line on which all
 * rows of one answer lie (Wythoff's game), as the line between the answers (Euclid's game), or by
 * where it steps (membership of a Beatty sequence). */
#include "expr/operation.h"
#include "formulas/terms.h"

#include <math.h>

enum {
    MOST_RADICAND = 41,
    MOST_WHOLE = 6,
    MOST_DIVISOR = 10,
    MOST_SLOPE = 8,
    BASE_VARIABLES = 3,
    MOST_BASES = BASE_VARIABLES * 4,
    TOLERANCE = 3, /* rows that may disagree */
    PENALTY = 8,
    KEPT = 48
};

typedef struct Candidate {
    Term term;
    double whole, root; /* the slope's two parts */
    int rank;           /* its cost, and a penalty for each row that disagrees */
} Candidate;

typedef struct SlopeSearch {
    Terms *terms;
    int bound;
    const Term *bases[MOST_BASES];
    size_t base_count;
    /* Large rows first: those with the rarer answer, and all with the two answers in turn. */
    size_t rare[SAMPLE_ROWS], rare_count, order[SAMPLE_ROWS];
    Candidate kept[KEPT + 1]; /* the best first */
    size_t kept_count;
} SlopeSearch;

static void add_base(SlopeSearch *search, const Term *term) {
    for (size_t i = 0; i < search->base_count; i++)
        if (search->bases[i] == term)
            return;
    if (term)
        search->bases[search->base_count++] = term;
}

static void choose_bases(SlopeSearch *search) {
    Terms *terms = search->terms;
    for (size_t i = 0; i < terms->variable_count && i < BASE_VARIABLES; i++) {
        const Term *y = terms->variables[i];
        add_base(search, y);
        for (size_t j = 0; j < i; j++) {
            const Term *x = terms->variables[j];
            add_base(search, terms_combine(terms, TERM_MIN, x, y));
            add_base(search, terms_combine(terms, TERM_MAX, x, y));
            add_base(search, terms_combine(terms, TERM_ABS,
                                           terms_combine(terms, TERM_SUBTRACT, x, y), NULL));
        }
    }
}

/* A float is good enough to choose candidates by, and much faster than an integer root. */
static inline int64_t value_at(const Candidate *candidate, size_t row, int64_t shift) {
    double t = (double)(candidate->term.left->value[row] + shift);
    double value = candidate->whole * t + candidate->root * fabs(t);
    int64_t whole = fabs(t) <= INT32_MAX ? (int64_t)value : 0;
    return whole - ((double)whole > value);
}

static bool steps_at(const Candidate *candidate, size_t row) {
    int64_t shift = candidate->term.number;
    return value_at(candidate, row, shift + 1) > value_at(candidate, row, shift);
}

static void keep(SlopeSearch *search, Candidate candidate, size_t errors) {
    candidate.rank = candidate.term.cost + PENALTY * (int)errors;
    size_t place = search->kept_count < KEPT ? search->kept_count++ : KEPT;
    for (; place && search->kept[place - 1].rank > candidate.rank; place--)
        search->kept[place] = search->kept[place - 1];
    search->kept[place] = candidate;
}

/* Keeps it if `other` is the term plus a constant on nearly all of the rows. */
static void try_line(SlopeSearch *search, const Candidate *candidate, const int64_t *other,
                     const size_t *rows, size_t count) {
    if (count <= TOLERANCE)
        return;
    int64_t gap = other[rows[0]] - value_at(candidate, rows[0], 0);
    size_t allowed = count / 8 < TOLERANCE ? count / 8 : TOLERANCE, errors = 0;
    for (size_t i = 1; i < count && errors <= allowed; i++)
        errors += other[rows[i]] - value_at(candidate, rows[i], 0) != gap;
    if (errors <= allowed)
        keep(search, *candidate, errors + (gap != 0));
}

/* Keeps it if the answers nearly follow from the side of the term that `other` is on, or for NULL
 * from where the term steps. */
static void try_border(SlopeSearch *search, const Candidate *candidate, const Term *other) {
    const Sample *sample = search->terms->sample;
    size_t right = 0, wrong = 0;
    if (search->rare_count <= 2 * (size_t)TOLERANCE)
        return;
    for (size_t i = 0; i < sample->count; i++) {
        size_t row = search->order[i];
        bool side =
            other ? other->value[row] > value_at(candidate, row, 0) : steps_at(candidate, row);
        /* The diagonal often has a rule of its own. */
        if (other && other->value[row] == candidate->term.left->value[row])
            continue;
        *(side == (sample->answer[row] != 0) ? &right : &wrong) += 1;
        if (right > TOLERANCE && wrong > TOLERANCE)
            return;
    }
    keep(search, *candidate, right < wrong ? right : wrong);
}

static void try_base(SlopeSearch *search, Candidate *candidate) {
    const Sample *sample = search->terms->sample;
    Term *term = &candidate->term;
    if (!sample->facts->are_truths) {
        try_line(search, candidate, sample->answer, search->order, sample->count);
        return;
    }
    for (size_t i = 0; i < search->base_count; i++) {
        if (search->bases[i] == term->left)
            continue;
        try_line(search, candidate, search->bases[i]->value, search->rare, search->rare_count);
        try_border(search, candidate, search->bases[i]);
    }
    int cost = term->cost;
    term->kind = TERM_BEATTY_STEP;
    for (int shift = -2; shift <= 1 && candidate->whole + candidate->root < 1; shift++) {
        term->number = shift;
        term->cost = cost + 1 + number_cost(shift);
        try_border(search, candidate, NULL);
    }
}

/* The golden ratio and its relatives come up in games far more often than their digits suggest. */
static int slope_cost(Slope slope) {
    if (slope.radicand == 5 && slope.divisor == 2 && slope.whole % 2)
        return 4 + number_cost(slope.whole);
    return 2 + number_cost(slope.radicand) + number_cost(slope.whole) + number_cost(slope.divisor);
}

static void try_slope(SlopeSearch *search, Slope slope) {
    double whole = (double)slope.whole / slope.divisor, root = sqrt(slope.radicand) / slope.divisor;
    int cost = slope_cost(slope);
    for (size_t i = 0; i < search->base_count && whole + root > 0 && whole + root < MOST_SLOPE;
         i++) {
        const Term *base = search->bases[i];
        Candidate candidate = {
            {TERM_BEATTY, base->cost + cost, base, .slope = slope}, whole, root, 0};
        if (candidate.term.cost < search->bound)
            try_base(search, &candidate);
    }
}

static void order_rows(SlopeSearch *search) {
    const Sample *sample = search->terms->sample;
    bool rare = 2 * (size_t)rows_count(sample->truths) < sample->count;
    size_t common[SAMPLE_ROWS], common_count = 0, count = 0;
    for (size_t row = sample->count; row--;) {
        if ((sample->answer[row] != 0) == rare)
            search->rare[search->rare_count++] = row;
        else
            common[common_count++] = row;
    }
    for (size_t i = 0; count < sample->count; i++) {
        if (i < common_count)
            search->order[count++] = common[i];
        if (i < search->rare_count)
            search->order[count++] = search->rare[i];
    }
}

zm_status terms_add_beatty(Terms *terms, int bound) {
    SlopeSearch search = {.terms = terms, .bound = bound};
    choose_bases(&search);
    order_rows(&search);
    for (int radicand = 2; radicand <= MOST_RADICAND; radicand++) {
        TRY(context_poll(terms->sample->facts->context));
        for (int whole = -MOST_WHOLE; whole <= MOST_WHOLE && !small_is_square(radicand); whole++)
            for (int divisor = 1; divisor <= MOST_DIVISOR; divisor++)
                try_slope(&search, (Slope){whole, radicand, divisor});
    }
    for (size_t i = 0; i < search.kept_count; i++)
        terms_add(terms, search.kept[i].term);
    return ZM_OK;
}
