/* The engine against the plain solver, on seeded random graphs and digraphs. */
#include "plain_cops.h"

#include "base/random.h"
#include "engines/cops/cops_strategy.h"
#include "support/support.h"

enum { MOST_VERTICES = 600 };

static const char *const variants[] = {"classic",
                                       "lazy",
                                       "zombies",
                                       "surround",
                                       "active",
                                       "speed=2",
                                       "speed=3",
                                       "reach=1",
                                       "reach=2",
                                       "lazy,surround",
                                       "lazy,speed=2",
                                       "lazy,reach=1",
                                       "zombies,speed=2",
                                       "zombies,reach=1",
                                       "surround,speed=2",
                                       "active,reach=1",
                                       "lazy,surround,speed=2"};

typedef struct Sample {
    Graph graph, relabelled;
    CopsVariant variant;
    const char *variant_name;
    uint64_t seed;
} Sample;

typedef struct Shape {
    uint32_t order, extra_edges;
    uint32_t tree_span; /* each vertex is joined to one of so many before it; 0 for no tree */
    bool directed;
} Shape;

static uint32_t below(Random *random, uint32_t bound) {
    return (uint32_t)random_below(random, bound);
}

static void relabel(Random *random, uint32_t order, Edges *edges) {
    uint32_t label[MOST_VERTICES] = {0};
    for (uint32_t v = 0; v < order; v++) {
        uint32_t other = below(random, v + 1);
        label[v] = label[other];
        label[other] = v;
    }
    for (struct Edge *edge = edges->items; edge < edges->items + edges->count; edge++)
        *edge = (struct Edge){label[edge->from], label[edge->to]};
}

static Sample draw(Context *context, Random *random, Shape shape, const char *variant) {
    Sample sample = {.variant_name = variant, .seed = random->state};
    assert_ok(context, cops_variant_parse(context, variant, &sample.variant));
    Edges edges = edges_new(context);
    edges_add(&edges, 0, 0);
    for (uint32_t v = 1; shape.tree_span && v < shape.order; v++) {
        uint32_t parent = v - 1 - below(random, v < shape.tree_span ? v : shape.tree_span);
        edges_add(&edges, parent, v);
        if (below(random, 4))
            edges_add(&edges, v, parent);
    }
    for (uint32_t i = 0; i < shape.extra_edges; i++) {
        uint32_t from = below(random, shape.order);
        edges_add(&edges, from, below(random, shape.order));
    }
    assert_ok(context, graph_build(&edges, shape.order, shape.directed, &sample.graph));
    relabel(random, shape.order, &edges);
    assert_ok(context, graph_build(&edges, shape.order, shape.directed, &sample.relabelled));
    edges_free(&edges);
    return sample;
}

static void discard(Context *context, Sample *sample) {
    graph_free(context, &sample->graph);
    graph_free(context, &sample->relabelled);
}

static void expect(const Sample *sample, const char *what, uint32_t found, uint32_t plain) {
    if (found != (plain == PLAIN_NEVER ? COPS_NEVER : plain))
        fail_msg("%s is %u, not %u, for %s on %u vertices from the seed %llu", what, found, plain,
                 sample->variant_name, sample->graph.order, (unsigned long long)sample->seed);
}

static void check_outcome(Context *context, CopsSolver *solver, const Sample *sample,
                          const PlainCops *plain) {
    uint32_t start[PLAIN_MOST_COPS] = {0};
    CopsOutcome outcome;
    assert_ok(context, cops_outcome(solver, &sample->relabelled, plain->k, false, NULL, &outcome));
    expect(sample, "the winner", outcome.cops_win, plain->capture != PLAIN_NEVER);
    for (int timed = 0; timed <= 1; timed++) {
        assert_ok(context, cops_outcome(solver, &sample->graph, plain->k, timed, start, &outcome));
        if (timed || outcome.placed)
            expect(sample, "the capture", outcome.cops_win ? outcome.capture : COPS_NEVER,
                   plain->capture);
        if (outcome.placed)
            expect(sample, "the start's time", outcome.capture,
                   plain_cops_start_time(plain, start));
        memset(start, 0, sizeof start);
    }
}

static void check_numbers(Context *context, CopsSolver *solver, const Sample *sample,
                          const CopsNumbers *plain) {
    for (unsigned wanted = 0; wanted <= (plain->throttling ? 3U : 1U); wanted++) {
        CopsNumbers numbers;
        const Graph *graph = wanted % 2 ? &sample->relabelled : &sample->graph;
        assert_ok(context, cops_number(solver, graph, wanted, &numbers));
        expect(sample, "the cop number", numbers.cops, plain->cops);
        if (wanted & COPS_WANT_CAPTURE)
            expect(sample, "the capture time", numbers.capture, plain->capture);
        if (wanted & COPS_WANT_THROTTLING)
            expect(sample, "the throttling number", numbers.throttling, plain->throttling);
    }
}

