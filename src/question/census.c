/* A worker solves as much of a piece as it can, with a copy of the game, and keeps the answers. The
 * calling thread passes them on, and solves what is left. So every fault is met there, in order. A
 * graph that lacked memory beside others gets all of the budget there. */
#include "question/census.h"

#include "base/memory.h"
#include "games/catalogue.h"
#include "graph/packed.h"
#include "os/thread.h"
#include "parallel/pipeline.h"
#include "positions/graphs.h"

/* What a copy learns of small subgraphs serves it for long, and is soon learnt again. The rest of
 * its memo is of no use to later graphs. */
enum { GRAPHS_OF_A_COPY = 1 << 20, MOST_KEPT_VALUES = 1 << 18 };

typedef struct Census Census;

typedef struct Copy {
    Context own_context, *context;
    Game *game;
    Expr *where; /* if it names no field */
    uint64_t graphs;
    bool is_busy;
    const Census *census;
    zm_status (*solved)(void *user, const Value *values, const Answer *answer);
    void *user;
} Copy;

/* Each position that is kept is a head, with the winner, the method and the fields that are known;
 * then the parameters, of which the graph is shared and the rest are copies; and then those fields.
 */
typedef struct Batch {
    const Census *census;
    Piece piece;
    uint64_t number, digest;
    bool is_wanted;
    Text graphs;     /* as graph_pack leaves them */
    size_t unsolved; /* where the first of those is that the worker left */
    zm_status fault; /* of what follows them, */
    Error error;     /* and why */
    ListBuilder kept;
} Batch;

struct Census {
    Question *question;
    const Selection *selection;
    CensusVisitor visitor;
    Pipeline pipeline;
    GraphSource *source;
    size_t place; /* of the graph among the parameters */
    Ranges rest;  /* all but the graphs */
    TinyTable tiny;
    Copy own, *copies;   /* of the calling thread, and one for each other */
    size_t copy_count;   /* 0 if the calling thread does all the work */
    Mutex lending;       /* of the copies */
    SharedMutex solving; /* the calling thread locks it to have all of the memory budget */
    uint64_t pieces;
    bool has_failed;
};

bool census_is_due(const Question *question) { return graphs_unread(&question->ranges); }

static void close_copy(Copy *copy) {
    expr_free(copy->where);
    game_close(copy->game);
    copy->where = NULL;
    copy->game = NULL;
    copy->graphs = 0;
}

/* Rules keep each string that stood in a position, such as a large graph's sets, until they close.
 */
static bool is_due_to_close(const Copy *copy) {
    return copy->graphs >= GRAPHS_OF_A_COPY ||
           memory_exceeds_share(copy->context, SHARE_FOR_GRAPHS);
}

static zm_status open_copy(Copy *copy) {
    const Selection *selection = copy->census->selection;
    const Question *question = selection->question;
    if (copy->game && !is_due_to_close(copy))
        return ZM_OK;
    close_copy(copy);
    zm_status status = game_copy(question->game, copy->context, &copy->game);
    if (status == ZM_OK && selection->where && !selection->where_fields)
        status =
            expr_compile(copy->context, "--where", option_text(&question->options, &option_where),
                         selection->row.names, selection->row.count, &copy->where);
    if (status != ZM_OK)
        close_copy(copy);
    return status;
}

static zm_status solve_position(void *user, const Value *values) {
    const Copy *copy = user;
    bool is_picked = true;
    Answer answer;
    if (copy->where)
        TRY(expr_truth(copy->where, values, &is_picked));
    if (!is_picked)
        return ZM_OK;
    TRY(copy->game->ops->solve(copy->game, values, copy->census->selection->wanted, &answer));
    return copy->solved(copy->user, values, &answer);
}

/* `rest` is the copy's own. */
static zm_status solve_graph(Copy *copy, Ranges *rest, Value graph) {
    rest->values[copy->census->place] = graph;
    if (++copy->graphs % POSITIONS_PER_POLL == 0)
        TRY(context_poll(copy->context));
    return rest->axis_count ? ranges_each(rest, solve_position, copy)
                            : solve_position(copy, rest->values);
}

