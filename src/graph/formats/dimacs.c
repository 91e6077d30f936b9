/* DIMACS, with edges such as `e 1 2`, and PACE, which has the same `p` line and edges `1 2`. */
#include "graph/format_table.h"

#include <inttypes.h>

/* In DIMACS numbers may follow, such as a weight. With no `p` line, the ends are labels. */
static zm_status read_edge(Draft *graph, bool is_pace, Slice rest, Way way) {
    Parser *parser = graph->parser;
    Slice words = rest;
    uint32_t ends[2];
    TRY(draft_take_ends(graph, &rest, ends));
    for (Slice word; (word = take_word(&rest)).length;)
        if (is_pace || !slice_is_number(word))
            return fail_here(parser, "'%s' follows the edge's two ends: write an edge to a line",
                             slice_excerpt(word).text);
    if (graph->stated.line)
        return draft_join(graph, ends[0], ends[1], way);
    Slice from = take_word(&words), to = take_word(&words);
    return draft_edge(graph, from, to, way, parser->number);
}

static zm_status read_problem_line(Draft *graph, Slice rest) {
    Parser *parser = graph->parser;
    if (graph->order)
        return fail_here(parser, "the p line comes after an edge: move it to the top");
    Slice after_kind = rest, kind = take_word(&after_kind);
    if (slice_is_among(kind, "cnf wcnf sat hs ocr "))
        return fail_here(parser,
                         "a problem of the kind '%s' is no plain graph: give one whose line is "
                         "like 'p edge 10 15' or 'p tw 10 15'",
                         slice_excerpt(kind).text);
    return draft_take_size(graph, slice_is_count(kind) ? &rest : &after_kind, "p edge 10 15");
}

/* Reads to the end of the file, or to the next graph's `p` line. */
static zm_status read_lines(Draft *graph, bool *is_pace) {
    Parser *parser = graph->parser;
    for (;;) {
        TRY(parser_next(parser));
        Slice rest = parser->line, kind = take_word(&rest);
        bool is_problem = slice_is_among(kind, "p ");
        if (!rest.start || (is_problem && graph->stated.line)) {
            parser->held = true;
            return ZM_OK;
        }
        TRY(refuse_error_cell(parser, parser->number, parser->line));
        if (graph->stated.line && !draft_size(graph))
            *is_pace = slice_is_count(kind);
        if (is_problem)
            TRY(read_problem_line(graph, rest));
        else if (slice_starts(kind, "c"))
            parser_note_comment(parser, parser->number, rest);
        else if (*is_pace)
            TRY(read_edge(graph, true, parser->line, WAY_EDGE));
        else if (slice_is_among(kind, "e a "))
            TRY(read_edge(graph, false, rest, slice_is_among(kind, "a ") ? WAY_FORWARD : WAY_EDGE));
        else if (!slice_is_among(kind, "n v d x "))
            return fail_quoting(parser, "is no line of DIMACS: an edge is written 'e 1 2'");
    }
}

/* Real DIMACS files often miscount, as by counting each edge twice, so that is only a warning. */
zm_status read_dimacs(Draft *graph, Graph *out, bool *found) {
    bool is_pace = false;
    TRY(read_lines(graph, &is_pace));
    *found = graph->stated.line || graph->order;
    size_t count = draft_size(graph);
    graph->parser->title = is_pace ? "PACE" : "DIMACS";
    if (is_pace)
        TRY(draft_check_size(graph, count));
    if (count < graph->stated.size && 2 * count != graph->stated.size)
        parser_warn(graph->parser, graph->stated.line,
                    "the line promises %" PRIu64
                    " edges, but the graph has the %zu that follow (was the file cut short?)",
                    graph->stated.size, count);
    return graph->stated.line ? draft_build_numbered(graph, out)
                              : draft_build_labelled(graph, false, out);
}
