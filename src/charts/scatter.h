/* A sequence of any length, counted into a grid of fixed size.
 *
 * The columns share the range as evenly as integers allow. The values' extent is not known
 * beforehand, so value v is counted in row (v >> shift) mod rows, and the shift grows whenever the
 * values would wrap round. */
#pragma once

#include "base/context.h"
#include "charts/outcome.h"

/* Counts stop at UINT32_MAX, since they only shade. */
typedef struct Tally {
    uint32_t count[OUTCOME_COUNT];
} Tally;

typedef struct Scatter {
    Context *context;
    Extent x, values;
    bool has_values, has_gaps; /* whether some position has a value, and whether some has none */
    bool occurs[OUTCOME_COUNT];
    int columns, rows, shift;
    int zeros;   /* so many low bits are 0 in every value, and points are given without them */
    Tally *grid; /* the rows, and then one more for the positions with no value */
} Scatter;

zm_status scatter_begin(Scatter *scatter, Context *context, Extent x, int columns, int rows);
void scatter_free(Scatter *scatter);

/* The column of x, and in `*last` the last x in that column. */
size_t scatter_column(const Scatter *scatter, int64_t x, int64_t *last);

zm_status scatter_add(Scatter *scatter, size_t column, const Sample *sample, uint64_t count);

/* A cell that is not empty, by the middle of its positions and values. */
typedef struct Point {
    Wide x;
    Sample sample; /* of several outcomes, a win for the first player gives way */
    double count;
} Point;

typedef void PointVisitor(void *user, const Point *point);
void scatter_points(const Scatter *scatter, PointVisitor *visit, void *user);
