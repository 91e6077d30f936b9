/* Each character holds six bits, the highest first, plus 63. A code is the number of vertices and
 * then bits:
 *
 *     graph6     the matrix above the diagonal, down the columns: 0-1, 0-2, 1-2, 0-3, ...
 *     digraph6   the whole matrix, along the rows
 *     sparse6    pairs (b, x) of 1 and k bits, where k bits hold order - 1. From v = 0, b adds to
 *                v; then an x above v becomes v, and any other x is the edge x-v. */
#include "graph/formats/graph6.h"

#include <inttypes.h>

enum {
    BIAS = 63,
    LONG_MARK = 126,
    MOST_IN_ONE = 62,      /* the greatest order that takes one character, */
    MOST_IN_FOUR = 258047, /* and four */
    POLL_MASK = (1 << 16) - 1
};

/* A code, taken apart. */
typedef struct Code {
    char kind; /* ':', '&', or 0 for graph6 */
    uint64_t order;
    const char *bits;
    size_t size;
} Code;

static unsigned sextet(char character) { return (unsigned)(unsigned char)character - BIAS; }

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

static uint64_t eight_bytes(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Adding 1 takes the characters to 01xxxxxx. A byte that carries into the next fails by itself. */
size_t graph6_span(const char *bytes, size_t size) {
    size_t at = 0;
    while (at + 8 <= size &&
           ((eight_bytes(bytes + at) + EVERY_BYTE(1)) & EVERY_BYTE(0xc0)) == EVERY_BYTE(0x40))
        at += 8;
    while (at < size && sextet(bytes[at]) < 64)
        at++;
    return at;
}

static const char *kind_name(char kind) {
    return kind == '&' ? "digraph6" : kind ? "sparse6" : "graph6";
}

static zm_status check_characters(Context *context, const char *code, size_t length, char kind) {
    size_t at = kind != 0;
    at += graph6_span(code + at, length - at);
    if (at == length)
        return ZM_OK;
    if (code[at] > ' ' && code[at] < BIAS)
        return fail_input(context, "character %zu is '%c', but %s has only ? to ~ there", at + 1,
                          code[at], kind_name(kind));
    return fail_input(context, "character %zu is the byte 0x%02x, but %s has only ? to ~ there",
                      at + 1, (unsigned char)code[at], kind_name(kind));
}

static zm_status take_order(Context *context, Code *code) {
    size_t marks = 0;
    while (marks < 2 && marks < code->size && code->bits[marks] == LONG_MARK)
        marks++;
    size_t size = marks ? 4 * marks : 1;
    if (code->size < size)
        return fail_input(context, "the line ends before its number of vertices does (was the "
                                   "file cut short?)");
    for (size_t i = marks; i < size; i++)
        code->order = code->order << 6 | sextet(code->bits[i]);
    code->bits += size;
    code->size -= size;
    return ZM_OK;
}

static UWide matrix_bits(uint64_t order, bool directed) {
    return directed ? (UWide)order * order : ((UWide)order * order - order) / 2;
}

static zm_status check_length(Context *context, const Code *code, size_t length) {
    UWide size = (matrix_bits(code->order, code->kind == '&') + 5) / 6;
    if (code->kind == ':' || size == code->size)
        return ZM_OK;
    return fail_input(
        context, "the line has %zu character%s, but a %s of %" PRIu64 " %s needs %.0f (%s)", length,
        length == 1 ? "" : "s", code->kind ? "digraph" : "graph", code->order,
        code->order == 1 ? "vertex" : "vertices", (double)(length - code->size + size),
        size > code->size ? "was the file cut short?" : "is a line break missing?");
}

static zm_status take_apart(Context *context, const char *text, size_t length, Code *code) {
    bool marked = length && (text[0] == ':' || text[0] == '&');
    *code = (Code){.bits = text + marked, .size = length - marked};
    if (marked)
        code->kind = text[0];
    TRY(check_characters(context, text, length, code->kind));
    TRY(take_order(context, code));
    return check_length(context, code, length);
}

bool graph6_is_valid(Context *context, const char *code, size_t length) {
    return take_apart(context, code, length, &(Code){0}) == ZM_OK;
}

/* A small graph's edges go straight to its rows, so that a stream of them allocates nothing. */
static inline void add_edge(Edges *edges, Graph *graph, uint64_t from, uint64_t to) {
    if (graph->order > SMALL_ORDER)
        edges_add(edges, (uint32_t)from, (uint32_t)to);
    else
        graph_join_small(graph, (uint32_t)from, (uint32_t)to);
}

/* Reads a matrix a line at a time: a row of digraph6, or a column of graph6. */
static zm_status read_matrix(const Code *code, Edges *edges, Graph *graph) {
    bool square = code->kind == '&';
    uint64_t line = 0, line_start = 0;
    for (size_t i = 0; i < code->size; i++) {
        if ((i & POLL_MASK) == POLL_MASK)
            TRY(context_poll(edges->context));
        while (i % 8 == 0 && i + 8 < code->size && eight_bytes(code->bits + i) == EVERY_BYTE(BIAS))
            i += 8;
        for (unsigned left = sextet(code->bits[i]); left;) {
            unsigned top = 31 - (unsigned)__builtin_clz(left);
            uint64_t bit = 6 * (uint64_t)i + 5 - top;
            left ^= 1U << top;
            for (; line < code->order && bit - line_start >= (square ? code->order : line); line++)
                line_start += square ? code->order : line;
            if (line < code->order)
                add_edge(edges, graph, line, bit - line_start);
        }
    }
    return ZM_OK;
}

static unsigned vertex_width(uint64_t order) {
    return order < 2 ? 0 : 64 - (unsigned)__builtin_clzll(order - 1);
}

static zm_status read_pairs(const Code *code, Edges *edges, Graph *graph) {
    unsigned width = vertex_width(code->order), held = 0;
    uint64_t bits = 0, v = 0;
    for (size_t i = 0; i < code->size; i++) {
        if ((i & POLL_MASK) == POLL_MASK)
            TRY(context_poll(edges->context));
        /* Only the last character's padding may lead past the last vertex. */
        if (v >= code->order && i > 0)
            return fail_input(edges->context,
                              "the line goes on past its %" PRIu64
                              " vertices (is it damaged, or a line break missing?)",
                              code->order);
        bits = bits << 6 | sextet(code->bits[i]);
        for (held += 6; held > width;) {
            held -= width + 1;
            uint64_t x = bits >> held & ((UINT64_C(1) << width) - 1);
            v += bits >> (held + width) & 1;
            if (x > v)
                v = x;
            else if (v < code->order)
                add_edge(edges, graph, v, x);
        }
    }
    return ZM_OK;
}

/* `out` starts as zero bytes. */
static zm_status build(Context *context, const Code *code, Graph *out) {
    Edges edges = edges_new(context);
    out->order = (uint32_t)code->order;
    out->directed = code->kind == '&';
    zm_status status =
        code->kind == ':' ? read_pairs(code, &edges, out) : read_matrix(code, &edges, out);
    if (status != ZM_OK)
        *out = (Graph){0};
    else if (out->order > SMALL_ORDER)
        status = graph_build(&edges, out->order, out->directed, out);
    edges_free(&edges);
    return status;
}

zm_status graph6_decode(Context *context, const char *code, size_t length, Graph *out) {
    *out = (Graph){0};
    Code parts;
    TRY(take_apart(context, code, length, &parts));
    TRY(graph_check_order(context, parts.order));
    return build(context, &parts, out);
}

static void add_edges_not_in(Edges *edges, const Graph *graph, const Graph *other) {
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count && ends[i] < v; i++)
            if (!graph_has_arc(other, v, ends[i]))
                edges_add(edges, v, ends[i]);
    }
}

