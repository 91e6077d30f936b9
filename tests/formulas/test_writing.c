/* What the search computes for a term or an atom is what its text means as an expression. */
#include "formulas/atoms.h"
#include "formulas/conjecture.h"
#include "support/support.h"

enum { WIDTH = 3, ROWS = 40 };

static const FormulaName symbols[] = {{"n", 0, 0}, {"pair", 1, 2}};

static void expect_meaning(Facts *facts, Text *text) {
    Misses misses;
    assert_ok(facts->context, find_misses(facts, 0, text->bytes, &misses));
    if (misses.count)
        fail_msg("%s means something else", text->bytes);
    text_cut(text, 0);
}

static void check_writing(Context *context, int64_t least) {
    int64_t cells[ROWS][WIDTH + 1];
    Facts facts = {context, symbols, COUNT_OF(symbols), WIDTH, ROWS, cells[0], true};
    for (int64_t i = 0; i < ROWS; i++) {
        cells[i][0] = least + i;
        cells[i][1] = least + i * 7 % 23;
        cells[i][2] = least + i * i % 17;
        cells[i][WIDTH] = (i + 1) * 618 / 1000 > i * 618 / 1000; /* so that Beatty terms are kept */
    }
    Sample sample;
    sample_begin(&sample, &facts);
    Terms terms = {.sample = &sample};
    Atoms atoms = {.sample = &sample};
    assert_ok(context, terms_build(&terms, 2500, MOST_TERM_COST));
    assert_ok(context, atoms_build(&atoms, &terms, MOST_TERM_COST));
    assert_in_range(terms.count, 2000, 4000);
    assert_in_range(atoms.count, 10000, 200000);

    Text text = text_new(context);
    for (size_t i = 0; i < atoms.count; i += 23) {
        for (size_t row = 0; row < ROWS; row++)
            cells[row][WIDTH] = rows_has(&atoms.all[i].rows, row) == i % 2;
        atom_write(&text, &facts, &atoms.all[i], i % 2);
        expect_meaning(&facts, &text);
    }
    facts.are_truths = false;
    for (size_t i = 0; i < terms.count; i++) {
        for (size_t row = 0; row < ROWS; row++)
            cells[row][WIDTH] = terms.sorted[i]->value[row];
        term_write(&text, &facts, terms.sorted[i], BINDS_ANY);
        expect_meaning(&facts, &text);
    }
    text_free(&text);
    atoms_free(&atoms);
    terms_free(&terms);
}

static void on_positive_numbers(void **state) { check_writing(*state, 1); }
static void on_negative_numbers(void **state) { check_writing(*state, -9); }

int main(void) {
    const struct CMUnitTest tests[] = {TEST(on_positive_numbers), TEST(on_negative_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
