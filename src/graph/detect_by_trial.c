/* A file of bare rows has no mark that names its format. So each format that it may have is tried,
 * and the file is read only if one fits, or if all that fit give one graph. */
#include "graph/format_table.h"

#include <inttypes.h>

/* Most formats fail within so many bytes, which spares reading a large file once for each. */
enum { FIRST_BYTES = 1 << 16 };

/* If several give one graph, the first names it. */
static const GraphFormat candidates[] = {GRAPH_MATRIX,  GRAPH_EDGES, GRAPH_LISTS,
                                         GRAPH_COUNTED, GRAPH_METIS, GRAPH_MARKET};
enum { CANDIDATES = COUNT_OF(candidates) };

typedef struct Trial {
    GraphFormat format;
    bool fits;
    bool is_alive; /* it fits, or failed only at the end of the bytes */
    bool is_close; /* it failed, but not at once */
    bool is_rival; /* it failed, but the format fits */
    bool has_sure_graph;
    uint64_t graphs;
    Graph first;
    Text fault;
} Trial;

static zm_status note_fault(Trial *trial, const Parser *parser) {
    enum { TELLING_ROWS = 2 };
    if (!trial->fits)
        return ZM_OK;
    trial->fits = false;
    trial->is_alive = !parser->line.start;
    trial->is_rival = parser->likeness == OF_FORMAT;
    trial->is_close =
        parser->likeness ? parser->likeness != UNLIKE_FORMAT : parser->rows > TELLING_ROWS;
    text_add(&trial->fault, parser->context->error.message);
    return text_status(&trial->fault);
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
            TRY(note_fault(trial, parser));
        if (status != ZM_OK && trial->format == GRAPH_MATRIX)
            parser_skip_graph(parser);
    } while ((trial->fits || (trial->format == GRAPH_MATRIX && !trial->has_sure_graph)) &&
             format_has_more(parser));
    return ZM_OK;
}

static void clear_trial(Context *context, Trial *trial) {
    graph_free(context, &trial->first);
    text_free(&trial->fault);
}

static zm_status run_trial(const Parser *file, Slice bytes, Trial *trial) {
    Context *context = file->context;
    clear_trial(context, trial);
    *trial = (Trial){
        .format = trial->format, .fits = true, .is_alive = true, .fault = text_new(context)};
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

/* A first row of counts that is also an edge is mere chance, and the user's next file would differ.
 */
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
    text_format(message, "\n  as %.*s, %s", (int)strcspn(names, " "), names,
                text_string(&trial->fault));
}

/* Says what is wrong with each reading that came close, or else with the edge list. */
static void explain_none(const Parser *parser, const Trial *trials, Text *message) {
    size_t shown = 0;
    bool is_shown[CANDIDATES];
    for (size_t i = 0; i < CANDIDATES; i++)
        shown += is_shown[i] = trials[i].fault.length &&
                               (trials[i].is_close || format_is_expected(parser, candidates[i]));
    for (size_t i = 0; i < CANDIDATES; i++) {
        if (!is_shown[i] && (shown || candidates[i] != GRAPH_EDGES))
            continue;
        if (shown <= 1) {
            text_add(message, text_string(&trials[i].fault));
            continue;
        }
        if (!message->length)
            text_format(message, "%s: it fits no format:", reader_name(parser->reader));
        add_fault(message, &trials[i]);
    }
}

/* The file's name promises a format, which it does not fit. */
static void explain_misnamed(const Parser *parser, const Trial *trials, Text *message) {
    Slice extension = file_extension(parser);
    text_format(message, "%s: it is not what .%s promises", reader_name(parser->reader),
                slice_excerpt(extension).text);
    for (size_t i = 0; i < CANDIDATES; i++)
        if (trials[i].fault.length && format_is_expected(parser, candidates[i]))
            add_fault(message, &trials[i]);
    text_add(message, "\nmend the file, or if its name is wrong, say what it is:");
}

/* Picks the format, or leaves a message. With `is_partial` at most one trial is alive, and it saw
 * only the file's start. */
