/* A graph whose file states its size, and numbers its vertices: from 1, or from 0 if 0 is used. */
#ifndef GRAPH_PARSING_NUMBERED_H
#define GRAPH_PARSING_NUMBERED_H

#include "graph/parsing/pairs.h"

typedef struct Numbered {
    Parser *parser;
    Pairs pairs;
    uint64_t order, size; /* as stated */
    uint64_t line;        /* of the statement, or 0 before it */
    bool uses_zero, uses_order;
} Numbered;

static inline Numbered numbered_new(Parser *parser) {
    return (Numbered){.parser = parser, .pairs = pairs_new(parser->context)};
}

/* Takes the numbers of vertices and edges from `rest`, a part of the parser's line. */
zm_status numbered_take_size(Numbered *graph, Slice *rest, const char *example);

/* Takes the numbers of an edge's two ends. */
zm_status numbered_take_ends(Numbered *graph, Slice *rest, uint32_t ends[2]);

/* Refuses a graph that has another number of edges than it states. */
zm_status numbered_check_size(const Numbered *graph, uint64_t found);

/* The pairs are then good only to be freed. */
zm_status numbered_build(Numbered *graph, Graph *out);

#endif