/* Every position's time, or as many as a stride through them meets. */
static void check_times(Context *context, const Sample *sample, const PlainCops *plain) {
    CopsStrategy *strategy;
    assert_ok(context,
              cops_strategy_new(context, &sample->graph, &sample->variant, plain->k, &strategy));
    for (size_t index = 0; index < plain->tuples; index += 1 + plain->tuples / 200) {
        uint32_t cops[PLAIN_MOST_COPS], time;
        for (size_t i = 0, rest = index; i < plain->k; i++, rest /= plain->n)
            cops[i] = (uint32_t)(rest % plain->n);
        for (uint32_t robber = 0; robber < plain->n; robber++) {
            assert_ok(context, cops_strategy_time(strategy, cops, robber, &time));
            expect(sample, "a position's time", time, plain_cops_time(plain, cops, robber));
        }
    }
    cops_strategy_free(strategy);
}

/* Checks 1 to `most` cops, and then the numbers if that many settle them. */
static void check_sample(Context *context, const Sample *sample, uint32_t most) {
    PlainCops plain[PLAIN_MOST_COPS];
    CopsNumbers numbers = {0};
    uint32_t throttling = sample->graph.order;
    for (uint32_t k = 1; k <= most; k++) {
        plain[k - 1] = plain_cops_solve(&sample->graph, &sample->variant, k);
        uint32_t capture = plain[k - 1].capture;
        if (capture != PLAIN_NEVER && !numbers.cops)
            numbers = (CopsNumbers){.cops = k, .capture = capture};
        throttling = k + capture < throttling ? k + capture : throttling;
    }
    bool needs_a_move = !sample->variant.surround && !sample->variant.reach;
    numbers.throttling = throttling <= most + 1 + needs_a_move ? throttling : 0;

    for (Kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        if (!kernel_is_available(kernel))
            continue;
        context->kernel = kernel;
        for (CopsShortcuts level = COPS_NO_SHORTCUTS; level <= COPS_ALL_SHORTCUTS; level++) {
            CopsSolver *solver;
            assert_ok(context, cops_solver_new(context, &sample->variant, level, &solver));
            for (uint32_t k = 1; k <= most; k++)
                check_outcome(context, solver, sample, &plain[k - 1]);
            if (numbers.cops)
                check_numbers(context, solver, sample, &numbers);
            cops_solver_free(solver);
        }
        for (uint32_t k = 1; k <= most; k++)
            check_times(context, sample, &plain[k - 1]);
    }
    for (uint32_t k = 1; k <= most; k++)
        plain_cops_free(&plain[k - 1]);
}

static void check_shape(Context *context, Random *random, Shape shape, const char *variant,
                        uint32_t most) {
    Sample sample = draw(context, random, shape, variant);
    check_sample(context, &sample, most);
    discard(context, &sample);
}

static void small_graphs_agree_in_every_variant(void **state) {
    Random random = {1};
    for (size_t v = 0; v < COUNT_OF(variants); v++)
        for (uint32_t i = 0; i < 27; i++) {
            Shape shape = {.order = 1 + i % 9, .directed = below(&random, 3) == 0};
            shape.tree_span = below(&random, 3) * 2;
            shape.extra_edges = below(&random, shape.order + 3);
            check_shape(*state, &random, shape, variants[v], shape.order <= 6 ? 4 : 3);
        }
}

static void tiny_classic_graphs_agree_at_every_density(void **state) {
    Random random = {2};
    for (uint32_t i = 0; i < 300; i++) {
        Shape shape = {.order = 8 + i % 10, .tree_span = below(&random, 4) * 3};
        shape.extra_edges = below(&random, i % 8 ? 2 * shape.order : 6 * shape.order);
        check_shape(*state, &random, shape, "classic", 2);
    }
}

static void trees_and_forests_agree_with_their_closed_form(void **state) {
    Random random = {3};
    for (uint32_t i = 0; i < 51; i++) {
        Shape shape = {.order = 8 + i % 7, .tree_span = i % 4};
        shape.extra_edges = shape.tree_span ? 0 : shape.order;
        check_shape(*state, &random, shape, "classic", 3);
        shape = (Shape){.order = 10 + i % 30, .tree_span = 1 + i % 5};
        check_shape(*state, &random, shape, variants[i % COUNT_OF(variants)], 1);
    }
}

static void sets_of_every_width_agree(void **state) {
    static const uint32_t orders[] = {63, 64, 65, 128, 129, 257, 513};
    Random random = {4};
    for (uint32_t i = 0; i < 2 * COUNT_OF(orders); i++) {
        Shape shape = {.order = orders[i / 2], .extra_edges = i % 3, .tree_span = 40};
        shape.directed = i % 4 == 1;
        check_shape(*state, &random, shape, variants[i % 2 ? i / 2 + 1 : 0], 1);
    }
}

/* Past 64 vertices, two cops' rounds are pulled if the variant allows it and no arc is one-way. */
static void two_cops_agree_past_one_word(void **state) {
    Random random = {5};
    static const char *const names[] = {"classic", "speed=2", "zombies", "lazy", "classic"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        Shape shape = {.order = 65 + i, .extra_edges = 12, .tree_span = 60, .directed = i == 4};
        check_shape(*state, &random, shape, names[i], 2);
    }
    check_shape(*state, &random, (Shape){.order = 66, .extra_edges = 40, .tree_span = 1}, "reach=1",
                2);
}

