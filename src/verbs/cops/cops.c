/* The verb cops: its options, and the end of its answer. */
#include "verbs/cops/cops.h"

#include "base/cleanup.h"
#include "base/nearest.h"
#include "games/cops/cops_options.h"
#include "verbs/verbs.h"

static const Option option_count = {.name = "count",
                                    .help = "print how many graphs have each cop number"};
static const Option option_throttling = {.name = "throttling", .help = "add the throttling number"};
/* A run that a fault stopped may resume with it, since the summary tells what was skipped. */
static const Option option_keep_going = {.name = "keep-going",
                                         .help = "report a broken graph, and go on",
                                         .has_verdict = true,
                                         .is_incidental = true};
static const Option option_format = FORMAT_OPTION("text|csv|jsonl|graph6|latex");

const char *const cops_cell_names[CELL_COUNT] = {"graph", "order", "cops", "capture", "throttling"};

static zm_status refuse_clashes(Question *question) {
    Context *context = question->context;
    const Options *options = &question->options;
    if (question->assignment_count)
        return fail_input(context,
                          "cops takes files and graphs' names, as in  zermelo cops petersen, and "
                          "no %s=...: for a given k use  zermelo solve cops graph=petersen k=3, "
                          "and put ./ before a file's name that has =",
                          question->assignments[0].name);
    TRY(option_excludes(context, options, &option_count,
                        OPTIONS(&option_fields, &option_throttling)));
    if (question->output.format == FORMAT_GRAPH6 &&
        option_first_given(options, OPTIONS(&option_count, &option_fields, &option_throttling)))
        return fail_input(context, "--format graph6 prints the graphs alone: drop --count, "
                                   "--fields and --throttling, and pick graphs with --where");
    return ZM_OK;
}

static void show(CopsPlan *plan, CopsCell cell) {
    if (plan->shown >> cell & 1)
        return;
    plan->shown |= 1U << cell;
    plan->names[plan->columns.count] = cops_cell_names[cell];
    plan->cells[plan->columns.count++] = cell;
}

static zm_status find_cell(Context *context, Slice name, CopsCell *out) {
    Excerpt typed = slice_excerpt(name);
    Nearest nearest = nearest_to(typed.text);
    for (*out = 0; *out < CELL_COUNT; ++*out) {
        if (slice_is(name, cops_cell_names[*out]))
            return ZM_OK;
        nearest_offer(&nearest, cops_cell_names[*out]);
    }
    if (nearest.name)
        return fail_input(context, "--fields: there is no field '%s': did you mean %s?", typed.text,
                          nearest.name);
    return fail_input(context,
                      "--fields: there is no field '%s': choose from cops, capture and throttling",
                      typed.text);
}

/* In text the graph comes last, since a name of any length then leaves the numbers aligned. */
static zm_status choose_columns(const Question *question, CopsPlan *plan) {
    static const int widths[CELL_COUNT][CELL_COUNT] = {
        {-1}, {0, -1}, {0, 0, -1}, {0, 0, 0, -1}, {0, 0, 0, 0, -1}};
    static const Face faces[CELL_COUNT] = {FACE_CODE};
    const Options *options = &question->options;
    Format format = question->output.format;
    plan->columns = (Columns){.format = format, .names = plan->names, .faces = faces};
    if (format != FORMAT_TEXT)
        show(plan, CELL_GRAPH);
    show(plan, CELL_ORDER);
    const char *fields = option_text(options, &option_fields);
    Slice rest = slice_of(fields ? fields : format == FORMAT_GRAPH6 ? "" : "cops,capture");
    for (Slice name; (name = take_word(&rest)).length;) {
        CopsCell cell;
        TRY(find_cell(question->context, name, &cell));
        if (cell != CELL_GRAPH)
            show(plan, cell);
    }
    if (option_given(options, &option_throttling))
        show(plan, CELL_THROTTLING);
    show(plan, CELL_GRAPH);
    plan->columns.widths = widths[plan->columns.count - 1];
    return ZM_OK;
}

static zm_status find_tested(Context *context, CopsPlan *plan) {
    Expr *where;
    TRY(expr_compile(context, "--where", plan->where, cops_cell_names, CELL_COUNT, &where));
    for (size_t cell = 0; cell < CELL_COUNT; cell++)
        plan->tested |= (unsigned)expr_uses(where, cell) << cell;
    expr_free(where);
    return ZM_OK;
}

