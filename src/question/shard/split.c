/* A split takes the place of the output's sink, and sends the rows on to the shard, the checkpoint
 * or the original sink. */
#include "question/shard/split.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/number.h"
#include "question/shard/identity.h"
#include "question/shard/shard_file.h"
#include "question/shard/stream_checkpoint.h"

#include <inttypes.h>

struct Split {
    bool sharded, own_input, resumes;
    uint64_t index, count;
    StreamPosition position;
    Sink *sink;
    void *sink_user;
    ShardWriter writer;
    StreamCheckpoint checkpoint;
};

static zm_status pass_on(void *user, uint64_t piece, const char *bytes, size_t size) {
    Split *split = user;
    if (split->sharded)
        return shard_write_rows(&split->writer, split->own_input ? 0 : piece, bytes, size);
    return split->sink(split->sink_user, bytes, size);
}

static bool is_replaying(const Split *split) {
    return split->position.pieces < split->checkpoint.saved_pieces;
}

static zm_status take_rows(void *user, const char *bytes, size_t size) {
    Split *split = user;
    if (is_replaying(split))
        return ZM_OK; /* a header, which is among the saved rows too */
    if (split->resumes)
        TRY(checkpoint_add_rows(&split->checkpoint, split->position.pieces, bytes, size));
    return pass_on(split, split->position.pieces, bytes, size);
}

static zm_status intercept_output(Question *question) {
    if (question->split)
        return ZM_OK;
    Split *split = question->split = memory_new(question->context, 1, sizeof *split);
    if (!split)
        return ZM_LIMIT;
    split->count = 1;
    split->sink = question->output.sink;
    split->sink_user = question->output.sink_user;
    question->output.sink = take_rows;
    question->output.sink_user = split;
    return ZM_OK;
}

static zm_status read_shard(Context *context, const char *text, Split *split) {
    size_t length = strcspn(text, "/");
    int64_t index, count;
    if (!text[length] || number_parse(text, length, &index) != NUMBER_OK ||
        number_parse(text + length + 1, strlen(text + length + 1), &count) != NUMBER_OK ||
        count < 1 || count > MAX_SHARDS)
        return fail_input(context, "--shard: '%s' is not I/N with N from 1 to %d: write 0/8",
                          excerpt(text, strlen(text)).text, MAX_SHARDS);
    if (index < 0 || index >= count)
        return fail_input(context, "--shard %s: shards count from 0, so I goes up to %" PRId64,
                          text, count - 1);
    split->index = (uint64_t)index;
    split->count = (uint64_t)count;
    return ZM_OK;
}

zm_status split_begin(Question *question) {
    const Options *options = &question->options;
    TRY(option_needs(question->context, options, &option_own_input, &option_shard));
    if (!option_given(options, &option_shard))
        return ZM_OK;
    if (!option_given(options, &option_output))
        return fail_input(question->context, "--shard needs a file for its result: add -o FILE");
    TRY(intercept_output(question));
    Split *split = question->split;
    TRY(read_shard(question->context, option_text(options, &option_shard), split));
    split->sharded = true;
    split->own_input = option_given(options, &option_own_input);
    shard_writer_begin(&split->writer, question->context, split->sink, split->sink_user);
    return ZM_OK;
}

zm_status split_ranges(Question *question) {
    const Split *split = question->split;
    return split && split->sharded ? ranges_slice(&question->ranges, split->index, split->count)
                                   : ZM_OK;
}

bool split_prints_header(const Question *question) {
    return !question->split || question->split->index == 0;
}

zm_status split_resume(Question *question) {
    const char *path = option_text(&question->options, &option_checkpoint);
    if (!path)
        return ZM_OK;
    TRY(intercept_output(question));
    Split *split = question->split;
    CLEANUP(text_free) Text subject = text_new(question->context);
    write_identity(&subject, question);
    if (split->sharded)
        text_format(&subject, " --shard %" PRIu64 "/%" PRIu64, split->index, split->count);
    TRY(text_status(&subject));
    TRY(checkpoint_open(&split->checkpoint, question->context, path, subject.bytes));
    split->resumes = true;
    return ZM_OK;
}

bool split_wants(const Question *question, uint64_t piece) {
    const Split *split = question->split;
    return !split || (piece >= split->checkpoint.saved_pieces &&
                      (split->own_input || piece % split->count == split->index));
}

bool split_needs_digests(const Question *question) { return question->split != NULL; }

zm_status split_piece_done(Question *question, uint64_t piece, uint64_t digest) {
    Split *split = question->split;
    if (!split)
        return output_drain(&question->output);
    TRY(output_flush(&question->output));
    bool replaying = is_replaying(split);
    split->position = (StreamPosition){piece + 1, digest_number(split->position.digest, digest)};
    if (replaying)
        return checkpoint_replay(&split->checkpoint, split->position, &question->summary, pass_on,
                                 split);
    return split->resumes
               ? checkpoint_advance(&split->checkpoint, split->position, &question->summary)
               : ZM_OK;
}

zm_status split_stop_saving(Question *question) {
    Split *split = question->split;
    if (!split || !split->resumes)
        return ZM_OK;
    split->resumes = false;
    return checkpoint_save(&split->checkpoint);
}

zm_status split_end(Question *question, zm_status status) {
    Split *split = question->split;
    if (!split)
        return status;
    TRY(split_stop_saving(question));
    TRY(status);
    if (is_replaying(split))
        return checkpoint_refuse_input(&split->checkpoint);
    TRY(output_flush(&question->output));
    ShardLabel label = {split->index, split->count, split->position.pieces, split->position.digest,
                        NULL};
    return split->sharded ? shard_write_closing(&split->writer, &label, question) : ZM_OK;
}

void split_free(Question *question) {
    Split *split = question->split;
    if (!split)
        return;
    shard_writer_free(&split->writer);
    checkpoint_close(&split->checkpoint);
    memory_free(question->context, split);
}
