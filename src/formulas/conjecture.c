/* The searches work on a sample of the rows. What they find is tried on all rows, and those where
 * it is wrong join the sample for the next round. */
#include "formulas/conjecture.h"

#include "base/memory.h"
#include "base/random.h"
#include "expr/expr.h"
#include "formulas/periodic.h"
#include "formulas/sample_search.h"

#include <math.h>

enum { MOST_SEARCHED_COST = 90, NIL_COST = 3, ROWS_PER_POLL = 1024 };

static zm_status is_right(Expr *expr, const Facts *facts, size_t row, bool *right) {
    Value variables[MAX_VARIABLES], values[MAX_VARIABLES], said;
    for (size_t i = 0; i < facts->width; i++)
        variables[i] = value_integer(facts_row(facts, row)[i]);
    for (size_t i = 0; i < facts->symbol_count; i++) {
        const FormulaName *symbol = &facts->symbols[i];
        values[i] = symbol->items ? value_list(&variables[symbol->first], symbol->items)
                                  : variables[symbol->first];
    }
    zm_status status = expr_value(expr, values, &said);
    int64_t answer = facts_answer(facts, row);
    Value truth = facts->are_truths     ? value_truth(answer)
                  : answer == NO_ANSWER ? value_none()
                                        : value_integer(answer);
    *right = status == ZM_OK && value_equal(&said, &truth);
    return status == ZM_LIMIT ? status : ZM_OK;
}

static zm_status gather_misses(Expr *expr, const Facts *facts, size_t from, Misses *out) {
    Random random = {1};
    for (size_t row = from, seen = 0; row < facts->count; row++) {
        bool right;
        TRY(is_right(expr, facts, row, &right));
        if (row % ROWS_PER_POLL == 0)
            TRY(context_poll(facts->context));
        if (right)
            continue;
        size_t place = seen < MOST_MISSES ? out->count++ : 1 + random_below(&random, seen);
        if (place < MOST_MISSES)
            out->rows[place] = row;
        seen++;
    }
    return ZM_OK;
}

zm_status find_misses(const Facts *facts, size_t from, const char *claim, Misses *out) {
    const char *names[MAX_VARIABLES];
    for (size_t i = 0; i < facts->symbol_count; i++)
        names[i] = facts->symbols[i].name;
    Expr *expr;
    out->count = 0;
    TRY(expr_compile(facts->context, "the formula", claim, names, facts->symbol_count, &expr));
    zm_status status = gather_misses(expr, facts, from, out);
    expr_free(expr);
    return status;
}

static zm_status search_sample(const Sample *sample, size_t most_terms, Formula *best) {
    Terms terms = {.sample = sample};
    Atoms atoms = {.sample = sample};
    zm_status status = terms_build(&terms, most_terms, best->cost);
    if (status == ZM_OK)
        status = atoms_build(&atoms, &terms, best->cost);
    if (status == ZM_OK)
        status = sample->facts->are_truths ? search_truths(&atoms, best)
                                           : search_numbers(&terms, &atoms, best);
    atoms_free(&atoms);
    terms_free(&terms);
    TRY(status);
    return text_status(&best->text);
}

static zm_status search_rounds(Sample *sample, size_t most_terms, int rounds, Formula *found,
                               Formula *best) {
    for (int round = 0; round < rounds; round++) {
        formula_restart(found, best->cost < MOST_SEARCHED_COST ? best->cost : MOST_SEARCHED_COST);
        TRY(search_sample(sample, most_terms, found));
        if (!found->text.length)
            return ZM_OK;
        Misses misses;
        TRY(find_misses(sample->facts, 0, found->text.bytes, &misses));
        if (!misses.count) {
            formula_restart(best, found->cost);
            text_add(&best->text, found->text.bytes);
            return text_status(&best->text);
        }
        for (size_t i = 0; i < misses.count; i++)
            sample_add(sample, misses.rows[i]);
    }
    return ZM_OK;
}

