/* Formulas for numbers: a form, after up to three cases that each have a form of their own. */
#include "formulas/form.h"
#include "formulas/sample_search.h"

enum { MOST_CASES = 3, MOST_BRANCHES = 4, CONDITIONS = 150, TERMS_IN_A_CASE = 400 };

typedef struct Case {
    const Atom *atom;
    bool holds;
    LinearForm form;
    int cost, settled;
} Case;

typedef struct NumberSearch {
    const Terms *terms;
    const Atoms *atoms;
    Formula *best;
    Case cases[MOST_CASES];
} NumberSearch;

static void keep(const NumberSearch *search, size_t count, int spent, const LinearForm *last) {
    const Facts *facts = search->terms->sample->facts;
    Text *out = &search->best->text;
    formula_restart(search->best, spent + last->cost);
    for (size_t i = 0; i < count; i++) {
        atom_write(out, facts, search->cases[i].atom, search->cases[i].holds);
        text_add(out, " and ");
        linear_form_write(out, facts, &search->cases[i].form);
        text_add(out, " or ");
    }
    linear_form_write(out, facts, last);
}

/* Whether the rows of `next` have a form. If the other rows have one too, that is a formula. */
static bool try_case(NumberSearch *search, Rows left, size_t depth, int spent, Case *next) {
    Rows inside = rows_within(left, next->atom->rows, next->holds);
    Rows outside = rows_differing(left, inside);
    next->cost = next->atom->cost + 2 * JOIN_COST;
    next->form.cost = search->best->cost - spent - next->cost;
    if (rows_are_none(inside) || rows_are_none(outside) ||
        !linear_form_fit(search->terms, TERMS_IN_A_CASE, inside, &next->form))
        return false;
    next->cost += next->form.cost;
    next->settled = rows_count(inside);
    search->cases[depth] = *next;
    LinearForm last = {.cost = search->best->cost - spent - next->cost};
    if (linear_form_fit(search->terms, TERMS_IN_A_CASE, outside, &last))
        keep(search, depth + 1, spent + next->cost, &last);
    return true;
}

static zm_status add_case(NumberSearch *search, Rows left, size_t depth, int spent) {
    static const size_t widths[MOST_CASES] = {MOST_BRANCHES, 1, 0};
    Case branches[MOST_BRANCHES + 1];
    size_t count = 0;
    for (size_t i = 0; i < 2 * search->atoms->count && i < 2 * (size_t)CONDITIONS; i++) {
        TRY(context_poll(search->terms->sample->facts->context));
        Case next = {.atom = &search->atoms->all[i / 2], .holds = i % 2 == 0};
        if (!try_case(search, left, depth, spent, &next))
            continue;
        size_t place = count;
        count += count < widths[depth];
        for (; place &&
               next.settled * branches[place - 1].cost > branches[place - 1].settled * next.cost;
             place--)
            branches[place] = branches[place - 1];
        branches[place] = next;
    }
    for (size_t i = 0; i < count; i++) {
        search->cases[depth] = branches[i];
        TRY(add_case(search, rows_within(left, branches[i].atom->rows, !branches[i].holds),
                     depth + 1, spent + branches[i].cost));
    }
    return ZM_OK;
}

zm_status search_numbers(const Terms *terms, const Atoms *atoms, Formula *best) {
    NumberSearch search = {.terms = terms, .atoms = atoms, .best = best};
    LinearForm form = {.cost = best->cost};
    bool single = linear_form_fit(terms, terms->count, terms->sample->all, &form), pair;
    TRY(linear_form_fit_pair(terms, &form, &pair));
    if (single || pair)
        keep(&search, 0, 0, &form);
    return add_case(&search, terms->sample->all, 0, 0);
}
