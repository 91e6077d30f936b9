/* Tells a graph file's format from its marks, such as a banner or a keyword. Where the mark is the
 * shape of the lines, the majority decides: otherwise one broken line could make the file be read
 * in another format instead of being refused. */
#include "graph/format_table.h"
#include "graph/formats/code_lines.h"
#include "graph/formats/graph6.h"

#include <ctype.h>

/* The name of a format that could pass for an edge list or for graph6, or NULL. */
static const char *foreign_format(const Parser *parser, const Head *head) {
    Slice line = head->lines[0], extension = file_extension(parser);
    if (slice_opens(line, "{") && slice_has(head->text, "\"nodes\""))
        return "JSON with nodes and links";
    if ((slice_starts(line, ";n") || slice_starts(line, "n=")) && line.length > 2 &&
        isdigit((uint8_t)line.start[2]) && slice_has_any(line, "g"))
        return "dreadnaut";
    if (slice_starts(line, ">>planar_code"))
        return "planar code";
    if (slice_starts(line, "nodedef>"))
        return "GDF";
    if (slice_starts(line, "| "))
        return "a table in Markdown";
    if (slice_opens(line, "{") && (slice_has(line, " <-> ") || slice_has(line, " -> ")) &&
        !slice_has(line, ":"))
        return "Mathematica's rules";
    if (slice_starts(line, "LEDA.GRAPH"))
        return "LEDA";
    if (slice_is_among(take_word(&line), "dl ") && slice_starts(take_word(&line), "n="))
        return "UCINET's DL";
    if (slice_is_among(extension, "tgf "))
        return "the Trivial Graph Format";
    return slice_is_among(extension, "lgl ")   ? "LGL"
           : slice_is_among(extension, "sif ") ? "SIF"
                                               : NULL;
}

/* The root may have a prefix, as in <g:graphml>. */
static bool is_xml(Slice line) {
    if (!slice_opens(line, "<"))
        return false;
    line = slice_from(line, 1);
    Slice name = take_name(&line);
    if (name.length && slice_opens(line, ":")) {
        line = slice_from(line, 1);
        name = take_name(&line);
    }
    return name.length ? slice_is_among(name, "graphml gexf html table ") : slice_opens(line, "?!");
}

static bool is_dot(const Head *head) {
    Slice rest = head->text, word = take_name(&rest);
    if (!slice_is_among(word, "graph digraph strict "))
        return slice_starts(head->text, "/*");
    size_t name = 0;
    while (name < rest.length && !is_one_of(rest.start[name], "{[\n"))
        name += rest.start[name] == '"' && group_length(slice_from(rest, name))
                    ? group_length(slice_from(rest, name))
                    : 1;
    rest = slice_skip_blanks(slice_from(rest, name));
    return slice_opens(rest, "{") && !slice_starts(rest, "{}\n") && !slice_starts(rest, "{'");
}

static bool is_gml(const Head *head) {
    Slice rest = head->text;
    for (Slice key; (key = take_name(&rest)).length; rest = slice_skip_blanks(rest)) {
        rest = slice_skip_blanks(rest);
        if (slice_is(key, "graph"))
            return slice_opens(rest, "[");
        if (!slice_is_among(key, "creator version comment "))
            break;
        if (slice_opens(rest, "\""))
            rest = slice_from(rest, group_length(rest));
        else
            take_word(&rest);
    }
    return false;
}

