/* Many graphs, cut into pieces that threads, shards and checkpoints can take one by one. */
#pragma once

#include "base/value.h"
#include "graph/formats/tiny.h"
#include "graph/stream.h"

/* Graphs that follow each other in one file, as lines of codes or else already read. */
typedef struct Piece {
    const char *file;
    CodeLines lines;
    Graphs graphs;
    bool is_whole_file;
    bool ends_pipe;  /* it is the last, and its writer may have been killed */
    zm_status fault; /* of what follows the graphs in the file, */
    Error error;     /* and why */

    /* The first graph that is not yet solved. */
    size_t next;   /* a byte of the lines, or an index of the graphs */
    uint64_t line; /* its line, or 0 among the graphs */
} Piece;

/* Files and names, as graph_stream_open takes them. */
typedef struct GraphInput {
    Context *context;
    GraphReading reading;
    const char *const *words;
    size_t word_count, opened;
    GraphStream *stream;
    bool may_be_empty; /* without a warning */
    bool gave_any;     /* from the stream */
} GraphInput;

/* Replaces the piece, which starts as zero bytes, by the next. Returns false after the last. Where
 * a piece ends depends on the input alone. Shards and checkpoints store that, so it is fixed. */
bool graph_input_take(GraphInput *input, Piece *piece);
void piece_free(Context *context, Piece *piece);

/* A hash of the piece's graphs. Without `with_names`, a file may have been renamed. */
uint64_t piece_digest(const Piece *piece, bool with_names);

/* The order of its largest graph, and how many graphs it has. */
uint32_t piece_largest(const Piece *piece);
uint64_t piece_size(const Piece *piece);

static inline bool piece_is_solved(const Piece *piece) {
    return piece->next == (piece->line ? piece->lines.text.length : piece->graphs.count);
}

/* That first graph's line, without its newline. */
Slice piece_line(const Piece *piece);

/* Goes past that graph. */
void piece_skip(Piece *piece);

/* Adds the piece's graphs to `out`, as graph_pack does, up to the first fault, which it returns.
 * `tiny` may be NULL. */
zm_status piece_pack(Piece *piece, const TinyTable *tiny, Direction direction, Text *out);