static zm_status run_cops(Question *question) {
    Context *context = question->context;
    const Options *options = &question->options;
    CopsPlan plan = {.shortcuts =
                         question_searches(question) ? COPS_REDUCTIONS : COPS_ALL_SHORTCUTS,
                     .where = option_text(options, &option_where),
                     .counts = option_given(options, &option_count),
                     .keeps_going = option_given(options, &option_keep_going),
                     .reports_rows = question->output.wants_rows};
    TRY(refuse_clashes(question));
    TRY(graph_options_read(context, options, &plan.reading));
    TRY(cops_variant_parse(context, option_text(options, &option_variant), &plan.variant));
    if (plan.counts)
        plan.shown = 1U << CELL_COPS;
    else
        TRY(choose_columns(question, &plan));
    if (plan.where)
        TRY(find_tested(context, &plan));
    return cops_stream(question, &plan);
}

static zm_status print_census(Question *question) {
    static const char *const names[] = {"cops", "count"};
    const Summary *summary = &question->summary;
    Output *output = &question->output;
    Format format = question->output.format;
    Columns columns = {format == FORMAT_TEXT ? FORMAT_BFILE : format, COUNT_OF(names), names, NULL,
                       NULL};
    columns_header(&columns, &output->text);
    for (size_t i = 0; i < summary->count; i++) {
        const Total *total = &summary->totals[i];
        if (total->key < 0)
            continue;
        CLEANUP(text_free) Text digits = text_new(question->context);
        text_add_big(&digits, total->amount);
        TRY(text_status(&digits));
        Value cells[] = {value_integer(total->key), value_digits(digits.bytes)};
        TRY(output_row(output, &columns, cells));
        TRY(output_keep(output, names, cells, COUNT_OF(names)));
    }
    return text_status(&output->text);
}

static double skipped(const Summary *summary, int64_t key) {
    mpz_srcptr total = summary_total(summary, key);
    return total ? mpz_get_d(total) : 0;
}

static zm_status conclude_cops(Question *question) {
    const Summary *summary = &question->summary;
    if (option_given(&question->options, &option_count))
        TRY(print_census(question));
    columns_footer(question->output.format, &question->output.text);
    double broken = skipped(summary, SKIPPED_BROKEN);
    double too_large = skipped(summary, SKIPPED_TOO_LARGE);
    if (broken == 0 && too_large == 0)
        return ZM_OK;
    TRY(output_flush(&question->output));
    context_say(question->context, "the answer leaves out %.0f skipped graph%s; the first: %s",
                broken + too_large, broken + too_large == 1 ? "" : "s",
                text_string(&summary->best));
    zm_status status = broken > 0 ? ZM_BAD_INPUT : ZM_LIMIT;
    question->exit_code = (int)status; /* which keeps the file of -o, even after ZM_LIMIT */
    return status;
}

const Verb verb_cops = {
    .name = "cops",
    .summary = "the cop number and capture time of each graph",
    .usage = "[FILE|GRAPH ...] [OPTION ...]",
    .examples = "zermelo cops petersen grid:4x5 cube:4 --throttling\n"
                "zermelo cops rook:3x3 --variant lazy --format csv\n"
                "zermelo cops cycle:4 path:9 --where 'cops > 1' --format graph6",
    .about =
        "Reads graph6, sparse6, digraph6, edge lists, adjacency lists and matrices, DIMACS, PACE, "
        "METIS, Matrix Market, GraphML, GML, Pajek and DOT, gzipped or not, from standard input if "
        "no file is named. A file with two readings is refused. Rows come in the order of the "
        "input. For a census:\n"
        "  geng -c 9 | zermelo cops --count\n"
        "A row has graph, order, cops and capture, and throttling if asked. --where reads all "
        "five.\n"
        "These graphs need no file: petersen, heawood, dodecahedron, robertson, path:10, "
        "cycle:12, complete:6, star:6, wheel:7, bipartite:3x4, cube:5, grid:4x5, torus:7x7, "
        "rook:4x4, king:6x6, queen:8x8, knight:8x8, petersen:7x2, and a code, as in graph6:Cl. A "
        "number may be a range, as in grid:3x1..12.",
    .operands = OPERANDS_FILES,
    .options =
        OPTIONS(&option_count, &option_where, &option_throttling, COPS_OPTIONS, &option_keep_going,
                &option_fields, &option_format, &option_json, &option_shard, &option_own_input),
    .run = run_cops,
    .conclude = conclude_cops};
