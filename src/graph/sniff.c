/* Tells a graph file's format from its first lines. One broken line must not change the verdict, or
 * the file would be misread instead of refused: so the lines vote. */
#include "graph/code_lines.h"
#include "graph/edge_columns.h"
#include "graph/formats.h"
#include "graph/graph6.h"
#include "graph/matrix.h"

#include <ctype.h>

static zm_status refuse_two_readings(const Parser *parser, const char *one, const char *one_format,
                                     const char *other, const char *other_format) {
    return fail_input(parser->context,
                      "%s: it may be %s or %s, and the two differ: say which with --input %s or "
                      "--input %s",
                      reader_name(parser->reader), one, other, one_format, other_format);
}

static bool has_any(Slice slice, const char *characters) {
    for (; *characters; characters++)
        if (memchr(slice.start, *characters, slice.length))
            return true;
    return false;
}

/* The name of a format that could pass for an edge list or for graph6, or NULL. */
static const char *foreign_format(Slice start, const Head *head) {
    Slice line = head->lines[0], rest = line, word = take_word(&rest);
    Slice second = head->count > 1 ? head->lines[1] : slice_of("");
    if (slice_starts(start, "%%MatrixMarket"))
        return "Matrix Market";
    if (slice_starts(line, "*vertices") || slice_starts(line, "*network"))
        return "Pajek";
    if (slice_is_among(word, "graph digraph strict graph{ digraph{ ") &&
        (has_any(line, "{") || slice_is(second, "{")))
        return "DOT";
    if (slice_starts(line, "creator \"") ||
        (slice_is(word, "graph") && (has_any(line, "[") || slice_is(second, "["))))
        return "GML";
    if (slice_starts(line, "{\"") || (slice_is(line, "{") && slice_starts(second, "\"")))
        return "JSON";
    if (slice_starts(line, "[(") ||
        (slice_starts(line, "[[") && memchr(line.start + 2, '[', line.length - 2)) ||
        (word.length && *word.start == '{' && word.start[word.length - 1] == ':'))
        return "Python";
    if ((slice_starts(line, ";n") || slice_starts(line, "n=")) && line.length > 2 &&
        isdigit((uint8_t)line.start[2]) && has_any(line, "g"))
        return "dreadnaut";
    if (slice_starts(line, ">>planar_code"))
        return "planar code";
    return NULL;
}

static bool is_dimacs(const Head *head) {
    size_t comments = 0, edges = 0;
    for (size_t i = 0; i < head->count; i++) {
        Slice rest = head->lines[i], kind = take_word(&rest), second = take_word(&rest);
        uint64_t number;
        bool third_is_count = slice_to_count(take_word(&rest), &number);
        if (slice_is_among(kind, "p ") && third_is_count &&
            (slice_is_among(second, "edge edges col sp ") ||
             (i == comments && take_word(&rest).length)))
            return true;
        comments += slice_is_among(kind, "c ");
        edges += slice_is_among(kind, "e ") && third_is_count && slice_to_count(second, &number);
    }
    return comments == HEAD_LINES || 2 * edges > head->count - comments;
}

static bool has_colon_lists(const Head *head) {
    size_t lists = 0, titles = 0;
    for (size_t i = 0; i < head->count; i++) {
        Slice vertex, neighbours;
        lists += split_at_colon(head->lines[i], &vertex, &neighbours);
        titles += line_is_showg_title(head->lines[i]);
    }
    return lists && (titles || 2 * lists >= head->count);
}

/* Whether the rows start with the header's labels, in order, and have an entry for each. */
static bool is_labelled_square(const Head *head) {
    Slice labels = head->lines[0];
    size_t order = row_shape(labels).width;
    if (order < 3 || head->count < 2 || (head->whole && head->count != order + 1))
        return false;
    for (size_t i = 1; i < head->count && i <= order; i++) {
        Slice row = head->lines[i];
        if (row_shape(row).width != order + 1 || !slices_equal(take_word(&row), take_word(&labels)))
            return false;
    }
    return true;
}

/* Three rows of three with zeros on the diagonal: perhaps a matrix of weights. */
static bool is_hollow_triple(const Head *head) {
    if (!head->whole || head->count != 3)
        return false;
    for (size_t i = 0; i < 3; i++) {
        Fields row = split_fields(head->lines[i]);
        int64_t entry;
        if (row.count != 3 || !slice_to_integer(row.of[i], &entry) || entry)
            return false;
    }
    return true;
}

