/* table --pivot: one field, with a column for each value of one range, and a row for each choice of
 * the other ranges. The cells are held until the last is known. */
#pragma once

#include "question/axes.h"
#include "question/question.h"
#include "question/row.h"
#include "store/key_table.h"

extern const Option option_pivot;

/* A value's place on its axis, in bytes that memcmp puts in order. An integer is its own rank.
 * Other values are ranked as the ranges list them, by their index in `kept`. */
typedef struct Rank {
    unsigned char is_kept, number[8];
} Rank;

/* It starts as zeros. */
typedef struct Pivot {
    Question *question; /* NULL without the option */
    Field field;
    /* The ranges that head the rows, and last the one that heads the columns. */
    size_t places[MAX_PARAMETERS + 1]; /* among a position's values */
    AxisName names[MAX_PARAMETERS + 1];
    size_t count;
    /* If not 0, that number of a graph's name heads the columns, as 4 in grid:3x4 is the second.
     * The rest of the name is then the last of the ranges that head the rows. */
    size_t graph_size;

    /* Each table leads to an index of `kept`, plus 1. */
    ListBuilder kept;
    KeyTable heads;   /* from the spelling of each value of a range that is no integer */
    KeyTable cells;   /* from a cell's ranks, one for each of `places` */
    KeyTable columns; /* the last rank of each cell; it leads nowhere */
    Text key;
} Pivot;

/* Reads the option, and refuses what makes no such table. `row` has the fields that were chosen. */
zm_status pivot_begin(Pivot *pivot, Question *question, const Row *row);
void pivot_free(Pivot *pivot);

/* Call it for every position in turn. `cell` is NULL for one that is left out. */
zm_status pivot_add(Pivot *pivot, const Value *values, const Value *cell);

Value pivot_ranked_value(const Pivot *pivot, const Rank *rank);

/* Prints all but the footer. */
zm_status pivot_print(Pivot *pivot);
