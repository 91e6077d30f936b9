/* The verb table. */
#include "base/memory.h"
#include "question/census.h"
#include "verbs/table/aligned.h"
#include "verbs/table/bfile.h"
#include "verbs/table/extreme.h"
#include "verbs/table/pivot.h"
#include "verbs/table/test_file.h"
#include "verbs/verbs.h"

static const Option option_format = FORMAT_OPTION("text|csv|jsonl|bfile|tests|latex");

typedef struct TableWriter {
    KeptValues last; /* keeps the last row's lists past the walk */
    Selection selection;
    Extreme extreme;
    Row shown;
    BFile bfile;
    Question *question;
    Columns columns;
    Face faces[ROW_ROOM];
    AlignedTable aligned;
    Pivot pivot;
    bool started, lists_vary;
    bool keeps_each_row; /* since a field's text lasts only until the game's next answer */
} TableWriter;

/* The fields without --fields. */
static FieldSet default_fields(const TableWriter *table) {
    const Question *question = table->question;
    const Game *game = question->game;
    if (question->output.format == FORMAT_BFILE)
        return game->offered & FIELD_BIT(FIELD_NIM);
    if (option_given(&question->options, &option_pivot))
        return FIELD_BIT(leading_field(game));
    return game->usual | table->extreme.named;
}

static void choose_faces(TableWriter *table) {
    const Game *game = table->question->game;
    for (size_t i = 0; i < table->shown.count; i++)
        table->faces[i] = i >= game->parameter_count ? field_face(table->shown.fields[i])
                          : table->question->ranges.values[i].kind == VALUE_INTEGER ? FACE_NUMBER
                                                                                    : FACE_CODE;
}

static zm_status choose_columns(TableWriter *table) {
    Question *question = table->question;
    const Game *game = question->game;
    const Output *output = &question->output;
    bool is_bfile = output->format == FORMAT_BFILE;
    const char *fields = output->column && !is_bfile
                             ? output->column->name
                             : option_text(&question->options, &option_fields);
    FieldSet shown;
    TRY(row_choose(&table->shown, game, fields, default_fields(table), &shown));
    question->game->cuts_forms =
        output_is_for_people(output) && !(table->selection.wanted & VAST_FIELDS);
    table->selection.wanted |= shown;
    for (Field field = 0; field < FIELD_COUNT; field++)
        table->keeps_each_row |= shown & FIELD_BIT(field) && !field_is_winner(field) &&
                                 field_table[field].kind != VALUE_INTEGER;
    table->columns =
        (Columns){output->format, table->shown.count, table->shown.names, NULL, table->faces};
    choose_faces(table);
    TRY(pivot_begin(&table->pivot, question, &table->shown));
    if (output_is_for_people(output))
        TRY(aligned_begin(&table->aligned, &question->ranges, &table->shown));
    return is_bfile ? bfile_begin(&table->bfile, question, &table->shown) : ZM_OK;
}

static void print_header(TableWriter *table) {
    Text *out = &table->question->output.text;
    bool is_due = !table->started && !table->pivot.question && split_prints_header(table->question);
    if (is_due && table->columns.format == FORMAT_TEXT)
        aligned_header(&table->aligned, out);
    else if (is_due)
        columns_header(&table->columns, out);
    table->started = true;
}

static zm_status keep_row(TableWriter *table) {
    return output_keep(&table->question->output, table->shown.names, table->shown.cells,
                       table->shown.count);
}

static zm_status print_answer(TableWriter *table, const Value *values, const Answer *answer) {
    const Value *with_items = values;
    Output *output = &table->question->output;
    print_header(table);
    if (table->lists_vary) {
        TRY(values_keep(output->text.context, &table->last, values,
                        table->question->game->parameter_count));
        values = table->last.values;
    }
    row_fill(&table->shown, values, answer);
    if (table->pivot.question)
        TRY(pivot_add(&table->pivot, with_items, &table->shown.cells[table->shown.count - 1]));
    else if (table->columns.format == FORMAT_BFILE)
        TRY(bfile_add_term(&table->bfile, &output->text));
    else if (table->columns.format == FORMAT_TEXT)
        aligned_row(&table->aligned, &table->shown, &output->text);
    else
        columns_row(&table->columns, table->shown.cells, &output->text);
    TRY(output_show(output, table->shown.names, table->shown.cells, table->shown.count));
    if (table->keeps_each_row)
        TRY(keep_row(table));
    return output_drain(output);
}

static zm_status print_row(void *user, const Value *values) {
    TableWriter *table = user;
    Answer answer;
    bool picked;
    TRY(selection_solve(&table->selection, values, &answer, &picked));
    if (picked && table->extreme.expr)
        TRY(extreme_is_at(&table->extreme, values, &answer, &picked));
    if (picked)
        return print_answer(table, values, &answer);
    return table->pivot.question ? pivot_add(&table->pivot, values, NULL) : ZM_OK;
}

static zm_status print_of_census(void *user, const Value *values, const Answer *answer) {
    TableWriter *table = user;
    bool picked;
    TRY(selection_judges(&table->selection, values, answer, &picked));
    return picked ? print_answer(table, values, answer) : ZM_OK;
}

static zm_status end_piece(void *user) {
    print_header(user);
    return output_flush(&((TableWriter *)user)->question->output);
}