static void drop_kept(Batch *batch, size_t count) {
    while (batch->kept.count > count) {
        Value *value = &batch->kept.items[--batch->kept.count];
        if (value->kind != VALUE_INTEGER && !value_is_graph(value))
            value_free(batch->graphs.context, value);
    }
}

static zm_status keep_value(Batch *batch, const Value *value) {
    Value *item = &batch->kept.items[batch->kept.count++];
    *item = *value;
    return value->kind == VALUE_INTEGER || value_is_graph(value)
               ? ZM_OK
               : value_copy(batch->graphs.context, value, item);
}

static zm_status keep(void *user, const Value *values, const Answer *answer) {
    Batch *batch = user;
    ListBuilder *kept = &batch->kept;
    size_t count = batch->census->rest.game->parameter_count, most = kept->count + ROW_ROOM;
    if (most > MOST_KEPT_VALUES)
        return ZM_NO;
    if (most > kept->room)
        TRY(memory_grow(batch->graphs.context, &kept->items, &kept->room, most, sizeof(Value)));
    kept->items[kept->count++] =
        value_integer((uint64_t)answer->known << 8 | answer->method << 4 | answer->winner);
    for (size_t i = 0; i < count; i++)
        TRY(keep_value(batch, &values[i]));
    for (FieldSet left = answer->known; left; left &= left - 1)
        TRY(keep_value(batch, &answer->value[__builtin_ctz(left)]));
    return ZM_OK;
}

static zm_status pass_on_kept(const Census *census, const Batch *batch) {
    const Value *next = batch->kept.items, *end = next ? next + batch->kept.count : NULL;
    while (next != end) {
        uint64_t head = (uint64_t)next->number;
        const Value *values = next + 1;
        next = values + census->rest.game->parameter_count;
        Answer answer;
        answer_begin(&answer, (Winner)(head & 15), (Method)(head >> 4 & 15));
        for (FieldSet left = (FieldSet)(head >> 8); left; left &= left - 1)
            answer_set_value(&answer, (Field)__builtin_ctz(left), *next++);
        TRY(census->visitor.solved(census->visitor.user, values, &answer));
    }
    return ZM_OK;
}

/* Goes on with the batch's graphs, and stops before one that fails. */
static zm_status solve_batch(Copy *copy, Batch *batch) {
    Ranges rest = copy->census->rest;
    rest.context = copy->context;
    while (batch->unsolved < batch->graphs.length) {
        size_t next = batch->unsolved, kept = batch->kept.count;
        zm_status status = solve_graph(copy, &rest, graph_unpack(&batch->graphs, &next));
        if (status != ZM_OK) {
            drop_kept(batch, kept);
            return status;
        }
        batch->unsolved = next;
    }
    return ZM_OK;
}

static zm_status fill(void *shared, void *item, bool *ended) {
    Census *census = shared;
    Batch *batch = item;
    *ended = census->has_failed || !graphs_take(census->source, &batch->piece);
    if (*ended)
        return ZM_OK;
    census->has_failed = batch->piece.fault != ZM_OK;
    batch->census = census;
    batch->number = census->pieces++;
    batch->is_wanted = split_wants(census->question, batch->number);
    return ZM_OK;
}

static void work_with_copy(Census *census, Batch *batch) {
    mutex_lock(&census->lending);
    Copy *copy = census->copies;
    while (copy->is_busy)
        copy++;
    copy->is_busy = true;
    zm_status status = open_copy(copy);
    mutex_unlock(&census->lending);
    copy->user = batch;
    if (status == ZM_OK && solve_batch(copy, batch) == ZM_LIMIT)
        close_copy(copy);
    mutex_lock(&census->lending);
    copy->is_busy = false;
    mutex_unlock(&census->lending);
}

static void unpack_piece(const Census *census, Batch *batch) {
    Piece piece = batch->piece;
    batch->fault =
        piece_pack(&piece, &census->tiny, census->rest.game->reading.direction, &batch->graphs);
    if (batch->fault != ZM_OK)
        batch->error = batch->graphs.context->error;
    if (batch->graphs.failed)
        text_free(&batch->graphs);
}

