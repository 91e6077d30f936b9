/* Each part takes a multiple of 8 bytes, and the name lies outside the attachment:
 *
 *     | head | rows, or first and ends | label_at and labels, if it has any | name |
 */
#include "graph/packed.h"

#include "base/memory.h"
#include "base/pack.h"

#include <xxhash.h>

typedef struct Head {
    Attachment attachment;
    uint32_t order, first_label, directed, has_labels;
} Head;

static size_t padded(size_t size) { return (size + 7) / 8 * 8; }

static void add_padded(Text *out, const void *bytes, size_t size) {
    text_add_bytes(out, bytes, size);
    if (size % 8)
        text_add_bytes(out, &(uint64_t){0}, 8 - size % 8);
}

static size_t labels_size(const Graph *graph) {
    size_t last = 0;
    for (uint32_t v = 0; v < graph->order; v++)
        last = graph->label_at[v] > last ? graph->label_at[v] : last;
    return last + strlen(graph->labels + last) + 1;
}

void graph_pack(Text *out, const Graph *graph, Slice name) {
    size_t start = out->length, order = graph->order;
    Head head = {{0}, graph->order, graph->first_label, graph->directed, graph->labels && order};
    text_add_bytes(out, &head, sizeof head);
    if (order <= SMALL_ORDER) {
        text_add_bytes(out, graph->row, order * sizeof *graph->row);
    } else {
        add_padded(out, graph->first, (order + 1) * sizeof *graph->first);
        add_padded(out, graph->ends, graph->first[order] * sizeof *graph->ends);
    }
    if (head.has_labels) {
        add_padded(out, graph->label_at, order * sizeof *graph->label_at);
        add_padded(out, graph->labels, labels_size(graph));
    }
    head.attachment.size = out->length - start;
    text_add_bytes(out, name.start, name.length);
    text_add_bytes(out, &(uint64_t){0}, 8 - name.length % 8);
    if (!out->failed)
        memcpy(out->bytes + start, &head, sizeof head);
}

Value graph_unpack(const Text *packed, size_t *at) {
    const Attachment *attachment = (const void *)(packed->bytes + *at);
    Value value = value_text(packed->bytes + *at + attachment->size);
    value.attachment = attachment;
    *at += (size_t)attachment->size + padded(strlen(value.text) + 1);
    return value;
}

static void *take(const char **at, size_t size) {
    *at += padded(size);
    return (void *)(*at - padded(size));
}

void graph_view(const Value *value, Graph *out) {
    const char *at = (const char *)value->attachment;
    const Head *head = take(&at, sizeof *head);
    size_t order = out->order = head->order;
    out->directed = head->directed;
    out->first_label = head->first_label;
    out->name = (char *)value->text;
    out->format = NULL;
    bool is_small = order <= SMALL_ORDER;
    if (is_small)
        memcpy(out->row, take(&at, order * sizeof *out->row), order * sizeof *out->row);
    out->first = is_small ? NULL : take(&at, (order + 1) * sizeof *out->first);
    out->ends = is_small ? NULL : take(&at, out->first[order] * sizeof *out->ends);
    out->label_at = head->has_labels ? take(&at, order * sizeof *out->label_at) : NULL;
    out->labels = head->has_labels ? (char *)at : NULL;
}

uint64_t graph_digest(uint64_t digest, const Graph *graph) {
    digest = digest_number(digest, 2 * (uint64_t)graph->order + graph->directed);
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count; i++)
            digest = digest_number(digest, (uint64_t)v << 32 | ends[i]);
    }
    return digest;
}

uint64_t graph_values_digest(const Value *values, size_t count) {
    uint64_t digest = 0;
    for (const Value *value = values; value < values + count; value++) {
        Graph graph;
        graph_view(value, &graph);
        digest = graph_digest(digest, &graph);
        for (uint32_t v = 0; v < graph.order; v++) {
            char room[WIDE_DIGITS];
            const char *label = graph_label(&graph, v, room);
            digest = XXH3_64bits_withSeed(label, strlen(label), digest);
        }
    }
    return digest;
}

static zm_status list_neighbours(Context *context, const Graph *graph, uint32_t v, Value *out) {
    uint32_t room[SMALL_ORDER];
    size_t count;
    const uint32_t *ends = graph_neighbours(graph, v, room, &count);
    Value *items = memory_new(context, count, sizeof *items);
    if (!items)
        return ZM_LIMIT;
    for (size_t i = 0; i < count; i++)
        items[i] = value_integer(ends[i] + 1);
    *out = value_list(items, count);
    return ZM_OK;
}

zm_status graph_as_lists(Context *context, const Value *value, Value *out) {
    Graph graph;
    graph_view(value, &graph);
    ListBuilder lists = {0};
    zm_status status = ZM_OK;
    Value *list;
    for (uint32_t v = 0; v < graph.order && status == ZM_OK; v++)
        if ((status = list_add(context, &lists, &list)) == ZM_OK)
            status = list_neighbours(context, &graph, v, list);
    return list_finish(context, &lists, status, out);
}
