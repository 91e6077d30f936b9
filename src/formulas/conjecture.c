#include "formulas/conjecture.h"

#include "formulas/fit.h"

#include <math.h>

/* About how many bits a plain list of the answers would take. */
static double information(const Facts *facts) {
    enum { BUCKETS = 251 };
    size_t counts[BUCKETS] = {0};
    for (size_t i = 0; i < facts->count; i++)
        counts[(uint64_t)facts_answer(facts, i) % BUCKETS]++;
    double bits = 0;
    for (size_t i = 0; i < BUCKETS; i++)
        if (counts[i])
            bits += (double)counts[i] * log2((double)facts->count / (double)counts[i]);
    return bits;
}

static bool have_one_answer(const Facts *facts, size_t from) {
    for (size_t i = from; i < facts->count; i++)
        if (facts_answer(facts, i) != facts_answer(facts, from))
            return false;
    return true;
}

/* A formula that is about as long as the list of answers explains nothing. */
static int cost_bound(const Facts *facts) {
    enum { ALWAYS_ALLOWED = 9 };
    return ALWAYS_ALLOWED + (int)fmin(0.75 * information(facts), 1e6);
}

static zm_status try_split(const Facts *facts, size_t fitted, Formula *formula, Guess *out) {
    Facts seen = *facts;
    seen.count = fitted;
    formula_restart(formula, cost_bound(facts));
    TRY(fit_formula(&seen, facts->count - fitted, formula));
    if (!formula->text.length)
        return ZM_OK;
    Misses misses;
    TRY(find_misses(facts, fitted, formula->text.bytes, &misses));
    out->fitted = fitted;
    out->confirmed = !misses.count;
    out->miss = misses.count ? misses.rows[0] : 0;
    out->is_weak = have_one_answer(facts, fitted) && !have_one_answer(facts, 0);
    text_cut(&out->claim, 0);
    text_add(&out->claim, formula->text.bytes);
    return text_status(&out->claim);
}

/* Each split puts one formula to the test. Trying more would be fitting the rows held out. */
zm_status guess_formula(const Facts *facts, Guess *out) {
    *out = (Guess){.claim = text_new(facts->context)};
    Formula formula = {text_new(facts->context), 0};
    zm_status status = try_split(facts, facts->count / 2, &formula, out);
    if (status == ZM_OK && !out->confirmed && facts->count >= 2 * (size_t)CONJECTURE_LEAST_ROWS)
        status = try_split(facts, facts->count - facts->count / 4, &formula, out);
    text_free(&formula.text);
    return status;
}