/* A board without corners, so that the first round may skip the pairs that are far apart. */
static void two_cops_agree_on_cycles_with_chords(void **state) {
    Context *context = *state;
    Random random = {8};
    for (uint32_t trial = 0; trial < 2; trial++) {
        uint32_t order = 66, span = trial ? 33 : 5;
        Edges edges = edges_new(context);
        for (uint32_t v = 0; v < order; v++) {
            edges_add(&edges, v, (v + 1) % order);
            if (below(&random, trial ? 2 : 6) == 0)
                edges_add(&edges, v, (v + span) % order);
        }
        Sample sample = {.variant = {.speed = 1}, .variant_name = "classic", .seed = trial};
        assert_ok(context, graph_build(&edges, order, false, &sample.graph));
        relabel(&random, order, &edges);
        assert_ok(context, graph_build(&edges, order, false, &sample.relabelled));
        edges_free(&edges);
        check_sample(context, &sample, 2);
        discard(context, &sample);
    }
}

static void three_cops_agree_over_many_batches(void **state) {
    Random random = {6};
    for (uint32_t i = 0; i < 9; i++) {
        Shape shape = {.order = 15 + i % 3, .tree_span = 1 + i % 3, .directed = i % 5 == 4};
        shape.extra_edges = i % 2 ? 3 : 12;
        check_shape(*state, &random, shape, variants[i < 6 ? i : 0], 3);
    }
}

/* The time from the best start, by the table that matches use. Its rounds are never fused. */
static uint32_t time_by_table(Context *context, const Sample *sample, uint32_t cops,
                              const uint32_t *start) {
    CopsStrategy *strategy;
    uint32_t robber, time;
    assert_ok(context,
              cops_strategy_new(context, &sample->graph, &sample->variant, cops, &strategy));
    assert_ok(context, cops_strategy_flee(strategy, start, COPS_NEVER, &robber, &time));
    cops_strategy_free(strategy);
    return time;
}

static uint32_t find_start(Context *context, const Sample *sample, const Graph *graph,
                           uint32_t cops, uint32_t *start) {
    CopsSolver *solver;
    CopsOutcome outcome;
    assert_ok(context, cops_solver_new(context, &sample->variant, COPS_NO_SHORTCUTS, &solver));
    assert_ok(context, cops_outcome(solver, graph, cops, true, start, &outcome));
    cops_solver_free(solver);
    return outcome.cops_win ? outcome.capture : COPS_NEVER;
}

/* Graphs that get several threads are too large for the plain solver. */
static void check_large(Context *context, const Sample *sample, uint32_t cops, uint32_t *wins) {
    uint32_t expected[PLAIN_MOST_COPS] = {0}, start[PLAIN_MOST_COPS] = {0};
    context->kernel = KERNEL_SCALAR;
    context->threads = 1;
    uint32_t capture = find_start(context, sample, &sample->graph, cops, expected);
    *wins += capture != COPS_NEVER;
    for (Kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        if (!kernel_is_available(kernel))
            continue;
        context->kernel = kernel;
        for (context->threads = 1; context->threads <= threads_up_to(3); context->threads += 2) {
            if (kernel == KERNEL_SCALAR && context->threads == 1)
                continue;
            expect(sample, "the capture", find_start(context, sample, &sample->graph, cops, start),
                   capture);
            assert_memory_equal(start, expected, sizeof start);
        }
    }
    context->threads = 2;
    expect(sample, "the table's time", time_by_table(context, sample, cops, expected), capture);
    expect(sample, "the relabelled capture",
           find_start(context, sample, &sample->relabelled, cops, start), capture);
}

static void no_kernel_or_thread_count_changes_an_answer(void **state) {
    Random random = {7};
    uint32_t wins = 0, samples = 0;
    for (uint32_t i = 0; i < 18; i++, samples++) {
        uint32_t cops = 2 + i % 2;
        Shape shape = {.order = cops == 3 ? 58 + i / 2 : 140 + 8 * (17 - i),
                       .directed = i % 7 == 6};
        shape.tree_span = 30;
        shape.extra_edges = i % 4 == 2 ? shape.order : below(&random, 12);
        Sample sample = draw(*state, &random, shape, variants[i / 2]);
        check_large(*state, &sample, cops, &wins);
        discard(*state, &sample);
    }
    assert_in_range(wins, samples / 3, samples - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(small_graphs_agree_in_every_variant),
        TEST(tiny_classic_graphs_agree_at_every_density),
        TEST(trees_and_forests_agree_with_their_closed_form),
        TEST(sets_of_every_width_agree),
        TEST(two_cops_agree_past_one_word),
        TEST(two_cops_agree_on_cycles_with_chords),
        TEST(three_cops_agree_over_many_batches),
        TEST(no_kernel_or_thread_count_changes_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
