/* The verb table. */
#include "question/row.h"
#include "verbs/verbs.h"

static const Option option_format = FORMAT_OPTION("text|csv|jsonl|bfile");

typedef struct Table {
    Value last[MAX_PARAMETERS]; /* keeps the last row's lists past the walk */
    Row shown, whole;           /* what is printed, and what --where sees */
    Question *question;
    Expr *where;
    size_t index; /* in a b-file, the parameter that numbers the terms */
    Wide next;    /* and the number that is due, if it `has_term` */
    Columns columns;
    FieldSet wanted;
    int widths[ROW_ROOM];
    bool where_needs_answer, started, has_term;
} Table;

static int digits_of(int64_t number) { return (int)strlen(wide_text(number).text); }
static int wider(int a, int b) { return a > b ? a : b; }

static void choose_widths(Table *table) {
    enum { NUMBER_WIDTH = 4 };
    const Ranges *ranges = &table->question->ranges;
    const Game *game = ranges->game;
    Text text = text_new(ranges->context);
    for (size_t i = 0; i < game->parameter_count; i++) {
        text_cut(&text, 0);
        value_write(&text, &ranges->values[i]);
        table->widths[i] =
            ranges->values[i].kind != VALUE_INTEGER
                ? -(int)(text.length < 60 ? text.length : 60)
                : wider(digits_of(ranges->spans[i].low), digits_of(ranges->spans[i].high));
    }
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++) {
        Span span = ranges->spans[axis->parameter];
        if (axis->owner != axis->parameter)
            table->widths[axis->owner] -= wider(digits_of(span.high) - digits_of(span.low), 0);
    }
    table->question->output.text.failed |= text.failed;
    text_free(&text);
    int longest_game =
        NUMBER_WIDTH; /* a guess: games seldom last longer than their numbers are large */
    for (size_t i = 0; i < game->parameter_count; i++)
        longest_game = wider(longest_game, table->widths[i] + 1);
    for (size_t i = game->parameter_count; i < table->shown.count; i++) {
        Field field = table->shown.fields[i - game->parameter_count];
        table->widths[i] = field == FIELD_WINNER ? -(int)strlen("second") : NUMBER_WIDTH;
        if (field == FIELD_PLIES)
            table->widths[i] = longest_game;
        if (field == FIELD_NAME && game->players[0] && game->players[1])
            table->widths[i] = -wider((int)strlen(game->players[0]), (int)strlen(game->players[1]));
    }
}

static zm_status refuse_gap(const Table *table, Wide index, const char *fix) {
    return fail_input(table->question->context,
                      "--format bfile: %s goes from %s to %s, but the OEIS wants every index in "
                      "turn: %s, or use --format csv",
                      table->shown.names[table->index], wide_text(table->next - 1).text,
                      wide_text(index).text, fix);
}

static zm_status follow_run(void *user, const Run *run) {
    Table *table = user;
    if (table->has_term && run->span.low != table->next)
        return refuse_gap(table, run->span.low, "give one range, such as 0..1000");
    table->has_term = true;
    table->next = (Wide)run->span.high + 1;
    return ZM_OK;
}

/* A shard has to answer for the gaps between shards too. */
static zm_status check_indices(Table table) {
    Ranges whole = table.question->ranges;
    if (whole.sliced && option_text(&table.question->options, &option_where))
        return fail_input(whole.context, "--format bfile: --where could leave a gap between "
                                         "shards: narrow the range instead, or use --format csv");
    whole.sliced = false;
    return ranges_runs(&whole, follow_run, &table);
}

/* An OEIS b-file has an index and a term on each line, and each index is one more than the last. */
static zm_status choose_bfile(Table *table) {
    const Ranges *ranges = &table->question->ranges;
    const Game *game = ranges->game;
    const char *fields = option_text(&table->question->options, &option_fields);
    TRY(row_choose(&table->shown, game, fields, game->offered & FIELD_BIT(FIELD_NIM),
                   &table->wanted));
    if (table->shown.count != game->parameter_count + 1 ||
        field_table[table->shown.fields[0]].kind != VALUE_INTEGER)
        return fail_input(
            ranges->context,
            "--format bfile prints one field that is a number: choose it with --fields");
    table->index = ranges->axis_count ? ranges->axes[0].owner : 0;
    if (ranges->axis_count > 1 || !game->parameter_count ||
        ranges->values[table->index].kind != VALUE_INTEGER)
        return fail_input(ranges->context,
                          "--format bfile needs one parameter with a range, such as 0..1000");
    table->columns.count = 2;
    return check_indices(*table);
}

static zm_status choose_columns(Table *table) {
    Question *question = table->question;
    const Game *game = question->game;
    Format format = question->output.format;
    table->columns = (Columns){format, 0, table->shown.names, table->widths};
    if (format == FORMAT_BFILE)
        return choose_bfile(table);
    const Column *column = question->output.column;
    const char *fields = column ? column->name : option_text(&question->options, &option_fields);
    TRY(row_choose(&table->shown, game, fields, game->usual, &table->wanted));
    table->columns.count = table->shown.count;
    choose_widths(table);
    return ZM_OK;
}

