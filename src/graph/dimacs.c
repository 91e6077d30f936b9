/* The formats that state a graph's size, and number its vertices: DIMACS, and counted edge lists.
 */
#include "graph/formats.h"
#include "graph/labels.h"

#include <inttypes.h>

/* Vertices are numbered from 1, or from 0 if 0 is used. */
typedef struct Numbered {
    Parser *parser;
    Edges edges;
    uint64_t order, size; /* as stated */
    uint64_t line;        /* of the statement, or 0 before it */
    bool uses_zero, uses_order, directed;
} Numbered;

static zm_status read_size(Numbered *graph, Slice rest, const char *example) {
    Parser *parser = graph->parser;
    Slice order = take_word(&rest), size = take_word(&rest);
    if (!slice_to_count(order, &graph->order) || !slice_to_count(size, &graph->size))
        return fail_here(parser, "'%s' should give the numbers of vertices and edges, as in '%s'",
                         slice_excerpt(parser->line).text, example);
    graph->line = parser_line(parser);
    return parser_place(parser, graph->line, graph_check_order(parser->context, graph->order));
}

static zm_status read_ends(const Parser *parser, Slice rest, Slice words[2], uint64_t ends[2]) {
    for (size_t i = 0; i < 2; i++) {
        words[i] = take_word(&rest);
        if (!slice_to_count(words[i], &ends[i]))
            return fail_here(parser, "'%s' should give the numbers of an edge's two vertices%s",
                             slice_excerpt(parser->line).text,
                             words[i].length ? "" : " (was the file cut short?)");
    }
    return ZM_OK;
}

static zm_status add_numbered_edge(Numbered *graph, Slice rest) {
    Slice words[2];
    uint64_t ends[2];
    TRY(read_ends(graph->parser, rest, words, ends));
    for (size_t i = 0; i < 2; i++) {
        graph->uses_zero |= ends[i] == 0;
        graph->uses_order |= ends[i] == graph->order;
        if (ends[i] > graph->order || (graph->uses_zero && graph->uses_order))
            return fail_here(graph->parser,
                             "there is no vertex %s, since line %" PRIu64
                             " gives the graph %" PRIu64 " vertices: correct one of the two",
                             slice_excerpt(words[i]).text, graph->line, graph->order);
    }
    edges_add(&graph->edges, (uint32_t)ends[0], (uint32_t)ends[1]);
    return graph->edges.failed ? ZM_LIMIT : ZM_OK;
}

static zm_status build_numbered(Numbered *graph, Graph *out) {
    for (size_t i = 0; i < graph->edges.count && !graph->uses_zero; i++) {
        graph->edges.items[i].from--;
        graph->edges.items[i].to--;
    }
    TRY(graph_build(&graph->edges, (uint32_t)graph->order, graph->directed, out));
    out->first_label = !graph->uses_zero;
    return ZM_OK;
}

/* showg puts several edges on a line, with one blank within an edge and two between them. */
static zm_status add_counted_line(Numbered *graph, Slice line) {
    for (;;) {
        TRY(add_numbered_edge(graph, line));
        Slice from = take_word(&line), to = take_word(&line), ahead = line;
        take_word(&ahead);
        if (to.start != from.start + from.length + 1 || !slice_starts(line, "  ") ||
            !take_word(&ahead).length)
            return ZM_OK;
    }
}

static zm_status read_counted_lines(Numbered *graph) {
    Parser *parser = graph->parser;
    TRY(read_size(graph, parser->line, "10 15"));
    while (graph->edges.count < graph->size) {
        TRY(parser_next(parser));
        if (!parser->line.start)
            return fail_at(parser, graph->line,
                           "the line promises %" PRIu64
                           " edges, but %zu follow (was the file cut short?)",
                           graph->size, graph->edges.count);
        TRY(add_counted_line(graph, parser->line));
    }
    if (graph->edges.count > graph->size)
        return fail_here(parser,
                         "there are more edges than the %" PRIu64 " that line %" PRIu64
                         " promises: correct one of the two",
                         graph->size, graph->line);
    TRY(parser_next(parser));
    parser->held = true;
    return ZM_OK;
}

zm_status read_counted_edges(Parser *parser, Graph *out, bool *found) {
    TRY(parser_next(parser));
    bool from_showg = parser->line.start && line_is_showg_title(parser->line);
    if (from_showg)
        TRY(parser_next(parser));
    *found = parser->line.start != NULL;
    if (!*found)
        return ZM_OK;
    Numbered graph = {parser, edges_new(parser->context), .directed = parser->directed};
    zm_status status = read_counted_lines(&graph);
    graph.uses_zero |= from_showg && !graph.uses_order;
    if (status == ZM_OK)
        status = build_numbered(&graph, out);
    edges_free(&graph.edges);
    return status;
}

/* With no `p` line, the vertices are those that the edges name. */
static zm_status add_dimacs_edge(Numbered *graph, Labelled *unsized, Slice rest) {
    if (graph->line)
        return add_numbered_edge(graph, rest);
    Slice words[2];
    uint64_t ends[2];
    TRY(read_ends(graph->parser, rest, words, ends));
    return labelled_edge(unsized, words[0], words[1], parser_line(graph->parser));
}

static zm_status read_problem_line(Numbered *graph, const Labelled *unsized, Slice rest) {
    if (unsized->order)
        return fail_here(graph->parser, "the p line comes after an edge: move it to the top");
    Slice after_kind = rest;
    uint64_t number;
    bool has_kind = !slice_to_count(take_word(&after_kind), &number);
    return read_size(graph, has_kind ? after_kind : rest, "p edge 10 15");
}

/* Reads to the end of the file, or to the next graph's `p` line. */
static zm_status read_dimacs_lines(Numbered *graph, Labelled *unsized) {
    Parser *parser = graph->parser;
    for (;;) {
        TRY(parser_next(parser));
        Slice rest = parser->line, kind = take_word(&rest);
        bool is_problem = slice_is_among(kind, "p ");
        parser->held = !rest.start || (is_problem && graph->line);
        if (parser->held)
            return ZM_OK;
        graph->directed |= slice_is_among(kind, "a ");
        if (is_problem)
            TRY(read_problem_line(graph, unsized, rest));
        else if (slice_is_among(kind, "e a "))
            TRY(add_dimacs_edge(graph, unsized, rest));
        else if (!slice_starts(kind, "c") && !slice_is_among(kind, "n v d x "))
            return fail_here(parser, "'%s' is no line of DIMACS: an edge is written 'e 1 2'",
                             slice_excerpt(parser->line).text);
    }
}

/* Real files often miscount, as by counting each edge twice, so this is only a warning. */
static void warn_of_missing_edges(const Numbered *graph) {
    size_t count = graph->edges.count;
    if (count < graph->size && 2 * count != graph->size)
        context_note(graph->parser->context,
                     "warning: %s:%" PRIu64 ": the line promises %" PRIu64
                     " edges, but the graph has the %zu that follow (was the file cut short?)",
                     reader_name(graph->parser->reader), graph->line, graph->size, count);
}

zm_status read_dimacs(Parser *parser, Graph *out, bool *found) {
    Numbered graph = {parser, edges_new(parser->context), .directed = parser->directed};
    Labelled unsized = labelled_new(parser->context);
    zm_status status = read_dimacs_lines(&graph, &unsized);
    *found = graph.line || unsized.order;
    if (status == ZM_OK) {
        warn_of_missing_edges(&graph);
        status = graph.line ? build_numbered(&graph, out)
                            : labelled_build(parser, &unsized, graph.directed, out);
    }
    edges_free(&graph.edges);
    labelled_free(&unsized);
    return status;
}