static void judge(Parser *parser, const Trial *trials, bool is_partial, GraphFormat *out,
                  Text *message) {
    bool needs_name = is_any_expected(parser), differ = false, any_fits = false;
    const Trial *chosen = NULL;
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++) {
        if (!(is_partial ? trial->is_alive : trial->fits))
            continue;
        any_fits = true;
        if (needs_name && !format_is_expected(parser, trial->format))
            continue;
        differ |= chosen && !give_one_graph(chosen, trial);
        chosen = chosen ? chosen : trial;
    }
    for (const Trial *trial = trials; trial < trials + CANDIDATES && !is_partial; trial++)
        differ |= trial->is_rival && (!needs_name || format_is_expected(parser, trial->format));
    if (!any_fits && trials[0].has_sure_graph)
        chosen = &trials[0]; /* matrices, of which one is broken */
    if (chosen && !differ) {
        *out = chosen->format;
        parser->must_fit = is_partial && any_fits; /* the reading itself ends the trial */
        return;
    }
    if (!any_fits) {
        explain_none(parser, trials, message);
        return;
    }
    if (chosen)
        text_format(message, "%s: it has several readings, so say which is meant:",
                    reader_name(parser->reader));
    else
        explain_misnamed(parser, trials, message);
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++)
        if (trial->fits)
            add_reading(message, trial);
        else if (trial->is_rival && chosen)
            add_fault(message, trial);
}

/* Whether at most one format is left, and nothing speaks against it. It then needs no trial. */
static bool is_decided(const Parser *parser, const Trial *trials) {
    size_t alive = 0, expected = 0, rivals = 0;
    for (const Trial *trial = trials; trial < trials + CANDIDATES; trial++) {
        alive += trial->is_alive;
        rivals += trial->is_rival && !trial->is_alive;
        expected += trial->is_alive && format_is_expected(parser, trial->format);
    }
    return !alive || (alive == 1 && !rivals && (expected || !is_any_expected(parser)));
}

/* A large file's likeliest formats come last, since the last one left need not be tried. */
static zm_status run_trials(Parser *parser, Trial *trials, bool *is_partial) {
    Slice bytes;
    Head head;
    TRY(parser_head(parser, &head));
    bool has_literals = starts_with_literal(head.text);
    TRY(reader_peek(parser->reader, FIRST_BYTES + 1, &bytes.start, &bytes.length));
    const char *end = bytes.length > FIRST_BYTES && !has_literals
                          ? memrchr(bytes.start, '\n', FIRST_BYTES)
                          : NULL;
    for (Trial *trial = trials; trial < trials + CANDIDATES; trial++) {
        trial->is_alive = !has_literals || format_takes_literals(trial->format);
        if (end)
            TRY(run_trial(parser, (Slice){bytes.start, (size_t)(end + 1 - bytes.start)}, trial));
    }
    *is_partial = end != NULL;
    for (size_t i = CANDIDATES; i--;) {
        if (*is_partial && is_decided(parser, trials))
            return ZM_OK;
        if (!trials[i].is_alive)
            continue;
        TRY(reader_peek(parser->reader, SIZE_MAX, &bytes.start, &bytes.length));
        TRY(run_trial(parser, bytes, &trials[i]));
        trials[i].is_alive = trials[i].fits;
        *is_partial &= !trials[i].fits;
    }
    *is_partial = false;
    return ZM_OK;
}

zm_status try_formats(Parser *parser, GraphFormat *out) {
    Context *context = parser->context;
    Trial trials[CANDIDATES];
    for (size_t i = 0; i < CANDIDATES; i++)
        trials[i] = (Trial){.format = candidates[i], .fault = text_new(context)};
    Text message = text_new(context);
    bool is_partial;
    zm_status status = run_trials(parser, trials, &is_partial);
    if (status == ZM_OK) {
        judge(parser, trials, is_partial, out, &message);
        status = text_status(&message);
    }
    if (status == ZM_OK && message.length)
        status = fail_input(context, "%s", message.bytes);
    text_free(&message);
    for (size_t i = 0; i < CANDIDATES; i++)
        clear_trial(context, &trials[i]);
    return status;
}
