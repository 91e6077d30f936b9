/* Pajek, through igraph. That gives a graph the direction of its last section, and refuses much of
 * what other programs write after an edge. So it gets one section at a time, and only its numbers.
 */
#include "graph/formats/igraph_parse.h"
#include "graph/parsing/labels.h"

#include <inttypes.h>

enum { BYTES_PER_VERTEX = 64 };

typedef struct Pajek {
    Parser *parser;
    uint64_t order, line; /* as *Vertices states it, and where */
    uint64_t first_side;  /* the vertices of a two-mode network's first kind, or 0 */
    Labelled labels;
    Text section;
    Edges edges; /* of the section */
    bool has_sections, has_arcs;
} Pajek;

/* Moves to the next line, and tells whether it is of the same section. */
static zm_status next_in_section(Parser *parser, bool *out) {
    TRY(parser_next(parser));
    *out = parser->line.start && !slice_opens(parser->line, "*");
    return ZM_OK;
}

static zm_status check_vertex(const Pajek *pajek, Slice word, uint64_t *out) {
    if (slice_to_count(word, out) && *out && *out <= pajek->order)
        return ZM_OK;
    return fail_here(
        pajek->parser, "'%s' should be the number of a vertex, from 1 to %" PRIu64 "%s",
        slice_excerpt(word).text, pajek->order, word.length ? "" : " (was the file cut short?)");
}

/* The labels name the vertices if each has its own, and they come in order. */
static zm_status read_vertices(Pajek *pajek) {
    Parser *parser = pajek->parser;
    Slice rest = parser->line;
    pajek->line = parser->number;
    if (!slice_is_among(take_word(&rest), "*vertices ") ||
        !slice_to_count(take_word(&rest), &pajek->order))
        return fail_quoting(parser, "should give the number of vertices, as in '*Vertices 10'");
    TRY(parser_check_order(parser, pajek->line, pajek->order));
    if (!slice_to_count(take_word(&rest), &pajek->first_side) || pajek->first_side >= pajek->order)
        pajek->first_side = 0;
    for (bool more;;) {
        TRY(next_in_section(parser, &more));
        if (!more)
            return ZM_OK;
        uint64_t v;
        Slice label;
        Cutter cutter = {parser->line, ' ', false};
        TRY(check_vertex(pajek, take_word(&cutter.rest), &v));
        cutter.rest = slice_skip_blanks(cutter.rest);
        if (v == pajek->labels.order + 1 && take_cell(&cutter, &label))
            TRY(labelled_vertex(&pajek->labels, label, parser->number, &(uint32_t){0}));
    }
}

/* Copies the line's two vertices, or all of a list's. */
static zm_status copy_vertices(Pajek *pajek, bool is_list) {
    Slice rest = pajek->parser->line;
    for (size_t count = 0; is_list || count < 2; count++) {
        Slice word = take_word(&rest);
        uint64_t v;
        if (is_list && !word.length)
            break;
        TRY(check_vertex(pajek, word, &v));
        text_format(&pajek->section, "%" PRIu64 " ", v);
    }
    return ZM_OK;
}

static zm_status copy_row(Pajek *pajek) {
    Parser *parser = pajek->parser;
    uint64_t count = 0, columns = pajek->order - pajek->first_side;
    int sign;
    Slice rest = parser->line, word;
    for (; (word = take_word(&rest)).length && slice_to_sign(word, &sign); count++)
        text_add(&pajek->section, sign ? "1 " : "0 ");
    if (count == columns && !word.length)
        return ZM_OK;
    return fail_quoting(parser, "should be a row of the matrix, with %" PRIu64 " numbers", columns);
}

