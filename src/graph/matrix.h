/* A row of an adjacency matrix: entries with separators between them, or packed as in `0110`. */
#ifndef GRAPH_MATRIX_H
#define GRAPH_MATRIX_H

#include "graph/parser.h"

typedef struct RowShape {
    size_t width;
    size_t bits, integers; /* how many entries are 0 or 1, and how many are integers */
    bool packed;
} RowShape;

RowShape row_shape(Slice line);

#endif
