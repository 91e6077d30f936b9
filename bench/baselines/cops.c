/* Cops and robber by plain retrograde analysis, after Petr, Portier and Versteegen: the cops are an
 * ordered tuple and move one at a time, and each position is queued once for each mover.
 *
 * Usage: cops K < GRAPH6. Prints "K CAPTURE" for each graph, or "null" if the robber escapes.
 * K = 0 stands for the least number of cops that win. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COPS = 8, ESCAPES = -1 };

/* A step from v may stay, and ends on one of ends[v * order .. v * order + steps[v] - 1]. */
typedef struct Graph {
    uint32_t order, *steps;
    uint16_t *ends;
} Graph;

/* A position has the digits of the robber and of each cop, in base `order`, the robber's lowest. */
typedef struct Solver {
    Graph graph;
    uint32_t size;
    uint8_t *won;      /* a bit for each cop who may be next to move */
    uint16_t *refuted; /* with the robber to move: how many of his steps lose */
    uint16_t *starts;  /* for the cops' digits alone: how many of his starts lose */
    uint32_t *queue, *spare, queued;
} Solver;

static void give_up(const char *reason) {
    fprintf(stderr, "cops: %s\n", reason);
    exit(3);
}

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block)
        give_up("out of memory");
    return block;
}

static void add_step(Graph *graph, uint32_t from, uint32_t to) {
    graph->ends[from * graph->order + graph->steps[from]++] = (uint16_t)to;
}

static Graph decode(const char *code) {
    uint32_t order = 0, digits = *code == '~' ? 3 : 1;
    for (code += digits > 1; digits--;)
        order = order * 64 + (uint32_t)(*code++ - '?');
    if (order == 0 || order > UINT16_MAX ||
        strlen(code) < ((size_t)order * (order - 1) / 2 + 5) / 6)
        give_up("the line is not graph6 of 1 to 65535 vertices");
    Graph graph = {order, allocate(order, sizeof(uint32_t)),
                   allocate((size_t)order * order, sizeof(uint16_t))};
    int bits = 0, mask = 0;
    for (uint32_t high = 0; high < order; high++) {
        for (uint32_t low = 0; low < high; low++, mask >>= 1) {
            if (!mask)
                bits = *code++ - '?', mask = 32;
            if (bits & mask)
                add_step(&graph, low, high), add_step(&graph, high, low);
        }
        add_step(&graph, high, high);
    }
    return graph;
}

static void swap_queues(Solver *solver, uint32_t queued) {
    uint32_t *old = solver->queue;
    solver->queue = solver->spare;
    solver->spare = old;
    solver->queued = queued;
}

static void queue_captures(Solver *solver, int cops) {
    uint32_t order = solver->graph.order;
    for (uint32_t tuple = 0; tuple < solver->size / order; tuple++)
        for (uint32_t cop = 0, rest = tuple; cop < (uint32_t)cops; cop++, rest /= order) {
            uint32_t position = tuple * order + rest % order;
            if (solver->won[position])
                continue;
            solver->won[position] = 1;
            solver->refuted[position] = (uint16_t)solver->graph.steps[rest % order];
            solver->queue[solver->queued++] = position;
        }
}

/* Replaces the queue by the positions that it closes to the robber. Returns whether some start of
 * the cops now wins. */
static int undo_robber(Solver *solver) {
    const Graph graph = solver->graph;
    uint16_t *restrict refuted = solver->refuted;
    uint32_t *restrict found = solver->spare, count = 0;
    for (const uint32_t *at = solver->queue, *stop = at + solver->queued; at < stop; at++) {
        uint32_t tuple = *at / graph.order, robber = *at % graph.order;
        if (++solver->starts[tuple] == graph.order)
            return 1;
        const uint16_t *from = graph.ends + robber * graph.order,
                       *last = from + graph.steps[robber];
        for (; from < last; from++) {
            uint32_t position = tuple * graph.order + *from, steps = graph.steps[*from];
            if (refuted[position] < steps && ++refuted[position] == steps)
                found[count++] = position;
        }
    }
    swap_queues(solver, count);
    return 0;
}

static void undo_cop(Solver *solver, uint32_t weight, uint8_t bit) {
    const Graph graph = solver->graph;
    uint8_t *restrict won = solver->won;
    uint32_t *restrict found = solver->spare, count = 0;
    for (const uint32_t *at = solver->queue, *stop = at + solver->queued; at < stop; at++) {
        uint32_t cop = *at / weight % graph.order, others = *at - cop * weight;
        const uint16_t *from = graph.ends + cop * graph.order, *last = from + graph.steps[cop];
        for (; from < last; from++) {
            uint32_t position = others + *from * weight;
            if (!(won[position] & bit)) {
                won[position] |= bit;
                found[count++] = position;
            }
        }
    }
    swap_queues(solver, count);
}

static int count_rounds(Solver *solver, int cops) {
    queue_captures(solver, cops);
    uint32_t captures = solver->queued, order = solver->graph.order;
    for (int round = 0; solver->queued; round++) {
        if (undo_robber(solver))
            return round;
        /* A robber who is not caught may stay, so round 0 closes the captures and no others. */
        if (round == 0)
            swap_queues(solver, captures);
        uint32_t weight = solver->size;
        for (int cop = cops; cop--;)
            undo_cop(solver, weight /= order, (uint8_t)(1 << cop));
    }
    return ESCAPES;
}

static int capture_time(Graph graph, int cops) {
    uint64_t size = graph.order;
    for (int cop = 0; cop < cops; cop++)
        if ((size *= graph.order) > UINT32_MAX || cops > MOST_COPS)
            give_up("too many positions");
    Solver solver = {.graph = graph,
                     .size = (uint32_t)size,
                     .won = allocate(size, sizeof(uint8_t)),
                     .refuted = allocate(size, sizeof(uint16_t)),
                     .starts = allocate(size / graph.order, sizeof(uint16_t)),
                     .queue = allocate(size, sizeof(uint32_t)),
                     .spare = allocate(size, sizeof(uint32_t))};
    int rounds = count_rounds(&solver, cops);
    free(solver.won);
    free(solver.refuted);
    free(solver.starts);
    free(solver.queue);
    free(solver.spare);
    return rounds;
}

int main(int argc, char **argv) {
    int asked = argc == 2 ? (int)strtol(argv[1], NULL, 10) : -1;
    if (asked < 0) {
        fputs("usage: cops K < GRAPH6\n", stderr);
        return 2;
    }
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 1;) {
        Graph graph = decode(line);
        int cops = asked ? asked : 1, rounds = capture_time(graph, cops);
        while (rounds == ESCAPES && !asked)
            rounds = capture_time(graph, ++cops);
        if (rounds == ESCAPES)
            puts("null");
        else
            printf("%d %d\n", cops, rounds);
        free(graph.steps);
        free(graph.ends);
    }
    free(line);
    return 0;
}