static zm_status copy_section(Pajek *pajek, Slice kind) {
    Parser *parser = pajek->parser;
    bool is_matrix = slice_is_among(kind, "*matrix "), more;
    bool is_list = slice_is_among(kind, "*arcslist *edgeslist ");
    uint64_t line = parser->number, rows = 0;
    uint64_t needed = pajek->first_side ? pajek->first_side : pajek->order;
    Slice rest = slice_from(parser->line, kind.length);
    uint64_t stated;
    if (!slice_to_count(take_word(&rest), &stated))
        stated = 0;
    text_cut(&pajek->section, 0);
    text_format(&pajek->section, "*Vertices %" PRIu64 " %" PRIu64 "\n%s\n", pajek->order,
                is_matrix ? pajek->first_side : 0,
                is_matrix ? "*Matrix"
                : is_list ? "*Arcslist"
                          : "*Arcs");
    for (;; rows++) {
        TRY(next_in_section(parser, &more));
        if (!more)
            break;
        TRY(is_matrix ? copy_row(pajek) : copy_vertices(pajek, is_list));
        text_add_char(&pajek->section, '\n');
    }
    if (!is_matrix && rows < stated)
        parser_warn(parser, line,
                    "the line may promise %" PRIu64 " edges, but %" PRIu64
                    " follow (was the file cut short?)",
                    stated, rows);
    if (is_matrix && rows != needed)
        return fail_at(parser, line,
                       "the matrix has %" PRIu64 " rows, but needs %" PRIu64
                       " (was the file cut short?)",
                       rows, needed);
    return text_status(&pajek->section);
}

static zm_status read_section(Pajek *pajek, Slice kind) {
    uint64_t line = pajek->parser->number;
    bool is_arcs = slice_starts(kind, "*arcs");
    Way way = slice_starts(kind, "*edges")    ? WAY_EDGE
              : !is_arcs && pajek->first_side ? WAY_BOTH
                                              : WAY_FORWARD;
    TRY(copy_section(pajek, kind));
    pajek->edges.count = 0;
    TRY(parse_with_igraph(pajek->parser, GRAPH_PAJEK, slice_of_text(&pajek->section), line,
                          (double)(BYTES_PER_VERTEX * pajek->order), &pajek->edges));
    pajek->has_sections = true;
    pajek->has_arcs |= is_arcs && pajek->edges.count;
    for (size_t i = 0; i < pajek->edges.count; i++)
        TRY(pairs_add(&pajek->labels.pairs, pajek->edges.items[i].from, pajek->edges.items[i].to,
                      way));
    return ZM_OK;
}

/* A symmetric matrix is undirected. */
static zm_status read_network(Pajek *pajek, Graph *out) {
    Parser *parser = pajek->parser;
    TRY(read_vertices(pajek));
    for (;;) {
        Slice rest = parser->line, kind = take_word(&rest);
        if (!slice_is_among(kind, "*arcs *edges *arcslist *edgeslist *matrix "))
            break;
        TRY(read_section(pajek, kind));
    }
    if (!pajek->has_sections)
        return fail_at(parser, pajek->line,
                       "no *Edges or *Arcs follows the vertices (was the file cut short?)");
    TRY(labelled_build_or_number(parser, &pajek->labels, (uint32_t)pajek->order, true, out));
    if (pajek->has_arcs || graph_find_one_way(out, &(struct Edge){0}))
        return ZM_OK;
    return settle_direction(parser, pajek->line, out);
}

static zm_status add_network(Parser *parser, Graphs *graphs) {
    Context *context = parser->context;
    Graph *graph;
    TRY(graphs_add(context, graphs, &graph));
    Pajek pajek = {.parser = parser,
                   .labels = labelled_new(context),
                   .section = text_new(context),
                   .edges = edges_new(context)};
    zm_status status = read_network(&pajek, graph);
    labelled_free(&pajek.labels);
    text_free(&pajek.section);
    edges_free(&pajek.edges);
    return status;
}

/* A project's file also has partitions and the like, each with a *Vertices of its own. */
zm_status read_pajek(Parser *parser, Graphs *out) {
    TRY(parser_next(parser));
    for (bool in_network = true; parser->line.start;) {
        Slice rest = parser->line, kind = take_word(&rest);
        bool is_title = slice_is_among(kind, "*network ");
        if (is_title ||
            slice_is_among(kind, "*partition *vector *permutation *cluster *hierarchy "))
            in_network = is_title;
        TRY(in_network && !is_title ? add_network(parser, out) : parser_next(parser));
    }
    return ZM_OK;
}
