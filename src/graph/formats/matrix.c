/* Adjacency matrices, one after another. An entry that is not 0 is an edge. A matrix may have its
 * order on the line above, and labels above its columns, before its rows, or both. */
#include "graph/formats/edge_list.h"

#include <inttypes.h>

typedef struct Matrix {
    Parser *parser;
    Draft *graph;     /* its vertices count from 0, with labels or without */
    Cells *top, *row; /* the parser's */
    size_t order;
    uint64_t first_line;
    bool has_header, has_row_labels, has_weights, has_loops;
} Matrix;

static bool is_packed(const Cells *row) {
    Slice word = cell_at(row, 0);
    for (size_t i = 0; i < word.length; i++)
        if (word.start[i] != '0' && word.start[i] != '1')
            return false;
    return row->count == 1 && word.length > 1;
}

static size_t width_of(const Cells *row) { return is_packed(row) ? row->of[0].length : row->count; }

static bool read_entry(Slice entry, int *sign) {
    if (slice_to_sign(entry, sign))
        return true;
    *sign = slice_is_among(entry, "true ");
    return *sign || slice_is_among(entry, "false ");
}

static size_t count_entries(const Cells *row, size_t from) {
    size_t count = 0;
    for (size_t column = from; column < row->count; column++)
        count += read_entry(row->of[column], &(int){0});
    return count;
}

static bool are_entries(const Cells *row, size_t from) {
    return from + count_entries(row, from) >= row->count;
}

static zm_status cut(Context *context, Slice line, char usual, Cells *out) {
    slice_unwrap(&line);
    if (usual == ' ')
        usual = likeliest_separator(line);
    return cells_cut(context, cutter_of(line, usual), 0, out);
}

static bool is_dash(Slice line) {
    while (slice_closes(line, "-,;\" \t"))
        line.length--;
    return line.start && !line.length;
}

static bool labels_agree(Slice a, Slice b) {
    int64_t left, right;
    return slices_equal(a, b) ||
           (slice_to_integer(a, &left) && slice_to_integer(b, &right) && left == right);
}

/* Beside words, rows may only be numbered, from 0 as by pandas or from 1 as in R's `[1,]`. */
static bool labels_row(Slice label, Slice column, uint32_t v) {
    uint64_t number;
    return labels_agree(label, column) ||
           (!slice_is_integer(column) && slice_to_count(take_word(&label), &number) &&
            !take_word(&label).length && (number == v || number == v + 1));
}

static zm_status add_label(Matrix *matrix, Slice label, uint64_t line) {
    uint32_t v;
    TRY(refuse_error_cell(matrix->parser, line, label));
    if (!label.length || draft_find(matrix->graph, label, &v))
        return fail_at(matrix->parser, line, "the label '%s' is empty or comes twice: rename it",
                       slice_excerpt(label).text);
    return draft_vertex(matrix->graph, label, line, &v);
}

static zm_status add_entry(Matrix *matrix, Slice entry, uint32_t v, uint32_t w, uint64_t line) {
    Parser *parser = matrix->parser;
    int sign;
    int64_t number;
    if (!read_entry(entry, &sign))
        return fail_at(parser, line, "entry %" PRIu32 " is '%s': write a number, and 0 for no edge",
                       w + 1, slice_excerpt(entry).text);
    if (!sign)
        return ZM_OK;
    if (sign < 0)
        TRY(doubt_at(parser, line, "it is an edge",
                     "write 0 for no edge, and a positive number for an edge",
                     "entry %" PRIu32 " is negative, so it may be an edge or none", w + 1));
    if (!matrix->has_weights && slice_is_number(entry))
        matrix->has_weights = !slice_to_integer(entry, &number) || number != 1;
    matrix->has_loops |= v == w;
    return draft_join(matrix->graph, v, w, WAY_FORWARD);
}

static zm_status add_row(Matrix *matrix, const Cells *row, uint32_t v, uint64_t line) {
    Parser *parser = matrix->parser;
    size_t skipped = matrix->has_row_labels, width = width_of(row);
    if (width != matrix->order + skipped)
        return fail_at(
            parser, line, "the row has %zu entries, but a matrix of %zu vertices needs %zu%s",
            width - (width && skipped), matrix->order, matrix->order,
            matrix->has_header && !v ? " (if the line above is a title, put # before it)" : "");
    if (skipped && !matrix->has_header)
        TRY(add_label(matrix, row->of[0], line));
    else if (skipped && !labels_row(row->of[0], draft_label(matrix->graph, v), v))
        return fail_at(
            parser, line, "the row is '%s', but its column is '%s': put both in one order",
            slice_excerpt(row->of[0]).text, slice_excerpt(draft_label(matrix->graph, v)).text);
    bool packed = width != row->count;
    for (uint32_t w = 0; w < matrix->order; w++)
        TRY(add_entry(matrix, packed ? (Slice){row->of[0].start + w, 1} : row->of[w + skipped], v,
                      w, line));
    return ZM_OK;
}

