/* The first row of an edge list may be an edge or a header. That shows only once the others are
 * read, so it is kept. */
#ifndef GRAPH_FORMATS_EDGE_HEADER_H
#define GRAPH_FORMATS_EDGE_HEADER_H

#include "graph/parsing/labels.h"

typedef struct FirstRow {
    Text text;
    Cells cells; /* in `text` */
    uint64_t line;
    size_t margin, margin_tabs; /* as the parser's */
    size_t ends[2];             /* the columns of the two ends */
    bool names_ends;            /* as `source,target` does */
    bool has_row_numbers;       /* it leaves a column for them before the ends, so it is a header */
} FirstRow;

/* The size of a graph, as the comments of SNAP and KONECT give it. Zero bytes are none. */
typedef struct StatedSize {
    uint64_t order, size, line;
} StatedSize;

zm_status find_stated_size(Parser *parser, bool is_konect, StatedSize *out);

/* Takes the titles that a spreadsheet has above its header: rows that are unlike the header. */
zm_status skip_titles(Parser *parser);

/* Finds the columns of the ends, with the help of the `next` row, which is on the parser's line. */
zm_status first_row_find_ends(const Parser *parser, FirstRow *first, const Cells *next);

/* Decides whether the first row is an edge or a header. `graph` has all the other rows. */
zm_status first_row_judge(Parser *parser, const FirstRow *first, const Labelled *graph,
                          bool *is_edge);

#endif
