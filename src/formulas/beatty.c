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
    Recipe recipe;
    double whole, root; /* the slope's two parts */
    int rank;           /* its cost, and a penalty for each row that disagrees */
} Candidate;

typedef struct Hunt {
    Terms *terms;
    int bound;
    const Term *bases[MOST_BASES];
    size_t base_count;
    /* Large rows first: those with the rarer answer, and all with the two answers in turn. */
    size_t rare[SAMPLE_ROWS], rare_count, order[SAMPLE_ROWS];
    Candidate kept[KEPT];
    size_t kept_count;
} Hunt;

static void add_base(Hunt *hunt, const Term *term) {
    for (size_t i = 0; i < hunt->base_count; i++)
        if (hunt->bases[i] == term)
            return;
    if (term)
        hunt->bases[hunt->base_count++] = term;
}

static void choose_bases(Hunt *hunt) {
    Terms *terms = hunt->terms;
    for (size_t i = 0; i < terms->variable_count && i < BASE_VARIABLES; i++) {
        const Term *y = terms->variables[i];
        add_base(hunt, y);
        for (size_t j = 0; j < i; j++) {
            const Term *x = terms->variables[j];
            add_base(hunt, terms_combine(terms, TERM_MIN, x, y));
            add_base(hunt, terms_combine(terms, TERM_MAX, x, y));
            add_base(hunt, terms_combine(terms, TERM_ABS, terms_combine(terms, TERM_SUBTRACT, x, y),
                                         NULL));
        }
    }
}

/* A float is good enough to choose candidates by, and much faster than an integer root. */
static inline int64_t value_at(const Candidate *candidate, size_t row, int64_t shift) {
    double t = (double)(candidate->recipe.left->value[row] + shift);
    double value = candidate->whole * t + candidate->root * fabs(t);
    int64_t whole = fabs(t) <= INT32_MAX ? (int64_t)value : 0;
    return whole - ((double)whole > value);
}

static bool steps_at(const Candidate *candidate, size_t row) {
    int64_t shift = candidate->recipe.number;
    return value_at(candidate, row, shift + 1) > value_at(candidate, row, shift);
}

static void keep(Hunt *hunt, Candidate candidate, size_t errors) {
    candidate.rank = candidate.recipe.cost + PENALTY * (int)errors;
    size_t place = hunt->kept_count < KEPT ? hunt->kept_count++ : KEPT;
    for (; place && hunt->kept[place - 1].rank > candidate.rank; place--)
        if (place < KEPT)
            hunt->kept[place] = hunt->kept[place - 1];
    if (place < KEPT)
        hunt->kept[place] = candidate;
}

/* Keeps it if `other` is the term plus a constant on nearly all of the rows. */
static void try_line(Hunt *hunt, const Candidate *candidate, const int64_t *other,
                     const size_t *rows, size_t count) {
    if (count <= TOLERANCE)
        return;
    int64_t gap = other[rows[0]] - value_at(candidate, rows[0], 0);
    size_t allowed = count / 8 < TOLERANCE ? count / 8 : TOLERANCE, errors = 0;
    for (size_t i = 1; i < count && errors <= allowed; i++)
        errors += other[rows[i]] - value_at(candidate, rows[i], 0) != gap;
    if (errors <= allowed)
        keep(hunt, *candidate, errors + (gap != 0));
}

/* Keeps it if the answers nearly follow from the side of the term that `other` is on, or for NULL
 * from where the term steps. */
static void try_border(Hunt *hunt, const Candidate *candidate, const Term *other) {
    const Sample *sample = hunt->terms->sample;
    size_t right = 0, wrong = 0;
    if (hunt->rare_count <= 2 * (size_t)TOLERANCE)
        return;
    for (size_t i = 0; i < sample->count; i++) {
        size_t row = hunt->order[i];
        bool side =
            other ? other->value[row] > value_at(candidate, row, 0) : steps_at(candidate, row);
        /* The diagonal often has a rule of its own. */
        if (other && other->value[row] == candidate->recipe.left->value[row])
            continue;
        *(side == (sample->answer[row] != 0) ? &right : &wrong) += 1;
        if (right > TOLERANCE && wrong > TOLERANCE)
            return;
    }
    keep(hunt, *candidate, right < wrong ? right : wrong);
}

static void try_base(Hunt *hunt, Candidate *candidate) {
    const Sample *sample = hunt->terms->sample;
    Recipe *recipe = &candidate->recipe;
    if (!sample->facts->are_truths) {
        try_line(hunt, candidate, sample->answer, hunt->order, sample->count);
        return;
    }
    for (size_t i = 0; i < hunt->base_count; i++) {
        if (hunt->bases[i] == recipe->left)
            continue;
        try_line(hunt, candidate, hunt->bases[i]->value, hunt->rare, hunt->rare_count);
        try_border(hunt, candidate, hunt->bases[i]);
    }
    int cost = recipe->cost;
    recipe->kind = TERM_BEATTY_STEP;
    for (int shift = -2; shift <= 1 && candidate->whole + candidate->root < 1; shift++) {
        recipe->number = shift;
        recipe->cost = cost + 1 + number_cost(shift);
        try_border(hunt, candidate, NULL);
    }
}

/* The golden ratio and its kin come up in games far more often than their digits suggest. */
static int slope_cost(Slope slope) {
    if (slope.radicand == 5 && slope.divisor == 2 && slope.whole % 2)
        return 4 + number_cost(slope.whole);
    return 2 + number_cost(slope.radicand) + number_cost(slope.whole) + number_cost(slope.divisor);
}

static void try_slope(Hunt *hunt, Slope slope) {
    double whole = (double)slope.whole / slope.divisor, root = sqrt(slope.radicand) / slope.divisor;
    int cost = slope_cost(slope);
    for (size_t i = 0; i < hunt->base_count && whole + root > 0 && whole + root < MOST_SLOPE; i++) {
        const Term *base = hunt->bases[i];
        Candidate candidate = {
            {TERM_BEATTY, base->cost + cost, base, NULL, 0, slope}, whole, root, 0};
        if (candidate.recipe.cost < hunt->bound)
            try_base(hunt, &candidate);
    }
}

static void order_rows(Hunt *hunt) {
    const Sample *sample = hunt->terms->sample;
    bool rare = 2 * (size_t)rows_count(sample->truths) < sample->count;
    size_t common[SAMPLE_ROWS], common_count = 0, count = 0;
    for (size_t row = sample->count; row--;) {
        if ((sample->answer[row] != 0) == rare)
            hunt->rare[hunt->rare_count++] = row;
        else
            common[common_count++] = row;
    }
    for (size_t i = 0; count < sample->count; i++) {
        if (i < common_count)
            hunt->order[count++] = common[i];
        if (i < hunt->rare_count)
            hunt->order[count++] = hunt->rare[i];
    }
}

zm_status terms_add_beatty(Terms *terms, int bound) {
    Hunt hunt = {.terms = terms, .bound = bound};
    choose_bases(&hunt);
    order_rows(&hunt);
    for (int radicand = 2; radicand <= MOST_RADICAND; radicand++) {
        TRY(context_poll(terms->sample->facts->context));
        for (int whole = -MOST_WHOLE; whole <= MOST_WHOLE && !small_is_square(radicand); whole++)
            for (int divisor = 1; divisor <= MOST_DIVISOR; divisor++)
                try_slope(&hunt, (Slope){whole, radicand, divisor});
    }
    for (size_t i = 0; i < hunt.kept_count; i++)
        terms_add(terms, hunt.kept[i].recipe);
    return ZM_OK;
}
