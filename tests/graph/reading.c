#include "reading.h"

#include "graph/formats/graph6.h"

static zm_status open_bytes(Context *context, const void *bytes, size_t size, const char *options,
                            GraphStream **out) {
    GraphReading reading = {0};
    Excerpt name = slice_excerpt(slice_of("file"));
    Slice rest = slice_of(options);
    for (Slice word; (word = take_word(&rest)).length;)
        if (slice_is(word, "directed"))
            reading.direction = DIRECTED;
        else if (slice_is(word, "undirected"))
            reading.direction = UNDIRECTED;
        else if (slice_has(word, "."))
            name = slice_excerpt(word);
        else
            TRY(graph_format_parse(context, slice_excerpt(word).text, &reading.format));
    Reader *reader;
    TRY(reader_open_bytes(context, name.text, bytes, size, &reader));
    return graph_stream_open_reader(context, reader, reading, out);
}

zm_status read_all(Context *context, const void *bytes, size_t size, const char *options,
                   Text *out) {
    GraphStream *stream;
    TRY(open_bytes(context, bytes, size, options, &stream));
    zm_status status = ZM_OK;
    while (status == ZM_OK && !graph_stream_ended(stream)) {
        Graph graph;
        bool found;
        status = graph_stream_next(stream, &graph, &found);
        if (found) {
            text_add(out, out->length ? " " : "");
            graph6_encode(out, &graph);
            graph_free(context, &graph);
        }
    }
    graph_stream_close(stream);
    return status == ZM_OK ? text_status(out) : status;
}

void assert_reads(Context *context, const void *bytes, size_t size, const char *options,
                  const char *codes) {
    Text found = text_new(context);
    zm_status status = read_all(context, bytes, size, options, &found);
    if (status != ZM_OK || strcmp(text_string(&found), codes) != 0)
        fail_msg("%s\ngave '%s', not '%s': %s", excerpt(bytes, size).text, text_string(&found),
                 codes, status == ZM_OK ? "" : context->error.message);
    text_free(&found);
}
