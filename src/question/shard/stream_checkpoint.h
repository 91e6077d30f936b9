/* A checkpoint of a stream of pieces. Each record has the pieces done so far, the digest of their
 * input, the rows printed since the record before, and the whole summary. */
#pragma once

#include "io/journal.h"
#include "question/shard/summary.h"

/* How far a stream has come. */
typedef struct StreamPosition {
    uint64_t pieces, digest;
} StreamPosition;

typedef zm_status PieceSink(void *user, uint64_t piece, const char *bytes, size_t size);

typedef struct StreamCheckpoint {
    Journal *journal;
    const char *path;
    uint64_t saved_pieces; /* when it was opened */

    StreamPosition replay_end; /* of the record that is replayed next */
    Unpacker replay;

    Text rows; /* printed since the last save: a piece's number and bytes, again and again */
    size_t whole_rows;       /* how much of that belongs to whole pieces */
    StreamPosition position; /* of the last whole piece, */
    Text totals;             /* and the summary then */
    bool unsaved;
} StreamCheckpoint;

zm_status checkpoint_open(StreamCheckpoint *checkpoint, Context *context, const char *path,
                          const char *subject);
void checkpoint_close(StreamCheckpoint *checkpoint);

/* Passes a saved piece. At a record's end it checks the input, gives the record's rows to the sink
 * and restores the summary. */
zm_status checkpoint_replay(StreamCheckpoint *checkpoint, StreamPosition position, Summary *summary,
                            PieceSink *sink, void *user);

zm_status checkpoint_add_rows(StreamCheckpoint *checkpoint, uint64_t piece, const char *bytes,
                              size_t size);

/* Ends a new piece, and saves if it is time. */
zm_status checkpoint_advance(StreamCheckpoint *checkpoint, StreamPosition position,
                             Summary *summary);

/* Saves the whole pieces. */
zm_status checkpoint_save(StreamCheckpoint *checkpoint);

zm_status checkpoint_refuse_input(const StreamCheckpoint *checkpoint);
