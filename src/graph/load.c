#include "graph/load.h"

#include "base/escape.h"
#include "graph/stream.h"

static zm_status refuse_several(Context *context, const char *word) {
    Text quoted = text_new(context);
    text_add(&quoted, *word == '-' && word[1] ? "./" : "");
    escape_shell(&quoted, word);
    zm_status status = text_status(&quoted);
    if (status == ZM_OK)
        status = fail_in_file(context, word, 0,
                              "it holds several graphs, and a game needs one: save that one alone, "
                              "or solve them all with  zermelo cops %s",
                              quoted.bytes);
    text_free(&quoted);
    return status;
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
    return found ? refuse_several(context, word) : ZM_OK;
}

zm_status graph_load_as(Context *context, const char *word, const char *format, Direction direction,
                        Graph *out) {
    *out = (Graph){0};
    GraphReading reading = {.direction = direction};
    GraphStream *stream;
    TRY(graph_format_parse(context, format, &reading.format));
    TRY(graph_stream_open(context, word, reading, &stream));
    zm_status status = read_only_graph(context, stream, word, out);
    graph_stream_close(stream);
    if (status != ZM_OK)
        graph_free(context, out);
    return status;
}
