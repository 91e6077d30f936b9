/* Cops and robber on any graph, with a given number of cops. */
#include "base/extra.h"
#include "base/memory.h"
#include "games/catalogue.h"
#include "games/cops/cops_options.h"
#include "games/cops/cops_parts.h"
#include "graph/stream.h"

#include <stdlib.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

enum { STARTS_SHOWN = 40, MOST_KEPT_COPS = 32 /* no search takes more, and the rest is quick */ };

typedef struct KeptOutcome {
    bool known;
    CopsOutcome outcome;
    uint32_t start[MOST_KEPT_COPS];
} KeptOutcome;

typedef struct Cops {
    Game base;
    CopsVariant variant;
    CopsSolver *solver;

    char *word;    /* that `graph` was loaded from, or NULL */
    bool is_stale; /* an earlier question loaded it, so its file may have changed */
    Graph graph;
    KeptOutcome kept[MOST_KEPT_COPS]; /* on this graph, for each number of cops from 1 */
    uint32_t *start;                  /* has room for a cop on each vertex */

    uint64_t cops; /* of `outcome`, or 0 */
    CopsOutcome outcome;
    Pursuit pursuit; /* of the same position; it has no strategy until one is needed */
} Cops;

enum { GRAPH, COPS };

static const Parameter parameters[] = {
    [GRAPH] = {.name = "graph",
               .meaning = "a graph's file, or a name such as petersen or grid:4x5",
               .example = "petersen",
               .shape = SHAPE_TEXT,
               .is_name = true},
    [COPS] = {.name = "k", .meaning = "the number of cops", .example = "3", .least = 1},
};

static void forget_position(Cops *game) {
    cops_strategy_free(game->pursuit.strategy);
    memory_free(game->base.context, game->pursuit.start);
    game->pursuit = (Pursuit){0};
    game->cops = 0;
}

static void forget_graph(Cops *game) {
    forget_position(game);
    graph_free(game->base.context, &game->graph);
    memory_free(game->base.context, game->start);
    memory_free(game->base.context, game->word);
    memset(game->kept, 0, sizeof game->kept);
    game->start = NULL;
    game->word = NULL;
}

static zm_status open_game(Game *base, const GameRequest *request) {
    Cops *game = (Cops *)base;
    Context *context = base->context;
    base->reads_graphs = true;
    TRY(graph_options_read(context, request->options, &base->reading));
    TRY(cops_variant_parse(context, option_text(request->options, &option_variant),
                           &game->variant));
    return cops_solver_new(context, &game->variant,
                           request->search ? COPS_REDUCTIONS : COPS_ALL_SHORTCUTS, &game->solver);
}

static void close_game(Game *base) {
    forget_graph((Cops *)base);
    cops_solver_free(((Cops *)base)->solver);
}

static uint64_t hash_arcs(const Graph *graph) {
    if (graph->order <= SMALL_ORDER)
        return XXH3_64bits(graph->row, graph->order * sizeof *graph->row);
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    for (uint32_t v = 0; v <= graph->order; v++) /* in 64 bits everywhere, since shards keep it */
        XXH3_64bits_update(&state, &(uint64_t){graph->first[v]}, sizeof(uint64_t));
    return XXH3_64bits_withSeed(graph->ends, graph->first[graph->order] * sizeof *graph->ends,
                                XXH3_64bits_digest(&state));
}

static void next_question(Game *base) {
    ((Cops *)base)->is_stale = true;
    base->fingerprint = 0;
}

/* Takes over a graph that was just read. If it has the arcs of the one before, then all that is
 * known stays, and so do the old lists of arcs, as the strategy points into them. */
static zm_status take_graph(Cops *game, const char *word, Graph graph) {
    Context *context = game->base.context;
    if (game->word && graphs_equal(&graph, &game->graph)) {
        Graph old = game->graph;
        game->graph = graph;
        game->graph.first = old.first, game->graph.ends = old.ends;
        old.first = graph.first, old.ends = graph.ends;
        graph_free(context, &old);
        return ZM_OK;
    }
    forget_graph(game);
    game->graph = graph;
    if (!graph.order)
        return fail_input(context,
                          "%s: the graph has no vertex for a cop to stand on: give another", word);
    game->start = memory_new(context, graph.order, sizeof *game->start);
    game->word = game->start ? memory_copy_text(context, word, strlen(word)) : NULL;
    return game->word ? ZM_OK : ZM_LIMIT;
}

