/* The verb guess: solves the ranges, and looks for a formula. */
#include "verbs/guess/guess.h"

#include "base/memory.h"
#include "verbs/verbs.h"

static zm_status refuse_size(Context *context) {
    return fail_limit(context,
                      "guess takes %d positions at most: guess from smaller ranges, and give the "
                      "large ones to check",
                      CONJECTURE_MOST_ROWS);
}

/* Rows that follow each other often differ only in their numbers, and then share their copies. */
static zm_status keep_structures(Guess *guess, const Value *values, int64_t *index) {
    const Facts *facts = &guess->facts;
    ListBuilder *kept = &guess->structures;
    bool is_same = kept->count;
    for (size_t i = 0; i < facts->symbol_count && is_same; i++)
        is_same = !facts->symbols[i].is_structure ||
                  value_equal(
                      &values[guess->parameters[i]],
                      &kept->items[kept->count - facts->structure_count + facts->symbols[i].first]);
    for (size_t i = 0; i < facts->symbol_count && !is_same; i++) {
        Value *copy;
        if (!facts->symbols[i].is_structure)
            continue;
        TRY(list_add(facts->context, kept, &copy));
        TRY(value_copy(facts->context, &values[guess->parameters[i]], copy));
    }
    *index = (int64_t)(kept->count - facts->structure_count);
    return ZM_OK;
}

static zm_status add_fact(void *user, const Value *values) {
    Guess *guess = user;
    Facts *facts = &guess->facts;
    Field field = guess->selection.field;
    Answer answer;
    bool picked;
    TRY(selection_solve(&guess->selection, values, &answer, &picked));
    if (!picked)
        return ZM_OK;
    if (facts->count == CONJECTURE_MOST_ROWS)
        return refuse_size(facts->context);
    Wide number = facts->are_truths            ? answer.winner == WINNER_FIRST
                  : answer_has(&answer, field) ? answer_integer(&answer, field)
                                               : 0;
    if (number > LARGEST_NUMBER || number < -LARGEST_NUMBER)
        return fail_limit(facts->context,
                          "guess takes values below 2^62, and %s reaches %s: guess "
                          "from smaller parameters",
                          field_name(field), wide_text(number).text);
    TRY(memory_grow(facts->context, &facts->cells, &guess->room, facts->count + 1,
                    facts_row_size(facts)));
    int64_t *row = facts_row(facts, facts->count++);
    for (size_t i = 0; i < facts->width; i++)
        row[i] = value_int64(&values[guess->places[i]]);
    row[facts->width] =
        facts->are_truths || answer_has(&answer, field) ? (int64_t)number : NO_ANSWER;
    return facts->structure_count
               ? keep_structures(guess, values, &row[facts->width + CELL_STRUCTURES])
               : ZM_OK;
}

/* The variables are the integers that vary, and the items of each list that has ranges in it.
 * Each family is a structure. */
static void choose_variables(Guess *guess, const Ranges *ranges) {
    Facts *facts = &guess->facts;
    for (size_t i = 0; i < ranges->game->parameter_count; i++) {
        FormulaName symbol = {ranges->game->parameters[i].name, facts->width, 0, false};
        for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++) {
            bool is_item = axis->parameter != i;
            if (axis->owner == i && axis->family) {
                symbol.first = facts->structure_count++;
                symbol.is_structure = true;
            } else if (axis->owner == i &&
                       (is_item || ranges->spans[i].low < ranges->spans[i].high)) {
                guess->places[facts->width++] = axis->parameter;
                symbol.items += is_item;
            }
        }
        if (symbol.is_structure || facts->width > symbol.first) {
            guess->parameters[facts->symbol_count] = i;
            guess->symbols[facts->symbol_count++] = symbol;
        }
    }
}

static zm_status gather_facts(Guess *guess) {
    Selection *selection = &guess->selection;
    Question *question = selection->question;
    const Ranges *ranges = &question->ranges;
    Facts *facts = &guess->facts;
    const Axis *graphs = ranges_graph_axis(ranges);
    if (graphs)
        return fail_input(question->context,
                          "guess finds no formula in the graphs of %s: give it one graph, or "
                          "write rules that take numbers or a list of edges",
                          graphs->family->parameter->name);
    if (selection->field == FIELD_NAME)
        return fail_input(facts->context, "--field name follows from the winner: drop the option");
    if (selection->field != FIELD_WINNER && !field_is_integer(selection->field))
        return fail_input(facts->context,
                          "guess fits formulas to winners and integers, and %s is neither: list "
                          "it with table, and test a pattern with check",
                          field_name(selection->field));
    if (ranges->positions > CONJECTURE_MOST_ROWS && !selection->where)
        return refuse_size(facts->context);
    facts->are_truths = selection->field == FIELD_WINNER;
    choose_variables(guess, ranges);
    TRY(question_prepare(question, selection->wanted));
    TRY(ranges_each(ranges, add_fact, guess));
    facts->structures = guess->structures.items;
    TRY(facts_order(facts));
    if (!facts->count)
        return refuse_no_positions(question);
    if (facts->count < CONJECTURE_LEAST_ROWS)
        return fail_input(facts->context,
                          "guess needs %d positions or more, some to fit and some to confirm, and "
                          "has %zu: give a parameter a range, such as 1..200",
                          CONJECTURE_LEAST_ROWS, facts->count);
    return ZM_OK;
}

/* Positions of any length are likelier to be sums than to have a formula of their own. */
static zm_status guess_and_print(Guess *guess, Question *question) {
    TRY(selection_begin(&guess->selection, question));
    TRY(gather_facts(guess));
    if (guess->facts.structure_count)
        TRY(guess_by_parts(guess));
    if (!guess->parts.is_final)
        TRY(conjecture_find(&guess->facts, &guess->conjecture));
    if (!guess->facts.structure_count && guess->conjecture.standing != STANDING_CONFIRMED)
        TRY(guess_by_parts(guess));
    return guess_report(guess);
}

static zm_status run_guess(Question *question) {
    Context *context = question->context;
    Guess guess = {.facts = {.context = context, .symbols = guess.symbols, .work = &guess.work}};
    zm_status status = guess_and_print(&guess, question);
    Value structures = value_list(guess.structures.items, guess.structures.count);
    value_free(context, &structures);
    conjecture_free(&guess.conjecture);
    parts_free(&guess.parts, context);
    memory_free(context, guess.facts.cells);
    return status;
}

const Verb verb_guess = {
    .name = "guess",
    .summary = "the simplest formula that fits, as a conjecture",
    .usage = "GAME NAME=RANGE ... [OPTION ...]",
    .examples = "zermelo guess paper-strip n=1..500\n"
                "zermelo guess wythoff x=0..60 y=0..60\n"
                "zermelo guess subtract:1,2 heaps=list:1..4:1..9\n"
                "zermelo guess subtract:1,3,4 n=0..200 --field nim",
    .about =
        "Fits a formula for the winner or the --field on the smaller positions, and confirms "
        "it on the larger ones. It knows residues, periods with exceptions, comparisons, "
        "linear forms, xor, gcd, squares, powers of two, Fibonacci numbers, digits, primes, Beatty "
        "sequences, features of lists and text, and short combinations of these. Where a game is a "
        "sum, it guesses the nim value of one part first.\n"
        "The result is a claim that check accepts, and is not proved. If no formula fits, it names "
        "the limit that stopped it, and the exit code is 1.",
    .options = OPTIONS(&option_field, &option_where, &option_random, &option_seed, &option_json,
                       &option_stats),
    .takes_game_options = true,
    .ranges_in_lists = true,
    .needs_range = true,
    .run = run_guess};