static void print_header(Table *table) {
    if (!table->started && split_prints_header(table->question))
        columns_header(&table->columns, &table->question->output.text);
    table->started = true;
}

static zm_status print_term(Table *table) {
    const Row *row = &table->shown;
    Value cells[] = {row->cells[table->index], row->cells[row->count - 1]};
    if (cells[1].kind == VALUE_NONE)
        return fail_input(table->question->context,
                          "--format bfile: %s has no value at %s=%s: leave that out of the range",
                          row->names[row->count - 1], row->names[table->index],
                          wide_text(cells[0].number).text);
    if (table->has_term && cells[0].number != table->next)
        return refuse_gap(table, cells[0].number, "drop --where");
    table->has_term = true;
    table->next = cells[0].number + 1;
    columns_row(&table->columns, cells, &table->question->output.text);
    return ZM_OK;
}

static zm_status print_row(void *user, const Value *values) {
    Table *table = user;
    Game *game = table->question->game;
    Output *output = &table->question->output;
    Answer answer;
    bool picked = true;
    if (table->where && !table->where_needs_answer)
        TRY(expr_truth(table->where, values, &picked));
    if (picked)
        TRY(game->ops->solve(game, values, table->wanted, &answer));
    if (picked && table->where_needs_answer) {
        row_fill(&table->whole, values, &answer);
        TRY(expr_truth(table->where, table->whole.cells, &picked));
    }
    if (!picked)
        return ZM_OK;
    print_header(table);
    if (table->question->ranges.item_count) {
        ranges_copy_position(&table->question->ranges, values, table->last);
        values = table->last;
    }
    row_fill(&table->shown, values, &answer);
    if (table->columns.format == FORMAT_BFILE)
        TRY(print_term(table));
    else
        columns_row(&table->columns, table->shown.cells, &output->text);
    TRY(output_show(output, table->shown.names, table->shown.cells, table->shown.count));
    return output_drain(output);
}

/* A run of a column goes straight to the program's memory where the game can fill it. Its last
 * position still makes a row, for the program to read afterwards. */
static zm_status fill_run(void *user, const Run *run) {
    Table *table = user;
    Game *game = table->question->game;
    Column *column = table->question->output.column;
    Span span = run->span;
    uint64_t most = (uint64_t)span.high - (uint64_t)span.low;
    bool filled = false;
    if (most && most < column->room - column->count)
        TRY(game->ops->fill(game, run->values, run->index, (Span){span.low, span.high - 1},
                            table->shown.fields[0], column->items + column->count, &filled));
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

static bool may_fill(const Table *table) {
    const Question *question = table->question;
    const Column *column = question->output.column;
    const Row *row = &table->shown;
    return column && question->game->ops->fill && table->columns.format == FORMAT_NONE &&
           !table->where && row->count == row->game->parameter_count + 1 &&
           field_table[row->fields[0]].kind == VALUE_INTEGER;
}

static zm_status print_table(Table *table) {
    Question *question = table->question;
    FieldSet named = 0;
    TRY(choose_columns(table));
    row_begin(&table->whole, question->game, question->game->offered);
    TRY(row_compile(&table->whole, "--where", option_text(&question->options, &option_where),
                    &table->where, &named));
    table->where_needs_answer = named != 0;
    table->wanted |= named;
    TRY(question_prepare(question, table->wanted));
    TRY(may_fill(table) ? ranges_runs(&question->ranges, fill_run, table)
                        : ranges_each(&question->ranges, print_row, table));
    if (table->started)
        TRY(output_keep(&question->output, table->shown.names, table->shown.cells,
                        table->shown.count));
    print_header(table);
    return question_note_figures(question);
}

static zm_status run_table(Question *question) {
    TRY(question_ranges(question));
    Table table = {.question = question};
    zm_status status = print_table(&table);
    if (table.where)
        expr_free(table.where);
    return status;
}

const Verb verb_table = {
    .name = "table",
    .summary = "a row for each position in the ranges",
    .usage = "GAME NAME=RANGE ... [OPTION ...]",
    .examples = "zermelo table paper-strip n=0..20\n"
                "zermelo table wythoff x=0..20 y=x..20 --where 'winner == \"second\"'\n"
                "zermelo table catch-me n=2..4 m=n a=2 b=2 --fields capture --format csv\n"
                "zermelo table grundy n=0..100 --format bfile  # for the OEIS",
    .about = "A row has the parameters and then the fields. The range typed last varies fastest. A "
             "costly field is computed only if --fields or --where names it. A field without a "
             "value is null in JSON, empty in CSV and - in text.",
    .options = OPTIONS(&option_where, &option_fields, &option_format, &option_json, &option_stats,
                       &option_shard),
    .takes_game_options = true,
    .ranges_in_lists = true,
    .run = run_table};
