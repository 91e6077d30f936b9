/* An edge list: two labels to a line, and perhaps more columns, which are ignored. Its first row
 * may be an edge, a header or the graph's size. That shows only once the other rows are read. */
#include "graph/edge_columns.h"
#include "graph/formats.h"
#include "graph/labels.h"

#include <ctype.h>

enum { MOST_TITLE_ROWS = 8, MOST_PLAIN_COLUMNS = 3 };

typedef struct EdgeList {
    Parser *parser;
    Labelled graph;
    size_t columns[2];
    Text first_text;
    Fields first; /* the first row, in `first_text` */
    uint64_t first_line;
    size_t first_margin; /* the blanks and tabs before the first row, */
    size_t first_tabs;   /* and the tabs among them */
    bool named_columns, has_tuples;
    size_t later_rows;
    size_t like_first;  /* how many of those have the first row's second field, and a third */
    size_t widest;      /* the most columns in a later row, */
    uint64_t wide_line; /* and where that is */
} EdgeList;

static zm_status next_row(Parser *parser) {
    TRY(parser_next(parser));
    return refuse_error_cell(parser, parser_line(parser), parser->line);
}

/* A sentence such as `Roads from A to B` is no header. */
static bool is_surely_header(Slice line) {
    Fields fields = split_fields(line);
    size_t columns[2];
    return find_end_columns(&fields, columns) &&
           (fields.separator != ' ' || columns[1] == columns[0] + 1);
}

static bool are_all_unlike(const Slice *lines, size_t count, const Fields *header) {
    for (size_t row = 0; row < count; row++) {
        Fields fields = split_fields(lines[row]);
        if (fields.count == header->count && fields.separator == header->separator)
            return false;
    }
    return true;
}

/* Takes the titles that a spreadsheet has above its header: rows that are unlike the header. */
static zm_status skip_titles(Parser *parser) {
    Head head;
    TRY(parser_head(parser, &head));
    if (!head.count || is_surely_header(head.lines[0]))
        return ZM_OK;
    for (size_t row = 1; row < head.count && row <= MOST_TITLE_ROWS; row++) {
        Fields header = split_fields(head.lines[row]);
        size_t columns[2];
        if (!find_end_columns(&header, columns) || slice_is_integer(header.of[0]))
            continue;
        if (are_all_unlike(head.lines, row, &header))
            while (row--)
                TRY(next_row(parser));
        break;
    }
    return ZM_OK;
}

static bool has_open_quote(Slice label) {
    return *label.start == '"' && !memchr(label.start + 1, '"', label.length - 1);
}

static zm_status add_row(EdgeList *list, const Fields *row, uint64_t line) {
    Slice from = row->of[list->columns[0]], to = row->of[list->columns[1]];
    if (!from.length || !to.length)
        return fail_at(list->parser, line,
                       "an edge needs two vertices, as in '1 2', but the line has %s%s%s (was it "
                       "cut short? a lone vertex is written as a loop, '3 3')",
                       from.length || to.length ? "only '" : "none",
                       slice_excerpt(from.length ? from : to).text,
                       from.length || to.length ? "'" : "");
    TRY(refuse_error_cell(list->parser, line, from));
    TRY(refuse_error_cell(list->parser, line, to));
    if (has_open_quote(from) || has_open_quote(to))
        return fail_at(list->parser, line,
                       "a quote opens, and does not close: keep each label on one line");
    return parser_place(list->parser, line, labelled_edge(&list->graph, from, to, line));
}

static zm_status keep_first_row(EdgeList *list) {
    text_add_bytes(&list->first_text, list->parser->line.start, list->parser->line.length);
    TRY(text_status(&list->first_text));
    Slice line = slice_of(text_string(&list->first_text));
    list->has_tuples = slice_unwrap(&line);
    list->first = split_fields(line);
    list->first_line = parser_line(list->parser);
    list->first_margin = list->parser->margin;
    list->first_tabs = list->parser->margin_tabs;
    list->named_columns = find_end_columns(&list->first, list->columns);
    if (!list->named_columns && header_has_row_numbers(&list->first)) {
        list->columns[0] = 1;
        list->columns[1] = 2;
        list->named_columns = true;
    }
    return drop_connector(list->parser, &list->first);
}

/* pandas and R write each row's number first, and no name above those. Between blanks or tabs, that
 * shows only in a header that is one field short, and is indented or quoted. */
