#include "engines/grid/grid_layout.h"

#include "base/wide.h"

#include <stdlib.h>
#include <string.h>

/* A diamond of this radius is met in one pass, which costs less than two passes of a cross. */
enum { FIRST_STRIDE = 2 };

/* The number of parts of this size that hold `count`, which is positive. */
static int64_t parts(int64_t count, int64_t size) { return (count - 1) / size + 1; }

static const GridKernel *choose_kernel(Kernel kernel) {
    switch (kernel) {
#if defined(__x86_64__)
    case KERNEL_AVX2:
        return &grid_kernel_avx2;
    case KERNEL_AVX512:
        return &grid_kernel_avx512;
#elif defined(__aarch64__)
    case KERNEL_NEON:
        return &grid_kernel_neon;
#elif defined(__wasm__)
    case KERNEL_SIMD128:
        return &grid_kernel_simd128;
#endif
    default:
        return &grid_kernel_scalar;
    }
}

static UWide board_bytes(const Grid *grid, Kernel kernel) {
    UWide vector = 8 * (UWide)choose_kernel(kernel)->lanes;
    UWide bytes =
        (UWide)least(grid->rows, grid->columns) * (UWide)parts(most(grid->rows, grid->columns), 8);
    return (bytes + vector - 1) & ~(vector - 1);
}

double layout_bytes(const Grid *grid, Kernel kernel) {
    return (double)parts(grid->rows, 2) * (double)parts(grid->columns, 2) *
           (double)board_bytes(grid, kernel);
}

Layout layout_new(const Grid *grid, Kernel kernel) {
    int64_t rows = least(grid->rows, grid->columns), columns = most(grid->rows, grid->columns);
    GridCell quarter = {parts(rows, 2), parts(columns, 2)};
    return (Layout){
        .kernel = choose_kernel(kernel),
        .turned = grid->rows > grid->columns,
        .rows = rows,
        .columns = columns,
        .chaser_reach = least(grid->chaser_reach, rows + columns - 2),
        .runner_reach = least(grid->runner_reach, rows + columns - 2),
        .quarter = quarter,
        .boards = (size_t)(quarter.x * quarter.y),
        .row_bytes = (size_t)parts(columns, 8),
        .words = (size_t)board_bytes(grid, kernel) / 8,
    };
}

/* A cell more than `done` away is at least done / 2 + 1 away along one axis. So a step of that
 * length towards it does not pass it, and stays on the board. */
size_t layout_step_lengths(int64_t reach, int64_t lengths[MAX_STEPS]) {
    size_t count = 0;
    for (int64_t done = 0; done < reach; done += lengths[count++])
        lengths[count] = least(done / 2 + 1, reach - done);
    return count;
}

static void add_offset(const Layout *layout, Stride *stride, int64_t x, int64_t y) {
    if (llabs(x) >= layout->rows || llabs(y) >= layout->columns)
        return;
    stride->extent = (GridCell){most(stride->extent.x, x), most(stride->extent.y, y)};
    stride->boards[stride->count] = (ptrdiff_t)(x * layout->quarter.y + y);
    stride->offsets[stride->count++] = (GridCell){x, y};
}

static void make_diamond(const Layout *layout, Stride *stride, int64_t radius) {
    stride->extent = (GridCell){0, 0};
    stride->count = 0;
    for (int64_t x = -radius; x <= radius; x++)
        for (int64_t y = llabs(x) - radius; y <= radius - llabs(x); y++)
            add_offset(layout, stride, x, y);
}

static void make_cross(const Layout *layout, Stride *stride, int64_t length) {
    make_diamond(layout, stride, 0);
    add_offset(layout, stride, -length, 0);
    add_offset(layout, stride, 0, -length);
    add_offset(layout, stride, 0, length);
    add_offset(layout, stride, length, 0);
}

size_t layout_strides(const Layout *layout, Stride strides[MAX_STEPS]) {
    int64_t lengths[MAX_STEPS];
    size_t steps = layout_step_lengths(layout->chaser_reach, lengths), count = 0;
    /* The diamond stands for the first steps, which have length 1. */
    make_diamond(layout, &strides[count++], least(layout->chaser_reach, FIRST_STRIDE));
    for (size_t i = FIRST_STRIDE; i < steps; i++)
        make_cross(layout, &strides[count++], lengths[i]);
    return count;
}

void layout_fill(const Layout *layout, uint64_t *board, int64_t first, int64_t end) {
    unsigned char *row = (unsigned char *)board;
    for (int64_t y = first; y < end; y++)
        row[y / 8] |= (unsigned char)(1U << y % 8);
    for (size_t x = 1; x < (size_t)layout->rows; x++)
        memcpy(row + x * layout->row_bytes, row, layout->row_bytes);
}

Spread layout_spread(const Layout *layout, int64_t length, uint64_t *masks) {
    uint64_t *has_left = masks, *has_right = masks + layout->words;
    layout_fill(layout, has_left, length, layout->columns);
    layout_fill(layout, has_right, 0, layout->columns - length);
    size_t row_bytes = length < layout->rows ? (size_t)length * layout->row_bytes : 0;
    return (Spread){(size_t)length, row_bytes, has_left, has_right};
}

/* Copies whole words. What spills past a row is overwritten by the next. */
static void reverse_rows(const Layout *layout, uint64_t *out, const uint64_t *in) {
    size_t rows = (size_t)layout->rows, size = layout->row_bytes;
    for (size_t x = 0; x < rows; x++) {
        char *to = (char *)out + x * size;
        const char *from = (const char *)in + (rows - 1 - x) * size;
        if (size <= 8)
            memcpy(to, from, 8);
        else
            memcpy(to, from, size);
    }
}

/* Reversing the whole string of bits mirrors both ways at once. */
void layout_mirror(const Layout *layout, Mirror mirror, uint64_t *out, const uint64_t *in,
                   uint64_t *spare) {
    size_t bits = layout_bit(layout, (GridCell){layout->rows - 1, layout->columns});
    if (mirror == MIRROR_ROWS) {
        reverse_rows(layout, out, in);
    } else if (mirror == MIRROR_COLUMNS) {
        reverse_rows(layout, spare, in);
        layout->kernel->reverse(out, spare, bits);
    } else {
        layout->kernel->reverse(out, in, bits);
    }
}
