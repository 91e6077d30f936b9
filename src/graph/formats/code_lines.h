/* A file of nauty's codes. One thread takes its lines in bulk, and any thread decodes them. */
#pragma once

#include "graph/graph.h"
#include "graph/parsing/text_parser.h"

/* A line is an optional header such as `>>graph6<<`, a code, and an optional name after a blank.
 * It may also be a spreadsheet's row, with the code in its first cell. */
typedef struct CodeLine {
    Slice code; /* empty on a line that has no graph */
    Slice name;
} CodeLine;

CodeLine code_line_split(Slice line);

/* Whether it is the title of a column of codes. None of those is a code. */
bool is_code_column(Slice title);

/* As graph6_decode, for a code from code_lines_take. The graph gets no name. */
zm_status code_line_decode(Context *context, Slice code, Direction direction, Graph *out);

/* Whole lines, each with its newline, that need no earlier line to be decoded. */
typedef struct CodeLines {
    Text text;
    uint64_t first_line, count; /* `count` is of the lines that have a code */
    uint32_t largest; /* the greatest order that a line states, or MAX_ORDER if that is more */
} CodeLines;

/* A rough cost of solving a graph: 1 for one of a census, and more for a larger one. */
static inline uint64_t effort_for_order(uint64_t order) {
    enum { CENSUS_ORDER = 12, VAST_ORDER = 1 << 16 };
    order = order < VAST_ORDER ? order : VAST_ORDER;
    return order <= CENSUS_ORDER ? 1 : order * order * order / 256;
}

/* Replaces `lines` by the next ones, up to about `effort`. Where they end depends on the text
 * alone. An incremental line is rewritten as plain sparse6; for that, `latest` keeps the last code
 * from one call to the next. `*ended` tells whether the file has no more. */
zm_status code_lines_take(Reader *reader, Text *latest, uint64_t effort, CodeLines *lines,
                          bool *ended);
