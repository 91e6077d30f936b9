#include "graph/stream.h"

#include "base/memory.h"
#include "graph/named.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

struct GraphStream {
    Parser parser; /* a named graph has no reader */
    const char *name;
    GraphFormat format;
    bool ended;
    uint64_t given;  /* graphs so far, broken ones included */
    Graphs document; /* of GraphML */
    Text latest;     /* of codes */
};

zm_status graph_format_parse(Context *context, const char *name, GraphFormat *out) {
    static const struct {
        const char *names;
        GraphFormat format;
    } formats[] = {
        {"graph6 sparse6 digraph6 ", GRAPH_CODES},
        {"edges edgelist ", GRAPH_EDGES},
        {"counted ", GRAPH_COUNTED},
        {"dimacs ", GRAPH_DIMACS},
        {"lists adjlist ", GRAPH_LISTS},
        {"matrix ", GRAPH_MATRIX},
        {"graphml ", GRAPH_GRAPHML},
    };
    *out = GRAPH_ANY;
    for (size_t i = 0; name && i < COUNT_OF(formats); i++)
        if (slice_is_among(slice_of(name), formats[i].names))
            *out = formats[i].format;
    if (!name || !strcmp(name, "auto") || *out != GRAPH_ANY)
        return ZM_OK;
    return fail_input(context,
                      "--input: '%s' is no format: use graph6, sparse6, digraph6, edges, counted, "
                      "dimacs, lists, matrix or graphml",
                      slice_excerpt(slice_of(name)).text);
}

static GraphStream *stream_new(Context *context, const char *name) {
    GraphStream *stream = memory_new(context, 1, sizeof *stream);
    if (stream)
        *stream =
            (GraphStream){.parser.context = context, .name = name, .latest = text_new(context)};
    return stream;
}

zm_status graph_stream_open_reader(Context *context, Reader *reader, GraphReading reading,
                                   GraphStream **out) {
    GraphStream *stream = stream_new(context, reader_name(reader));
    if (!stream) {
        reader_close(reader);
        return ZM_LIMIT;
    }
    stream->format = reading.format;
    stream->parser.reader = reader;
    stream->parser.directed = reading.directed;
    stream->parser.settled = reading.format != GRAPH_ANY;
    zm_status status = reading.format ? ZM_OK : sniff_format(&stream->parser, &stream->format);
    if (status == ZM_OK && stream->format == GRAPH_GRAPHML)
        status = read_graphml(&stream->parser, &stream->document);
    if (status == ZM_OK)
        *out = stream;
    else
        graph_stream_close(stream);
    return status;
}

static bool stands_for_file(const char *word) {
    struct stat about;
    if (!strcmp(word, "-"))
        return true;
    if (stat(word, &about) == 0)
        return !S_ISDIR(about.st_mode) || !graph_is_named(word);
    return !graph_is_named(word) && (errno != ENOENT || strpbrk(word, "./"));
}

zm_status graph_stream_open(Context *context, const char *word, GraphReading reading,
                            GraphStream **out) {
    if (!stands_for_file(word))
        return (*out = stream_new(context, word)) ? ZM_OK : ZM_LIMIT;
    Reader *reader;
    TRY(reader_open(context, word, &reader));
    return graph_stream_open_reader(context, reader, reading, out);
}

void graph_stream_close(GraphStream *stream) {
    if (!stream)
        return;
    Context *context = stream->parser.context;
    for (size_t i = 0; i < stream->document.count; i++)
        graph_free(context, &stream->document.items[i]);
    memory_free(context, stream->document.items);
    text_free(&stream->latest);
    reader_close(stream->parser.reader);
    memory_free(context, stream);
}

bool graph_stream_ended(const GraphStream *stream) { return stream->ended; }
bool graph_stream_has_codes(const GraphStream *stream) { return stream->format == GRAPH_CODES; }

zm_status graph_stream_take(GraphStream *stream, uint64_t effort, CodeLines *lines) {
    zm_status status =
        code_lines_take(stream->parser.reader, &stream->latest, effort, lines, &stream->ended);
    stream->ended |= status != ZM_OK;
    return status;
}