/* Leaves the row empty at the matrix's end. */
static zm_status next_row(Matrix *matrix) {
    Parser *parser = matrix->parser;
    TRY(parser_next(parser));
    matrix->row->count = 0;
    if (!parser->line.start || is_dash(parser->line))
        return ZM_OK;
    return cut(parser->context, parser->line, matrix->top->separator, matrix->row);
}

/* Counts the rows between the parser's line and the next empty one. That line is lost. */
static zm_status count_rows(Parser *parser, size_t most, size_t *out) {
    Slice ahead;
    TRY(parser_peek(parser, SIZE_MAX, &ahead));
    for (*out = 0; ahead.length && *out < most;) {
        Slice line = slice_trim(take_line_from(&ahead));
        if (line_is_empty(line) || is_dash(line))
            break;
        *out += !line_is_comment(line);
    }
    return ZM_OK;
}

/* Integers are the labels of the columns if they may all differ, and a whole matrix follows. */
static zm_status is_header_of_numbers(const Matrix *matrix, bool *out) {
    const Cells *top = matrix->top;
    size_t bits = 0, rows;
    *out = false;
    for (size_t column = 0; column < top->count; column++) {
        int64_t number;
        if (!slice_to_integer(top->of[column], &number))
            return ZM_OK;
        bits += number == 0 || number == 1;
    }
    if (top->count < 3 || bits > 2 || matrix->parser->has_literals)
        return ZM_OK;
    TRY(count_rows(matrix->parser, top->count + 1, &rows));
    *out = rows == top->count;
    return ZM_OK;
}

/* Finds from the first two lines where the labels are. */
static zm_status read_labels(Matrix *matrix, bool numbers_are_header) {
    const Cells *top = matrix->top, *row = matrix->row;
    bool starts_with_label = row->count == top->count && !read_entry(top->of[0], &(int){0}) &&
                             (labels_agree(row->of[0], cell_at(top, 1)) ||
                              (!are_entries(top, 1) && !read_entry(row->of[0], &(int){0})));
    bool has_corner = !top->of[0].length || starts_with_label;
    bool lacks_corner = row->count == top->count + 1 && labels_row(row->of[0], top->of[0], 0) &&
                        !matrix->parser->gap;
    matrix->has_header = has_corner || lacks_corner || numbers_are_header || !are_entries(top, 1);
    matrix->has_row_labels = matrix->has_header ? has_corner || lacks_corner : !are_entries(top, 0);
    matrix->order = width_of(top) - (matrix->has_header ? has_corner : matrix->has_row_labels);
    for (size_t column = has_corner; matrix->has_header && column < top->count; column++)
        TRY(add_label(matrix, top->of[column], matrix->first_line));
    return ZM_OK;
}

/* Keeps the parser's line, and moves on to the next. */
static zm_status read_top(Matrix *matrix) {
    Parser *parser = matrix->parser;
    TRY(refuse_error_cell(parser, parser->number, parser->line));
    TRY(parser_keep_line(parser));
    matrix->first_line = parser->number;
    TRY(cut(parser->context, slice_of_text(&parser->top_line), ' ', matrix->top));
    const Cells *top = matrix->top;
    if (!top->count || parser->literal.is_dictionary ||
        (parser->must_fit && find_end_columns(top, (size_t[2]){0})))
        return fail_quoting(parser, "should be a row of the matrix, or its labels");
    bool numbers_are_header;
    TRY(is_header_of_numbers(matrix, &numbers_are_header));
    TRY(next_row(matrix));
    return read_labels(matrix, numbers_are_header);
}

/* `10` and `11` are orders, and no rows. */
static zm_status read_order(Matrix *matrix, uint64_t *out) {
    Parser *parser = matrix->parser;
    Slice line = parser->line;
    if (!slice_to_count(line, out) || *line.start == '0' || parser->has_literals ||
        (line.length > 3 && !slice_has_any(line, "23456789"))) {
        *out = 0;
        return ZM_OK;
    }
    matrix->first_line = parser->number;
    TRY(parser_check_order(parser, parser->number, *out));
    return parser_next(parser);
}

