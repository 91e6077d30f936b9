#include "formulas/form.h"

#include "expr/operation.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_FACTOR = 1 << 20,
    PROBED_ROWS = 8,
    CHEAP_TERMS = 60,
    FEW_DIVISORS = 2,
    MANY_DIVISORS = 12
};

typedef struct Fitting {
    const int64_t *answers;
    size_t rows[SAMPLE_ROWS], count;
    size_t lowest, highest;    /* the rows with the extreme answers */
    double rises[PROBED_ROWS]; /* of the first rows' answers, above the lowest */
    LinearForm *best;
    bool found;
} Fitting;

static void begin(Fitting *fitting, const Sample *sample, Rows rows, LinearForm *best) {
    const int64_t *answers = fitting->answers = sample->answer;
    fitting->best = best;
    fitting->found = false;
    fitting->count = fitting->lowest = fitting->highest = 0;
    /* The large rows come first, since they refute a form soonest. */
    for (size_t row = sample->count; row--;) {
        if (!rows_has(&rows, row))
            continue;
        if (!fitting->count || answers[row] < answers[fitting->lowest])
            fitting->lowest = row;
        if (!fitting->count || answers[row] > answers[fitting->highest])
            fitting->highest = row;
        fitting->rows[fitting->count++] = row;
    }
    for (size_t i = 0; i < fitting->count && i < PROBED_ROWS; i++)
        fitting->rises[i] = (double)(answers[fitting->rows[i]] - answers[fitting->lowest]);
}

static int cost_of(const LinearForm *form) {
    int cost = form->count ? -2 : 0;
    for (size_t i = 0; i < form->count; i++) {
        int64_t size = llabs(form->factors[i]);
        cost += 2 + form->terms[i]->cost + (size != 1 ? 2 + number_cost(size) : 0);
    }
    if (!form->count)
        return number_cost(form->constant);
    const int64_t extras[] = {llabs(form->constant), form->divisor, form->modulus};
    for (size_t i = 0; i < COUNT_OF(extras); i++)
        cost += extras[i] ? 2 + number_cost(extras[i]) : 0;
    return cost + (form->factors[0] < 0);
}

static void offer(Fitting *fitting, LinearForm *form) {
    form->cost = cost_of(form);
    if (form->cost < fitting->best->cost) {
        *fitting->best = *form;
        fitting->found = true;
    }
}

/* Finds the constant, if there is one that makes the form right. */
static void complete(Fitting *fitting, LinearForm *form) {
    Wide divisor = form->divisor ? form->divisor : 1;
    Wide least = -LARGEST_NUMBER, most = LARGEST_NUMBER;
    for (size_t i = 0; i < fitting->count; i++) {
        size_t row = fitting->rows[i];
        Wide gap = divisor * fitting->answers[row];
        for (size_t j = 0; j < form->count; j++)
            gap -= (Wide)form->factors[j] * form->terms[j]->value[row];
        least = gap > least ? gap : least;
        most = gap + divisor - 1 < most ? gap + divisor - 1 : most;
        if (least > most)
            return;
    }
    form->constant = (int64_t)(least > 0 ? least : most < 0 ? most : 0);
    offer(fitting, form);
}

/* A quick test on a few rows. Rounding down moves each answer by less than 1 from the true line. */
static bool is_near_line(const Fitting *fitting, const Term *term, double slope) {
    for (size_t i = 0; i < fitting->count && i < PROBED_ROWS; i++) {
        size_t row = fitting->rows[i], base = fitting->lowest;
        double rise = fitting->rises[i];
        if (fabs(slope * (double)(term->value[row] - term->value[base]) - rise) > 2 + 1e-9 * rise)
            return false;
    }
    return true;
}

static void fit_scaled(Fitting *fitting, const Term *term, int most_divisor) {
    double run = (double)(term->value[fitting->highest] - term->value[fitting->lowest]);
    double rise = (double)(fitting->answers[fitting->highest] - fitting->answers[fitting->lowest]);
    if (run == 0 || !is_near_line(fitting, term, rise / run))
        return;
    for (int divisor = 1; divisor <= most_divisor; divisor++) {
        double factor = divisor * (rise / run);
        if (fabs(factor) < 0.5 || fabs(factor) > MOST_FACTOR)
            continue;
        complete(fitting, &(LinearForm){.count = 1,
                                        .terms = {term},
                                        .factors = {(int64_t)(factor + (factor < 0 ? -0.5 : 0.5))},
                                        .divisor = divisor > 1 ? divisor : 0});
    }
}

static void fit_reduced(Fitting *fitting, const Term *term) {
    int64_t modulus = fitting->answers[fitting->highest] + 1, constant = 0, first = 0;
    for (size_t i = 0; i < fitting->count && constant == first; i++) {
        size_t row = fitting->rows[i];
        small_divide(OP_MODULO, fitting->answers[row] - term->value[row], modulus, &constant);
        first = i ? first : constant;
    }
    if (constant == first)
        offer(fitting,
              &(LinearForm){.count = 1,
                            .terms = {term},
                            .factors = {1},
                            .constant = constant > modulus / 2 ? constant - modulus : constant,
                            .modulus = modulus});
}

