#include "question/shard/stream_checkpoint.h"

#include "base/cleanup.h"

#include <assert.h>

enum { MOST_UNSAVED_BYTES = 8 << 20 };

static zm_status refuse_record(const StreamCheckpoint *checkpoint) {
    return fail_in_file(checkpoint->rows.context, checkpoint->path, 0,
                        "the checkpoint has a record that makes no sense: name another file");
}

/* After the last record, `replay_end` has no pieces. */
static zm_status read_next(StreamCheckpoint *checkpoint) {
    const void *bytes;
    size_t size;
    uint64_t before = checkpoint->replay_end.pieces;
    TRY(journal_read(checkpoint->journal, &bytes, &size));
    checkpoint->replay = (Unpacker){bytes, size, false};
    checkpoint->replay_end.pieces = unpack_number(&checkpoint->replay);
    checkpoint->replay_end.digest = unpack_number(&checkpoint->replay);
    return bytes && checkpoint->replay_end.pieces <= before ? refuse_record(checkpoint) : ZM_OK;
}

zm_status checkpoint_open(StreamCheckpoint *checkpoint, Context *context, const char *path,
                          const char *subject) {
    *checkpoint =
        (StreamCheckpoint){.path = path, .rows = text_new(context), .totals = text_new(context)};
    TRY(journal_open(context, path, subject, &checkpoint->journal));
    do {
        checkpoint->saved_pieces = checkpoint->replay_end.pieces;
        TRY(context_poll(context));
        TRY(read_next(checkpoint));
    } while (checkpoint->replay_end.pieces);
    journal_rewind(checkpoint->journal);
    return read_next(checkpoint);
}

void checkpoint_close(StreamCheckpoint *checkpoint) {
    journal_close(checkpoint->journal);
    text_free(&checkpoint->rows);
    text_free(&checkpoint->totals);
}

zm_status checkpoint_refuse_input(const StreamCheckpoint *checkpoint) {
    return fail_in_file(checkpoint->rows.context, checkpoint->path, 0,
                        "this checkpoint was made from another input: give the same input, or "
                        "name another file");
}

zm_status checkpoint_replay(StreamCheckpoint *checkpoint, StreamPosition position, Summary *summary,
                            PieceSink *sink, void *user) {
    if (position.pieces < checkpoint->replay_end.pieces)
        return ZM_OK;
    if (position.digest != checkpoint->replay_end.digest)
        return checkpoint_refuse_input(checkpoint);
    Unpacker rows = {0};
    rows.at = unpack_bytes(&checkpoint->replay, &rows.left);
    summary_free(summary);
    TRY(summary_unpack(summary, &checkpoint->replay));
    while (rows.left && !rows.broken && !checkpoint->replay.broken) {
        uint64_t piece = unpack_number(&rows);
        size_t size;
        const char *bytes = unpack_bytes(&rows, &size);
        TRY(sink(user, piece, bytes, size));
    }
    return rows.broken || checkpoint->replay.broken ? refuse_record(checkpoint)
                                                    : read_next(checkpoint);
}

zm_status checkpoint_add_rows(StreamCheckpoint *checkpoint, uint64_t piece, const char *bytes,
                              size_t size) {
    pack_number(&checkpoint->rows, piece);
    pack_bytes(&checkpoint->rows, bytes, size);
    return text_status(&checkpoint->rows);
}

zm_status checkpoint_advance(StreamCheckpoint *checkpoint, StreamPosition position,
                             Summary *summary) {
    assert(position.pieces > checkpoint->position.pieces);
    text_cut(&checkpoint->totals, 0);
    summary_pack(summary, &checkpoint->totals);
    checkpoint->unsaved = !checkpoint->totals.failed;
    TRY(text_status(&checkpoint->totals));
    checkpoint->position = position;
    checkpoint->whole_rows = checkpoint->rows.length;
    bool due = checkpoint->whole_rows > MOST_UNSAVED_BYTES || journal_is_due(checkpoint->journal);
    return due ? checkpoint_save(checkpoint) : ZM_OK;
}

zm_status checkpoint_save(StreamCheckpoint *checkpoint) {
    if (!checkpoint->unsaved)
        return ZM_OK;
    checkpoint->unsaved = false;
    CLEANUP(text_free) Text record = text_new(checkpoint->rows.context);
    pack_number(&record, checkpoint->position.pieces);
    pack_number(&record, checkpoint->position.digest);
    pack_bytes(&record, text_string(&checkpoint->rows), checkpoint->whole_rows);
    text_add_bytes(&record, checkpoint->totals.bytes, checkpoint->totals.length);
    text_cut(&checkpoint->rows, 0);
    TRY(text_status(&record));
    TRY(journal_append(checkpoint->journal, record.bytes, record.length));
    return journal_sync(checkpoint->journal);
}