zm_status graph6_decode_change(Context *context, const char *code, size_t length,
                               const Graph *previous, Graph *out) {
    assert(!previous->directed && length && *code == ';');
    *out = (Graph){0};
    TRY(check_characters(context, code, length, ';'));
    Code parts = {.kind = ':', .order = previous->order, .bits = code + 1, .size = length - 1};
    Graph change = {0};
    TRY(build(context, &parts, &change));
    Edges edges = edges_new(context);
    add_edges_not_in(&edges, previous, &change);
    add_edges_not_in(&edges, &change, previous);
    zm_status status = graph_build(&edges, previous->order, false, out);
    edges_free(&edges);
    graph_free(context, &change);
    return status;
}

typedef struct BitWriter {
    Text *out;
    uint64_t bits;
    unsigned held;
} BitWriter;

static void write_bits(BitWriter *writer, uint64_t value, unsigned width) {
    writer->bits = writer->bits << width | value;
    for (writer->held += width; writer->held >= 6;) {
        writer->held -= 6;
        text_add_char(writer->out, (char)(BIAS + (writer->bits >> writer->held & 63)));
    }
}

static void write_order(Text *out, uint32_t order) {
    unsigned marks = order <= MOST_IN_ONE ? 0 : order <= MOST_IN_FOUR ? 1 : 2;
    text_repeat(out, LONG_MARK, marks);
    write_bits(&(BitWriter){.out = out}, order, marks ? 18 * marks : 6);
}

void graph6_encode(Text *out, const Graph *graph) {
    if (graph->directed)
        text_add_char(out, '&');
    write_order(out, graph->order);
    size_t start = out->length;
    UWide size = (matrix_bits(graph->order, graph->directed) + 5) / 6;
    text_repeat(out, BIAS, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
    for (uint32_t v = 0; v < graph->order && !out->failed; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        uint64_t line =
            graph->directed ? (uint64_t)v * graph->order : (uint64_t)matrix_bits(v, false);
        for (size_t i = 0; i < count && (graph->directed || ends[i] < v); i++) {
            char *character = out->bytes + start + (line + ends[i]) / 6;
            *character = (char)(*character + (32 >> (line + ends[i]) % 6));
        }
    }
}

void sparse6_encode(Text *out, const Graph *graph) {
    assert(!graph->directed);
    text_add_char(out, ':');
    write_order(out, graph->order);
    BitWriter writer = {.out = out};
    unsigned width = vertex_width(graph->order);
    uint64_t step = UINT64_C(1) << width;
    uint32_t at = 0;
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(graph, v, room, &count);
        for (size_t i = 0; i < count && ends[i] < v; i++, at = v) {
            if (v > at + 1)
                write_bits(&writer, step | v, width + 1);
            write_bits(&writer, (v == at + 1 ? step : 0) | ends[i], width + 1);
        }
    }
    /* Padding is all ones, unless that would read as a loop on the last vertex. */
    unsigned padding = (6 - writer.held) % 6;
    bool reads_as_loop = padding > width && graph->order == step && at + 2 == graph->order;
    write_bits(&writer, (UINT64_C(1) << (padding - reads_as_loop)) - 1, padding);
}
