/* The verb guess. */
#include "formulas/conjecture.h"

#include "base/memory.h"
#include "question/selection.h"
#include "question/suggest.h"
#include "verbs/verbs.h"

typedef struct Survey {
    Selection selection;
    Facts facts;
    size_t room;
    size_t places[MAX_PARAMETERS]; /* of the variables, in a position */
    Symbol symbols[MAX_PARAMETERS];
    Guess guess;
} Survey;

static zm_status refuse_size(Context *context) {
    return fail_limit(context,
                      "guess takes %d positions at most: guess from smaller ranges, and give the "
                      "large ones to check",
                      CONJECTURE_MOST_ROWS);
}

static zm_status add_fact(void *user, const Value *values) {
    Survey *survey = user;
    Facts *facts = &survey->facts;
    Field field = survey->selection.field;
    Answer answer;
    bool picked;
    TRY(selection_solve(&survey->selection, values, &answer, &picked));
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
    TRY(memory_grow(facts->context, &facts->cells, &survey->room, facts->count + 1,
                    (facts->width + 1) * sizeof(int64_t)));
    int64_t *row = facts_row(facts, facts->count++);
    for (size_t i = 0; i < facts->width; i++)
        row[i] = value_int64(&values[survey->places[i]]);
    row[facts->width] =
        facts->are_truths || answer_has(&answer, field) ? (int64_t)number : NO_ANSWER;
    return ZM_OK;
}

/* The variables are the integers that vary, and the items of each list that has ranges in it. */
static void choose_variables(Survey *survey, const Ranges *ranges) {
    Facts *facts = &survey->facts;
    for (size_t i = 0; i < ranges->game->parameter_count; i++) {
        Symbol symbol = {ranges->game->parameters[i].name, facts->width, 0};
        for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++) {
            bool is_item = axis->parameter != i;
            if (axis->owner == i && (is_item || ranges->spans[i].low < ranges->spans[i].high)) {
                survey->places[facts->width++] = axis->parameter;
                symbol.items += is_item;
            }
        }
        if (facts->width > symbol.first)
            survey->symbols[facts->symbol_count++] = symbol;
    }
}

static zm_status gather_facts(Survey *survey) {
    Selection *selection = &survey->selection;
    Question *question = selection->question;
    const Ranges *ranges = &question->ranges;
    Facts *facts = &survey->facts;
    if (selection->field == FIELD_NAME)
        return fail_input(facts->context, "--field name follows from the winner: drop the option");
    if (ranges->positions > CONJECTURE_MOST_ROWS && !selection->where)
        return refuse_size(facts->context);
    facts->are_truths = selection->field == FIELD_WINNER;
    choose_variables(survey, ranges);
    TRY(question_prepare(question, selection->wanted));
    TRY(ranges_each(ranges, add_fact, survey));
    TRY(facts_order(facts));
    if (!facts->count)
        return refuse_no_positions(facts->context);
    if (facts->count < CONJECTURE_LEAST_ROWS)
        return fail_input(facts->context,
                          "guess needs %d positions or more, some to fit and some to confirm, and "
                          "has %zu: give a parameter a range, such as 1..200",
                          CONJECTURE_LEAST_ROWS, facts->count);
    return ZM_OK;
}

static void write_further_check(const Survey *survey, Text *out) {
    text_add(out, "  zermelo check");
    suggest_selection(out, survey->selection.question, survey->facts.width == 1 ? 10 : 2);
    if (!survey->facts.are_truths)
        text_format(out, " --field %s", field_name(survey->selection.field));
    text_add(out, " --claim");
    suggest_word(out, survey->guess.claim.bytes);
    text_add_char(out, '\n');
}

static void write_conjecture(const Survey *survey, Text *out) {
    const Guess *guess = &survey->guess;
    if (survey->facts.are_truths)
        text_format(out, "Conjecture: %s wins exactly where\n",
                    side_text(survey->selection.question->game, WINNER_FIRST, false).text);
    else
        text_format(out, "Conjecture: %s is\n", field_name(survey->selection.field));
    text_format(out,
                "  %s\n\nIt was fitted on the %zu smallest positions, and confirmed on the other "
                "%zu.\n%sIt is not proved. To test it further:\n",
                guess->claim.bytes, guess->fitted, survey->facts.count - guess->fitted,
                guess->is_weak ? "Those all have the same answer, so they confirm little.\n" : "");
    write_further_check(survey, out);
}

static void write_defeat(const Survey *survey, Text *out) {
    const Guess *guess = &survey->guess;
    const Facts *facts = &survey->facts;
    text_format(out, "No formula fits these %zu positions.\n", facts->count);
    if (guess->claim.length) {
        text_format(out, "The simplest for the %zu smallest is\n  %s\nbut it fails at",
                    guess->fitted, guess->claim.bytes);
        for (size_t i = 0; i < facts->width; i++) {
            text_add_char(out, ' ');
            write_variable(out, facts, i);
            text_format(out, "=%s", wide_text(facts_row(facts, guess->miss)[i]).text);
        }
        text_add(out, ".\n");
    }
    text_add(out,
             "Wider ranges may show a long period, and --where can leave out special cases.\n");
}

static zm_status guess_and_print(Survey *survey, Question *question) {
    static const char *const names[] = {"claim", "fitted", "confirmed"};
    TRY(selection_begin(&survey->selection, question));
    TRY(gather_facts(survey));
    TRY(guess_formula(&survey->facts, &survey->guess));
    const Guess *guess = &survey->guess;
    bool for_people = output_is_for_people(&question->output);
    Value cells[] = {value_none(), value_none(), value_none()};
    if (guess->confirmed) {
        cells[0] = value_text(guess->claim.bytes);
        cells[1] = value_integer(guess->fitted);
        cells[2] = value_integer(survey->facts.count - guess->fitted);
    }
    if (for_people)
        (guess->confirmed ? write_conjecture : write_defeat)(survey, &question->output.text);
    TRY(output_result(&question->output, names, cells, COUNT_OF(names)));
    TRY(question_note_figures(question));
    return guess->confirmed ? ZM_OK : ZM_NO;
}

static zm_status run_guess(Question *question) {
    Survey survey = {.facts = {.context = question->context, .symbols = survey.symbols}};
    zm_status status = guess_and_print(&survey, question);
    text_free(&survey.guess.claim);
    memory_free(question->context, survey.facts.cells);
    return status;
}

const Verb verb_guess = {
    .name = "guess",
    .summary = "the simplest formula that fits, as a conjecture",
    .usage = "GAME NAME=RANGE ... [OPTION ...]",
    .examples = "zermelo guess paper-strip n=1..500\n"
                "zermelo guess wythoff x=0..60 y=0..60\n"
                "zermelo guess subtract:1,3,4 n=0..200 --field nim",
    .about = "Fits a formula for the winner or the --field on the smaller positions, and confirms "
             "it on the larger ones. It knows residues, periods with exceptions, comparisons, "
             "linear forms, xor, gcd, squares, powers of two, Fibonacci numbers, digits, Beatty "
             "sequences, and short combinations of these.\n"
             "The result is a claim that check accepts, and is not proved. If no formula fits, the "
             "exit code is 1.",
    .options = OPTIONS(&option_field, &option_where, &option_json, &option_stats),
    .takes_game_options = true,
    .ranges_in_lists = true,
    .needs_range = true,
    .run = run_guess};
