/* DIMACS, with edges such as `e 1 2`, and PACE, which has the same `p` line and edges `1 2`. */
#include "graph/format_table.h"
#include "graph/parsing/labels.h"
#include "graph/parsing/numbered.h"

#include <inttypes.h>

typedef struct Dimacs {
    Numbered graph;
    Labelled unsized; /* with no `p` line, the vertices are those that the edges name */
    bool is_pace;
} Dimacs;

/* In DIMACS numbers may follow, such as a weight. */
static zm_status read_edge(Dimacs *dimacs, Slice rest, Way way) {
    Parser *parser = dimacs->graph.parser;
    Slice words = rest;
    uint32_t ends[2];
    TRY(numbered_take_ends(&dimacs->graph, &rest, ends));
    for (Slice word; (word = take_word(&rest)).length;)
        if (dimacs->is_pace || !slice_is_number(word))
            return fail_here(parser, "'%s' follows the edge's two ends: write an edge to a line",
                             slice_excerpt(word).text);
    if (dimacs->graph.line)
        return pairs_add(&dimacs->graph.pairs, ends[0], ends[1], way);
    Slice from = take_word(&words), to = take_word(&words);
    return labelled_edge(&dimacs->unsized, from, to, way, parser->number);
}

static zm_status read_problem_line(Dimacs *dimacs, Slice rest) {
    Parser *parser = dimacs->graph.parser;
    if (dimacs->unsized.order)
        return fail_here(parser, "the p line comes after an edge: move it to the top");
    Slice after_kind = rest, kind = take_word(&after_kind);
    if (slice_is_among(kind, "cnf wcnf sat hs ocr "))
        return fail_here(parser,
                         "a problem of the kind '%s' is no plain graph: give one whose line is "
                         "like 'p edge 10 15' or 'p tw 10 15'",
                         slice_excerpt(kind).text);
    return numbered_take_size(&dimacs->graph, slice_is_count(kind) ? &rest : &after_kind,
                              "p edge 10 15");
}

/* Reads to the end of the file, or to the next graph's `p` line. */
static zm_status read_lines(Dimacs *dimacs) {
    Parser *parser = dimacs->graph.parser;
    for (;;) {
        TRY(parser_next(parser));
        Slice rest = parser->line, kind = take_word(&rest);
        bool is_problem = slice_is_among(kind, "p ");
        if (!rest.start || (is_problem && dimacs->graph.line)) {
            parser->held = true;
            return ZM_OK;
        }
        TRY(refuse_error_cell(parser, parser->number, parser->line));
        if (dimacs->graph.line && !pairs_count(&dimacs->graph.pairs))
            dimacs->is_pace = slice_is_count(kind);
        if (is_problem)
            TRY(read_problem_line(dimacs, rest));
        else if (slice_starts(kind, "c"))
            parser_note_comment(parser, parser->number, rest);
        else if (dimacs->is_pace)
            TRY(read_edge(dimacs, parser->line, WAY_EDGE));
        else if (slice_is_among(kind, "e a "))
            TRY(read_edge(dimacs, rest, slice_is_among(kind, "a ") ? WAY_FORWARD : WAY_EDGE));
        else if (!slice_is_among(kind, "n v d x "))
            return fail_quoting(parser, "is no line of DIMACS: an edge is written 'e 1 2'");
    }
}

/* Real DIMACS files often miscount, as by counting each edge twice, so that is only a warning. */
static zm_status build(Dimacs *dimacs, Graph *out) {
    Numbered *graph = &dimacs->graph;
    size_t count = pairs_count(&graph->pairs);
    graph->parser->title = dimacs->is_pace ? "PACE" : "DIMACS";
    if (dimacs->is_pace)
        TRY(numbered_check_size(graph, count));
    if (count < graph->size && 2 * count != graph->size)
        parser_warn(graph->parser, graph->line,
                    "the line promises %" PRIu64
                    " edges, but the graph has the %zu that follow (was the file cut short?)",
                    graph->size, count);
    return graph->line ? numbered_build(graph, out)
                       : labelled_build(graph->parser, &dimacs->unsized, false, out);
}

zm_status read_dimacs(Parser *parser, Graph *out, bool *found) {
    Dimacs dimacs = {numbered_new(parser), labelled_new(parser->context), false};
    zm_status status = read_lines(&dimacs);
    *found = dimacs.graph.line || dimacs.unsized.order;
    if (status == ZM_OK)
        status = build(&dimacs, out);
    pairs_free(&dimacs.graph.pairs);
    labelled_free(&dimacs.unsized);
    return status;
}
