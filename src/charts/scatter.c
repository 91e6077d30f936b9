#include "charts/scatter.h"

#include "base/memory.h"

#include <string.h>

static UWide positions(const Scatter *scatter) {
    return (UWide)(scatter->x.high - scatter->x.low + 1);
}

static Tally *new_grid(const Scatter *scatter) {
    return memory_new(scatter->context, ((size_t)scatter->rows + 1) * (size_t)scatter->columns,
                      sizeof(Tally));
}

zm_status scatter_begin(Scatter *scatter, Context *context, Extent x, int columns, int rows) {
    *scatter = (Scatter){.context = context, .x = x, .rows = 2};
    scatter->columns = positions(scatter) < (UWide)columns ? (int)positions(scatter) : columns;
    while (scatter->rows < rows)
        scatter->rows *= 2;
    scatter->grid = new_grid(scatter);
    return scatter->grid ? ZM_OK : ZM_LIMIT;
}

void scatter_free(Scatter *scatter) { memory_free(scatter->context, scatter->grid); }

static Wide first_in_column(const Scatter *scatter, size_t column) {
    UWide columns = (UWide)scatter->columns;
    return scatter->x.low + (Wide)((positions(scatter) * column + columns - 1) / columns);
}

size_t scatter_column(const Scatter *scatter, int64_t x, int64_t *last) {
    size_t column =
        (size_t)((UWide)(x - scatter->x.low) * (UWide)scatter->columns / positions(scatter));
    *last = (int64_t)(first_in_column(scatter, column + 1) - 1);
    return column;
}

static Tally *row_of(const Scatter *scatter, Wide level) {
    return scatter->grid + (size_t)(level & (scatter->rows - 1)) * (size_t)scatter->columns;
}

static Tally *row_of_gaps(const Scatter *scatter) {
    return scatter->grid + (size_t)scatter->rows * (size_t)scatter->columns;
}

static void add_count(uint32_t *total, uint64_t count) {
    *total = count < UINT32_MAX - *total ? *total + (uint32_t)count : UINT32_MAX;
}

static zm_status coarsen(Scatter *scatter, int shift) {
    Scatter old = *scatter;
    Tally *grid = new_grid(scatter);
    if (!grid)
        return ZM_LIMIT;
    scatter->grid = grid;
    scatter->shift = shift;
    for (Wide level = old.values.low >> old.shift; level <= old.values.high >> old.shift; level++) {
        const Tally *from = row_of(&old, level);
        Tally *to = row_of(scatter, level >> (shift - old.shift));
        for (int column = 0; column < old.columns; column++)
            for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
                add_count(&to[column].count[outcome], from[column].count[outcome]);
    }
    memcpy(row_of_gaps(scatter), row_of_gaps(&old), (size_t)old.columns * sizeof(Tally));
    scatter_free(&old);
    return context_poll(scatter->context);
}

static zm_status admit(Scatter *scatter, Wide value) {
    Extent wider = scatter->has_values ? scatter->values : (Extent){value, value};
    wider.low = value < wider.low ? value : wider.low;
    wider.high = value > wider.high ? value : wider.high;
    int shift = scatter->shift;
    while ((UWide)(wider.high >> shift) - (UWide)(wider.low >> shift) >= (UWide)scatter->rows)
        shift++;
    if (shift > scatter->shift)
        TRY(coarsen(scatter, shift));
    scatter->values = wider;
    scatter->has_values = true;
    return ZM_OK;
}

zm_status scatter_add(Scatter *scatter, size_t column, const Sample *sample, uint64_t count) {
    Wide value = sample->value;
    if (sample->has_value &&
        (!scatter->has_values || value < scatter->values.low || value > scatter->values.high))
        TRY(admit(scatter, value));
    Tally *row =
        sample->has_value ? row_of(scatter, value >> scatter->shift) : row_of_gaps(scatter);
    add_count(&row[column].count[sample->outcome], count);
    scatter->has_gaps |= !sample->has_value;
    scatter->occurs[sample->outcome] = true;
    return ZM_OK;
}

static void visit_row(const Scatter *scatter, const Tally *row, Sample sample, PointVisitor *visit,
                      void *user) {
    for (size_t column = 0; column < (size_t)scatter->columns; column++) {
        const uint32_t *count = row[column].count;
        Point point = {.sample = sample, .count = (double)count[0] + count[1] + count[2]};
        if (point.count == 0)
            continue;
        point.sample.outcome = count[OUTCOME_SECOND] ? OUTCOME_SECOND
                               : count[OUTCOME_DRAW] ? OUTCOME_DRAW
                                                     : OUTCOME_FIRST;
        Wide first = first_in_column(scatter, column);
        point.x = first + (first_in_column(scatter, column + 1) - first) / 2;
        visit(user, &point);
    }
}

void scatter_points(const Scatter *scatter, PointVisitor *visit, void *user) {
    Extent values = scatter->values;
    Wide size = (Wide)1 << scatter->shift;
    for (Wide level = values.low >> scatter->shift;
         scatter->has_values && level <= values.high >> scatter->shift; level++) {
        Wide middle = level * size + size / 2;
        middle = middle < values.low ? values.low : middle > values.high ? values.high : middle;
        visit_row(scatter, row_of(scatter, level),
                  (Sample){.has_value = true, .value = middle >> scatter->zeros}, visit, user);
    }
    visit_row(scatter, row_of_gaps(scatter), (Sample){0}, visit, user);
}