/* Least squares suggests the factors, and `complete` tests them exactly. */
static void fit_linear(Fitting *fitting, const Terms *terms) {
    size_t size = terms->variable_count < FORM_TERMS ? terms->variable_count : FORM_TERMS;
    double system[FORM_TERMS][FORM_TERMS + 1] = {{0}}, point[FORM_TERMS + 1];
    for (size_t i = 1; i < fitting->count; i++) {
        for (size_t j = 0; j <= size; j++) {
            const int64_t *values = j < size ? terms->variables[j]->value : fitting->answers;
            point[j] = (double)(values[fitting->rows[i]] - values[fitting->rows[0]]);
        }
        for (size_t j = 0; j < size; j++)
            for (size_t k = 0; k <= size; k++)
                system[j][k] += point[j] * point[k];
    }
    for (size_t pivot = 0; pivot < size; pivot++)
        for (size_t j = 0; j < size && system[pivot][pivot] > 1e-6; j++) {
            double ratio = system[j][pivot] / system[pivot][pivot];
            for (size_t k = 0; k <= size && j != pivot; k++)
                system[j][k] -= ratio * system[pivot][k];
        }
    LinearForm form = {0};
    for (size_t j = 0; j < size; j++) {
        double factor = system[j][j] > 1e-6 ? round(system[j][size] / system[j][j]) : 0;
        if (fabs(factor) >= 1 && fabs(factor) <= MOST_FACTOR) {
            form.terms[form.count] = terms->variables[j];
            form.factors[form.count++] = (int64_t)factor;
        }
    }
    complete(fitting, &form);
}

bool linear_form_fit(const Terms *terms, size_t most, Rows rows, LinearForm *best) {
    Fitting fitting;
    begin(&fitting, terms->sample, rows, best);
    if (fitting.answers[fitting.lowest] == fitting.answers[fitting.highest]) {
        complete(&fitting, &(LinearForm){0});
        return fitting.found;
    }
    bool starts_at_zero = fitting.answers[fitting.lowest] == 0;
    for (size_t i = 0; i < terms->count && i < most && terms->sorted[i]->cost < best->cost; i++) {
        fit_scaled(&fitting, terms->sorted[i], i < CHEAP_TERMS ? MANY_DIVISORS : FEW_DIVISORS);
        if (starts_at_zero)
            fit_reduced(&fitting, terms->sorted[i]);
    }
    if (terms->variable_count > 1)
        fit_linear(&fitting, terms);
    return fitting.found;
}

typedef struct Shaped {
    uint64_t shape;
    const Term *term;
} Shaped;

static int by_shape(const void *left, const void *right) {
    const Shaped *a = left, *b = right;
    return ORDER(a->shape, b->shape);
}

static int by_shape_and_cost(const void *left, const void *right) {
    const Shaped *a = left, *b = right;
    int order = by_shape(a, b);
    order = order ? order : a->term->cost - b->term->cost;
    return order ? order : ORDER(a->term, b->term);
}

/* Shapes are linear, so the second term's follows from the answers' and the first's. */
zm_status linear_form_fit_pair(const Terms *terms, LinearForm *best, bool *found) {
    static const int64_t factors[] = {1, -1, 2, -2, 3, -3};
    Context *context = terms->sample->facts->context;
    Shaped *index = memory_new(context, terms->count + 1, sizeof *index);
    if (!index)
        return ZM_LIMIT;
    for (size_t i = 0; i < terms->count; i++)
        index[i] = (Shaped){terms->sorted[i]->shape, terms->sorted[i]};
    qsort(index, terms->count, sizeof *index, by_shape_and_cost);
    Fitting fitting;
    begin(&fitting, terms->sample, terms->sample->all, best);
    uint64_t wanted = terms_shape(terms, fitting.answers);
    for (size_t i = 0; i < terms->count * COUNT_OF(factors); i++) {
        const Term *term = terms->sorted[i / COUNT_OF(factors)];
        int64_t factor = factors[i % COUNT_OF(factors)];
        Shaped key = {wanted - (uint64_t)factor * term->shape, NULL};
        const Shaped *other = bsearch(&key, index, terms->count, sizeof *index, by_shape);
        while (other && other > index && other[-1].shape == key.shape)
            other--;
        if (other)
            complete(
                &fitting,
                &(LinearForm){.count = 2, .terms = {other->term, term}, .factors = {1, factor}});
    }
    memory_free(context, index);
    *found = fitting.found;
    return ZM_OK;
}

static void write_sum(Text *out, const Facts *facts, const LinearForm *form, Binding alone) {
    bool constant_leads = !form->count || (form->factors[0] < 0 && form->constant > 0);
    if (constant_leads)
        text_add_number(out, form->constant);
    for (size_t i = 0; i < form->count; i++) {
        int64_t factor = form->factors[i];
        bool is_first = !i && !constant_leads;
        text_add(out, is_first ? (factor < 0 ? "-" : "") : factor < 0 ? " - " : " + ");
        if (llabs(factor) != 1)
            text_format(out, "%s * ", wide_text(llabs(factor)).text);
        term_write(out, facts, form->terms[i],
                   factor == 1                 ? alone
                   : factor == -1 && !is_first ? BINDS_PRODUCT
                                               : BINDS_ATOM);
    }
    write_offset(out, constant_leads ? 0 : form->constant);
}

void linear_form_write(Text *out, const Facts *facts, const LinearForm *form) {
    bool is_divided = form->divisor || form->modulus;
    bool is_wrapped = is_divided && (form->count > 1 || form->constant);
    text_add(out, is_wrapped ? "(" : "");
    bool is_bare = form->count == 1 && !form->constant;
    write_sum(out, facts, form, !is_bare ? BINDS_SUM : is_divided ? BINDS_PRODUCT : BINDS_ANY);
    text_add(out, is_wrapped ? ")" : "");
    if (is_divided)
        text_format(out, " %s %s", form->divisor ? "//" : "%",
                    wide_text(form->divisor ? form->divisor : form->modulus).text);
}
