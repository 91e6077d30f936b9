/* An edge list: two labels to a row, and perhaps more columns, which are the edge's data. */
#include "graph/formats/edge_list.h"

#include <inttypes.h>

typedef struct EdgeList {
    Parser *parser;
    Draft *graph;
    Cells *top, *row; /* the parser's */
    FirstRow first;
    EdgeData data;
    Way way, first_way; /* of a row that states none, and of the first row */
    bool has_tuples;    /* each row stands in brackets */
    bool is_konect, has_sides;
    Text second_side; /* a label of it */
    size_t way_column, stated_ways;
    uint64_t wayless_line;
    uint64_t odd_line; /* a row of words that has another separator than the first, */
    bool odd_in_kind;  /* and not just blanks for a tab */
} EdgeList;

/* `# Nodes: 4 Edges: 3`, or KONECT's `% 3 4 4` with the edges first. */
static zm_status find_stated_size(Draft *graph, bool is_konect) {
    enum { COMMENT_BYTES = 1024 };
    Slice rest;
    TRY(parser_peek(graph->parser, COMMENT_BYTES, &rest));
    for (uint64_t number = 1; slice_opens(rest, "#%") && !graph->stated.size; number++) {
        Slice line = slice_from(take_line_from(&rest), 1), word = take_word(&line);
        graph->stated.line = number;
        if (is_konect ? !slice_to_count(word, &graph->stated.size)
                      : !slice_is(word, "Nodes:") ||
                            !slice_to_count(take_word(&line), &graph->stated.order) ||
                            !slice_is(take_word(&line), "Edges:") ||
                            !slice_to_count(take_word(&line), &graph->stated.size))
            graph->stated.size = 0;
    }
    return ZM_OK;
}

bool is_konect_banner(Slice line) {
    return slice_is(take_word(&line), "%") && slice_is_among(take_word(&line), "sym asym bip ") &&
           slice_closes(take_word(&line), "dec") && !take_word(&line).length;
}

static zm_status read_banner(EdgeList *list) {
    Slice banner;
    TRY(parser_banner(list->parser, &banner));
    list->is_konect = is_konect_banner(banner);
    TRY(find_stated_size(list->graph, list->is_konect));
    if (!list->is_konect)
        return skip_titles(list->parser);
    list->parser->title = "KONECT";
    list->way = slice_has(banner, "asym") ? WAY_FORWARD : WAY_EDGE;
    list->has_sides = slice_has(banner, "bip");
    return ZM_OK;
}

static zm_status next_row(Parser *parser) {
    TRY(parser_next(parser));
    return refuse_error_cell(parser, parser->number, parser->line);
}

static zm_status check_end(const Parser *parser, uint64_t line, Slice end, Slice other) {
    if (!end.length)
        return fail_at(
            parser, line, "an edge needs two vertices, as in '1 2', but the line has %s%s%s (%s)",
            other.length ? "only '" : "none", slice_excerpt(other).text, other.length ? "'" : "",
            slice_has_any(other, "-") ? "put blanks around a dash"
            : line == 1 && slice_is_count(other)
                ? "if it counts the vertices, add the number of edges after it"
                : "was it cut short? a lone vertex is written as a loop, '3 3'");
    if (*end.start == '"' && !memchr(end.start + 1, '"', end.length - 1))
        return fail_at(parser, line,
                       "a quote opens, and does not close: keep each label on a line");
    return refuse_error_cell(parser, line, end);
}

static zm_status add_row(EdgeList *list, const Cells *row, Way way, uint64_t line) {
    const size_t *ends = list->first.ends;
    Slice from = cell_at(row, ends[0]), to = cell_at(row, ends[1]);
    TRY(check_end(list->parser, line, from, to));
    TRY(check_end(list->parser, line, to, from));
    if (cell_states_way(cell_at(list->top, list->way_column), cell_at(row, list->way_column), &way))
        list->stated_ways++;
    else if (!list->wayless_line)
        list->wayless_line = line;
    if (list->has_sides) {
        text_cut(&list->second_side, 0);
        text_format(&list->second_side, "%.*s'", (int)to.length, to.start);
        TRY(text_status(&list->second_side));
        to = slice_of_text(&list->second_side);
    }
    TRY(parser_place(list->parser, line, draft_edge(list->graph, from, to, way, line)));
    edge_data_add(&list->data, list->graph, row, ends[0] < ends[1] ? ends[0] : ends[1], line);
    return ZM_OK;
}

