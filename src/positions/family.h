/* Families: ranges of lists, strings, grids, trees and graphs, such as list:1..6:1..5. */
#pragma once

#include "positions/interval.h"

typedef enum FamilyKind {
    FAMILY_GRAPHS, /* which graphs.h lists. It has no name to type, and one cell, which picks one.
                    */
    FAMILY_LIST,
    FAMILY_SORTED,
    FAMILY_PERMUTATION,
    FAMILY_TEXT,
    FAMILY_GRID,
    FAMILY_TREE, /* this and the rest are lists of edges */
    FAMILY_DAG,
    FAMILY_GRAPH,
    FAMILY_CONNECTED,
    FAMILY_DIGRAPH,
    FAMILY_KIND_COUNT
} FamilyKind;

/* The most items, characters or vertices in one value. */
enum { FAMILY_MOST_CELLS = 10000000 };

typedef struct GraphSource GraphSource;

typedef struct Family {
    FamilyKind kind;
    const Parameter *parameter;
    Interval size;  /* the length, a grid's height, or the number of vertices */
    Interval width; /* of a grid */
    bool has_items; /* false for a permutation, and for edges with no weight or letter */
    Interval items; /* of each item, character or edge's label; with choices, of its index */
    Value choices;  /* a list of one-letter texts, of rising integers or of graphs; or VALUE_NONE */
    const char *word;    /* that the graphs come from, */
    GraphSource *source; /* if more of them are to come; or NULL */
} Family;

typedef struct FamilyFacts {
    const char *name;
    const char *fields;  /* as they follow the name, for messages */
    const char *example; /* of those */
    int64_t least_size;
} FamilyFacts;
extern const FamilyFacts family_table[FAMILY_KIND_COUNT];

static inline bool family_has_edges(const Family *family) { return family->kind >= FAMILY_TREE; }

/* A family's three intervals, for given values of the parameters in them. Any may be empty. */
typedef struct FamilyBounds {
    Span size, width, items;
} FamilyBounds;

/* Refuses values that are too long, and items that the parameter does not take. */
zm_status family_bounds(Context *context, const Family *family, const Value *values,
                        FamilyBounds *out);

/* Bounds that take in all of those, as the parameters run over their spans. */
FamilyBounds family_widest_bounds(const Family *family, const Span *spans);

/* A value's shape is its size and its width: a grid's columns, a graph's edges, or else 0. These
 * give the widths that go with a size, and the items, characters or edges of a shape. */
Span family_widths(const Family *family, const FamilyBounds *bounds, int64_t size);
int64_t family_cell_count(const Family *family, int64_t size, int64_t width);

/* The least and the most that one of those cells adds to a value's sum. */
Span family_cell_sums(const Family *family, const FamilyBounds *bounds);

/* How many values there are. It is exact up to 10^13, and may be infinite. */
double family_count(const Family *family, const FamilyBounds *bounds);

/* Adds the family as it could be typed. */
void family_write(Text *out, const Game *game, const Family *family);
