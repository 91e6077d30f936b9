/* A file of bare rows has no mark that names its format. So each format that it may have is tried,
 * and the file is read only if one fits, or if all that fit give one graph. */
#include "graph/format_table.h"

#include <inttypes.h>

/* Most formats fail within so many bytes, which spares reading a large file once for each. */
enum { FIRST_BYTES = 1 << 16 };

/* If several give one graph, the first names it. */
static const GraphFormat candidates[] = {GRAPH_MATRIX,  GRAPH_EDGES, GRAPH_LISTS,
                                         GRAPH_COUNTED, GRAPH_METIS, GRAPH_MARKET};
enum { MATRIX_TRIAL = 0, EDGES_TRIAL = 1, CANDIDATES = COUNT_OF(candidates) };

typedef struct Trial {
    GraphFormat format;
    bool fits;
    bool may_fit;        /* it fits, or failed only at the end of the bytes */
    bool came_close;     /* it failed, but not at once */
    bool is_broken;      /* it failed, but the file is of this format */
    bool has_sure_graph; /* one of SURE_MATRIX_ORDER vertices or more */
    uint64_t graphs;
    Graph first;
    Error fault; /* the first, or an empty message */
} Trial;

static void note_fault(Trial *trial, const Parser *parser) {
    enum { FEW_ROWS = 2 };
    if (!trial->fits)
        return;
    trial->fits = false;
    trial->may_fit = !parser->line.start;
    trial->is_broken = parser->resemblance == OF_FORMAT;
    trial->came_close =
        parser->resemblance ? parser->resemblance != UNLIKE_FORMAT : parser->rows > FEW_ROWS;
    trial->fault = parser->context->error;
}

/* Matrices are read past a broken one, as --keep-going reads them. */
static zm_status read_graphs(Trial *trial, Parser *parser) {
    TRY(format_begin(parser, trial->format));
    do {
        Graph graph;
        bool found;
        zm_status status = format_next(parser, trial->format, &graph, &found);
        found &= status == ZM_OK;
        trial->has_sure_graph |= found && graph.order >= SURE_MATRIX_ORDER;
        if (found && !trial->graphs++)
            trial->first = graph;
        else
            graph_free(parser->context, &graph);
        if (status == ZM_LIMIT)
            return status;
        if (status != ZM_OK)
            note_fault(trial, parser);
        if (status != ZM_OK && trial->format == GRAPH_MATRIX)
            parser_skip_graph(parser);
    } while ((trial->fits || (trial->format == GRAPH_MATRIX && !trial->has_sure_graph)) &&
             format_has_more(parser));
    return ZM_OK;
}

static zm_status run_trial(const Parser *file, Slice bytes, Trial *trial) {
    Context *context = file->context;
    graph_free(context, &trial->first);
    *trial = (Trial){.format = trial->format, .fits = true, .may_fit = true};
    Reader *reader;
    TRY(reader_open_bytes(context, reader_name(file->reader), bytes.start, bytes.length, &reader));
    Parser parser = parser_new(context, reader, file->direction);
    parser.on_trial = parser.must_fit = true;
    zm_status status = read_graphs(trial, &parser);
    parser_free(&parser);
    return status;
}

static bool is_any_expected(const Parser *parser) {
    for (GraphFormat format = 0; format < GRAPH_FORMAT_COUNT; format++)
        if (format_is_expected(parser, format))
            return true;
    return false;
}

/* A counted list never agrees. If its counts are also an edge, that is by chance, and the user's
 * next file would be misread. */
static bool give_one_graph(const Trial *a, const Trial *b) {
    return b->format != GRAPH_COUNTED && a->graphs == 1 && b->graphs == 1 &&
           graphs_equal(&a->first, &b->first);
}

static void add_reading(Text *message, const Trial *trial) {
    const char *names = graph_formats[trial->format].names;
    text_format(message, "\n  --input %.*s  (", (int)strcspn(names, " "), names);
    if (trial->graphs == 1)
        graph_describe(message, &trial->first);
    else
        text_format(message, "%s: %" PRIu64 " graphs", graph_formats[trial->format].title,
                    trial->graphs);
    text_add(message, ")");
}

static void add_fault(Text *message, const Trial *trial) {
    const char *names = graph_formats[trial->format].names;
    text_format(message, "\n  as %.*s, %s", (int)strcspn(names, " "), names, trial->fault.message);
}

static zm_status refuse_with(const Parser *parser, const Text *message) {
    TRY(text_status(message));
    return fail_file(parser, "%s", message->bytes);
}