static void allow_for_row_numbers(EdgeList *list, const Fields *row) {
    const Parser *parser = list->parser;
    Fields *header = &list->first;
    if (header->count < 2 || row->count != header->count + 1 || row->count > MAX_FIELDS)
        return;
    bool has_names = !slice_is_integer(header->of[0]);
    bool counts_from_zero = slice_is(header->of[0], "0") && slice_is(header->of[1], "1") &&
                            slice_is(row->of[0], "0") && list->first_margin >= parser->margin + 3;
    bool indented = list->first_tabs > parser->margin_tabs || counts_from_zero ||
                    (has_names && list->first_margin > parser->margin);
    bool quoted = has_names && *list->first_text.bytes == '"' && *parser->line.start == '"';
    if (!(indented || quoted) || !slice_is_integer(row->of[0]))
        return;
    memmove(header->of + 1, header->of, header->count++ * sizeof *header->of);
    header->of[0].length = 0;
    list->columns[0]++;
    list->columns[1]++;
    list->named_columns = true;
}

/* Several tabs may only align a column. In a row that then comes out short, they hold empty cells.
 */
static Fields split_row(const EdgeList *list, Slice line) {
    Fields row = split_fields_at(line, list->first.separator);
    if (row.count >= list->first.count || !memchr(line.start, '\t', line.length) ||
        !memchr(list->first_text.bytes, '\t', list->first_text.length))
        return row;
    size_t tabs = list->parser->margin_tabs;
    return split_at_each_tab(line, tabs > list->first_tabs ? tabs - list->first_tabs : 0);
}

static zm_status read_later_rows(EdgeList *list) {
    Parser *parser = list->parser;
    for (;;) {
        TRY(next_row(parser));
        if (!parser->line.start)
            return ZM_OK;
        if (list->named_columns && slice_is(parser->line, text_string(&list->first_text)))
            continue;
        Slice line = parser->line;
        if (list->has_tuples && !slice_unwrap(&line) && *line.start == *list->first_text.bytes)
            return fail_here(
                parser, "the first row is one pair, and this is not: write one edge to a line, "
                        "or save the graph as GraphML if its labels are pairs");
        Fields row = split_row(list, line);
        TRY(drop_connector(parser, &row));
        if (!list->later_rows++)
            allow_for_row_numbers(list, &row);
        list->like_first += row.count >= 3 && slices_equal(row.of[1], list->first.of[1]);
        TRY(add_row(list, &row, parser_line(parser)));
        while (row.count > 2 && row.count <= MAX_FIELDS && list->first.count < row.count &&
               slice_starts(row.of[row.count - 1], "{"))
            row.count--;
        if (row.count > list->widest) {
            list->widest = row.count;
            list->wide_line = parser_line(parser);
        }
    }
}

/* Whether it is like `a`, `v12` or `(0, 1)`, rather than a word. */
static bool is_terse(Slice label) {
    size_t letters = 0;
    for (size_t i = 0; i < label.length; i++)
        letters += isalpha((unsigned char)label.start[i]) || label.start[i] & 0x80;
    return letters <= 1;
}

static bool all_labels(const Labelled *graph, bool (*test)(Slice)) {
    for (uint32_t v = 0; v < graph->order; v++)
        if (!test(labelled_label(graph, v)))
            return false;
    return true;
}

/* Whether the first row could be the numbers of vertices and edges. */
static bool first_row_fits_as_size(const EdgeList *list) {
    uint64_t order, size, least = UINT64_MAX, most = 0;
    if (list->first.count != 2 || !slice_to_count(list->first.of[0], &order) ||
        !slice_to_count(list->first.of[1], &size) || !size || size != list->graph.edges.count)
        return false;
    for (uint32_t v = 0; v < list->graph.order; v++) {
        uint64_t label;
        if (!slice_to_count(labelled_label(&list->graph, v), &label))
            return false;
        least = label < least ? label : least;
        most = label > most ? label : most;
    }
    return most < order || (most == order && least > 0);
}

/* Whether it is like `node1`, in a graph that has a `node3`. */
static bool has_sibling(const Labelled *graph, Slice label) {
    Slice stem = slice_stem(label);
    for (uint32_t v = 0; stem.length < label.length && v < graph->order; v++)
        if (slices_equal(slice_stem(labelled_label(graph, v)), stem))
            return true;
    return false;
}

