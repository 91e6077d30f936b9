/* Matrix Market: a square matrix, as its entries with their rows and columns, or as an array of all
 * of them, column by column. Of a symmetric one, only the lower half is written. */
#include "graph/format_table.h"

#include <inttypes.h>

typedef struct Market {
    Draft *graph;
    bool is_array, is_symmetric, is_skew;
    size_t least_values, most_values; /* the numbers that make an entry's value */
    bool has_lower, has_upper;
} Market;

bool is_matrix_market_banner(Slice line) {
    while (slice_opens(line, "% \""))
        line = slice_from(line, 1);
    return slice_starts(line, "MatrixMarket");
}

static zm_status read_banner(Market *market) {
    Parser *parser = market->graph->parser;
    Slice banner;
    TRY(parser_banner(parser, &banner));
    if (!is_matrix_market_banner(banner))
        return ZM_OK;
    for (Slice word, rest = banner; (word = take_word(&rest)).length;) {
        market->is_array |= slice_is_among(word, "array ");
        market->is_skew |= slice_is_among(word, "skew-symmetric ");
        market->is_symmetric |= slice_is_among(word, "symmetric skew-symmetric hermitian ");
        market->most_values += slice_is_among(word, "complex ");
    }
    market->least_values = market->is_array;
    return ZM_OK;
}

static zm_status read_size(Market *market) {
    Draft *graph = market->graph;
    Parser *parser = graph->parser;
    Slice rest = parser->line;
    TRY(draft_take_size(graph, &rest, "10 10 15"));
    uint64_t order = graph->stated.order;
    if (graph->stated.size != order)
        return fail_here(parser,
                         "the matrix has %" PRIu64 " rows and %" PRIu64
                         " columns, but that of a graph is square",
                         order, graph->stated.size);
    if (market->is_array)
        graph->stated.size = market->is_symmetric
                                 ? order * (order + 1) / 2 - market->is_skew * order
                                 : order * order;
    if ((!market->is_array && !slice_to_count(take_word(&rest), &graph->stated.size)) ||
        take_word(&rest).length)
        return fail_quoting(parser, "should give the numbers of rows%s",
                            market->is_array ? " and columns" : ", columns and entries");
    if (!graph->stated.size && parser->must_fit && !parser->is_expected)
        return fail_here(parser, "a matrix without entries is likelier a loop of weight 0");
    return ZM_OK;
}

static zm_status read_value(const Market *market, Slice rest, bool *is_zero) {
    size_t count = 0;
    bool all_numbers = true;
    *is_zero = true;
    for (Slice word; (word = take_word(&rest)).length; count++) {
        int sign = 0;
        all_numbers &= slice_to_sign(word, &sign);
        *is_zero &= !sign;
    }
    *is_zero &= count > 0;
    if (all_numbers && count >= market->least_values && count <= market->most_values)
        return ZM_OK;
    return fail_quoting(market->graph->parser, "should be an entry, such as '%s'",
                        market->is_array ? "1.5" : "2 1 1.5");
}

/* `at` is the row and the column of an array's entry, and moves on to the next. */
static zm_status read_entry(Market *market, uint32_t at[2]) {
    Draft *graph = market->graph;
    Parser *parser = graph->parser;
    Slice rest = parser->line;
    uint32_t ends[2] = {at[0], at[1]};
    if (!market->is_array)
        TRY(draft_take_ends(graph, &rest, ends));
    else if (at[0]++ == graph->stated.order)
        at[0] = ++at[1] * market->is_symmetric + (market->is_skew || !market->is_symmetric);
    bool is_zero;
    TRY(read_value(market, rest, &is_zero));
    if (is_zero && market->is_array)
        return ZM_OK;
    if (is_zero && ends[0] != ends[1])
        return doubt_at(parser, parser->number, "it is no edge",
                        "give an edge another weight, or add --input mtx for no edge",
                        "the entry is 0, so it may be no edge, or an edge of no weight");
    market->has_lower |= ends[0] > ends[1];
    market->has_upper |= ends[0] < ends[1];
    return draft_join(graph, ends[0], ends[1], market->is_symmetric ? WAY_BOTH : WAY_FORWARD);
}

/* A general matrix is directed, unless it is symmetric. One that has only a triangle may also be
 * half of a symmetric one. */
zm_status read_matrix_market(Draft *graph, Graph *out, bool *found) {
    Parser *parser = graph->parser;
    Market *market = &(Market){.graph = graph, .most_values = 1};
    TRY(read_banner(market));
    TRY(parser_next(parser));
    *found = parser->line.start != NULL;
    if (!*found)
        return ZM_OK;
    TRY(read_size(market));
    uint32_t at[2] = {1 + market->is_skew, 1};
    for (uint64_t count = 0;; count++) {
        TRY(parser_next(parser));
        if (!parser->line.start || count == graph->stated.size) {
            TRY(draft_check_size(graph, count + (parser->line.start != NULL)));
            break;
        }
        TRY(read_entry(market, at));
    }
    TRY(draft_build_numbered(graph, out));
    if (market->has_lower && market->has_upper && graph_find_one_way(out, &(struct Edge){0}))
        return ZM_OK;
    return settle_direction(parser, graph->stated.line, out);
}
