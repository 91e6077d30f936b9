#include "engines/plain_grid.h"

#include "support/support.h"

#include <stdlib.h>

/* The cells within a jump of each cell, at [cell * cells], and how many they are. */
typedef struct Jumps {
    int64_t *targets, *counts;
} Jumps;

static int64_t *new_numbers(int64_t count, int64_t value) {
    int64_t *numbers = malloc((size_t)count * sizeof *numbers);
    if (!numbers)
        abort();
    for (int64_t i = 0; i < count; i++)
        numbers[i] = value;
    return numbers;
}

static Jumps list_jumps(const Grid *grid, int64_t reach) {
    int64_t width = grid->columns, cells = grid->rows * width;
    Jumps jumps = {new_numbers(cells * cells, 0), new_numbers(cells, 0)};
    for (int64_t from = 0; from < cells; from++)
        for (int64_t x = 0; x < grid->rows; x++)
            for (int64_t y = 0; y < width; y++)
                if (llabs(from / width - x) + llabs(from % width - y) <= reach)
                    jumps.targets[from * cells + jumps.counts[from]++] = x * width + y;
    return jumps;
}

/* The positions, with the chaser to move, that are won and not yet followed back. */
typedef struct Queue {
    int64_t *positions, head, tail;
} Queue;

static void lose(PlainGrid *plain, const Jumps *chasers, Queue *queue, int64_t chaser,
                 int64_t runner, int64_t jumps) {
    plain->after_jump[chaser * plain->cells + runner] = jumps;
    for (int64_t i = 0; i < chasers->counts[chaser]; i++) {
        int64_t position = chasers->targets[chaser * plain->cells + i] * plain->cells + runner;
        if (plain->before_jump[position] == GRID_NEVER) {
            plain->before_jump[position] = jumps + 1;
            queue->positions[queue->tail++] = position;
        }
    }
}

PlainGrid plain_grid_solve(const Grid *grid) {
    int64_t cells = grid->rows * grid->columns, positions = cells * cells;
    PlainGrid plain = {cells, new_numbers(positions, GRID_NEVER),
                       new_numbers(positions, GRID_NEVER)};
    Jumps chasers = list_jumps(grid, grid->chaser_reach);
    Jumps runners = list_jumps(grid, grid->runner_reach);
    Queue queue = {.positions = new_numbers(positions, 0)};
    int64_t *refuted = new_numbers(positions, 0);

    for (int64_t cell = 0; cell < cells; cell++)
        lose(&plain, &chasers, &queue, cell, cell, 0);
    while (queue.head < queue.tail) {
        int64_t won = queue.positions[queue.head++], chaser = won / cells, target = won % cells;
        for (int64_t i = 0; i < runners.counts[target]; i++) {
            int64_t runner = runners.targets[target * cells + i];
            if (++refuted[chaser * cells + runner] == runners.counts[runner] && runner != chaser)
                lose(&plain, &chasers, &queue, chaser, runner, plain.before_jump[won]);
        }
    }
    int64_t *scratch[] = {chasers.targets, chasers.counts,  runners.targets,
                          runners.counts,  queue.positions, refuted};
    for (size_t i = 0; i < COUNT_OF(scratch); i++)
        free(scratch[i]);
    return plain;
}

void plain_grid_free(PlainGrid *plain) {
    free(plain->before_jump);
    free(plain->after_jump);
}
