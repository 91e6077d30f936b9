/* The verb count. */
#include "verbs/count/count.h"

#include "base/escape.h"
#include "question/census.h"
#include "verbs/count/groups.h"
#include "verbs/verbs.h"

const Option option_copies = {TAKES(INTEGER, "copies", "K"),
                              .help = "count sums of K positions from the ranges"};
const Option option_unordered = {.name = "unordered",
                                 .help = "with --copies, take no account of the order"};
static const Option option_winner = {
    TAKES(TEXT, "winner", "W"), .help = "pick the positions won by first, second, draw or a name"};
static const Option option_sum = {TAKES(TEXT, "sum", "EXPR"),
                                  .help = "add up EXPR instead of counting"};

static const Option option_format = FORMAT_OPTION("text|csv|jsonl|latex");

typedef struct Counter {
    CountFilter filter;
    Expr *sum;
    const Value *by; /* the cell of the selection's row that --by names; or NULL */
    Groups groups;
} Counter;

static zm_status count(void *user, const Value *values, const Answer *answer, uint64_t positions) {
    Counter *counter = user;
    Selection *selection = &counter->filter.selection;
    bool passes;
    TRY(filter_passes(&counter->filter, values, answer, &passes));
    if (!passes)
        return ZM_OK;
    Value term = value_integer(1);
    if ((counter->sum || counter->by) && !selection->where_fields)
        row_fill(&selection->row, values, answer);
    if (counter->sum)
        TRY(expr_integer(counter->sum, selection->row.cells, &term));
    return groups_add(&counter->groups, counter->by, &term, positions);
}

static zm_status count_one(void *user, const Value *values, const Answer *answer) {
    return count(user, values, answer, 1);
}

static zm_status read_filter(Question *question, CountFilter *filter) {
    const Selection *selection = &filter->selection;
    TRY(selection_begin(&filter->selection, question));
    const char *word = option_text(&question->options, &option_winner);
    Winner winner = WINNER_FIRST;
    if (word && !winner_parse(question->game, word, &winner))
        return fail_input(question->context,
                          "--winner: '%s' is no player of %s: write first, second or draw",
                          excerpt(word, strlen(word)).text, question->game->name);
    bool picks_any = option_given(&question->options, &option_by) ||
                     (selection->where && (selection->where_fields ||
                                           !option_given(&question->options, &option_copies)));
    for (Winner each = WINNER_FIRST; each <= WINNER_DRAW; each++)
        filter->winners[each] = each == winner || (picks_any && !word);
    return ZM_OK;
}

static zm_status read_by(Counter *counter) {
    Selection *selection = &counter->filter.selection;
    const Game *game = selection->question->game;
    const char *name = option_text(&selection->question->options, &option_by);
    size_t cell = 0;
    if (!name)
        return ZM_OK;
    while (cell < selection->row.count && strcmp(selection->row.names[cell], name) != 0)
        cell++;
    if (cell == selection->row.count)
        return field_find(game, "--by", name, strlen(name), &(Field){0});
    if (!strcmp(name, "count") || (cell < game->parameter_count && game->parameters[cell].depth))
        return fail_input(game->context,
                          "--by %s: name a field, such as winner, or a parameter "
                          "that is no list and is not called count",
                          name);
    if (cell < game->parameter_count)
        selection->parameters_named |= UINT64_C(1) << cell;
    else
        selection->wanted |= FIELD_BIT(selection->row.fields[cell]);
    counter->by = &selection->row.cells[cell];
    return ZM_OK;
}

static zm_status flush(void *user) { return groups_flush(&((Counter *)user)->groups); }

static zm_status count_positions(Counter *counter) {
    Selection *selection = &counter->filter.selection;
    TRY(selection_compile(selection, "--sum", &counter->sum, &selection->wanted));
    TRY(read_by(counter));
    if (census_is_due(selection->question))
        return census_run(selection, (CensusVisitor){count_one, flush, counter});
    TRY(count_answers(selection, count, counter));
    return flush(counter);
}

static void counter_free(Counter *counter) { groups_free(&counter->groups); }

static bool streams(const Question *question, const Axis *graphs) {
    (void)graphs;
    return !option_given(&question->options, &option_copies);
}

static zm_status run_count(Question *question) {
    TRY(option_needs(question->context, &question->options, &option_unordered, &option_copies));
    TRY(option_needs(question->context, &question->options, &option_format, &option_by));
    TRY(option_excludes(question->context, &question->options, &option_copies,
                        OPTIONS(&option_sum, &option_by)));
    CLEANUP(counter_free) Counter counter = {.groups = groups_new(question)};
    TRY(read_filter(question, &counter.filter));
    TRY(option_given(&question->options, &option_copies) ? copies_run(question, &counter.filter)
                                                         : count_positions(&counter));
    /* The figures go in the row, unless that is for people, is one of many, or is left to `merge`.
     */
    if (output_is_for_people(&question->output) || question->split || counter.by)
        TRY(question_note_figures(question));
    return ZM_OK;
}

static zm_status print_count(Question *question, const char *digits) {
    Row row = {0};
    Figures figures = {0};
    if (output_is_for_people(&question->output))
        text_format(&question->output.text, "%s\n", digits);
    else
        TRY(question_figures(question, &figures));
    row_add(&row, "count", value_digits(digits));
    row_add_figures(&row, &figures);
    return output_result(&question->output, row.names, row.cells, row.count);
}

static zm_status conclude_count(Question *question) {
    const char *by = option_text(&question->options, &option_by);
    if (by)
        return groups_print(question, by);
    mpz_srcptr total = summary_total(&question->summary, 0);
    CLEANUP(big_clear) mpz_t of_copies;
    mpz_init(of_copies);
    if (option_given(&question->options, &option_copies))
        TRY(copies_conclude(question, of_copies));
    CLEANUP(text_free) Text digits = text_new(question->context);
    TRY(write_total(question,
                    total && !option_given(&question->options, &option_copies) ? total : of_copies,
                    &digits));
    return print_count(question, digits.bytes);
}

const Verb verb_count = {
    .name = "count",
    .summary = "how many positions the first player wins",
    .usage = "GAME NAME=RANGE ... [OPTION ...]",
    .examples = "zermelo count paper-strip n=1..1e18\n"
                "zermelo count paper-strip n=1..1000 --where 'nim == 3'\n"
                "zermelo count wythoff x=0..99 y=x..99 --winner second --sum 'x + y'\n"
                "zermelo count node-kayles G=petersen:5..9 --by nim\n"
                "zermelo count 0.77 n=1..100 --copies 1e12 --mod 10^9+7",
    .about =
        "Prints one exact integer. --winner or --where picks other positions than the first "
        "player's wins; with both, a position has to pass both.\n"
        "With --by it prints each value of a field or a parameter, in rising order, and how many "
        "positions have it, whoever wins them. For a census:\n"
        "  geng -c 9 | zermelo count node-kayles G=- --by nim\n"
        "With --copies it counts sums of K positions by who wins the sum. There a --where on "
        "the parameters picks the positions that sums are made of.",
    .options =
        OPTIONS(&option_winner, &option_where, &option_by, &option_sum, &option_mod, &option_copies,
                &option_unordered, &option_random, &option_seed, &option_format, &option_json,
                &option_stats, &option_shard, &option_own_input),
    .takes_game_options = true,
    .ranges_in_lists = true,
    .streams = streams,
    .run = run_count,
    .conclude = conclude_count};
