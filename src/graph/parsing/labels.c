#include "graph/parsing/labels.h"

#include "base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

Labelled labelled_new(Context *context) {
    return (Labelled){.context = context, .pairs = pairs_new(context), .text = text_new(context)};
}

void labelled_free(Labelled *graph) {
    Context *context = graph->context;
    pairs_free(&graph->pairs);
    text_free(&graph->text);
    memory_free(context, graph->vertices);
    memory_free(context, graph->slots);
    *graph = labelled_new(context);
}

Slice labelled_label(const Labelled *graph, uint32_t v) {
    return slice_of(graph->text.bytes + graph->vertices[v].at);
}

/* The slot that holds the label, or the free one where it belongs. */
static uint32_t *find_slot(const Labelled *graph, Slice label) {
    for (size_t at = XXH3_64bits(label.start, label.length);; at++) {
        uint32_t *slot = &graph->slots[at & (graph->slot_count - 1)];
        if (!*slot || slices_equal(labelled_label(graph, *slot - 1), label))
            return slot;
    }
}

static zm_status grow_slots(Labelled *graph) {
    size_t count = graph->slot_count ? 2 * graph->slot_count : 64;
    uint32_t *slots = memory_new(graph->context, count, sizeof *slots);
    if (!slots)
        return ZM_LIMIT;
    memory_free(graph->context, graph->slots);
    graph->slots = slots;
    graph->slot_count = count;
    for (uint32_t v = 0; v < graph->order; v++)
        *find_slot(graph, labelled_label(graph, v)) = v + 1;
    return ZM_OK;
}

bool labelled_find(const Labelled *graph, Slice label, uint32_t *out) {
    uint32_t found = graph->order ? *find_slot(graph, label) : 0;
    *out = found - 1;
    return found;
}

zm_status labelled_vertex(Labelled *graph, Slice label, uint64_t line, uint32_t *out) {
    Context *context = graph->context;
    if (labelled_find(graph, label, out))
        return ZM_OK;
    size_t order = (size_t)graph->order + 1, at = graph->text.length;
    TRY(graph_check_order(context, order));
    if (2 * order > graph->slot_count)
        TRY(grow_slots(graph));
    TRY(memory_grow(context, &graph->vertices, &graph->room, order, sizeof *graph->vertices));
    text_add_bytes(&graph->text, label.start, label.length);
    text_add_char(&graph->text, '\0');
    TRY(text_status(&graph->text));
    *out = graph->order++;
    graph->vertices[*out] = (struct LabelledVertex){.at = at, .line = line};
    *find_slot(graph, label) = graph->order;
    return ZM_OK;
}

zm_status labelled_edge(Labelled *graph, Slice from, Slice to, Way way, uint64_t line) {
    uint32_t tail, head;
    TRY(labelled_vertex(graph, from, line, &tail));
    TRY(labelled_vertex(graph, to, line, &head));
    return pairs_add(&graph->pairs, tail, head, way);
}

bool labelled_has_words(const Labelled *graph) {
    for (uint32_t v = 0; v < graph->order; v++)
        if (!slice_is_integer(labelled_label(graph, v)))
            return true;
    return false;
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
    if (!integers && graph->has_lead) {
        ranked[graph->lead.to].value = -1;
        ranked[graph->lead.from].value = -2;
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

/* The slots are no longer needed, so they hold each vertex's new number. */
static void renumber(Labelled *graph, const Ranked *ranked, size_t *label_at) {
    for (uint32_t i = 0; i < graph->order; i++) {
        graph->slots[ranked[i].vertex] = i;
        label_at[i] = graph->vertices[ranked[i].vertex].at;
    }
    pairs_renumber(&graph->pairs, graph->slots);
}

zm_status labelled_build(Parser *parser, Labelled *graph, bool exact, Graph *out) {
    TRY(labelled_check_unicode(parser, graph));
    Context *context = parser->context;
    Ranked *ranked = memory_new(context, (size_t)graph->order + 1, sizeof *ranked);
    size_t *label_at = memory_new(context, (size_t)graph->order + 1, sizeof *label_at);
    zm_status status = ranked && label_at ? rank_vertices(parser, graph, exact, ranked) : ZM_LIMIT;
    if (status == ZM_OK) {
        renumber(graph, ranked, label_at);
        status = pairs_build(parser, &graph->pairs, graph->order, out);
    }
    memory_free(context, ranked);
    if (status != ZM_OK) {
        memory_free(context, label_at);
        return status;
    }
    out->label_at = label_at;
    out->labels = graph->text.bytes;
    graph->text = text_new(context);
    return ZM_OK;
}

zm_status labelled_build_or_number(Parser *parser, Labelled *graph, uint32_t order, bool exact,
                                   Graph *out) {
    if (graph->order == order)
        return labelled_build(parser, graph, exact, out);
    TRY(pairs_build(parser, &graph->pairs, order, out));
    out->first_label = 1;
    return ZM_OK;
}