static zm_status load(Cops *game, const char *word) {
    if (!game->word || strcmp(game->word, word) != 0)
        forget_graph(game);
    else if (!game->is_stale)
        return ZM_OK;
    Graph graph;
    TRY(graph_load_as(game->base.context, word, game->base.reading, &graph));
    TRY(take_graph(game, word, graph));
    game->base.fingerprint = hash_arcs(&game->graph);
    game->is_stale = false;
    return ZM_OK;
}

static zm_status prepare(Game *base, const Scope *scope) {
    return load((Cops *)base, scope->first[GRAPH].text);
}

/* Whether the outcome has its capture time and start, or needs none. */
static bool is_timed(const CopsOutcome *outcome) { return outcome->placed || !outcome->cops_win; }

/* Leaves the outcome's start in `game->start`, which a failure does not touch. */
static zm_status find_outcome(Cops *game, uint64_t cops, bool timed, CopsOutcome *out) {
    KeptOutcome *kept = cops <= MOST_KEPT_COPS ? &game->kept[cops - 1] : NULL;
    if (kept && kept->known && (!timed || is_timed(&kept->outcome))) {
        *out = kept->outcome;
        memcpy(game->start, kept->start, out->placed * sizeof *game->start);
        return ZM_OK;
    }
    zm_status status = cops_outcome(game->solver, &game->graph, cops, timed, game->start, out);
    if (status != ZM_OK && out->cops_win)
        context_amend(game->base.context, "%s, which solve with --fields winner does without",
                      game->base.context->error.message);
    TRY(status);
    assert(out->placed <= cops);
    qsort(game->start, out->placed, sizeof *game->start, compare_vertices);
    if (kept) {
        *kept = (KeptOutcome){.known = true, .outcome = *out};
        memcpy(kept->start, game->start, out->placed * sizeof *game->start);
    }
    return ZM_OK;
}

/* Makes this the present position. */
static zm_status go_to(Cops *game, const Value *values, bool timed) {
    TRY(load(game, values[GRAPH].text));
    uint64_t cops = (uint64_t)value_int64(&values[COPS]);
    if (cops == game->cops && (!timed || is_timed(&game->outcome)))
        return ZM_OK;
    CopsOutcome outcome;
    TRY(find_outcome(game, cops, timed, &outcome));
    forget_position(game);
    game->outcome = outcome;
    game->cops = cops;
    return ZM_OK;
}

static zm_status solve(Game *base, const Value *values, FieldSet wanted, Answer *out) {
    Cops *game = (Cops *)base;
    TRY(go_to(game, values, wanted & FIELD_BIT(FIELD_CAPTURE)));
    const CopsOutcome *outcome = &game->outcome;
    answer_begin(out, outcome->cops_win ? WINNER_FIRST : WINNER_SECOND,
                 outcome->searched || game->base.search ? METHOD_SEARCH : METHOD_CLOSED_FORM);
    if (outcome->placed)
        answer_set(out, FIELD_CAPTURE, outcome->capture);
    return ZM_OK;
}

static zm_status add_extra_fields(Game *base, const Value *values, Answer *answer) {
    extra_begin_wide(base->context);
    zm_status status = solve(base, values, FIELD_BIT(FIELD_CAPTURE), answer);
    return extra_end(base->context, status, field_name(FIELD_CAPTURE),
                     "--fields capture asks for it");
}

static void tell_best_start(const Cops *game, Text *how) {
    const CopsOutcome *outcome = &game->outcome;
    bool one = game->cops == 1;
    if (outcome->placed == game->graph.order && !one) {
        text_add(how, "The cops can start on every vertex, which leaves none for the robber.");
        return;
    }
    text_add(how, one ? "The cop's best start is " : "The cops' best start is ");
    uint32_t shown = outcome->placed < STARTS_SHOWN ? outcome->placed : STARTS_SHOWN;
    cops_write_vertices(how, &game->graph, game->start, shown);
    if (shown < outcome->placed)
        text_format(how, " and %u more vertices", outcome->placed - shown);
    if (outcome->placed < game->cops)
        text_format(how, ", with %s to spare", wide_text(game->cops - outcome->placed).text);
    if (outcome->capture)
        text_format(how, ". From there %s the robber in %u move%s.",
                    one ? "he catches" : "they catch", outcome->capture,
                    outcome->capture == 1 ? "" : "s");
    else
        text_add(how, ". The robber is then caught wherever he starts.");
}

