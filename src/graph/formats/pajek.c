/* Pajek: a line such as `*Vertices 10`, perhaps a line for each vertex, and then sections of edges,
 * of arcs, of adjacency lists or of a matrix. What follows an edge's two ends is ignored. */
#include "graph/format_table.h"

#include <inttypes.h>

typedef struct Pajek {
    Parser *parser;
    Draft *graph;         /* its vertices count from 0 */
    uint64_t order, line; /* as *Vertices states it, and where */
    uint64_t first_side;  /* the vertices of a two-mode network's first kind, or 0 */
    bool has_arcs;
} Pajek;

/* Whether the parser's line is still of the same section. */
static bool in_section(const Parser *parser) {
    return parser->line.start && !slice_opens(parser->line, "*");
}

static zm_status read_vertex(const Pajek *pajek, Slice word, uint32_t *out) {
    uint64_t number;
    if (!slice_to_count(word, &number) || !number || number > pajek->order)
        return fail_here(pajek->parser,
                         "'%s' should be the number of a vertex, from 1 to %" PRIu64 "%s",
                         slice_excerpt(word).text, pajek->order,
                         word.length ? "" : " (was the file cut short?)");
    *out = (uint32_t)number - 1;
    return ZM_OK;
}

/* The labels name the vertices if each has its own, and they come in order. */
static zm_status read_vertices(Pajek *pajek) {
    Parser *parser = pajek->parser;
    Slice rest = parser->line, label;
    pajek->line = parser->number;
    if (!slice_is_among(take_word(&rest), "*vertices ") ||
        !slice_to_count(take_word(&rest), &pajek->order))
        return fail_quoting(parser, "should give the number of vertices, as in '*Vertices 10'");
    TRY(parser_check_order(parser, pajek->line, pajek->order));
    if (!slice_to_count(take_word(&rest), &pajek->first_side) || pajek->first_side >= pajek->order)
        pajek->first_side = 0;
    for (uint32_t v;;) {
        TRY(parser_next(parser));
        if (!in_section(parser))
            return ZM_OK;
        Cutter cutter = {parser->line, ' ', false};
        TRY(read_vertex(pajek, take_word(&cutter.rest), &v));
        cutter.rest = slice_skip_blanks(cutter.rest);
        if (v == pajek->graph->order && take_cell(&cutter, &label))
            TRY(draft_vertex(pajek->graph, label, parser->number, &v));
    }
}

/* Joins the line's first vertex to its second, or to all the others of a list. */
static zm_status read_ends(const Pajek *pajek, bool is_list, Way way) {
    Slice rest = pajek->parser->line, word = take_word(&rest);
    uint32_t from = 0, to;
    if (word.length || !is_list)
        TRY(read_vertex(pajek, word, &from));
    do {
        word = take_word(&rest);
        if (is_list && !word.length)
            break;
        TRY(read_vertex(pajek, word, &to));
        TRY(draft_join(pajek->graph, from, to, way));
    } while (is_list);
    return ZM_OK;
}

/* The columns of a two-mode network are the vertices of its second kind. */
static zm_status read_row(const Pajek *pajek, uint64_t row, Way way) {
    uint64_t column = pajek->first_side;
    Slice rest = pajek->parser->line, word;
    for (int sign; (word = take_word(&rest)).length && slice_to_sign(word, &sign); column++)
        if (sign)
            TRY(draft_join(pajek->graph, (uint32_t)row, (uint32_t)column, way));
    if (column == pajek->order && !word.length)
        return ZM_OK;
    return fail_quoting(pajek->parser, "should be a row of the matrix, with %" PRIu64 " numbers",
                        pajek->order - pajek->first_side);
}

static zm_status read_section(Pajek *pajek) {
    Parser *parser = pajek->parser;
    Slice rest = parser->line, kind = take_word(&rest);
    bool is_matrix = slice_is_among(kind, "*matrix "), is_arcs = slice_starts(kind, "*arcs");
    bool is_list = slice_is_among(kind, "*arcslist *edgeslist ");
    Way way = is_arcs             ? WAY_FORWARD
              : !is_matrix        ? WAY_EDGE
              : pajek->first_side ? WAY_BOTH
                                  : WAY_FORWARD;
    uint64_t line = parser->number, rows = 0, stated, before = draft_size(pajek->graph);
    bool is_stated = slice_to_count(take_word(&rest), &stated);
    for (;; rows++) {
        TRY(parser_next(parser));
        if (!in_section(parser))
            break;
        TRY(is_matrix ? read_row(pajek, rows, way) : read_ends(pajek, is_list, way));
    }
    pajek->has_arcs |= is_arcs && draft_size(pajek->graph) > before;
    if (!is_matrix && is_stated && rows < stated)
        parser_warn(parser, line,
                    "the line may promise %" PRIu64 " edges, but %" PRIu64
                    " follow (was the file cut short?)",
                    stated, rows);
    uint64_t needed = pajek->first_side ? pajek->first_side : pajek->order;
    if (is_matrix && rows != needed)
        return fail_at(parser, line,
                       "the matrix has %" PRIu64 " rows, but needs %" PRIu64
                       " (was the file cut short?)",
                       rows, needed);
    return ZM_OK;
}

static bool starts_section(Slice line) {
    return slice_is_among(take_word(&line), "*arcs *edges *arcslist *edgeslist *matrix ");
}

/* A symmetric matrix is undirected. */
static zm_status add_network(Draft *graph, Graphs *graphs) {
    Parser *parser = graph->parser;
    Pajek pajek = {.parser = parser, .graph = graph};
    Graph *out;
    TRY(graphs_add(parser->context, graphs, &out));
    TRY(read_vertices(&pajek));
    if (!starts_section(parser->line))
        return fail_at(parser, pajek.line,
                       "no *Edges or *Arcs follows the vertices (was the file cut short?)");
    while (starts_section(parser->line))
        TRY(read_section(&pajek));
    TRY(draft_build_or_number(graph, (uint32_t)pajek.order, true, out));
    draft_free(graph);
    if (pajek.has_arcs || graph_find_one_way(out, &(struct Edge){0}))
        return ZM_OK;
    return settle_direction(parser, pajek.line, out);
}

/* A project's file also has partitions and the like, each with a *Vertices of its own. */
zm_status read_pajek(Draft *graph, Graphs *out) {
    Parser *parser = graph->parser;
    TRY(parser_next(parser));
    for (bool in_network = true; parser->line.start;) {
        Slice rest = parser->line, kind = take_word(&rest);
        bool is_title = slice_is_among(kind, "*network ");
        if (is_title ||
            slice_is_among(kind, "*partition *vector *permutation *cluster *hierarchy "))
            in_network = is_title;
        TRY(in_network && !is_title ? add_network(graph, out) : parser_next(parser));
    }
    return ZM_OK;
}