/* Decodes the one code that the lines hold, if they hold any. */
static zm_status decode_lines(const Parser *parser, const CodeLines *lines, Graph *out,
                              bool *found) {
    Slice rest = {lines->text.bytes, lines->text.length};
    for (uint64_t number = lines->first_line; rest.length; number++) {
        size_t length = (size_t)((const char *)memchr(rest.start, '\n', rest.length) - rest.start);
        CodeLine line = code_line_split((Slice){rest.start, length});
        rest = slice_from(rest, length + 1);
        if (!line.code.length)
            continue;
        TRY(parser_place(parser, number, code_line_decode(parser->context, line.code, out)));
        Slice name = line.name.length ? line.name : line.code;
        out->name = memory_copy_text(parser->context, name.start, name.length);
        *found = true;
        return out->name ? ZM_OK : ZM_LIMIT;
    }
    return ZM_OK;
}

static zm_status next_code(GraphStream *stream, Graph *out, bool *found) {
    CodeLines lines = {.text = text_new(stream->parser.context)};
    zm_status status = ZM_OK;
    while (status == ZM_OK && !*found && !stream->ended) {
        status = graph_stream_take(stream, 1, &lines);
        if (status == ZM_OK)
            status = decode_lines(&stream->parser, &lines, out, found);
    }
    text_free(&lines.text);
    return status;
}

static void next_of_document(GraphStream *stream, Graph *out, bool *found) {
    *found = stream->given < stream->document.count;
    if (*found) {
        *out = stream->document.items[stream->given];
        stream->document.items[stream->given] = (Graph){0};
    }
    stream->ended = stream->given + 1 >= stream->document.count;
}

/* After a broken graph, looks for the empty line before the next. The failure's message stays. */
static void find_next_graph(Parser *parser) {
    char why[MESSAGE_SIZE];
    memcpy(why, parser->context->message, sizeof why);
    while (!parser->held && parser->line.start && parser_next(parser) == ZM_OK)
        parser->held = parser->after_gap;
    context_say(parser->context, "%s", why);
}

static zm_status next_of_text(GraphStream *stream, Graph *out, bool *found) {
    static zm_status (*const readers[])(Parser *, Graph *, bool *) = {
        [GRAPH_EDGES] = read_edge_list,         [GRAPH_COUNTED] = read_counted_edges,
        [GRAPH_DIMACS] = read_dimacs,           [GRAPH_LISTS] = read_adjacency_lists,
        [GRAPH_MATRIX] = read_adjacency_matrix,
    };
    Parser *parser = &stream->parser;
    zm_status status = readers[stream->format](parser, out, found);
    if (status == ZM_BAD_INPUT && (stream->format == GRAPH_LISTS || stream->format == GRAPH_MATRIX))
        find_next_graph(parser);
    stream->ended = status == ZM_LIMIT || !parser->held || !parser->line.start;
    return status;
}

static zm_status name_after_file(const GraphStream *stream, Graph *graph) {
    Text name = text_new(stream->parser.context);
    text_add(&name, stream->name);
    if (stream->given > 1 || !stream->ended)
        text_format(&name, "#%" PRIu64, stream->given);
    graph->name = name.bytes;
    return text_status(&name);
}

static zm_status read_next(GraphStream *stream, Graph *out, bool *found) {
    if (!stream->parser.reader) {
        stream->ended = *found = true;
        return graph_from_name(stream->parser.context, stream->name, out);
    }
    if (stream->format == GRAPH_CODES)
        return next_code(stream, out, found);
    if (stream->format != GRAPH_GRAPHML)
        return next_of_text(stream, out, found);
    next_of_document(stream, out, found);
    return ZM_OK;
}

zm_status graph_stream_next(GraphStream *stream, Graph *out, bool *found) {
    *out = (Graph){0};
    *found = false;
    if (stream->ended)
        return ZM_OK;
    zm_status status = read_next(stream, out, found);
    stream->given++;
    if (status == ZM_OK && *found && !out->name)
        status = name_after_file(stream, out);
    *found = *found && status == ZM_OK;
    if (!*found)
        graph_free(stream->parser.context, out);
    return status;
}