static zm_status refuse_short(const Matrix *matrix, size_t order, uint32_t rows) {
    matrix->parser->held = true;
    return fail_at(matrix->parser, matrix->first_line,
                   "the matrix that starts here has %zu columns, but only %" PRIu32
                   " rows: %s (or was the file cut short?)",
                   order, rows,
                   rows ? "take out any column that is no vertex" : "put # before a title");
}

/* How much the first two lines look like a matrix. */
static Resemblance likeness_of(const Matrix *matrix) {
    const Cells *row = matrix->row;
    if (width_of(row) < matrix->order || 2 * count_entries(row, 0) < row->count)
        return matrix->order < SURE_MATRIX_ORDER ? UNLIKE_FORMAT : RESEMBLANCE_UNKNOWN;
    if (matrix->order > 2 && matrix->has_row_labels && !slice_is_number(row->of[0]) &&
        draft_find(matrix->graph, row->of[0], &(uint32_t){0}))
        return OF_FORMAT;
    return matrix->order < SURE_MATRIX_ORDER ? UNLIKE_FORMAT : LIKE_FORMAT;
}

/* Leaves the line after the matrix held. */
static zm_status read_rows(Matrix *matrix) {
    Parser *parser = matrix->parser;
    uint64_t stated;
    TRY(read_order(matrix, &stated));
    if (!parser->line.start)
        return refuse_short(matrix, (size_t)stated, 0);
    TRY(read_top(matrix));
    TRY(parser_check_order(parser, matrix->first_line, matrix->order));
    if (!matrix->order || (stated && stated != matrix->order))
        return fail_at(parser, matrix->first_line,
                       "the row has %zu entries, but a matrix of %" PRIu64
                       " vertices needs as many",
                       matrix->order, stated ? stated : 1);
    parser->resemblance = likeness_of(matrix);
    uint32_t v = 0;
    if (!matrix->has_header)
        TRY(add_row(matrix, matrix->top, v++, matrix->first_line));
    for (; v < matrix->order; v++) {
        if (!matrix->row->count ||
            (parser->gap && width_of(matrix->row) != matrix->order + matrix->has_row_labels))
            return refuse_short(matrix, matrix->order, v);
        TRY(refuse_error_cell(parser, parser->number, parser->line));
        TRY(add_row(matrix, matrix->row, v, parser->number));
        TRY(next_row(matrix));
    }
    bool is_open = !stated && !is_packed(matrix->top) && !parser->gap && matrix->row->count;
    if (is_open &&
        ((matrix->has_row_labels && !matrix->has_header) ||
         (parser->must_fit && (matrix->order < SURE_MATRIX_ORDER || matrix->has_weights))))
        return fail_here(parser, "the matrix has more rows than columns: put an empty line between "
                                 "two matrices");
    if (is_dash(parser->line))
        TRY(parser_next(parser));
    parser->held = true;
    return ZM_OK;
}

static zm_status check_meaning(const Matrix *matrix) {
    Parser *parser = matrix->parser;
    const Draft *graph = matrix->graph;
    if (!matrix->has_weights)
        return ZM_OK;
    if (graph->order &&
        slice_is_among(draft_label(graph, graph->order - 1), "all total sum degree "))
        return doubt_at(parser, matrix->first_line, "they are a vertex", "take them out",
                        "the last row and column may be a vertex, or totals");
    if (parser->resemblance == OF_FORMAT || parser->is_expected ||
        (!matrix->has_loops && matrix->order > 2))
        return ZM_OK;
    return doubt_at(parser, matrix->first_line, "they are a matrix",
                    "label its rows and columns with words, or add --input matrix",
                    "the rows have weights and %s, so they may be no matrix",
                    matrix->has_loops ? "a diagonal that is not 0" : "are only two");
}

zm_status read_adjacency_matrix(Draft *graph, Graph *out, bool *found) {
    Parser *parser = graph->parser;
    do
        TRY(parser_next(parser));
    while (parser->line.start && (line_is_showg_title(parser->line) || is_dash(parser->line)));
    *found = parser->line.start != NULL;
    if (!*found)
        return ZM_OK;
    Matrix matrix = {.parser = parser, .graph = graph, .top = &parser->top, .row = &parser->row};
    TRY(read_rows(&matrix));
    TRY(check_meaning(&matrix));
    graph->keeps_arcs = true;
    TRY(draft_build_or_number(graph, (uint32_t)matrix.order, false, out));
    return settle_direction(parser, matrix.first_line, out);
}