static bool is_matrix(const Head *head) {
    if (is_labelled_square(head))
        return true;
    size_t rows = 0, wide = 0, titles = 0, columns[2];
    RowShape top = row_shape(head->lines[0]);
    for (size_t i = 0; i < head->count; i++) {
        RowShape shape = row_shape(head->lines[i]);
        bool has_label = i && shape.width > 3 && shape.bits + 1 == shape.width;
        rows += shape.width && (shape.bits == shape.width || has_label);
        wide += shape.width > 3 && shape.integers == shape.width;
        titles += line_is_showg_title(head->lines[i]);
    }
    Fields first = split_fields(head->lines[0]);
    if (find_end_columns(&first, columns))
        return false;
    if (head->count == 1)
        return rows && top.width != 2 && top.width != 3;
    bool is_square = wide == head->count && wide == top.width && slice_is(first.of[0], "0");
    return is_square || (rows + titles > 1 && 3 * (rows + titles) > 2 * head->count) ||
           (rows + 1 == head->count && rows == top.width && top.integers < top.width);
}

/* A matrix of 2 or 3 vertices is also a list of edges between 0 and 1. Only K2 reads the same. */
static bool matrix_is_also_edges(const Head *head) {
    if (!head->whole || head->count < 2 || head->count > 3)
        return false;
    for (size_t i = 0; i < head->count; i++) {
        RowShape shape = row_shape(head->lines[i]);
        if (shape.packed || shape.width != head->count || shape.bits != shape.width)
            return false;
    }
    Fields top = split_fields(head->lines[0]), next = split_fields(head->lines[1]);
    return head->count == 3 || slices_equal(top.of[0], top.of[1]) ||
           !slices_equal(top.of[0], next.of[1]) || !slices_equal(top.of[1], next.of[0]);
}

static bool is_code(Context *context, Slice word) {
    uint64_t order;
    return graph6_check(context, word.start, word.length, &order) == ZM_OK;
}

/* Whether it has only graph6's characters, and one that labels seldom have. */
static bool looks_like_code(Slice word) {
    bool marked = word.length && strchr(":;&", *word.start);
    for (size_t i = marked; i < word.length; i++)
        if (word.start[i] < '?' || word.start[i] > '~')
            return false;
    return marked || (has_any(word, "?@[\\]^`{|}~") && (*word.start != '@' || word.length == 1));
}

/* Whether valid graph6 has ones in its padding, as `Dan` does. No program writes those. */
static bool has_stray_bits(Slice code) {
    size_t order = (size_t)(*code.start - '?'), bits = order * (order - 1) / 2;
    return *code.start > '@' && *code.start < '~' &&
           (code.start[code.length - 1] - '?') & ((1 << (6 - bits % 6) % 6) - 1);
}

static bool starts_a_line(const Head *head, Slice word) {
    for (size_t i = 0; i < head->count; i++) {
        Slice rest = head->lines[i];
        if (slices_equal(take_word(&rest), word))
            return true;
    }
    return false;
}

typedef enum Verdict { UNLIKE, DOUBTFUL, LIKE } Verdict;

/* `Bo Cy` is an edge, and also a graph with a name. Such lines are taken for graphs if all are
 * valid, and their names do not look like vertices. */
static Verdict judge_codes(Context *context, const Head *head) {
    size_t sure = 0, named = 0, rows = 0, code_names = 0, wordy = 0;
    for (size_t i = 0; i < head->count; i++) {
        CodeLine line = code_line_split(head->lines[i]);
        bool valid = is_code(context, line.code);
        Slice row = head->lines[i];
        size_t width = slice_unwrap(&row) ? 2 : split_fields(row).count;
        if (slice_starts(row, ">>") || (valid && width == 1) ||
            (looks_like_code(line.code) &&
             (valid || !has_any(slice_from(row, 1), ",;") || width == 1))) {
            sure++;
        } else if (valid) {
            named++;
            take_word(&row);
            Slice second = take_word(&row);
            code_names += is_code(context, second);
            wordy += starts_a_line(head, second) || has_stray_bits(line.code);
        } else {
            rows += line.code.length && (width > 1 || isdigit((uint8_t)*line.code.start));
        }
    }
    if (sure + named < rows)
        return UNLIKE;
    if (sure || !named)
        return LIKE;
    return rows || wordy || code_names == named ? DOUBTFUL : LIKE;
}

/* As networkx writes them: each vertex starts one line, and has no loop. Rows of one width, or of
 * two and three columns, may as well be edges with data. */
