/* Whether an edge list has a header, and which columns are the two ends. */
#include "graph/formats/edge_list.h"

#include <ctype.h>

enum { MOST_TITLE_ROWS = 8 };

bool find_end_columns(const Cells *header, size_t columns[2]) {
    static const char *const names[2] = {
        "source from src tail start origin node1 node_1 vertex1 vertex_1 source_id fromnodeid ",
        "target to dst dest destination head end node2 node_2 vertex2 vertex_2 target_id tonodeid ",
    };
    size_t count = header->count, found[2] = {0, 0};
    for (size_t end = 0; end < 2; end++)
        while (found[end] < count && !slice_is_among(header->of[found[end]], names[end]))
            found[end]++;
    if (found[0] == count || found[1] == count)
        return false;
    /* With a third such as `node3`, these are the labels of a matrix. */
    Slice stem = slice_stem(header->of[found[0]]);
    for (size_t i = 0; i < count && stem.length < header->of[found[0]].length; i++)
        if (i != found[0] && i != found[1] && header->of[i].length > stem.length &&
            slices_equal(slice_stem(header->of[i]), stem))
            return false;
    memcpy(columns, found, sizeof found);
    return true;
}

/* As `u` and `v` are, or `city1` and `city2`. */
static bool are_twins(const Cells *header, size_t at) {
    Slice a = cell_at(header, at), b = cell_at(header, at + 1);
    return a.length && a.length == b.length && !memcmp(a.start, b.start, a.length - 1);
}

/* Whether the header's column `at` numbers the rows, and the next two are the ends. */
static bool header_has_row_numbers(const Cells *header, size_t at) {
    return header->count >= at + 3 && header->of[at + 1].length &&
           (!header->of[at].length ||
            (slice_is_among(header->of[at], "id index idx edge edge_id edgeid row no nr ") &&
             are_twins(header, at + 1)));
}

static bool names_data(Slice title) {
    return slice_is_among(title, "weight w cost length distance capacity value label type ");
}

bool header_leads_with_ends(const Cells *header, size_t at) {
    if (are_twins(header, at) && !are_twins(header, at + 1))
        return true;
    return !names_data(cell_at(header, at + 1)) &&
           (header->count < at + 3 || names_data(header->of[at + 2]));
}

/* Whether the cells are 0, 1 and so on, as pandas calls columns that have no names. */
static bool header_counts_columns(const Cells *header) {
    for (size_t column = 0; column < header->count; column++) {
        uint64_t number;
        if (!slice_to_count(header->of[column], &number) || number != column)
            return false;
    }
    return header->count > 1;
}

/* Counts the rows before the first that names the ends, or gives 0 if one is like that row. A
 * sentence such as `Roads from A to B` names none. */
static zm_status count_titles(Context *context, const Head *head, Cells *cells, size_t *out) {
    size_t widths[MOST_TITLE_ROWS + 1], columns[2];
    char separators[MOST_TITLE_ROWS + 1];
    for (size_t row = 0; row < head->count && row <= MOST_TITLE_ROWS; row++) {
        TRY(cells_cut(context, cutter_of(head->lines[row], ' '), 0, cells));
        widths[row] = cells->count;
        separators[row] = cells->separator;
        if (!find_end_columns(cells, columns) || slice_is_integer(cells->of[0]) ||
            (cells->separator == ' ' && columns[1] != columns[0] + 1))
            continue;
        *out = row;
        for (size_t title = 0; title < row; title++)
            if (widths[title] == widths[row] && separators[title] == separators[row])
                *out = 0;
        break;
    }
    return ZM_OK;
}

zm_status skip_titles(Parser *parser) {
    Head head;
    TRY(parser_head(parser, &head));
    size_t titles = 0;
    TRY(count_titles(parser->context, &head, &parser->row, &titles));
    while (titles--) {
        TRY(parser_next(parser));
        TRY(refuse_error_cell(parser, parser->number, parser->line));
        parser_note_comment(parser, parser->number, parser->line);
    }
    return ZM_OK;
}

/* pandas and R write each row's number first, and no name above those. Between blanks or tabs, that
 * shows only in a header that is one cell short, and is indented or quoted. */
static bool lacks_corner(const Parser *parser, const FirstRow *first, const Cells *next) {
    const Cells *header = &parser->top;
    if (header->count < 2 || next->count != header->count + 1 || !slice_is_integer(next->of[0]))
        return false;
    if (first->margin_tabs > parser->margin_tabs)
        return true;
    if (slice_is_integer(header->of[0]))
        return header_counts_columns(header) && slice_is(next->of[0], "0") &&
               first->margin > parser->margin;
    return first->margin > parser->margin ||
           (*parser->top_line.bytes == '"' && slice_opens(parser->line, "\""));
}