/* As in `1 -- 2 3`, a connector may lead to several vertices. */
static zm_status cut_row(EdgeList *list, Cutter cutter, size_t empty, Cells *row, Way *way) {
    Parser *parser = list->parser;
    TRY(cells_cut(parser->context, cutter, empty, row));
    *way = list->way;
    if (!row->count)
        return check_end(parser, parser->number, cell_at(row, 0), cell_at(row, 1));
    if (!drop_connector(row, way) || !slice_is_count(cell_at(row, 2)))
        return ZM_OK;
    return doubt_at(parser, parser->number, "it is data", "write one edge to a line",
                    "'%s' may be another vertex, or the edge's data",
                    slice_excerpt(row->of[2]).text);
}

static zm_status keep_first_row(EdgeList *list) {
    Parser *parser = list->parser;
    FirstRow *first = &list->first;
    TRY(parser_keep_line(parser));
    first->line = parser->number;
    first->margin = parser->margin;
    first->margin_tabs = parser->margin_tabs;
    Slice line = slice_of_text(&parser->top_line);
    list->has_tuples = slice_unwrap(&line);
    if (parser->has_literals && (!list->has_tuples || parser->literal.is_dictionary ||
                                 find_outside_groups(line, ':') < line.length))
        return fail_quoting(parser, "should be a pair of vertices, such as (1, 2)");
    return cut_row(list, cutter_of(line, list->has_tuples ? ',' : ' '), 0, list->top,
                   &list->first_way);
}

/* Several tabs may just align a column. If the row then comes out short, they hold empty cells. */
static zm_status cut_later_row(EdgeList *list, Way *way) {
    Parser *parser = list->parser;
    const FirstRow *first = &list->first;
    Slice line = parser->line;
    if (list->has_tuples && !slice_unwrap(&line) &&
        (parser->has_literals || *line.start == *parser->top_line.bytes))
        return fail_here(parser, "the first row is one pair, and this is not: write one edge to a "
                                 "line, or save the graph as GraphML if its labels are pairs");
    TRY(cut_row(list, cutter_of(line, list->top->separator), 0, list->row, way));
    if (list->row->count >= list->top->count || !slice_has_any(line, "\t") ||
        list->top->separator != '\t')
        return ZM_OK;
    size_t tabs = parser->margin_tabs;
    return cut_row(list, (Cutter){line, '\t', true},
                   tabs > first->margin_tabs ? tabs - first->margin_tabs : 0, list->row, way);
}

static zm_status find_columns(EdgeList *list, const Cells *next) {
    FirstRow *first = &list->first;
    if (!list->has_tuples)
        TRY(first_row_find_ends(list->parser, first, next));
    list->way_column = find_way_column(list->top);
    if (list->way_column == first->ends[0] || list->way_column == first->ends[1])
        list->way_column = SIZE_MAX;
    Way way;
    if (cell_states_way(slice_of(""), cell_at(list->top, first->ends[1] + 1), &way) &&
        !first->names_ends)
        list->way_column = first->ends[1] + 1;
    return ZM_OK;
}

static void note_separator(EdgeList *list) {
    char usual = list->top->separator, own = list->row->separator;
    if (own == usual || list->odd_in_kind ||
        (slice_is_integer(list->row->of[0]) && slice_is_integer(list->row->of[1])))
        return;
    list->odd_in_kind = !is_one_of(usual, " \t") || !is_one_of(own, " \t");
    if (list->odd_in_kind || !list->odd_line)
        list->odd_line = list->parser->number;
}

static zm_status read_later_rows(EdgeList *list) {
    Parser *parser = list->parser;
    for (;;) {
        TRY(next_row(parser));
        if (!parser->line.start)
            return list->data.rows ? ZM_OK : find_columns(list, list->top);
        if (list->first.names_ends && slices_equal(parser->line, slice_of_text(&parser->top_line)))
            continue;
        if (parser->after_lone_hash)
            TRY(doubt_at(parser, parser->number - 1, "all rows are edges",
                         "save such a file as GraphML, or take out the # if all rows are edges",
                         "in the Trivial Graph Format, a # alone parts vertices from edges"));
        Way way;
        TRY(cut_later_row(list, &way));
        if (!list->data.rows)
            TRY(find_columns(list, list->row));
        TRY(add_row(list, list->row, way, parser->number));
        note_separator(list);
    }
}