/* What a search of few terms finds bounds the search of many, which is then mostly brief. */
static zm_status fit_whole(const Facts *facts, size_t held, Formula *best) {
    enum { FEW_TERMS = 500, MANY_TERMS = 6000, ROUNDS_OF_FEW = 8, ROUNDS_OF_MANY = 3 };
    TRY(fit_period(facts, held, best));
    Sample sample;
    sample_begin(&sample, facts);
    Formula found = {text_new(facts->context), 0};
    zm_status status = search_rounds(&sample, FEW_TERMS, ROUNDS_OF_FEW, &found, best);
    if (status == ZM_OK)
        status = search_rounds(&sample, MANY_TERMS, ROUNDS_OF_MANY, &found, best);
    text_free(&found.text);
    return status;
}

/* Fits whether there is an answer, or else the answers that there are. */
static zm_status fit_part(const Facts *facts, bool presence, size_t held, Formula *best) {
    size_t size = (facts->width + 1) * sizeof(int64_t);
    Facts part = *facts;
    part.are_truths = presence;
    part.count = 0;
    part.cells = memory_new(facts->context, facts->count, size);
    if (!part.cells)
        return ZM_LIMIT;
    for (size_t row = 0; row < facts->count; row++) {
        bool present = facts_answer(facts, row) != NO_ANSWER;
        memcpy(facts_row(&part, part.count), facts_row(facts, row), size);
        if (presence)
            facts_row(&part, part.count)[facts->width] = present;
        part.count += presence || present;
    }
    zm_status status = fit_whole(&part, held, best);
    memory_free(facts->context, part.cells);
    return status;
}

static void write_operand(Text *out, const Formula *formula) {
    text_format(out, strstr(formula->text.bytes, " or ") ? "(%s)" : "%s", formula->text.bytes);
}

static zm_status fit_with_gaps(const Facts *facts, size_t held, Formula *best) {
    Formula condition = {text_new(facts->context), best->cost - NIL_COST};
    zm_status status = fit_part(facts, true, held, &condition);
    Formula value = {text_new(facts->context), best->cost - NIL_COST - condition.cost};
    if (status == ZM_OK && condition.text.length)
        status = fit_part(facts, false, held, &value);
    if (status == ZM_OK && value.text.length) {
        formula_restart(best, condition.cost + value.cost + NIL_COST);
        write_operand(&best->text, &condition);
        text_add(&best->text, " and ");
        write_operand(&best->text, &value);
        text_add(&best->text, " or nil");
    }
    text_free(&condition.text);
    text_free(&value.text);
    return status;
}

/* Looks for a formula that costs less than `best`. It sees only the facts that it is given, and is
 * told how many more are `held` out, since a longer period than that could not be confirmed. */
static zm_status fit_formula(const Facts *facts, size_t held, Formula *best) {
    size_t gaps = 0;
    for (size_t row = 0; row < facts->count; row++)
        gaps += facts_answer(facts, row) == NO_ANSWER;
    if (gaps == facts->count) {
        formula_restart(best, 1);
        text_add(&best->text, "nil");
    } else {
        TRY(gaps ? fit_with_gaps(facts, held, best) : fit_whole(facts, held, best));
    }
    return text_status(&best->text);
}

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

static zm_status try_split(const Facts *facts, size_t fitted, Formula *formula, Conjecture *out) {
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
zm_status conjecture_find(const Facts *facts, Conjecture *out) {
    *out = (Conjecture){.claim = text_new(facts->context)};
    Formula formula = {text_new(facts->context), 0};
    zm_status status = try_split(facts, facts->count / 2, &formula, out);
    if (status == ZM_OK && !out->confirmed && facts->count >= 2 * (size_t)CONJECTURE_LEAST_ROWS)
        status = try_split(facts, facts->count - facts->count / 4, &formula, out);
    text_free(&formula.text);
    return status;
}