static zm_status work(Context *context, void *shared, void *item) {
    Census *census = shared;
    Batch *batch = item;
    batch->graphs.context = context;
    text_cut(&batch->graphs, batch->unsolved = 0);
    if (split_needs_digests(census->question))
        batch->digest = piece_digest(&batch->piece, true);
    batch->fault = batch->piece.fault;
    if (batch->fault != ZM_OK)
        batch->error = batch->piece.error;
    if (!batch->is_wanted)
        return ZM_OK;
    unpack_piece(census, batch);
    if (!census->copy_count ||
        batch->piece.is_whole_file) /* then each search has all the threads */
        return ZM_OK;
    shared_mutex_share(&census->solving);
    work_with_copy(census, batch);
    shared_mutex_unlock(&census->solving);
    return ZM_OK;
}

static zm_status finish_batch(Census *census, Batch *batch) {
    shared_mutex_lock(&census->solving);
    for (size_t i = 0; i < census->copy_count; i++)
        close_copy(&census->copies[i]);
    zm_status status = open_copy(&census->own);
    if (status == ZM_OK)
        status = solve_batch(&census->own, batch);
    if (census->copy_count)
        close_copy(&census->own);
    shared_mutex_unlock(&census->solving);
    return status;
}

static zm_status drain(void *shared, void *item, zm_status worked) {
    Census *census = shared;
    Question *question = census->question;
    Batch *batch = item;
    TRY(worked);
    if (batch->piece.ends_pipe)
        TRY(split_stop_saving(question));
    TRY(pass_on_kept(census, batch));
    drop_kept(batch, 0);
    if (batch->unsolved < batch->graphs.length)
        TRY(finish_batch(census, batch));
    if (batch->fault != ZM_OK) {
        question->context->error = batch->error;
        return batch->fault;
    }
    TRY(census->visitor.flush(census->visitor.user));
    census->pipeline.done += (double)piece_size(&batch->piece);
    return split_piece_done(question, batch->number, batch->digest);
}

static void release(void *shared, void *item) {
    Context *context = ((Census *)shared)->question->context;
    Batch *batch = item;
    batch->graphs.context = context;
    drop_kept(batch, 0);
    memory_free(context, batch->kept.items);
    text_free(&batch->graphs);
    piece_free(context, &batch->piece);
}

static void take_ranges(Census *census) {
    const Ranges *ranges = &census->question->ranges;
    const Axis *graphs = graphs_unread(ranges);
    census->source = graphs->family->source;
    census->place = graphs->parameter;
    census->rest = *ranges;
    census->rest.axis_count = 0;
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (axis != graphs)
            census->rest.axes[census->rest.axis_count++] = *axis;
}

static zm_status run_pipeline(Census *census) {
    Question *question = census->question;
    Context *context = question->context, workers;
    context_fork(&workers, context);
    size_t count =
        context->threads > 1 && question->game->may_run_twice ? (size_t)context->threads : 0;
    if (!(census->copies = memory_new(context, count, sizeof(Copy))))
        return ZM_LIMIT;
    for (; census->copy_count < count; census->copy_count++) {
        Copy *copy = &census->copies[census->copy_count];
        *copy = (Copy){.context = &copy->own_context, .census = census, .solved = keep};
        context_fork(copy->context, &workers);
    }
    census->own = (Copy){.context = context,
                         .census = census,
                         .solved = census->visitor.solved,
                         .user = census->visitor.user};
    census->pipeline = (Pipeline){.shared = census,
                                  .batch_size = sizeof(Batch),
                                  .units = "graphs",
                                  .fill = fill,
                                  .work = work,
                                  .drain = drain,
                                  .release = release,
                                  .calls_rules = true,
                                  .also_stops = &workers};
    zm_status status = pipeline_run(context, &census->pipeline);
    close_copy(&census->own);
    for (size_t i = 0; i < count; i++)
        close_copy(&census->copies[i]);
    memory_free(context, census->copies);
    return status;
}

zm_status census_run(const Selection *selection, CensusVisitor visitor) {
    Question *question = selection->question;
    TRY(split_resume(question));
    Census *census = memory_new(question->context, 1, sizeof *census);
    if (!census)
        return ZM_LIMIT;
    census->question = question;
    census->selection = selection;
    census->visitor = visitor;
    take_ranges(census);
    tiny_table_fill(&census->tiny);
    zm_status status = run_pipeline(census);
    memory_free(question->context, census);
    return status;
}