zm_status first_row_find_ends(Parser *parser, FirstRow *first, const Cells *next) {
    Cells *cells = &parser->top;
    if (lacks_corner(parser, first, next))
        TRY(cells_cut(parser->context, cutter_of(slice_of_text(&parser->top_line), ' '), 1, cells));
    size_t at = 0; /* past the columns that a spreadsheet leaves empty */
    while (at + 2 < cells->count && !cells->of[at].length && !cell_at(next, at).length)
        at++;
    first->has_row_numbers = header_has_row_numbers(cells, at);
    first->ends[0] = at + first->has_row_numbers;
    first->ends[1] = first->ends[0] + 1;
    first->names_ends = find_end_columns(cells, first->ends);
    return ZM_OK;
}

/* A label with at most one letter, such as `a`, `V12` or `(0, 1)`, has a shape that is not 0. */
static unsigned shape_of(Slice label) {
    unsigned shape = 0, letters = 0;
    for (size_t i = 0; i < label.length; i++) {
        unsigned char character = (unsigned char)label.start[i];
        letters += isalpha(character) || character & 0x80;
        shape |= islower(character) ? 1U : isupper(character) ? 2U : 4U;
    }
    return letters <= 1 ? shape : 0;
}

static bool has_shape(const Draft *graph, Slice label) {
    unsigned shape = shape_of(label);
    for (uint32_t v = 0; shape && v < graph->order; v++)
        if (shape_of(draft_label(graph, v)) == shape)
            return true;
    return false;
}

/* Whether it is like `node1`, in a graph that has a `node3`. */
static bool has_same_stem(const Draft *graph, Slice label) {
    Slice stem = slice_stem(label);
    for (uint32_t v = 0; stem.length && stem.length < label.length && v < graph->order; v++)
        if (slices_equal(slice_stem(draft_label(graph, v)), stem))
            return true;
    return false;
}

typedef enum Role { HEADER, EDGE, EITHER } Role;

static Role role_of(const FirstRow *first, const Draft *graph) {
    const Cells *cells = &graph->parser->top;
    Slice from = cell_at(cells, first->ends[0]), to = cell_at(cells, first->ends[1]);
    Slice after = cell_at(cells, first->ends[1] + 1);
    uint32_t v;
    bool recurs = draft_find(graph, from, &v) || draft_find(graph, to, &v);
    if (first->has_row_numbers)
        return HEADER;
    if (first->names_ends) {
        if (first->ends[0] + first->ends[1] != 1 ||
            (after.length && !slice_is_number(after) && !slice_opens(after, "{")))
            return HEADER;
        return has_same_stem(graph, from) ? EDGE : recurs ? EITHER : HEADER;
    }
    if (recurs || !graph->order || !to.length)
        return EDGE;
    bool has_only_words = !draft_any_label(graph, slice_is_integer);
    if (header_counts_columns(cells))
        return has_only_words ? HEADER : cells->separator == ' ' ? EDGE : EITHER;
    if (slice_is_integer(from) && slice_is_integer(to) && has_only_words)
        return EITHER;
    if (slice_is_integer(from) || slice_is_integer(to) || has_same_stem(graph, from))
        return EDGE;
    if (!draft_any_label(graph, slice_is_no_integer))
        return HEADER;
    bool is_usual = slice_is_among(from, "u i x v1 ") && slice_is_among(to, "v j y v2 ");
    return !is_usual && has_shape(graph, from) && has_shape(graph, to) ? EDGE : EITHER;
}

/* Whether it is the `n m` of a contest, above other rows than m edges: one more, such as a query,
 * or any number if m can be no vertex. With m rows it is a counted list, which is tried as such. */
static bool may_miscount(const Cells *first, const Draft *graph) {
    enum { LEAST = 3 };
    uint64_t order, size, rows = draft_size(graph), most = 0, label;
    if (first->count != 2 || !slice_to_count(first->of[0], &order) ||
        !slice_to_count(first->of[1], &size) || size < LEAST || rows < 2 || rows == size)
        return false;
    for (uint32_t v = 0; v < graph->order; v++) {
        if (!slice_to_count(draft_label(graph, v), &label))
            return false;
        most = label > most ? label : most;
    }
    return most <= order && most + 1 >= order &&
           (rows == size + 1 || (size > order + 1 && 2 * (uint64_t)graph->order > order));
}

zm_status first_row_judge(const FirstRow *first, const Draft *graph, bool *is_edge) {
    Parser *parser = graph->parser;
    Role role = role_of(first, graph);
    *is_edge = role != HEADER;
    if (may_miscount(&parser->top, graph))
        return doubt_at(
            parser, first->line, "it is an edge",
            "correct the numbers or the rows, or add --input edges for an edge",
            "'%s' may be an edge, or the numbers of vertices and edges, though %zu rows follow",
            slice_excerpt(slice_of_text(&parser->top_line)).text, draft_size(graph));
    if (role != EITHER)
        return ZM_OK;
    return doubt_at(parser, first->line, "it is an edge",
                    "put # before a header, or add --input edges for an edge",
                    "'%s' may be a header or an edge",
                    slice_excerpt(slice_of_text(&parser->top_line)).text);
}