static void tell_basis(const Cops *game, Method method, Text *basis) {
    if (game->cops >= game->graph.order)
        text_add(basis, "counting: there is a cop for each vertex");
    else if (method == METHOD_SEARCH)
        text_add(basis, "a retrograde search of the game, or a reduction that keeps its result");
    else if (game->outcome.cops_win)
        text_add(basis, "the theorem that cops on a tree need as many moves as the farthest vertex "
                        "is from them");
    else
        text_add(basis, "counting: there are fewer cops than components that need one");
}

static zm_status explain(Game *base, const Value *values, const Answer *answer, Text *how,
                         Text *basis) {
    Cops *game = (Cops *)base;
    TRY(go_to(game, values, false));
    if (game->graph.format) {
        text_add(how, "The file was read as ");
        graph_describe(how, &game->graph);
        text_add(how, ". ");
    }
    if (!cops_variant_is_classic(&game->variant)) {
        text_add(how, "The variant is ");
        cops_variant_write(how, &game->variant);
        text_add(how, ". ");
    }
    if (!game->outcome.cops_win)
        text_format(how, "The robber escapes for ever, wherever the %s.",
                    game->cops == 1 ? "cop starts" : "cops start");
    else if (game->outcome.placed)
        tell_best_start(game, how);
    else
        text_add(how, "The robber is caught, however he plays.");
    tell_basis(game, answer->method, basis);
    return ZM_OK;
}

/* Spare cops join the others. Cops who cannot win spread out. */
static void place_cops(const Cops *game, uint32_t *start) {
    for (uint64_t cop = 0; cop < game->cops; cop++)
        start[cop] = game->outcome.cops_win ? game->start[cop % game->outcome.placed]
                                            : (uint32_t)(cop * game->graph.order / game->cops);
}

zm_status cops_pursuit(Game *base, const Value *values, const Pursuit **out) {
    Cops *game = (Cops *)base;
    Context *context = base->context;
    TRY(go_to(game, values, true));
    Pursuit *pursuit = &game->pursuit;
    *out = pursuit;
    if (pursuit->start)
        return ZM_OK;
    if (!pursuit->strategy)
        TRY(cops_strategy_new(context, &game->graph, &game->variant, game->cops,
                              &pursuit->strategy));
    pursuit->start = memory_new(context, game->cops, sizeof *pursuit->start);
    if (!pursuit->start)
        return ZM_LIMIT;
    place_cops(game, pursuit->start);
    pursuit->context = context;
    pursuit->graph = &game->graph;
    pursuit->capture = game->outcome.cops_win ? game->outcome.capture : COPS_NEVER;
    return ZM_OK;
}

static zm_status certify(Game *base, const Value *values, SafeFile *file) {
    Cops *game = (Cops *)base;
    TRY(go_to(game, values, false));
    TRY(cops_can_certify(base->context, &game->graph, game->cops, game->outcome.cops_win));
    const Pursuit *pursuit;
    TRY(cops_pursuit(base, values, &pursuit));
    return cops_certify(pursuit, file);
}

static const GameOps game_ops = {.open = open_game,
                                 .close = close_game,
                                 .next_question = next_question,
                                 .prepare = prepare,
                                 .solve = solve,
                                 .add_extra_fields = add_extra_fields,
                                 .explain = explain,
                                 .match = &cops_match,
                                 .certify = certify};

static const char rules[] =
    "The first player puts k cops on vertices of a graph, and they may share one. The second then "
    "places the robber. They move in turn, the cops first: each cop, or the robber, crosses one "
    "edge or stays. The cops win by standing on the robber, and he wins by escaping for ever. "
    "--variant changes the rules: lazy, zombies, surround, active, speed=N or reach=N. For the "
    "least k that wins, run zermelo cops FILE.";

const GameFamily cops_family = {
    .game = {.ops = &game_ops,
             .name = "cops",
             .rules = rules,
             .example = "graph=petersen k=3",
             .parameters = parameters,
             .parameter_count = COUNT_OF(parameters),
             .offered = FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_CAPTURE),
             .usual = FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_CAPTURE),
             .detailed = FIELD_BIT(FIELD_WINNER),
             .may_be_endless = true},
    .size = sizeof(Cops),
    .summary = "cops and robber on any graph, with k cops",
    .options = OPTIONS(COPS_OPTIONS)};