/* Says what is wrong with each reading that came close, or else with the edge list. */
static zm_status refuse_unfit(const Parser *parser, const Trial *trials, Text *message) {
    size_t shown = 0;
    const Trial *last = &trials[EDGES_TRIAL];
    text_add(message, "it fits no format:");
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++)
        if (*trial->fault.message &&
            (trial->came_close || format_is_expected(parser, trial->format))) {
            add_fault(message, trial);
            last = trial;
            shown++;
        }
    if (shown > 1)
        return refuse_with(parser, message);
    TRY(text_status(message));
    assert(*last->fault.message);
    parser->context->error = last->fault;
    return ZM_BAD_INPUT;
}

/* The file's name promises a format, which it does not fit. */
static void explain_misnamed(const Parser *parser, const Trial *trials, Text *message) {
    text_format(message, "it is not what .%s promises", slice_excerpt(file_extension(parser)).text);
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++)
        if (*trial->fault.message && format_is_expected(parser, trial->format))
            add_fault(message, trial);
    text_add(message, "\nmend the file, or if its name is wrong, say what it is:");
}

/* Picks the format, or refuses the file; `message` is room for that. With `is_partial` at most one
 * format may fit, and its trial saw only the file's start. */
static zm_status choose_format(Parser *parser, const Trial *trials, bool is_partial,
                               GraphFormat *out, Text *message) {
    bool needs_name = is_any_expected(parser), differ = false, any_fits = false;
    const Trial *chosen = NULL;
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++) {
        if (!(is_partial ? trial->may_fit : trial->fits))
            continue;
        any_fits = true;
        if (needs_name && !format_is_expected(parser, trial->format))
            continue;
        differ |= chosen && !give_one_graph(chosen, trial);
        chosen = chosen ? chosen : trial;
    }
    for (const Trial *trial = trials; trial < trials + CANDIDATES && !is_partial; trial++)
        differ |= trial->is_broken && (!needs_name || format_is_expected(parser, trial->format));
    if (!any_fits && trials[MATRIX_TRIAL].has_sure_graph)
        chosen = &trials[MATRIX_TRIAL]; /* matrices, of which one is broken */
    if (chosen && !differ) {
        *out = chosen->format;
        parser->must_fit = is_partial && any_fits; /* the reading itself ends the trial */
        return ZM_OK;
    }
    if (!any_fits)
        return refuse_unfit(parser, trials, message);
    if (chosen)
        text_add(message, "it has several readings, so say which is meant:");
    else
        explain_misnamed(parser, trials, message);
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++)
        if (trial->fits)
            add_reading(message, trial);
        else if (trial->is_broken && chosen)
            add_fault(message, trial);
    return refuse_with(parser, message);
}

/* Whether at most one format is left, and nothing speaks against it. It then needs no trial. */
static bool is_decided(const Parser *parser, const Trial *trials) {
    size_t possible = 0, expected = 0, broken = 0;
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++) {
        possible += trial->may_fit;
        broken += trial->is_broken && !trial->may_fit;
        expected += trial->may_fit && format_is_expected(parser, trial->format);
    }
    return !possible || (possible == 1 && !broken && (expected || !is_any_expected(parser)));
}

/* A large file's likeliest formats come last, since the last one left need not be tried. */
static zm_status run_trials(Parser *parser, Trial *trials, bool *is_partial) {
    Slice bytes;
    Head head;
    TRY(parser_head(parser, &head));
    bool has_literals = starts_with_literal(head.text);
    TRY(parser_peek(parser, FIRST_BYTES + 1, &bytes));
    const char *end = bytes.length > FIRST_BYTES && !has_literals
                          ? memrchr(bytes.start, '\n', FIRST_BYTES)
                          : NULL;
    for (Trial *trial = trials; trial < trials + CANDIDATES; trial++) {
        trial->may_fit = !has_literals || format_takes_literals(trial->format);
        if (end)
            TRY(run_trial(parser, (Slice){bytes.start, (size_t)(end + 1 - bytes.start)}, trial));
    }
    *is_partial = end != NULL;
    for (size_t i = CANDIDATES; i--;) {
        if (*is_partial && is_decided(parser, trials))
            return ZM_OK;
        if (!trials[i].may_fit)
            continue;
        TRY(parser_peek(parser, SIZE_MAX, &bytes));
        TRY(run_trial(parser, bytes, &trials[i]));
        trials[i].may_fit = trials[i].fits;
        *is_partial &= !trials[i].fits;
    }
    *is_partial = false;
    return ZM_OK;
}

zm_status try_formats(Parser *parser, GraphFormat *out) {
    Context *context = parser->context;
    Trial trials[CANDIDATES];
    for (size_t i = 0; i < CANDIDATES; i++)
        trials[i] = (Trial){.format = candidates[i]};
    Text message = text_new(context);
    bool is_partial;
    zm_status status = run_trials(parser, trials, &is_partial);
    if (status == ZM_OK)
        status = choose_format(parser, trials, is_partial, out, &message);
    text_free(&message);
    for (size_t i = 0; i < CANDIDATES; i++)
        graph_free(context, &trials[i].first);
    return status;
}
