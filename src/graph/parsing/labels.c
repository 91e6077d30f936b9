#include "graph/parsing/draft.h"

#include <stdlib.h>

Slice draft_label(const Draft *graph, uint32_t v) {
    assert(v < graph->order);
    Slice label;
    label.start = key_table_bytes(&graph->labels, graph->vertices[v].label, &label.length);
    return label;
}

bool draft_find(const Draft *graph, Slice label, uint32_t *out) {
    Handle handle = key_table_find_bytes(&graph->labels, label.start, label.length);
    uint64_t cell = handle ? *key_table_cell(&graph->labels, handle) : 0;
    *out = (uint32_t)cell - 1;
    return cell;
}

zm_status draft_vertex(Draft *graph, Slice label, uint64_t line, uint32_t *out) {
    Handle handle;
    TRY(key_table_add_bytes(&graph->labels, label.start, label.length, &handle));
    uint64_t *cell = key_table_cell(&graph->labels, handle);
    if (!*cell) {
        size_t order = (size_t)graph->order + 1;
        TRY(graph_check_order(graph->parser->context, order));
        TRY(memory_grow(graph->parser->context, &graph->vertices, &graph->room, order,
                        sizeof *graph->vertices));
        graph->vertices[graph->order] = (struct DraftVertex){.label = handle, .line = line};
        *cell = ++graph->order;
    }
    *out = (uint32_t)*cell - 1;
    return ZM_OK;
}

zm_status draft_edge(Draft *graph, Slice from, Slice to, Way way, uint64_t line) {
    uint32_t tail, head;
    TRY(draft_vertex(graph, from, line, &tail));
    TRY(draft_vertex(graph, to, line, &head));
    return draft_join(graph, tail, head, way);
}

bool draft_any_label(const Draft *graph, bool (*test)(Slice label)) {
    for (uint32_t v = 0; v < graph->order; v++)
        if (test(draft_label(graph, v)))
            return true;
    return false;
}

bool draft_find_undeclared(const Draft *graph, uint32_t *out) {
    for (*out = 0; *out < graph->order && graph->vertices[*out].declared;)
        ++*out;
    return *out < graph->order;
}

typedef struct Ranked {
    int64_t value;
    uint32_t vertex;
} Ranked;

static int compare_ranked(const void *a, const void *b) {
    const Ranked *left = a, *right = b;
    if (left->value != right->value)
        return left->value < right->value ? -1 : 1;
    return left->vertex < right->vertex ? -1 : 1;
}

static zm_status rank_vertices(const Draft *graph, bool exact, Ranked *ranked) {
    bool integers = true;
    for (uint32_t v = 0; v < graph->order; v++) {
        ranked[v].vertex = v;
        integers = integers && slice_to_integer(draft_label(graph, v), &ranked[v].value);
    }
    for (uint32_t v = 0; v < graph->order && !integers; v++)
        ranked[v].value = v;
    if (!integers && graph->has_first_edge) {
        ranked[graph->first_edge.to].value = -1;
        ranked[graph->first_edge.from].value = -2;
    }
    qsort(ranked, graph->order, sizeof *ranked, compare_ranked);
    for (uint32_t i = 1; i < graph->order && !exact; i++)
        if (ranked[i - 1].value == ranked[i].value)
            return doubt_at(graph->parser, graph->vertices[ranked[i].vertex].line, "they are two",
                            "spell them alike, or name the format with --input to keep them apart",
                            "'%s' and '%s' may be one vertex or two",
                            slice_excerpt(draft_label(graph, ranked[i - 1].vertex)).text,
                            slice_excerpt(draft_label(graph, ranked[i].vertex)).text);
    return ZM_OK;
}

/* `numbers` is room for the new number of each vertex. */
static zm_status build_ranked(Draft *graph, const Ranked *ranked, uint32_t *numbers, Graph *out) {
    Context *context = graph->parser->context;
    for (uint32_t i = 0; i < graph->order; i++)
        numbers[ranked[i].vertex] = i;
    TRY(draft_build(graph, graph->order, numbers, 0, out));

    out->label_at = memory_new(context, (size_t)graph->order + 1, sizeof *out->label_at);
    if (!out->label_at)
        return ZM_LIMIT;
    Text text = text_new(context);
    for (uint32_t i = 0; i < graph->order; i++) {
        Slice label = draft_label(graph, ranked[i].vertex);
        out->label_at[i] = text.length;
        text_add_bytes(&text, label.start, label.length);
        text_add_char(&text, '\0');
    }
    out->labels = text.bytes;
    return text_status(&text);
}

zm_status draft_build_labelled(Draft *graph, bool exact, Graph *out) {
    Context *context = graph->parser->context;
    TRY(draft_check_unicode(graph));
    Ranked *ranked = memory_new(context, (size_t)graph->order + 1, sizeof *ranked);
    uint32_t *numbers = memory_new(context, (size_t)graph->order + 1, sizeof *numbers);
    zm_status status = ranked && numbers ? rank_vertices(graph, exact, ranked) : ZM_LIMIT;
    if (status == ZM_OK)
        status = build_ranked(graph, ranked, numbers, out);
    memory_free(context, ranked);
    memory_free(context, numbers);
    return status;
}

zm_status draft_build_or_number(Draft *graph, uint32_t order, bool exact, Graph *out) {
    if (graph->order == order)
        return draft_build_labelled(graph, exact, out);
    TRY(draft_build(graph, order, NULL, 0, out));
    out->first_label = 1;
    return ZM_OK;
}