/* Rows stream if the graphs vary slowest, and if no row waits for a later one. */
static bool streams(const Question *question, const Axis *graphs) {
    Format format = question->output.format;
    return graphs == question->ranges.axes && format != FORMAT_BFILE && format != FORMAT_TESTS &&
           !option_first_given(&question->options,
                               OPTIONS(&option_max, &option_min, &option_pivot));
}

/* A run of a column goes straight to the program's memory where the game can fill it. Its last
 * position still makes a row, for the program to read afterwards. */
static zm_status fill_run(void *user, const Run *run) {
    TableWriter *table = user;
    Game *game = table->question->game;
    Column *column = table->question->output.column;
    Span span = run->span;
    uint64_t most = (uint64_t)span.high - (uint64_t)span.low;
    bool filled = false;
    if (most && most < column->room - column->count)
        TRY(game->ops->fill(game, run->values, run->index, (Span){span.low, span.high - 1},
                            table->shown.fields[game->parameter_count],
                            column->items + column->count, &filled));
    column->count += filled ? (size_t)most : 0;
    for (int64_t value = filled ? span.high : span.low;; value++) {
        run->values[run->index].number = value;
        TRY(print_row(table, run->values));
        if (column->count % POSITIONS_PER_POLL == 0)
            TRY(context_poll(game->context));
        if (value == span.high)
            return ZM_OK;
    }
}

static bool may_fill(const TableWriter *table) {
    const Question *question = table->question;
    const Column *column = question->output.column;
    const Row *row = &table->shown;
    return column && question->game->ops->fill && table->columns.format == FORMAT_NONE &&
           !table->selection.where && !table->extreme.expr &&
           row->count == row->game->parameter_count + 1 &&
           field_table[row->fields[row->count - 1]].kind == VALUE_INTEGER;
}

static zm_status walk_ranges(TableWriter *table) {
    Question *question = table->question;
    TRY(question_prepare(question, table->selection.wanted));
    if (table->extreme.expr)
        TRY(extreme_find(&table->extreme));
    return may_fill(table) ? ranges_runs(&question->ranges, fill_run, table)
                           : ranges_each(&question->ranges, print_row, table);
}

static void table_free(TableWriter *table) {
    extreme_free(&table->extreme);
    pivot_free(&table->pivot);
    memory_free(table->question->context, table->last.values);
}

static zm_status run_table(Question *question) {
    CLEANUP(table_free) TableWriter table = {.question = question};
    TRY(selection_begin(&table.selection, question));
    TRY(extreme_begin(&table.extreme, &table.selection));
    if (question->output.format == FORMAT_TESTS && !option_given(&question->options, &option_pivot))
        return table_write_test(&table.selection);
    const Option *of_tests =
        option_first_given(&question->options, OPTIONS(&option_layout, &option_answer));
    if (of_tests)
        return fail_input(question->context,
                          "--%s is about a judge's tests: add --format tests, or drop it",
                          of_tests->name);
    table.lists_vary = question->ranges.item_count || ranges_have_family(&question->ranges);
    TRY(choose_columns(&table));
    TRY(census_is_due(question)
            ? census_run(&table.selection, (CensusVisitor){print_of_census, end_piece, &table})
            : walk_ranges(&table));
    if (table.started && !table.keeps_each_row)
        TRY(keep_row(&table));
    print_header(&table);
    if (table.pivot.question)
        TRY(pivot_print(&table.pivot));
    return question_note_figures(question);
}

const Verb verb_table = {
    .name = "table",
    .summary = "a row for each position in the ranges",
    .usage = "GAME NAME=RANGE ... [OPTION ...]",
    .examples = "zermelo table paper-strip n=0..20\n"
                "zermelo table wythoff x=0..20 y=x..20 --where 'winner == \"second\"'\n"
                "zermelo table catch-me n=2..4 m=n a=2 b=2 --fields capture --format csv\n"
                "zermelo table domineering rows=1..4 columns=1..4 --max temperature\n"
                "zermelo table nim heaps=list:1..9:0..99 --random 5 --format tests\n"
                "zermelo table wythoff x=0..5 y=0..9 --fields nim --pivot y --format latex\n"
                "zermelo table grundy n=0..100 --format bfile  # for the OEIS",
    .about =
        "A row has the parameters and then the fields. The range typed last varies fastest. A "
        "costly field is computed only if --fields or --where names it. A field without a "
        "value is null in JSON, empty in CSV and - in text.\n"
        "A list, a string, a grid or a graph ranges over a family, such as list:1..6:1..5, "
        "text:1..12:01, grid:1..3:1..4:.# or tree:2..8. --format tests writes the positions "
        "as a judge's input.\n"
        "--pivot shows one field, with a column for each value of a parameter and a row for each "
        "choice of the other ranges. It prints text, CSV or LaTeX.",
    .options = OPTIONS(&option_where, &option_max, &option_min, &option_fields, &option_format,
                       &option_pivot, &option_layout, &option_answer, &option_random, &option_seed,
                       &option_json, &option_stats, &option_shard, &option_own_input),
    .takes_game_options = true,
    .ranges_in_lists = true,
    .streams = streams,
    .run = run_table,
    .conclude = output_conclude_table};