static Verdict judge_bare_lists(const Head *head) {
    size_t narrowest = SIZE_MAX, widest = 0;
    for (size_t i = 0; i < head->count; i++) {
        Slice rest = head->lines[i], vertex = take_word(&rest);
        size_t width = 1;
        for (size_t j = 0; j < i; j++)
            if (slices_equal(take_word(&(Slice){head->lines[j].start, head->lines[j].length}),
                             vertex))
                return UNLIKE;
        for (Slice word; (word = take_word(&rest)).length; width++)
            if (slices_equal(word, vertex) || (head->whole && !starts_a_line(head, word)))
                return UNLIKE;
        narrowest = width < narrowest ? width : narrowest;
        widest = width > widest ? width : widest;
    }
    if (!head->whole)
        return narrowest < widest && widest > 2 ? DOUBTFUL : UNLIKE;
    if (narrowest == 1 && widest > 1)
        return LIKE;
    return widest > 2 ? DOUBTFUL : UNLIKE;
}

/* The formats that are nothing but rows of words. */
static zm_status sniff_rows(const Parser *parser, const Head *head, GraphFormat *out) {
    bool matrix = is_matrix(head);
    if (is_hollow_triple(head) || (matrix && matrix_is_also_edges(head)))
        return refuse_two_readings(parser, "an adjacency matrix", "matrix", "an edge list",
                                   "edges");
    if (matrix) {
        *out = GRAPH_MATRIX;
        return ZM_OK;
    }
    Verdict codes = judge_codes(parser->context, head);
    if (codes == DOUBTFUL)
        return refuse_two_readings(parser, "graph6 with names", "graph6", "an edge list", "edges");
    Verdict lists = codes == LIKE ? UNLIKE : judge_bare_lists(head);
    if (lists == DOUBTFUL)
        return refuse_two_readings(parser, "adjacency lists", "lists", "an edge list", "edges");
    *out = codes == LIKE ? GRAPH_CODES : lists == LIKE ? GRAPH_LISTS : GRAPH_EDGES;
    return ZM_OK;
}

/* What `showg -e` writes: a title, the numbers of vertices and edges, and the edges. */
static bool is_showg_edges(const Head *head) {
    if (head->count < 2 || !line_is_showg_title(head->lines[0]))
        return false;
    Slice title = head->lines[0], size = head->lines[1], order = take_word(&size);
    uint64_t count;
    title.length--; /* its full stop */
    for (int skipped = 0; skipped < 3; skipped++)
        take_word(&title);
    return slices_equal(take_word(&title), order) && slice_to_count(take_word(&size), &count) &&
           !take_word(&size).length;
}

/* Refuses a table whose codes are in a later column than the first. */
static zm_status refuse_table_of_codes(const Parser *parser, const Head *head) {
    if (head->count < 2)
        return ZM_OK;
    Fields titles = split_fields(head->lines[0]);
    Fields cells = split_fields_at(head->lines[1], titles.separator);
    for (size_t i = 1; i < titles.count && i < cells.count && i < MAX_FIELDS; i++)
        if (is_code_column(titles.of[i]) && is_code(parser->context, cells.of[i]))
            return fail_input(parser->context,
                              "%s: it is a table with its graphs in column %zu: move that column "
                              "to the front, or take it out as with  cut -f %zu",
                              reader_name(parser->reader), i + 1, i + 1);
    return ZM_OK;
}

/* Spares the other tests, which are slow on a line of a megabyte. No label is such a long code. */
static bool starts_with_long_code(Context *context, const Head *head) {
    enum { LONG = 64 };
    Slice code = head->count ? code_line_split(head->lines[0]).code : (Slice){0};
    return code.length >= LONG && is_code(context, code);
}

static bool is_xml(Slice line) {
    return slice_starts(line, "<?xml") || slice_starts(line, "<!") ||
           slice_starts(line, "<graphml") || slice_starts(line, "<gexf") ||
           slice_starts(line, "<html");
}

zm_status sniff_format(Parser *parser, GraphFormat *out) {
    Head head;
    Slice start;
    TRY(parser_head(parser, &head));
    if (starts_with_long_code(parser->context, &head)) {
        *out = GRAPH_CODES;
        return ZM_OK;
    }
    TRY(reader_peek(parser->reader, 0, &start.start, &start.length));
    const char *foreign = head.count ? foreign_format(start, &head) : NULL;
    if (foreign)
        return fail_input(parser->context,
                          "%s: it looks like %s, which is not read: save the graph as GraphML, "
                          "graph6 or an edge list",
                          reader_name(parser->reader), foreign);
    TRY(refuse_table_of_codes(parser, &head));
    if (!head.count)
        *out = GRAPH_EDGES;
    else if (is_xml(head.lines[0]))
        *out = GRAPH_GRAPHML;
    else if (is_showg_edges(&head))
        *out = GRAPH_COUNTED;
    else if (is_dimacs(&head))
        *out = GRAPH_DIMACS;
    else if (has_colon_lists(&head))
        *out = GRAPH_LISTS;
    else
        return sniff_rows(parser, &head, out);
    return ZM_OK;
}
