/* Adjacency matrices, one after another. A matrix may have its order on the line above, or a header
 * with the vertices' labels, which may also start the rows. */
#include "graph/matrix.h"

#include "graph/formats.h"
#include "graph/labels.h"

#include <inttypes.h>

typedef struct Matrix {
    Parser *parser;
    Labelled graph; /* it has labels only if there is a header */
    size_t order;
    uint64_t first_line;
} Matrix;

static bool is_packed(Slice word) {
    for (size_t i = 0; i < word.length; i++)
        if (word.start[i] != '0' && word.start[i] != '1')
            return false;
    return word.length > 1;
}

RowShape row_shape(Slice line) {
    RowShape shape = {0};
    Slice first = take_word(&line);
    for (Slice word = first; word.length; word = take_word(&line), shape.width++) {
        int64_t entry;
        if (slice_to_integer(word, &entry)) {
            shape.integers++;
            shape.bits += entry == 0 || entry == 1;
        }
    }
    if (shape.width == 1 && is_packed(first))
        return (RowShape){first.length, first.length, first.length, true};
    return shape;
}

static Slice take_entry(Slice *rest, bool packed) {
    if (!packed)
        return take_word(rest);
    Slice entry = {rest->start, 1};
    *rest = slice_from(*rest, 1);
    return entry;
}

static bool labels_agree(Slice a, Slice b) {
    int64_t left, right;
    return slices_equal(a, b) ||
           (slice_to_integer(a, &left) && slice_to_integer(b, &right) && left == right);
}

static zm_status read_row(Matrix *matrix, uint32_t v) {
    Parser *parser = matrix->parser;
    TRY(refuse_error_cell(parser, parser_line(parser), parser->line));
    Slice rest = parser->line;
    RowShape shape = row_shape(rest);
    if (shape.packed) {
        rest = take_word(&rest);
    } else if (matrix->graph.order && shape.width == matrix->order + 1) {
        Slice label = take_word(&rest), expected = labelled_label(&matrix->graph, v);
        if (!labels_agree(label, expected))
            return fail_here(parser,
                             "the row is '%s', but its column is '%s': put both in one order",
                             slice_excerpt(label).text, slice_excerpt(expected).text);
        shape.width--;
    }
    if (shape.width != matrix->order)
        return fail_here(
            parser, "the row has %zu entries, but a matrix of %zu vertices needs %zu%s",
            shape.width, matrix->order, matrix->order,
            matrix->graph.order && !v ? " (if the line above is a title, put # before it)" : "");
    for (uint32_t w = 0; w < matrix->order; w++) {
        Slice word = take_entry(&rest, shape.packed);
        int64_t entry;
        if (!slice_to_integer(word, &entry) || entry < 0 || entry > 1)
            return fail_here(parser, "entry %" PRIu32 " is '%s', but a matrix has only 0 and 1",
                             w + 1, slice_excerpt(word).text);
        if (entry)
            edges_add(&matrix->graph.edges, v, w);
    }
    return matrix->graph.edges.failed ? ZM_LIMIT : ZM_OK;
}

static zm_status read_header(Matrix *matrix) {
    Slice rest = matrix->parser->line;
    for (Slice label; (label = take_word(&rest)).length;) {
        uint32_t v;
        if (labelled_find(&matrix->graph, label, &v))
            return fail_here(matrix->parser, "two columns are called '%s': rename one",
                             slice_excerpt(label).text);
        TRY(labelled_vertex(&matrix->graph, label, matrix->first_line, &v));
    }
    return ZM_OK;
}

/* Whether it numbers the columns, from 0 or from 1. No row of a matrix does that past 1. */
static bool counts_columns(Slice line) {
    int64_t next = 0, entry;
    for (Slice word, rest = line; (word = take_word(&rest)).length; next = entry + 1)
        if (!slice_to_integer(word, &entry) || (entry != next && (next || entry != 1)))
            return false;
    return next > 2;
}

/* Finds the order from the parser's line, and holds the line if it is the first row. */
static zm_status read_top(Matrix *matrix) {
    Parser *parser = matrix->parser;
    TRY(refuse_error_cell(parser, parser_line(parser), parser->line));
    RowShape shape = row_shape(parser->line);
    uint64_t order = shape.width, stated;
    bool states_order = slice_to_count(parser->line, &stated) && *parser->line.start != '0' &&
                        (!shape.packed || (parser->line.length < 4 && stated >= 10));
    bool is_header =
        !states_order && (!shape.integers || strchr(",;", *parser->line.start) ||
                          slice_starts(parser->line, "\"\"") || counts_columns(parser->line));
    if (states_order)
        order = stated;
    matrix->first_line = parser_line(parser);
    TRY(parser_place(parser, matrix->first_line, graph_check_order(parser->context, order)));
    matrix->order = order;
    parser->held = !states_order && !is_header;
    return is_header ? read_header(matrix) : ZM_OK;
}

static zm_status read_matrix(Matrix *matrix, Graph *out) {
    Parser *parser = matrix->parser;
    TRY(read_top(matrix));
    for (uint32_t v = 0; v < matrix->order; v++) {
        TRY(parser_next(parser));
        if (!parser->line.start || (v && parser->after_gap && !matrix->graph.order &&
                                    row_shape(parser->line).width != matrix->order)) {
            parser->held = true;
            return fail_at(parser, matrix->first_line,
                           "the matrix that starts here has %zu columns, but only %" PRIu32
                           " rows (was the file cut short?)",
                           matrix->order, v);
        }
        TRY(read_row(matrix, v));
    }
    TRY(parser_next(parser));
    parser->held = true;
    if (matrix->graph.order)
        return labelled_build(parser, &matrix->graph, true, out);
    TRY(graph_build(&matrix->graph.edges, (uint32_t)matrix->order, true, out));
    out->first_label = 1;
    return ZM_OK;
}

zm_status read_adjacency_matrix(Parser *parser, Graph *out, bool *found) {
    do
        TRY(parser_next(parser));
    while (parser->line.start && line_is_showg_title(parser->line));
    *found = parser->line.start != NULL;
    if (!*found)
        return ZM_OK;
    Matrix matrix = {.parser = parser, .graph = labelled_new(parser->context)};
    zm_status status = read_matrix(&matrix, out);
    labelled_free(&matrix.graph);
    if (status == ZM_OK && !parser->directed)
        status = graph_undirect(parser, matrix.first_line, "matrix", out);
    return status;
}
