/* The graphs of one file in any format, or those that a name stands for. */
#pragma once

#include "graph/format_table.h"
#include "graph/formats/code_lines.h"

/* Zero bytes are the defaults. */
typedef struct GraphReading {
    GraphFormat format;
    Direction direction;
} GraphReading;

typedef struct GraphStream GraphStream;

/* `word` is a path, "-" or a name, which may have ranges; a file that exists comes first. It must
 * outlive the stream. */
zm_status graph_stream_open(Context *context, const char *word, GraphReading reading,
                            GraphStream **out);

/* Takes over the reader, even on failure. */
zm_status graph_stream_open_reader(Context *context, Reader *reader, GraphReading reading,
                                   GraphStream **out);

void graph_stream_close(GraphStream *stream);

/* Whether it is known that no graph is left. */
bool graph_stream_ended(const GraphStream *stream);

/* Reads the next graph, for the caller to free, or leaves `*found` false. A graph that the file
 * does not name is called by its code; or else by the file's name, with `#2` for the second of
 * several. After a failure the stream goes on with the next graph, if it can find one. */
zm_status graph_stream_next(GraphStream *stream, Graph *out, bool *found);

/* For speed, a stream of codes also gives its lines in bulk, as code_lines_take does. A failure
 * ends the stream. */
bool graph_stream_has_codes(const GraphStream *stream);
zm_status graph_stream_take(GraphStream *stream, uint64_t effort, CodeLines *lines);

/* Reads the one graph that a word stands for, with its `name`. A file with no graph or with several
 * is ZM_BAD_INPUT. After a failure there is nothing in `out` to free. */
zm_status graph_load_as(Context *context, const char *word, GraphReading reading, Graph *out);