static zm_status check_header(EdgeList *list) {
    const FirstRow *first = &list->first;
    if (!list->stated_ways)
        parser_note_comment(list->parser, first->line, slice_of_text(&list->parser->top_line));
    size_t at = first->ends[0] < first->ends[1] ? first->ends[0] : first->ends[1];
    if (at + list->data.widest > list->top->count)
        return fail_at(list->parser, list->data.wide_line,
                       "the line has %zu columns, but the header names %zu, so the two ends are in "
                       "doubt: name every column",
                       at + list->data.widest, list->top->count);
    if (first->names_ends || header_leads_with_ends(list->top, at))
        return ZM_OK;
    return doubt_at(list->parser, first->line, "they are the first two",
                    "call them source and target",
                    "the header does not say which columns are an edge's ends");
}

static zm_status add_first_row(EdgeList *list) {
    Parser *parser = list->parser;
    Draft *graph = list->graph;
    const FirstRow *first = &list->first;
    graph->has_first_edge = true;
    TRY(add_row(list, list->top, list->first_way, first->line));
    graph->has_first_edge =
        draft_find(graph, list->top->of[first->ends[0]], &graph->first_edge.from) &&
        draft_find(graph, list->top->of[first->ends[1]], &graph->first_edge.to);
    if (list->data.rows == 1 && list->data.bare && !parser->has_literals &&
        slice_opens(list->top->of[0], "([{"))
        TRY(doubt_at(parser, first->line, "it is one edge", "write one edge to a line",
                     "the line may be two edges, or one between two pairs"));
    return list->is_konect ? ZM_OK : edge_data_check_unnamed(parser, &list->data, graph);
}

static bool has_blank(Slice label) { return slice_has_any(label, " "); }

static zm_status check_rows(EdgeList *list, bool has_header) {
    Parser *parser = list->parser;
    if (list->odd_in_kind || (list->odd_line && draft_any_label(list->graph, has_blank)))
        TRY(doubt_at(
            parser, list->odd_line, "each line is cut at its own", "use one separator in all lines",
            "the line has another separator than the first, so a label may be cut in two"));
    if (list->stated_ways && list->wayless_line && parser->direction == DIRECTION_OF_FILE)
        return fail_at(parser, list->wayless_line,
                       "other rows say Directed or Undirected, and this one does not: fill that "
                       "in, or add --directed or --undirected");
    TRY(edge_data_check(parser, &list->data, list->graph->order, list->first.line));
    if (list->data.rows < list->graph->stated.size ||
        (list->graph->stated.size && list->graph->order < list->graph->stated.order))
        parser_warn(parser, list->graph->stated.line,
                    "the comment promises more than the %" PRIu32
                    " vertices and %zu edges that follow (was the file cut short, or does it have "
                    "lone vertices?)",
                    list->graph->order, list->data.rows);
    return list->is_konect ? ZM_OK : draft_check_labels(list->graph, has_header);
}

static zm_status read_rows(EdgeList *list, Graph *out, bool *found) {
    Parser *parser = list->parser;
    if (!parser->has_literals)
        TRY(read_banner(list));
    TRY(next_row(parser));
    if (!parser->line.start)
        return ZM_OK;
    TRY(keep_first_row(list));
    TRY(read_later_rows(list));
    bool is_edge = true;
    if (!parser->has_literals && !list->is_konect)
        TRY(first_row_judge(&list->first, list->graph, &is_edge));
    TRY(is_edge ? add_first_row(list) : check_header(list));
    TRY(check_rows(list, !is_edge));
    *found = list->graph->order > 0;
    return draft_build_labelled(list->graph, parser->has_literals, out);
}

zm_status read_edge_list(Draft *graph, Graph *out, bool *found) {
    Parser *parser = graph->parser;
    EdgeList list = {parser, graph, &parser->top, &parser->row, .first.ends = {0, 1}};
    list.way = parser->literal.direction == DIRECTED ? WAY_FORWARD : WAY_EDGE;
    list.second_side = text_new(parser->context);
    parser->resemblance = parser->literal.is_dictionary ? UNLIKE_FORMAT : LIKE_FORMAT;
    zm_status status = read_rows(&list, out, found);
    text_free(&list.second_side);
    return status;
}
