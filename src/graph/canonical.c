#include "graph/canonical.h"

#include "os/shared_library.h"
#include "os/thread.h"

/* This size of nauty takes no memory from the heap. It serves only if it is safe for threads. */
#ifdef NAUTY_LIBRARY
#define WORDSIZE 64
#define MAXN WORDSIZE
#include <nauty.h>
#endif

#if defined(HAVE_TLS) && HAVE_TLS

typedef struct Nauty {
    __typeof__(densenauty) *densenauty;
    dispatchvec *dispatch;
} Nauty;

static const Nauty *load(Context *context) {
    static const Symbol symbols[] = {SYMBOL(densenauty, offsetof(Nauty, densenauty), false),
                                     SYMBOL(dispatch_graph, offsetof(Nauty, dispatch), false)};
    static Mutex lock;
    static Nauty nauty;
    static bool was_tried, is_loaded;
    mutex_lock(&lock);
    if (!was_tried) {
        Context quiet;
        context_fork(&quiet, context);
        is_loaded =
            shared_library_load(&quiet, NAUTY_LIBRARY, symbols, COUNT_OF(symbols), &nauty) == ZM_OK;
        was_tried = true;
    }
    mutex_unlock(&lock);
    return is_loaded ? &nauty : NULL;
}

bool graph_order_canonically(Context *context, const Graph *given, const uint8_t *colours,
                             uint32_t out[SMALL_ORDER]) {
    const Nauty *nauty = load(context);
    if (!nauty)
        return false;
    int order = (int)given->order, labels[MAXN], ends[MAXN], orbits[MAXN];
    graph rows[MAXN] = {0}, canonical[MAXN];
    for (int v = 0; v < order; v++) {
        for (uint64_t left = given->row[v]; left; left &= left - 1)
            rows[v] |= UINT64_C(1) << (63 - __builtin_ctzll(left));
        int place = v;
        for (; place && colours[labels[place - 1]] > colours[v]; place--)
            labels[place] = labels[place - 1];
        labels[place] = v;
    }
    for (int i = 0; i < order; i++)
        ends[i] = i + 1 < order && colours[labels[i]] == colours[labels[i + 1]];
#define dispatch_graph (*nauty->dispatch)
    DEFAULTOPTIONS_GRAPH(options);
    options.getcanon = TRUE;
    options.defaultptn = FALSE;
    statsblk stats;
    nauty->densenauty(rows, labels, ends, orbits, &options, &stats, 1, order, canonical);
    for (int i = 0; i < order; i++)
        out[i] = (uint32_t)labels[i];
    return !stats.errstatus;
}

#else

bool graph_order_canonically(Context *context, const Graph *graph, const uint8_t *colours,
                             uint32_t out[SMALL_ORDER]) {
    (void)context, (void)graph, (void)colours, (void)out;
    return false;
}

#endif