static bool is_dimacs(const Head *head) {
    size_t comments = 0, edges = 0;
    for (size_t i = 0; i < head->count; i++) {
        Slice rest = head->lines[i], kind = take_word(&rest), second = take_word(&rest);
        bool third_is_count = slice_is_count(take_word(&rest));
        if (slice_is_among(kind, "p ") && third_is_count &&
            (slice_is_among(second, "edge edges col sp ") ||
             (i == comments && take_word(&rest).length)))
            return true;
        comments += slice_is_among(kind, "c ");
        edges += slice_is_among(kind, "e ") && third_is_count && slice_is_count(second);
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

static bool is_code(Context *context, Slice word) {
    return graph6_is_valid(context, word.start, word.length);
}

/* Whether it has only graph6's characters, and one that labels seldom have. */
static bool looks_like_code(Slice word) {
    bool marked = word.length && strchr(":;&", *word.start);
    if (marked + graph6_span(word.start + marked, word.length - marked) < word.length)
        return false;
    return marked ||
           (slice_has_any(word, "?@[\\]^`{|}~") && (*word.start != '@' || word.length == 1));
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

static size_t count_cells(Slice line) {
    size_t count = 0;
    Cutter cutter = cutter_of(line, ' ');
    for (size_t column = 1; take_cell(&cutter, &line); column++)
        count = line.length ? column : count;
    return count;
}

typedef enum Verdict { UNLIKE, DOUBTFUL, LIKE } Verdict;

/* `Bo Cy` is an edge, and also a graph with a name. Such lines are taken for graphs if all are
 * valid, and their names do not look like vertices. */
static Verdict judge_codes(Context *context, const Head *head) {
    size_t sure = 0, named = 0, rows = 0, code_names = 0, like_labels = 0;
    for (size_t i = 0; i < head->count; i++) {
        CodeLine line = code_line_split(head->lines[i]);
        bool valid = is_code(context, line.code) && !slice_is_among(line.code, "false ");
        Slice row = head->lines[i];
        size_t width = slice_unwrap(&row) ? 2 : count_cells(row);
        if (slice_starts(row, ">>") || (valid && width == 1) ||
            (looks_like_code(line.code) &&
             (valid || !slice_has_any(slice_from(head->lines[i], 1), ",;") || width == 1))) {
            sure++;
        } else if (valid) {
            named++;
            take_word(&row);
            Slice second = take_word(&row);
            code_names += is_code(context, second);
            like_labels += starts_a_line(head, second) || has_stray_bits(line.code);
        } else {
            rows += line.code.length && (width > 1 || isdigit((uint8_t)*line.code.start));
        }
    }
    if (sure + named < rows)
        return UNLIKE;
    if (sure || !named)
        return LIKE;
    return rows || like_labels || code_names == named ? DOUBTFUL : LIKE;
}

/* What `showg -e` writes: a title, the numbers of vertices and edges, and the edges. */
static bool is_showg_edges(const Head *head) {
    if (head->count < 2 || !line_is_showg_title(head->lines[0]))
        return false;
    Slice title = head->lines[0], size = head->lines[1], order = take_word(&size);
    title.length--; /* its full stop */
    for (int skipped = 0; skipped < 3; skipped++)
        take_word(&title);
    return slices_equal(take_word(&title), order) && slice_is_count(take_word(&size)) &&
           !take_word(&size).length;
}

/* Refuses a table whose codes are in a later column than the first. */
static zm_status refuse_table_of_codes(const Parser *parser, const Head *head) {
    if (head->count < 2)
        return ZM_OK;
    Cutter titles = cutter_of(head->lines[0], ' ');
    Cutter cells = cutter_of(head->lines[1], titles.separator);
    Slice title, cell;
    for (size_t i = 0; take_cell(&titles, &title) && take_cell(&cells, &cell); i++)
        if (i && is_code_column(title) && is_code(parser->context, cell))
            return fail_file(parser,
                             "it is a table with its graphs in column %zu: move that column to the "
                             "front, or take it out as with  cut -f %zu",
                             i + 1, i + 1);
    return ZM_OK;
}

/* Spares the other tests, which are slow on a line of a megabyte. No label is such a long code. */
static bool starts_with_long_code(Context *context, const Head *head) {
    enum { LONG = 64 };
    Slice code = head->count ? code_line_split(head->lines[0]).code : (Slice){0};
    return code.length >= LONG && is_code(context, code);
}

/* networkx starts its adjacency lists with the command that wrote them, and the time. */
static bool has_networkx_banner(Slice start) {
    start = slice_skip_blanks(start);
    return slice_opens(take_line_from(&start), "#") && slice_starts(start, "# GMT");
}

/* The format that marks in the text name, or GRAPH_ANY. `start` has the comments too. */
static GraphFormat marked_format(Slice start, Slice banner, const Head *head) {
    if (is_matrix_market_banner(banner))
        return GRAPH_MARKET;
    if (is_konect_banner(banner) || !head->count)
        return GRAPH_EDGES;
    if (has_networkx_banner(start))
        return GRAPH_LISTS;
    if (starts_with_literal(head->text))
        return GRAPH_ANY;
    Slice line = head->lines[0];
    if (is_xml(line))
        return GRAPH_GRAPHML;
    if (slice_starts(line, "*vertices") || slice_starts(line, "*network"))
        return GRAPH_PAJEK;
    if (is_dot(head))
        return GRAPH_DOT;
    if (is_gml(head))
        return GRAPH_GML;
    if (is_showg_edges(head))
        return GRAPH_COUNTED;
    if (is_dimacs(head))
        return GRAPH_DIMACS;
    return has_colon_lists(head)       ? GRAPH_LISTS
           : line_is_showg_title(line) ? GRAPH_MATRIX
                                       : GRAPH_ANY;
}

zm_status sniff_format(Parser *parser, GraphFormat *out) {
    Head head;
    Slice start, banner;
    TRY(parser_head(parser, &head));
    *out = GRAPH_CODES;
    if (starts_with_long_code(parser->context, &head))
        return ZM_OK;
    TRY(parser_banner(parser, &banner));
    TRY(reader_peek(parser->reader, 0, &start.start, &start.length));
    const char *foreign = head.count ? foreign_format(parser, &head) : NULL;
    if (foreign)
        return fail_file(parser,
                         "it looks like %s, which is not read: save the graph as GraphML or GML",
                         foreign);
    TRY(refuse_table_of_codes(parser, &head));
    *out = marked_format(start, banner, &head);
    if (*out != GRAPH_ANY)
        return ZM_OK;
    Verdict codes = starts_with_literal(head.text) ? UNLIKE : judge_codes(parser->context, &head);
    if (codes == LIKE || (codes == DOUBTFUL && format_is_expected(parser, GRAPH_CODES))) {
        *out = GRAPH_CODES;
        return ZM_OK;
    }
    if (codes == DOUBTFUL && !format_is_expected(parser, GRAPH_EDGES))
        return fail_file(parser, "it may be graph6 with names or an edge list, and the two differ: "
                                 "say which with --input graph6 or --input edges");
    return try_formats(parser, out);
}
