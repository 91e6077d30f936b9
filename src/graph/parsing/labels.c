#include "graph/parsing/labels.h"

#include <stdlib.h>

Labelled labelled_new(Context *context) {
    return (Labelled){
        .context = context, .pairs = pairs_new(context), .labels = {.context = context}};
}

void labelled_free(Labelled *graph) {
    Context *context = graph->context;
    pairs_free(&graph->pairs);
    key_table_free(&graph->labels);
    memory_free(context, graph->vertices);
    *graph = labelled_new(context);
}

Slice labelled_label(const Labelled *graph, uint32_t v) {
    assert(v < graph->order);
    Slice label;
    label.start = key_table_bytes(&graph->labels, graph->vertices[v].label, &label.length);
    return label;
}

bool labelled_find(const Labelled *graph, Slice label, uint32_t *out) {
    Handle handle = key_table_find_bytes(&graph->labels, label.start, label.length);
    uint64_t cell = handle ? *key_table_cell(&graph->labels, handle) : 0;
    *out = (uint32_t)cell - 1;
    return cell;
}

zm_status labelled_vertex(Labelled *graph, Slice label, uint64_t line, uint32_t *out) {
    Handle handle;
    TRY(key_table_add_bytes(&graph->labels, label.start, label.length, &handle));
    uint64_t *cell = key_table_cell(&graph->labels, handle);
    if (!*cell) {
        size_t order = (size_t)graph->order + 1;
        TRY(graph_check_order(graph->context, order));
        TRY(memory_grow(graph->context, &graph->vertices, &graph->room, order,
                        sizeof *graph->vertices));
        graph->vertices[graph->order] = (struct LabelledVertex){.label = handle, .line = line};
        *cell = ++graph->order;
    }
    *out = (uint32_t)*cell - 1;
    return ZM_OK;
}

zm_status labelled_edge(Labelled *graph, Slice from, Slice to, Way way, uint64_t line) {
    uint32_t tail, head;
    TRY(labelled_vertex(graph, from, line, &tail));
    TRY(labelled_vertex(graph, to, line, &head));
    return pairs_add(&graph->pairs, tail, head, way);
}

bool labelled_any(const Labelled *graph, bool (*test)(Slice label)) {
    for (uint32_t v = 0; v < graph->order; v++)
        if (test(labelled_label(graph, v)))
            return true;
    return false;
}

bool labelled_find_undeclared(const Labelled *graph, uint32_t *out) {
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

static zm_status rank_vertices(Parser *parser, const Labelled *graph, bool exact, Ranked *ranked) {
    bool integers = true;
    for (uint32_t v = 0; v < graph->order; v++) {
        ranked[v].vertex = v;
        integers = integers && slice_to_integer(labelled_label(graph, v), &ranked[v].value);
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
            return doubt_at(parser, graph->vertices[ranked[i].vertex].line, "they are two",
                            "spell them alike, or name the format with --input to keep them apart",
                            "'%s' and '%s' may be one vertex or two",
                            slice_excerpt(labelled_label(graph, ranked[i - 1].vertex)).text,
                            slice_excerpt(labelled_label(graph, ranked[i].vertex)).text);
    return ZM_OK;
}

static zm_status build_ranked(Parser *parser, Labelled *graph, const Ranked *ranked, Graph *out) {
    uint32_t *numbers = memory_new(graph->context, (size_t)graph->order + 1, sizeof *numbers);
    if (!numbers)
        return ZM_LIMIT;
    for (uint32_t i = 0; i < graph->order; i++)
        numbers[ranked[i].vertex] = i;
    pairs_renumber(&graph->pairs, numbers);
    memory_free(graph->context, numbers);
    TRY(pairs_build(parser, &graph->pairs, graph->order, out));

    out->label_at = memory_new(graph->context, (size_t)graph->order + 1, sizeof *out->label_at);
    if (!out->label_at)
        return ZM_LIMIT;
    Text text = text_new(graph->context);
    for (uint32_t i = 0; i < graph->order; i++) {
        Slice label = labelled_label(graph, ranked[i].vertex);
        out->label_at[i] = text.length;
        text_add_bytes(&text, label.start, label.length);
        text_add_char(&text, '\0');
    }
    out->labels = text.bytes;
    return text_status(&text);
}

zm_status labelled_build(Parser *parser, Labelled *graph, bool exact, Graph *out) {
    TRY(labelled_check_unicode(parser, graph));
    Ranked *ranked = memory_new(graph->context, (size_t)graph->order + 1, sizeof *ranked);
    zm_status status = ranked ? rank_vertices(parser, graph, exact, ranked) : ZM_LIMIT;
    if (status == ZM_OK)
        status = build_ranked(parser, graph, ranked, out);
    memory_free(graph->context, ranked);
    return status;
}

zm_status labelled_build_or_number(Parser *parser, Labelled *graph, uint32_t order, bool exact,
                                   Graph *out) {
    if (graph->order == order)
        return labelled_build(parser, graph, exact, out);
    TRY(pairs_build(parser, &graph->pairs, order, out));
    out->first_label = 1;
    return ZM_OK;
}
