#include "plain_cops.h"

#include "support/support.h"

#include <stdlib.h>

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static uint32_t distance(const PlainCops *s, uint32_t from, uint32_t to) {
    return s->distance[from * s->n + to];
}

static void measure(PlainCops *s, const Graph *graph) {
    uint32_t n = s->n;
    for (uint32_t a = 0; a < n; a++)
        for (uint32_t b = 0; b < n; b++)
            s->distance[a * n + b] = a == b ? 0 : graph_has_arc(graph, a, b) ? 1 : PLAIN_NEVER;
    for (uint32_t via = 0; via < n; via++)
        for (uint32_t a = 0; a < n; a++)
            for (uint32_t b = 0; b < n; b++)
                if (distance(s, a, via) + distance(s, via, b) < distance(s, a, b))
                    s->distance[a * n + b] = distance(s, a, via) + distance(s, via, b);
    for (uint32_t a = 0; a < n; a++)
        for (uint32_t b = 0; b < n; b++)
            if (distance(s, a, b) <= 1)
                s->near[a * n + s->degree[a]++] = b;
}

static bool holds(const PlainCops *s, const uint32_t *cops, uint32_t vertex) {
    for (uint32_t i = 0; i < s->k; i++)
        if (cops[i] == vertex)
            return true;
    return false;
}

static bool is_caught(const PlainCops *s, const uint32_t *cops, uint32_t robber) {
    if (s->variant.surround) {
        for (uint32_t v = 0; v < s->n; v++)
            if (distance(s, robber, v) == 1 && !holds(s, cops, v))
                return false;
        return true;
    }
    for (uint32_t i = 0; i < s->k; i++)
        if (distance(s, cops[i], robber) <= s->variant.reach)
            return true;
    return false;
}

static bool may_stay(const PlainCops *s, uint32_t vertex) {
    return !s->variant.active || s->degree[vertex] == 1;
}

static bool may_step(const PlainCops *s, uint32_t from, uint32_t to, uint32_t robber) {
    if (!s->variant.zombies)
        return from != to || may_stay(s, from);
    if (distance(s, from, robber) == PLAIN_NEVER)
        return from == to;
    return distance(s, to, robber) + 1 == distance(s, from, robber);
}

static uint32_t best_move(const PlainCops *s, const uint32_t *cops, uint32_t robber, uint32_t i,
                          size_t index, bool moved) {
    if (i == s->k)
        return s->reply[index * s->n + robber];
    uint32_t best = PLAIN_NEVER;
    for (uint32_t e = 0; e < s->degree[cops[i]]; e++) {
        uint32_t to = s->near[cops[i] * s->n + e];
        if (!may_step(s, cops[i], to, robber) || (s->variant.lazy && moved && to != cops[i]))
            continue;
        uint32_t time =
            best_move(s, cops, robber, i + 1, index * s->n + to, moved || to != cops[i]);
        best = time < best ? time : best;
    }
    return best;
}

/* The robber's best end of a walk of 1 to `steps` edges. A walk into a cop is worth 0. */
static uint32_t best_walk(const PlainCops *s, const uint32_t *cops, uint32_t from, uint32_t steps,
                          const uint32_t *times) {
    uint32_t best = 0;
    for (uint32_t e = 0; steps && e < s->degree[from]; e++) {
        uint32_t to = s->near[from * s->n + e];
        if (to != from && !holds(s, cops, to))
            best = larger(best, larger(times[to], best_walk(s, cops, to, steps - 1, times)));
    }
    return best;
}

static uint32_t best_reply(const PlainCops *s, const uint32_t *cops, uint32_t robber,
                           const uint32_t *times) {
    return larger(may_stay(s, robber) ? times[robber] : 0,
                  best_walk(s, cops, robber, s->variant.speed, times));
}

static bool sweep(PlainCops *s, bool first) {
    bool changed = first;
    for (size_t index = 0; index < s->tuples; index++) {
        uint32_t cops[PLAIN_MOST_COPS], *times = s->time + index * s->n;
        for (size_t i = s->k, rest = index; i--; rest /= s->n)
            cops[i] = (uint32_t)(rest % s->n);
        for (uint32_t robber = 0; robber < s->n; robber++) {
            uint32_t time = PLAIN_NEVER;
            if (holds(s, cops, robber) || is_caught(s, cops, robber))
                time = 0;
            else if (!first)
                time = best_move(s, cops, robber, 0, 0, false) + 1;
            if (first || time < times[robber])
                times[robber] = time, changed = true;
        }
        for (uint32_t robber = 0; robber < s->n; robber++)
            s->reply[index * s->n + robber] =
                is_caught(s, cops, robber) ? 0 : best_reply(s, cops, robber, times);
    }
    return changed;
}

static uint32_t slowest_placement(const PlainCops *s, size_t index) {
    uint32_t worst = 0;
    for (uint32_t robber = 0; robber < s->n; robber++)
        worst = larger(worst, s->time[index * s->n + robber]);
    return worst;
}

static uint32_t *new_numbers(size_t count) {
    uint32_t *numbers = calloc(count + 1, sizeof *numbers);
    if (!numbers)
        abort();
    return numbers;
}

PlainCops plain_cops_solve(const Graph *graph, const CopsVariant *variant, uint32_t k) {
    assert_in_range(k, 1, PLAIN_MOST_COPS);
    size_t n = graph->order;
    PlainCops s = {.variant = *variant, .n = graph->order, .k = k, .tuples = 1};
    for (uint32_t i = 0; i < k; i++)
        s.tuples *= n;
    s.distance = new_numbers(n * n);
    s.near = new_numbers(n * n);
    s.degree = new_numbers(n);
    s.time = new_numbers(s.tuples * n);
    s.reply = new_numbers(s.tuples * n);
    measure(&s, graph);
    for (bool first = true; sweep(&s, first);)
        first = false;
    s.capture = PLAIN_NEVER;
    for (size_t index = 0; index < s.tuples; index++)
        if (slowest_placement(&s, index) < s.capture)
            s.capture = slowest_placement(&s, index);
    return s;
}

void plain_cops_free(PlainCops *plain) {
    free(plain->distance);
    free(plain->near);
    free(plain->degree);
    free(plain->time);
    free(plain->reply);
}

static size_t index_of(const PlainCops *plain, const uint32_t *cops) {
    size_t index = 0;
    for (uint32_t i = 0; i < plain->k; i++)
        index = index * plain->n + cops[i];
    return index;
}

uint32_t plain_cops_time(const PlainCops *plain, const uint32_t *cops, uint32_t robber) {
    return plain->time[index_of(plain, cops) * plain->n + robber];
}

uint32_t plain_cops_start_time(const PlainCops *plain, const uint32_t *cops) {
    return slowest_placement(plain, index_of(plain, cops));
}