static zm_status judge_first_row(const EdgeList *list, bool *is_edge) {
    const Parser *parser = list->parser;
    const Labelled *graph = &list->graph;
    Slice from = list->first.of[list->columns[0]], to = list->first.of[list->columns[1]];
    Excerpt shown = excerpt(list->first_text.bytes, list->first_text.length);
    if (!parser->settled && first_row_fits_as_size(list))
        return fail_at(parser, list->first_line,
                       "'%s' may be an edge, or the numbers of vertices and edges: say which with "
                       "--input edges or --input counted",
                       shown.text);
    uint32_t v;
    bool recurs = labelled_find(graph, from, &v) || labelled_find(graph, to, &v);
    if (list->named_columns) {
        *is_edge = (recurs || has_sibling(graph, from)) && list->columns[0] + list->columns[1] == 1;
        return ZM_OK;
    }
    *is_edge = recurs || slice_is_integer(from) || !graph->order;
    if (*is_edge || (all_labels(graph, slice_is_integer) && !slice_is_integer(to)))
        return ZM_OK;
    bool is_usual_header = slice_is_among(from, "u v1 ") && slice_is_among(to, "v v2 ");
    *is_edge = parser->settled || slice_is_integer(to) || !to.length ||
               (is_terse(from) && is_terse(to) && !is_usual_header && all_labels(graph, is_terse));
    if (*is_edge)
        return ZM_OK;
    return fail_at(parser, list->first_line,
                   "'%s' may be a header, or an edge apart from all others: put # before a header, "
                   "or add --input edges",
                   shown.text);
}

static bool is_weight(Slice field) {
    return slice_is_integer(field) || memchr(field.start, '.', field.length);
}

/* Columns that no header explains may be more neighbours, or more edges. */
static zm_status check_width(const EdgeList *list, bool has_header) {
    bool first_is_widest = !has_header && list->first.count >= list->widest;
    size_t width = first_is_widest ? list->first.count : list->widest;
    bool explained = has_header && (list->named_columns || list->first.count == width);
    /* A file of one row shows too little to tell a word in its third column from a vertex. */
    Slice third = list->first.of[2];
    bool is_lone = !list->widest && third.length && *third.start != '{' && !is_weight(third);
    if (list->parser->settled || (width <= MOST_PLAIN_COLUMNS && !is_lone) || explained)
        return ZM_OK;
    return fail_at(
        list->parser, first_is_widest ? list->first_line : list->wide_line,
        "the line has %zu columns, so it may be one edge with its data, or a vertex with "
        "its neighbours: say which with --input edges or --input lists",
        width);
}

static zm_status check_header(const EdgeList *list) {
    if (list->widest > list->first.count && list->first.count >= 2)
        return fail_at(list->parser, list->wide_line,
                       "the line has %zu columns, but the header names %zu, so the two ends are in "
                       "doubt: name every column",
                       list->widest, list->first.count);
    if (list->parser->settled || list->named_columns || header_leads_with_ends(&list->first))
        return ZM_OK;
    return fail_at(list->parser, list->first_line,
                   "the header does not say which columns are an edge's ends: call them source and "
                   "target, or add --input edges for the first two");
}

/* As in Cytoscape's `a pp b`, which would be read as a star. */
static zm_status refuse_named_relation(const EdgeList *list) {
    const Slice *fields = list->first.of;
    if (list->parser->settled || list->first.count < 3 || !list->later_rows ||
        list->like_first < list->later_rows || slice_is_integer(fields[1]) ||
        is_weight(fields[0]) != is_weight(fields[2]) || slice_starts(fields[2], "{"))
        return ZM_OK;
    return fail_at(list->parser, list->first_line,
                   "'%s' stands second in every row, so it may be a vertex or only join the other "
                   "two: take it out, or add --input edges",
                   slice_excerpt(fields[1]).text);
}

static zm_status read_rows(EdgeList *list, Graph *out, bool *found) {
    Parser *parser = list->parser;
    TRY(skip_titles(parser));
    TRY(next_row(parser));
    if (!parser->line.start)
        return ZM_OK;
    TRY(keep_first_row(list));
    TRY(read_later_rows(list));
    bool is_edge;
    TRY(judge_first_row(list, &is_edge));
    TRY(is_edge ? refuse_named_relation(list) : check_header(list));
    TRY(check_width(list, !is_edge));
    if (is_edge)
        TRY(add_row(list, &list->first, list->first_line));
    list->graph.last_edge_leads = is_edge;
    *found = list->graph.order > 0;
    TRY(labelled_check_strays(parser, &list->graph));
    return labelled_build(parser, &list->graph, parser->directed, out);
}

zm_status read_edge_list(Parser *parser, Graph *out, bool *found) {
    EdgeList list = {.parser = parser,
                     .graph = labelled_new(parser->context),
                     .columns = {0, 1},
                     .first_text = text_new(parser->context)};
    zm_status status = read_rows(&list, out, found);
    labelled_free(&list.graph);
    text_free(&list.first_text);
    return status;
}
