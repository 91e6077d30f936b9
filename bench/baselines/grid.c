/* catch-me by plain retrograde analysis: a counter of replies for each position, and a queue.
 *
 * Usage: grid N M A B. Prints the chaser's jumps under best play, or "null" if he cannot win. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* A position is chaser * cells + runner. */
typedef struct Solver {
    int rows, columns, chaser_reach, runner_reach;
    size_t cells, queued;
    uint16_t *jumps;   /* with the chaser to move; 0 until he is known to win */
    uint16_t *replies; /* with the runner to move: those not yet refuted */
    uint32_t *queue;
    int *chasers, *runners;
} Solver;

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) {
        perror("grid");
        exit(3);
    }
    return block;
}

static int list_around(const Solver *solver, int cell, int reach, int *restrict cells) {
    int rows = solver->rows, columns = solver->columns;
    int row = cell / columns, column = cell % columns, count = 0;
    int bottom = row + reach < rows ? row + reach : rows - 1;
    for (int x = row > reach ? row - reach : 0; x <= bottom; x++) {
        int spare = reach - abs(x - row);
        int right = column + spare < columns ? column + spare : columns - 1;
        for (int y = column > spare ? column - spare : 0; y <= right; y++)
            cells[count++] = x * columns + y;
    }
    return count;
}

/* The runner is to move here and cannot last more than `jumps`. */
static inline void lose(Solver *solver, int chaser, size_t runner, int jumps) {
    int count = list_around(solver, chaser, solver->chaser_reach, solver->chasers);
    for (int i = 0; i < count; i++) {
        size_t position = (size_t)solver->chasers[i] * solver->cells + runner;
        if (!solver->jumps[position]) {
            solver->jumps[position] = (uint16_t)(jumps + 1);
            solver->queue[solver->queued++] = (uint32_t)position;
        }
    }
}

static void search(Solver *solver) {
    uint32_t cells = (uint32_t)solver->cells;
    for (uint32_t cell = 0; cell < cells; cell++) {
        solver->replies[cell] =
            (uint16_t)list_around(solver, (int)cell, solver->runner_reach, solver->runners);
        lose(solver, (int)cell, cell, 0);
    }
    for (size_t position = cells; position < solver->cells * cells; position++)
        solver->replies[position] = solver->replies[position - cells];
    for (size_t next = 0; next < solver->queued; next++) {
        uint32_t won = solver->queue[next], chaser = won / cells;
        uint16_t *replies = solver->replies + (size_t)chaser * cells;
        int count = list_around(solver, (int)(won % cells), solver->runner_reach, solver->runners);
        for (int i = 0; i < count; i++)
            if (!--replies[solver->runners[i]])
                lose(solver, (int)chaser, (size_t)solver->runners[i], solver->jumps[won]);
    }
}

static int best_start(const Solver *solver) {
    int best = INT32_MAX;
    for (size_t chaser = 0; chaser < solver->cells; chaser++) {
        const uint16_t *jumps = solver->jumps + chaser * solver->cells;
        int worst = 0;
        for (size_t runner = 0; runner < solver->cells && worst < best; runner++)
            if (runner != chaser && (!jumps[runner] || jumps[runner] > worst))
                worst = jumps[runner] ? jumps[runner] : INT32_MAX;
        best = worst < best ? worst : best;
    }
    return best;
}

int main(int count, char **words) {
    if (count != 5) {
        fputs("usage: grid N M A B\n", stderr);
        return 2;
    }
    Solver solver = {.rows = atoi(words[1]),
                     .columns = atoi(words[2]),
                     .chaser_reach = atoi(words[3]),
                     .runner_reach = atoi(words[4])};
    size_t cells = solver.cells = (size_t)solver.rows * (size_t)solver.columns;
    if (cells < 1 || cells > UINT16_MAX) {
        fputs("grid: the board must have 1 to 65535 cells\n", stderr);
        return 2;
    }
    solver.jumps = allocate(cells * cells, sizeof *solver.jumps);
    solver.replies = allocate(cells * cells, sizeof *solver.replies);
    solver.queue = allocate(cells * cells, sizeof *solver.queue);
    solver.chasers = allocate(cells, sizeof *solver.chasers);
    solver.runners = allocate(cells, sizeof *solver.runners);

    search(&solver);
    int capture = best_start(&solver);
    if (capture == INT32_MAX)
        puts("null");
    else
        printf("%d\n", capture);

    void *blocks[] = {solver.jumps, solver.replies, solver.queue, solver.chasers, solver.runners};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        free(blocks[i]);
    return 0;
}
