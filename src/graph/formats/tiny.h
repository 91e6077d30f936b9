/* Decodes graph6 of up to 16 vertices in a few nanoseconds, for a census.
 *
 * A bit's place in the code does not depend on the order, so one table serves all: for each place
 * and each character, the matrix that its six bits stand for, with a row in 16 bits. A graph is the
 * union of one entry for each character. */
#pragma once

#include "graph/graph.h"

enum { TINY_ORDER = 16, TINY_PLACES = 20 };

typedef uint16_t TinyRows __attribute__((vector_size(16)));

typedef struct TinyTable {
    TinyRows matrix[TINY_PLACES][64][2];
} TinyTable;

/* Fills a table of zero bytes. */
void tiny_table_fill(TinyTable *table);

/* If `line` starts with such a code and then a newline, sets the graph's order, rows and direction,
 * and returns the code's length. Otherwise it returns 0, and graph6_decode has to judge. The text
 * must have a newline somewhere. */
static inline size_t tiny_decode(const TinyTable *table, const char *line, Graph *out) {
    unsigned order = (unsigned)(unsigned char)line[0] - '?';
    if (order > TINY_ORDER)
        return 0;
    unsigned bits = order * (order - 1) / 2, places = (bits + 5) / 6, sextet = 0;
    TinyRows low = {0}, high = {0};
    for (unsigned place = 0; place < places; place++) {
        sextet = (unsigned)(unsigned char)line[1 + place] - '?';
        if (sextet >= 64)
            return 0;
        low |= table->matrix[place][sextet][0];
        high |= table->matrix[place][sextet][1];
    }
    if (line[1 + places] != '\n' || sextet & ((1U << (6 * places - bits)) - 1))
        return 0;
    uint16_t rows[TINY_ORDER];
    memcpy(rows, &low, sizeof low);
    memcpy(rows + 8, &high, sizeof high);
#pragma GCC unroll 16
    for (unsigned v = 0; v < TINY_ORDER; v++)
        out->row[v] = rows[v];
    out->order = order;
    out->directed = false;
    return 1 + places;
}
