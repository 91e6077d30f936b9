/* Positions on a plane, counted into cells that each cover the same rectangle of them. */
#pragma once

#include "base/context.h"
#include "charts/palette.h"

/* MapCell i covers the `step` integers from low + i * step. */
typedef struct Division {
    int64_t low;
    uint64_t step;
    int cells;
} Division;

/* One integer to a cell if there are no more than `unbinned`, or else at most `binned` cells. */
Division division_of(Extent extent, int unbinned, int binned);

/* What the cells cover, which may end past the last position. */
Extent division_extent(Division division);

/* The cell of a value, and in `*more` how many values after it are in that cell too. */
static inline size_t division_cell(Division division, int64_t value, uint64_t *more) {
    uint64_t offset = (uint64_t)value - (uint64_t)division.low;
    *more = division.step - 1 - offset % division.step;
    return (size_t)(offset / division.step);
}

typedef union MapCell {
    double outcomes[OUTCOME_COUNT];
    struct {
        double valued, gaps;
        union {
            double sum;       /* of each value less the map's base */
            unsigned classes; /* a bit for each that occurs */
        };
    };
} MapCell;

typedef struct Map {
    Wide base;
    Extent values; /* after map_settle, of the cells' means */
    Context *context;
    Division x, y;
    MapCell *cells; /* by rows, from the least y */
    double outcomes[OUTCOME_COUNT];
    bool of_values;  /* or else of outcomes */
    bool of_classes; /* whether the values are classes, which have no mean */
    unsigned classes;
    bool has_values;          /* that are numbers */
    bool has_gaps, has_mixes; /* after map_settle: whether a cell has no value, or two outcomes */
} Map;

zm_status map_begin(Map *map, Context *context, Division x, Division y, bool of_values);
void map_free(Map *map);
void map_add(Map *map, size_t index, const Sample *sample, uint64_t count);

/* Call it after the last addition. It drops so many low bits, which are 0 in every value. */
void map_settle(Map *map, int zeros);

static inline bool map_is_binned(const Map *map) { return map->x.step > 1 || map->y.step > 1; }

typedef enum ShadeKind { SHADE_EMPTY, SHADE_OUTCOME, SHADE_MIX, SHADE_VALUE, SHADE_GAP } ShadeKind;

/* How a cell looks. */
typedef struct Shade {
    ShadeKind kind;
    Colour colour;
    Outcome outcome;
    double share; /* of the way from the least value to the most */
    Wide value;   /* the mean, rounded */
} Shade;

Shade map_shade(const Map *map, int column, int row);
Shade class_shade(int place);

/* For the legend of a map that has mixes: their mean colour. */
Colour map_mix_colour(const Map *map);
