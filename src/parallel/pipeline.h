/* A stream of batches that many threads work on, and that come out in the order they went in. */
#pragma once

#include "base/context.h"

typedef struct Pipeline {
    void *shared;
    size_t batch_size; /* a batch starts as zero bytes, and is reused as it was left */
    size_t depth;      /* batches under way for each thread; 0 means 4 */
    const char *units; /* for progress, with the two counts that `drain` keeps; may be NULL */
    double done, total;
    bool calls_rules;    /* so its threads need stacks as large as the main thread's */
    Context *also_stops; /* when the run is over, beside the batches' contexts; or NULL */

    /* On the calling thread: puts the next work in the batch, or sets `*ended` and puts none. */
    zm_status (*fill)(void *shared, void *batch, bool *ended);

    /* On any thread. The context is single-threaded, and belongs to this batch from its first use
     * to `release`, so the batch may keep what it allocates. */
    zm_status (*work)(Context *context, void *shared, void *batch);

    /* On the calling thread, in order. It is also called for a batch whose work failed, with that
     * status, so that what was done before the failure gets out. */
    zm_status (*drain)(void *shared, void *batch, zm_status worked);

    /* Frees what a batch holds, used or not. May be NULL. */
    void (*release)(void *shared, void *batch);
} Pipeline;

/* Returns the failure that comes first in the stream, after draining all that is before it. */
zm_status pipeline_run(Context *context, Pipeline *pipeline);
