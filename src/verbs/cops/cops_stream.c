/* Spreads the pieces over the threads, and prints their results in order.
 *
 * A worker takes a piece as far as it can, and the calling thread finishes it. So every fault is
 * met on the calling thread, in order. A graph that lacked memory beside others gets all of the
 * budget there, so that the answer does not depend on the number of threads. */
#include "verbs/cops/cops.h"

#include "base/memory.h"
#include "os/thread.h"
#include "parallel/pipeline.h"

/* From this order on, the threads share one graph rather than take one each. */
enum { SHARED_ORDER = 256 };

typedef struct Batch {
    Piece piece;
    CensusWorker worker;
    uint64_t number, digest;
    bool wanted;
    int threads;      /* for its worker; 0 leaves it to the calling thread */
    zm_status halted; /* why its worker stopped short */
} Batch;

typedef struct Stream {
    Question *question;
    const CopsPlan *plan;
    Pipeline pipeline;
    GraphInput input;
    TinyTable *tiny;
    CensusWorker worker;   /* of the calling thread */
    SharedMutex searching; /* the calling thread locks it to have all of the memory budget */
    uint64_t pieces;
    bool failed, has_header;
} Stream;

static int threads_for(const Stream *stream, const Piece *piece) {
    int threads = stream->question->context->threads;
    size_t files = stream->input.word_count;
    if (threads == 1 || piece_largest(piece) >= SHARED_ORDER ||
        (piece->is_whole_file && files == 1))
        return 0;
    return piece->is_whole_file && files < (size_t)threads ? threads / (int)files : 1;
}

static zm_status fill(void *shared, void *item, bool *ended) {
    Stream *stream = shared;
    Batch *batch = item;
    *ended = stream->failed || !graph_input_take(&stream->input, &batch->piece);
    if (*ended)
        return ZM_OK;
    stream->failed = batch->piece.fault != ZM_OK && !stream->plan->keeps_going;
    batch->number = stream->pieces++;
    batch->wanted = split_wants(stream->question, batch->number);
    batch->threads = batch->wanted ? threads_for(stream, &batch->piece) : 0;
    return ZM_OK;
}

static zm_status work(Context *context, void *shared, void *item) {
    Stream *stream = shared;
    const CopsPlan *plan = stream->plan;
    Batch *batch = item;
    if (split_needs_digests(stream->question))
        batch->digest = piece_digest(&batch->piece, (plan->shown | plan->tested) >> CELL_GRAPH & 1);
    batch->halted = ZM_OK;
    if (!batch->threads)
        return ZM_OK;
    context->threads = batch->threads;
    shared_mutex_share(&stream->searching);
    zm_status status = batch->worker.context
                           ? ZM_OK
                           : census_worker_open(&batch->worker, context, plan, stream->tiny);
    if (status == ZM_OK)
        batch->halted = census_worker_solve(&batch->worker, &batch->piece, false);
    shared_mutex_unlock(&stream->searching);
    TRY(status);
    return context_is_stopped(context) && batch->halted ? batch->halted
                                                        : census_worker_status(&batch->worker);
}

static void print_header(Stream *stream) {
    if (!stream->has_header && !stream->plan->counts && split_prints_header(stream->question))
        columns_header(&stream->plan->columns, &stream->question->output.text);
    stream->has_header = true;
}

static zm_status report(Stream *stream, CensusWorker *worker) {
    TRY(census_worker_status(worker));
    if (worker->printed.length)
        print_header(stream);
    TRY(census_worker_report(worker, stream->question));
    return output_flush(&stream->question->output);
}

/* Passes over a fault, whose message is the context's, if the user asked for that. */
static zm_status skip_fault(Stream *stream, const Batch *batch, zm_status fault) {
    Question *question = stream->question;
    Context *context = question->context;
    if (!stream->plan->keeps_going || context_is_stopped(context))
        return fault;
    if (!batch->wanted)
        return ZM_OK;
    context_note(context, "skipped %s", context->error.message);
    bool own_input = option_given(&question->options, &option_own_input);
    TRY(summary_offer(&question->summary, own_input ? 0 : batch->number, context->error.message,
                      strlen(context->error.message)));
    return summary_add(&question->summary, fault == ZM_LIMIT ? SKIPPED_TOO_LARGE : SKIPPED_BROKEN,
                       1);
}

/* `*alone` makes it wait until no worker holds memory. It is set if that is worth a second try. */
static zm_status solve_further(Stream *stream, Batch *batch, bool *alone) {
    Context *context = stream->question->context;
    if (*alone)
        shared_mutex_lock(&stream->searching);
    zm_status status = census_worker_solve(&stream->worker, &batch->piece, true);
    if (*alone)
        shared_mutex_unlock(&stream->searching);
    TRY(report(stream, &stream->worker));
    if (stream->worker.where_failed)
        return status;
    if (status == ZM_LIMIT && !*alone && !context_is_stopped(context)) {
        *alone = true;
    } else if (status != ZM_OK) {
        TRY(skip_fault(stream, batch, status));
        piece_skip(&batch->piece);
    }
    return ZM_OK;
}

static zm_status drain(void *shared, void *item, zm_status worked) {
    Stream *stream = shared;
    Batch *batch = item;
    Piece *piece = &batch->piece;
    if (piece->ends_pipe)
        TRY(split_stop_saving(stream->question));
    if (batch->worker.context && census_worker_status(&batch->worker) == ZM_OK)
        TRY(report(stream, &batch->worker));
    TRY(worked);
    bool alone = !batch->threads || batch->halted == ZM_LIMIT;
    while (batch->wanted && !piece_is_solved(piece))
        TRY(solve_further(stream, batch, &alone));
    if (piece->fault != ZM_OK) {
        stream->question->context->error = piece->error;
        TRY(skip_fault(stream, batch, piece->fault));
    }
    print_header(stream);
    stream->pipeline.done += (double)piece_size(piece);
    return split_piece_done(stream->question, batch->number, batch->digest);
}

static void release(void *shared, void *item) {
    Batch *batch = item;
    census_worker_free(&batch->worker);
    piece_free(((Stream *)shared)->question->context, &batch->piece);
}

static zm_status run_stream(Stream *stream) {
    Context *context = stream->question->context;
    stream->tiny = memory_new(context, 1, sizeof *stream->tiny);
    if (!stream->tiny)
        return ZM_LIMIT;
    tiny_table_fill(stream->tiny);
    TRY(census_worker_open(&stream->worker, context, stream->plan, stream->tiny));
    TRY(split_resume(stream->question));
    TRY(pipeline_run(context, &stream->pipeline));
    print_header(stream);
    return ZM_OK;
}

zm_status cops_stream(Question *question, const CopsPlan *plan) {
    static const char *const standard_input[] = {"-"};
    Context *context = question->context;
    Stream stream = {
        .question = question,
        .plan = plan,
        .pipeline = {.shared = &stream,
                     .batch_size = sizeof(Batch),
                     .units = "graphs",
                     .fill = fill,
                     .work = work,
                     .drain = drain,
                     .release = release},
        .input = {.context = context,
                  .reading = plan->reading,
                  .words = question->operand_count ? question->operands : standard_input,
                  .word_count = question->operand_count ? question->operand_count : 1}};
    if (!question->operand_count && context->budget->host.prompt)
        context_note(context, "reading graphs from the keyboard until Ctrl-D; or name a file or a "
                              "graph, as in  zermelo cops petersen");
    zm_status status = run_stream(&stream);
    graph_stream_close(stream.input.stream);
    census_worker_free(&stream.worker);
    memory_free(context, stream.tiny);
    return status;
}
