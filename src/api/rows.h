/* The row that zm_field and the typed getters read. */
#pragma once

#include "base/slice.h"
#include "question/row.h"

/* It starts as zero bytes. A row that is lent for a callback hides the one that is kept. */
typedef struct LatestRow {
    const char *const *names;
    const Value *cells;
    size_t count;

    /* One block from malloc, with the cells first. It outlives the question, and so its budget. */
    Value *kept;
    const char *kept_names[ROW_ROOM];
    size_t kept_count;

    Text spelt[ROW_ROOM]; /* the cells that zm_field was asked for */
    bool ran_out;         /* of memory to spell one */
} LatestRow;

/* Copies a row, to read after the question. */
zm_status latest_row_keep(Context *context, LatestRow *row, const char *const *names,
                          const Value *cells, size_t count);
void latest_row_clear(LatestRow *row);

/* Shows a row without copying it. Taking it back tells whether zm_field had the memory it needed.
 */
void latest_row_lend(LatestRow *row, const char *const *names, const Value *cells, size_t count);
bool latest_row_take_back(LatestRow *row);

/* Gives `count` if the name is not among a row's. */
size_t name_index(const char *const *names, size_t count, Slice name);

/* Refuses a name that is not among a row's. */
void say_no_field(Context *context, const char *name, const char *const *names, size_t count);
#define refuse_field(...) (say_no_field(__VA_ARGS__), ZM_BAD_INPUT)

/* Gives an integer cell. One that does not fit is ZM_LIMIT, and one of another type ZM_BAD_INPUT.
 */
zm_status cell_integer(Context *context, const char *name, const Value *cell, int64_t *out);
