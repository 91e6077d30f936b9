/* A graph that is being read. A reader joins its vertices, which have labels or numbers, and then
 * builds it. Building is the one place that combines what the file says with --directed and
 * --undirected. */
#pragma once

#include "graph/parsing/text_parser.h"
#include "store/key_table.h"

/* How the file joins two vertices. --directed makes an EDGE an arc, and leaves BOTH as two. */
typedef enum Way { WAY_EDGE, WAY_FORWARD, WAY_BACK, WAY_BOTH } Way;

/* For a drawn edge, from the arrowheads at its start and at its end. */
static inline Way way_of_arrowheads(bool at_start, bool at_end) {
    return at_start ? at_end ? WAY_BOTH : WAY_BACK : at_end ? WAY_FORWARD : WAY_EDGE;
}

typedef struct Draft {
    Parser *parser;
    Edges edges, arcs;
    bool directed;   /* the file says so; this decides only if it has no edge or arc */
    bool keeps_arcs; /* build a digraph whatever the options say, for settle_direction */

    struct {
        uint64_t order, size, line; /* the line is 0 until the file states the other two */
    } stated;
    bool uses_zero, uses_order; /* as the number of a vertex */

    uint32_t order;  /* the vertices that have labels */
    KeyTable labels; /* the cell of each is its vertex + 1 */
    struct DraftVertex {
        Handle label;
        uint64_t line; /* where it was first named */
        uint32_t mark; /* these two are for the reader to set */
        bool declared;
    } * vertices;
    size_t room;
    bool has_first_edge;
    struct Edge first_edge; /* stands first in the file, but was added last */
} Draft;

Draft draft_new(Parser *parser);

/* Leaves it empty, to be used again. */
void draft_free(Draft *graph);

zm_status draft_join(Draft *graph, uint32_t from, uint32_t to, Way way);

static inline size_t draft_size(const Draft *graph) {
    return graph->edges.count + graph->arcs.count;
}

/* As graph_build. Among arcs, an edge leads both ways. Each vertex v first becomes `numbers[v]`, or
 * without those v - `first`. After this or any other build the draft is good only to be freed, and
 * so is `out` after a failure. */
zm_status draft_build(Draft *graph, uint32_t order, const uint32_t *numbers, uint32_t first,
                      Graph *out);

/* Finds an arc that lacks its reverse. */
bool graph_find_one_way(const Graph *graph, struct Edge *out);

/* For the formats that list an edge at both its ends, and were therefore read as arcs. If each arc
 * has its reverse the graph is undirected. Otherwise only the user can say. */
zm_status settle_direction(Parser *parser, uint64_t line, Graph *graph);

/* numbered.c: the file states its size, and numbers the vertices from 1, or from 0 if 0 is used. */

/* These take from `rest`, a part of the parser's line: the numbers of vertices and edges, and the
 * numbers of an edge's two ends. */
zm_status draft_take_size(Draft *graph, Slice *rest, const char *example);
zm_status draft_take_ends(Draft *graph, Slice *rest, uint32_t ends[2]);

/* Refuses a graph that has another number of edges than it states. */
zm_status draft_check_size(const Draft *graph, uint64_t found);

zm_status draft_build_numbered(Draft *graph, Graph *out);

/* labels.c: a vertex exists once the file names it. */

bool draft_find(const Draft *graph, Slice label, uint32_t *out);

/* Finds the vertex, or adds it. */
zm_status draft_vertex(Draft *graph, Slice label, uint64_t line, uint32_t *out);
zm_status draft_edge(Draft *graph, Slice from, Slice to, Way way, uint64_t line);

/* It lasts until the next vertex is added. */
Slice draft_label(const Draft *graph, uint32_t v);

bool draft_any_label(const Draft *graph, bool (*test)(Slice label));

/* Finds the first vertex that the reader has not marked as declared. */
bool draft_find_undeclared(const Draft *graph, uint32_t *out);

/* If all labels are integers the vertices go in their order, and else in the order in which they
 * were named. Two spellings of one integer are a doubt, unless the format's labels are `exact`. */
zm_status draft_build_labelled(Draft *graph, bool exact, Graph *out);

/* The same if all `order` vertices have labels. Otherwise they are called 1, 2 and so on. */
zm_status draft_build_or_number(Draft *graph, uint32_t order, bool exact, Graph *out);

/* label_checks.c */

/* For the formats in which any word may be a label, so that a typing error makes another graph.
 * It doubts the labels that are more likely something else, and warns of `Ann` beside `ann`. With
 * `in_columns` a header has told where each label starts and ends. */
zm_status draft_check_labels(const Draft *graph, bool in_columns);

/* Warns of two labels that are one text in Unicode, such as é and e with an accent after it, or
 * two that differ in the kind of a blank. */
zm_status draft_check_unicode(const Draft *graph);
