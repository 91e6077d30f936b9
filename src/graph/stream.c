#include "graph/stream.h"

#include "base/cleanup.h"
#include "base/memory.h"
#include "graph/named.h"
#include "os/confinement.h"
#include "os/file.h"

#include <inttypes.h>

struct GraphStream {
    Parser parser; /* a named graph has no reader */
    const char *name;
    GraphFormat format;
    bool ended;
    uint64_t given;    /* graphs so far, broken ones included */
    NamedGraphs named; /* if there is no reader */
    Graphs document;   /* of a format that is read whole */
    Text latest;       /* of codes */
};

static GraphStream *stream_new(Context *context, const char *name) {
    GraphStream *stream = memory_new(context, 1, sizeof *stream);
    if (stream)
        *stream = (GraphStream){.parser = parser_new(context, NULL, DIRECTION_OF_FILE),
                                .name = name,
                                .latest = text_new(context)};
    return stream;
}

static zm_status begin(GraphStream *stream) {
    Parser *parser = &stream->parser;
    if (!parser->settled)
        TRY(sniff_format(parser, &stream->format));
    TRY(format_begin(parser, stream->format));
    ReadAll *read_all = graph_formats[stream->format].read_all;
    CLEANUP(draft_free) Draft graph = draft_new(parser);
    return read_all ? read_all(&graph, &stream->document) : ZM_OK;
}

zm_status graph_stream_open_reader(Context *context, Reader *reader, GraphReading reading,
                                   GraphStream **out) {
    GraphStream *stream = stream_new(context, reader_name(reader));
    if (!stream) {
        reader_close(reader);
        return ZM_LIMIT;
    }
    stream->format = reading.format;
    stream->parser = parser_new(context, reader, reading.direction);
    stream->parser.settled = reading.format != GRAPH_ANY;
    zm_status status = begin(stream);
    if (status == ZM_OK)
        *out = stream;
    else
        graph_stream_close(stream);
    return status;
}

/* A file goes before a graph of the same name, but a folder does not. */
static bool stands_for_file(const Context *context, const char *word) {
    if (!strcmp(word, "-"))
        return true;
    FileKind kind = path_kind(context, word);
    if (kind == FILE_PLAIN || kind == FILE_SPECIAL)
        return true;
    return !graph_is_named(word) && (kind != FILE_MISSING || strpbrk(word, "./"));
}

static zm_status open_named(Context *context, const char *word, Direction direction,
                            GraphStream **out) {
    NamedGraphs named;
    zm_status status = named_graphs_open(context, word, &named);
    if (status == ZM_BAD_INPUT && is_confined(context) && !graph_is_named(word))
        context_amend(context, "%s (the host forbids reading files)", context->error.message);
    TRY(status);
    if (!(*out = stream_new(context, word)))
        return ZM_LIMIT;
    (*out)->named = named;
    (*out)->parser.direction = direction;
    return ZM_OK;
}

zm_status graph_stream_open(Context *context, const char *word, GraphReading reading,
                            GraphStream **out) {
    if (!stands_for_file(context, word))
        return open_named(context, word, reading.direction, out);
    Reader *reader;
    TRY(reader_open(context, word, &reader));
    return graph_stream_open_reader(context, reader, reading, out);
}

void graph_stream_close(GraphStream *stream) {
    if (!stream)
        return;
    Context *context = stream->parser.context;
    graphs_free(context, &stream->document);
    text_free(&stream->latest);
    parser_free(&stream->parser);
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
        CodeLine line = code_line_split(take_line_from(&rest));
        if (!line.code.length)
            continue;
        TRY(parser_place(parser, number,
                         code_line_decode(parser->context, line.code, parser->direction, out)));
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
        out->format = stream->parser.title;
        stream->document.items[stream->given] = (Graph){0};
    }
    stream->ended = stream->given + 1 >= stream->document.count;
}

static void warn_of_comment(Parser *parser, const Graph *graph) {
    if (parser->directed_comment && !graph->directed && parser->direction == DIRECTION_OF_FILE)
        parser_warn(parser, parser->directed_comment,
                    "a comment says \"directed\", but the graph is read as undirected: add "
                    "--directed for arcs, or --undirected to keep the edges");
    parser->directed_comment = 0;
}

static zm_status next_of_text(GraphStream *stream, Graph *out, bool *found) {
    Parser *parser = &stream->parser;
    zm_status status = format_next(parser, stream->format, out, found);
    if (status == ZM_BAD_INPUT && (stream->format == GRAPH_LISTS || stream->format == GRAPH_MATRIX))
        parser_skip_graph(parser);
    stream->ended = status == ZM_LIMIT || !format_has_more(parser);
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
        zm_status status = named_graphs_next(stream->parser.context, &stream->named,
                                             stream->parser.direction, out);
        stream->ended = stream->named.ended || status == ZM_LIMIT;
        *found = true;
        return status;
    }
    if (stream->format == GRAPH_CODES)
        return next_code(stream, out, found);
    if (graph_formats[stream->format].read_all)
        next_of_document(stream, out, found);
    else
        TRY(next_of_text(stream, out, found));
    if (*found)
        warn_of_comment(&stream->parser, out);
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

static zm_status refuse_several(Context *context, const GraphStream *stream, const char *word) {
    CLEANUP(text_free) Text quoted = text_new(context);
    text_add(&quoted, *word == '-' && word[1] ? "./" : "");
    escape_shell(&quoted, word);
    TRY(text_status(&quoted));
    return fail_in_file(context, word, 0,
                        "it holds several graphs, and a game needs one: %s that one alone, "
                        "or solve them all with  zermelo cops %s",
                        stream->parser.reader ? "save" : "name", quoted.bytes);
}

static zm_status read_only_graph(Context *context, GraphStream *stream, const char *word,
                                 Graph *out) {
    bool found;
    TRY(graph_stream_next(stream, out, &found));
    if (!found)
        return fail_in_file(context, word, 0, "it holds no graph (is it the right file?)");
    Graph second;
    TRY(graph_stream_next(stream, &second, &found));
    graph_free(context, &second);
    return found ? refuse_several(context, stream, word) : ZM_OK;
}

zm_status graph_load_as(Context *context, const char *word, GraphReading reading, Graph *out) {
    *out = (Graph){0};
    GraphStream *stream;
    TRY(graph_stream_open(context, word, reading, &stream));
    zm_status status = read_only_graph(context, stream, word, out);
    graph_stream_close(stream);
    if (status != ZM_OK)
        graph_free(context, out);
    return status;
}
