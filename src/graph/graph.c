#include "graph/graph.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { POLL_EVERY = 1 << 16 };

void graph_free(Context *context, Graph *graph) {
    memory_free(context, graph->first);
    memory_free(context, graph->ends);
    memory_free(context, graph->name);
    memory_free(context, graph->labels);
    memory_free(context, graph->label_at);
    *graph = (Graph){0};
}

int compare_vertices(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return ORDER(left, right);
}

bool graph_has_arc(const Graph *graph, uint32_t from, uint32_t to) {
    if (graph->order <= SMALL_ORDER)
        return graph->row[from] >> to & 1;
    size_t first = graph->first[from], count = graph->first[from + 1] - first;
    return bsearch(&to, graph->ends + first, count, sizeof to, compare_vertices) != NULL;
}

bool graphs_equal(const Graph *a, const Graph *b) {
    if (a->order != b->order || a->directed != b->directed)
        return false;
    if (a->order <= SMALL_ORDER)
        return !memcmp(a->row, b->row, a->order * sizeof *a->row);
    return !memcmp(a->first, b->first, ((size_t)a->order + 1) * sizeof *a->first) &&
           !memcmp(a->ends, b->ends, a->first[a->order] * sizeof *a->ends);
}

/* Counts an undirected edge once. */
static size_t graph_edge_count(const Graph *graph) {
    size_t arcs = 0;
    if (graph->order > SMALL_ORDER)
        arcs = graph->first[graph->order];
    else
        for (uint32_t v = 0; v < graph->order; v++)
            arcs += (size_t)__builtin_popcountll(graph->row[v]);
    return graph->directed ? arcs : arcs / 2;
}

void graph_describe(Text *out, const Graph *graph) {
    size_t size = graph_edge_count(graph);
    if (graph->format)
        text_format(out, "%s: ", graph->format);
    text_format(out, "%" PRIu32 " %s, %zu %s%s, %s", graph->order,
                graph->order == 1 ? "vertex" : "vertices", size, graph->directed ? "arc" : "edge",
                size == 1 ? "" : "s", graph->directed ? "directed" : "undirected");
}

const char *graph_label(const Graph *graph, uint32_t v, char room[WIDE_DIGITS]) {
    assert(v < graph->order);
    if (graph->labels)
        return graph->labels + graph->label_at[v];
    room[wide_write(v + graph->first_label, room)] = '\0';
    return room;
}

void graph_write_label(Text *out, const Graph *graph, uint32_t v) {
    text_add(out, graph_label(graph, v, (char[WIDE_DIGITS]){0}));
}

bool graph_find_label(const Graph *graph, const char *label, size_t length, uint32_t *out) {
    for (uint32_t v = 0; v < graph->order; v++) {
        char room[WIDE_DIGITS];
        const char *own = graph_label(graph, v, room);
        if (strlen(own) == length && !memcmp(own, label, length)) {
            *out = v;
            return true;
        }
    }
    return false;
}

zm_status graph_check_order(Context *context, uint64_t order) {
    if (order <= MAX_ORDER)
        return ZM_OK;
    return fail_limit(context, "the graph would have %" PRIu64 " vertices, and the limit is %d",
                      order, MAX_ORDER);
}

void edges_add(Edges *edges, uint32_t from, uint32_t to) {
    if (edges->count == edges->room && !edges->failed)
        edges->failed = memory_grow(edges->context, &edges->items, &edges->room, edges->count + 1,
                                    sizeof *edges->items) != ZM_OK;
    if (!edges->failed)
        edges->items[edges->count++] = (struct Edge){from, to};
}

void edges_free(Edges *edges) {
    memory_free(edges->context, edges->items);
    *edges = edges_new(edges->context);
}

/* A counting sort by the tail. It goes backwards, so each list keeps the order of the edges. */
static void scatter_arcs(const Edges *edges, Graph *graph) {
    for (size_t i = 0; i < edges->count; i++) {
        assert(edges->items[i].from < graph->order && edges->items[i].to < graph->order);
        graph->first[edges->items[i].from]++;
        graph->first[edges->items[i].to] += !graph->directed;
    }
    for (uint32_t v = 0; v < graph->order; v++)
        graph->first[v + 1] += graph->first[v];
    for (size_t i = edges->count; i--;) {
        struct Edge edge = edges->items[i];
        graph->ends[--graph->first[edge.from]] = edge.to;
        if (!graph->directed)
            graph->ends[--graph->first[edge.to]] = edge.from;
    }
}

static bool is_sorted(const uint32_t *list, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (list[i - 1] > list[i])
            return false;
    return true;
}

/* Sorts each list, and closes the gaps that its loops and repeats leave. */
static zm_status sort_lists(Context *context, Graph *graph) {
    size_t kept = 0, next_poll = POLL_EVERY;
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t *list = graph->ends + graph->first[v], previous = v;
        size_t count = graph->first[v + 1] - graph->first[v];
        if (!is_sorted(list, count))
            qsort(list, count, sizeof *list, compare_vertices);
        graph->first[v] = kept;
        for (size_t i = 0; i < count; i++)
            if (list[i] != previous && list[i] != v)
                graph->ends[kept++] = previous = list[i];
        if (graph->first[v + 1] > next_poll) {
            next_poll = graph->first[v + 1] + POLL_EVERY;
            TRY(context_poll(context));
        }
    }
    graph->first[graph->order] = kept;
    return ZM_OK;
}

static zm_status build_lists(const Edges *edges, Graph *graph) {
    Context *context = edges->context;
    size_t arcs = graph->directed ? edges->count : 2 * edges->count;
    graph->first = memory_new(context, (size_t)graph->order + 1, sizeof *graph->first);
    graph->ends = graph->first ? memory_new(context, arcs + 1, sizeof *graph->ends) : NULL;
    if (!graph->ends)
        return ZM_LIMIT;
    scatter_arcs(edges, graph);
    return sort_lists(context, graph);
}

zm_status graph_build(const Edges *edges, uint32_t order, bool directed, Graph *out) {
    assert(order <= MAX_ORDER);
    *out = (Graph){0};
    if (edges->failed)
        return ZM_LIMIT;
    out->order = order;
    out->directed = directed;
    if (order <= SMALL_ORDER) {
        for (size_t i = 0; i < edges->count; i++)
            graph_join_small(out, edges->items[i].from, edges->items[i].to);
        return ZM_OK;
    }
    zm_status status = build_lists(edges, out);
    if (status != ZM_OK)
        graph_free(edges->context, out);
    return status;
}

zm_status graph_undirect(Context *context, Graph *graph) {
    if (!graph->directed)
        return ZM_OK;
    Edges edges = edges_new(context);
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count; i++)
            if (ends[i] < v || !graph_has_arc(graph, ends[i], v))
                edges_add(&edges, v, ends[i]);
    }
    Graph plain;
    zm_status status = graph_build(&edges, graph->order, false, &plain);
    edges_free(&edges);
    TRY(status);
    memory_free(context, graph->first);
    memory_free(context, graph->ends);
    memcpy(graph->row, plain.row, sizeof plain.row);
    graph->first = plain.first;
    graph->ends = plain.ends;
    graph->directed = false;
    return ZM_OK;
}
