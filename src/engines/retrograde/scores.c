/* Takes the strongly connected components in turn, from the end of the game. Settling a node offers
 * its score to each node that can move there, so a component starts with the offers of its exits.
 *
 * A node is ready once all of its moves have made their offers, or if it has an offer that its
 * mover prefers to endless play. Of the ready nodes, the most urgent is settled first:
 *
 *     endless play      moves on a cycle                   urgency
 *     scores no more    gain nothing                       the absolute value of the score
 *     is a side's win   gain nothing for the other side    the score of that other side
 *
 * An offer along a cycle is never more urgent than the node that makes it. So, as in Dijkstra's
 * algorithm, no later offer can be better. Nodes that never become ready score 0, by endless play.
 */
#include "engines/retrograde/scores.h"

#include "base/cleanup.h"
#include "engines/retrograde/components.h"

#define NO_OFFER INT64_MIN

typedef struct Ready {
    int64_t urgency;
    uint32_t time, node; /* the earlier goes first in a tie, which keeps lines of play short */
} Ready;

typedef struct Scorer {
    GameGraph *graph;
    IntList *scores;
    uint32_t *components, component; /* the second is the one being solved */
    int64_t *offers;                 /* the best for each node's mover */
    Ready *heap;                     /* a node enters again with each better offer */
    size_t heap_count, heap_room;
} Scorer;

static bool goes_before(Ready one, Ready other) {
    return one.urgency != other.urgency ? one.urgency > other.urgency : one.time < other.time;
}

static zm_status heap_push(Scorer *scorer, Ready ready) {
    TRY(memory_grow(scorer->graph->context, &scorer->heap, &scorer->heap_room,
                    scorer->heap_count + 1, sizeof ready));
    Ready *heap = scorer->heap;
    size_t place = scorer->heap_count++;
    for (; place > 0 && goes_before(ready, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = ready;
    return ZM_OK;
}

static uint32_t heap_pop(Scorer *scorer) {
    Ready *heap = scorer->heap, first = heap[0], last = heap[--scorer->heap_count];
    size_t place = 0;
    for (size_t child = 1; child < scorer->heap_count; place = child, child = 2 * child + 1) {
        child += child + 1 < scorer->heap_count && goes_before(heap[child + 1], heap[child]);
        if (!goes_before(heap[child], last))
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first.node;
}

static Result endless_for(const GameGraph *graph, size_t node) {
    return result_for_mover(graph->rules->endless, graph->turns[node]);
}

static zm_status enter_if_ready(Scorer *scorer, uint32_t node) {
    Result endless = endless_for(scorer->graph, node);
    int64_t offer = scorer->offers[node];
    bool wants_end = endless == RESULT_DRAW ? offer > 0 : endless == RESULT_LOSS;
    if (offer == NO_OFFER || (!wants_end && scorer->graph->nodes[node].undecided))
        return ZM_OK;
    return heap_push(scorer,
                     (Ready){wants_end ? offer : -offer, (uint32_t)scorer->scores->count, node});
}

static zm_status make_offers(Scorer *scorer, size_t node, int64_t score) {
    GameGraph *graph = scorer->graph;
    for (size_t edge = graph->first_source[node]; edge < graph->first_source[node + 1]; edge++) {
        uint32_t source = graph->sources[edge] / 2;
        GameNode *before = &graph->nodes[source];
        if (before->cell || scorer->components[source] == LEFT_OUT)
            continue;
        int64_t offer;
        if (!score_before(score, graph->sources[edge] % 2, graph->gains[edge], &offer))
            return limit_in_rules(graph->rules, SCORE_TOO_LARGE);
        bool is_better = offer > scorer->offers[source];
        if (is_better)
            scorer->offers[source] = offer;
        before->undecided--;
        if (scorer->components[source] == scorer->component && (is_better || !before->undecided))
            TRY(enter_if_ready(scorer, source));
    }
    return ZM_OK;
}

static zm_status settle(Scorer *scorer, uint32_t node, int64_t score) {
    GameGraph *graph = scorer->graph;
    if (graph->nodes[node].cell)
        return ZM_OK;
    uint32_t rank = (uint32_t)scorer->scores->count;
    if (rank + 1 >= RANK_ENDLESS)
        return limit_in_rules(graph->rules, "play can repeat among more than 2^30 positions");
    if (rank % 4096 == 0)
        TRY(context_poll(graph->context));
    TRY(int_list_push(graph->context, scorer->scores, score));
    graph->nodes[node].cell = (uint32_t)outcome_cell((RankedOutcome){RESULT_DRAW, rank});
    return make_offers(scorer, node, score);
}

static zm_status refuse_move(const GameGraph *graph, size_t source, size_t target, int64_t gain) {
    PositionText from = game_graph_text(graph, source), to = game_graph_text(graph, target);
    if (graph->rules->endless == RESULT_DRAW)
        return fail_in_rules(graph->rules,
                             "play can return to %s after its move to %s, which gains %s, so "
                             "endless play has no score: put a count of the moves left in the "
                             "position",
                             from.text, to.text, wide_text(gain).text);
    return fail_in_rules(graph->rules,
                         "play can return to %s after its move to %s, which gains %s and so "
                         "favours player %d, who must end the game but may collect a score without "
                         "bound first: put a count of the moves left in the position",
                         from.text, to.text, wide_text(gain).text,
                         graph->rules->endless == RESULT_SECOND_WINS ? 1 : 2);
}

/* Tests the moves into a node that lie on a cycle. */
static zm_status check_gains(const Scorer *scorer, size_t node) {
    const GameGraph *graph = scorer->graph;
    for (size_t edge = graph->first_source[node]; edge < graph->first_source[node + 1]; edge++) {
        uint32_t source = graph->sources[edge] / 2;
        int64_t gain = graph->gains[edge];
        if (gain && scorer->components[source] == scorer->component &&
            endless_for(graph, source) != (gain > 0 ? RESULT_WIN : RESULT_LOSS))
            return refuse_move(graph, source, node, gain);
    }
    return ZM_OK;
}

static zm_status solve_component(Scorer *scorer, const uint32_t *first, const uint32_t *end) {
    for (const uint32_t *node = first; node < end; node++) {
        TRY(check_gains(scorer, *node));
        TRY(enter_if_ready(scorer, *node));
    }
    for (const uint32_t *node = first; node < end; node++) {
        while (scorer->heap_count) {
            uint32_t urgent = heap_pop(scorer);
            TRY(settle(scorer, urgent, scorer->offers[urgent]));
        }
        assert(scorer->graph->nodes[*node].cell || scorer->graph->rules->endless == RESULT_DRAW);
        TRY(settle(scorer, *node, 0));
    }
    assert(!scorer->heap_count);
    return ZM_OK;
}

/* Leaves out the leaves and the nodes without a score, and makes the rest unsettled again. */
static void prepare_nodes(Scorer *scorer) {
    GameGraph *graph = scorer->graph;
    for (size_t node = 0; node < graph->count; node++)
        graph->nodes[node].undecided = 0;
    for (size_t edge = 0; edge < graph->edge_count; edge++)
        graph->nodes[graph->sources[edge] / 2].undecided++;
    for (size_t node = 0; node < graph->count; node++) {
        GameNode *state = &graph->nodes[node];
        scorer->offers[node] = NO_OFFER;
        if (state->undecided && (state->cell || graph->rules->endless == RESULT_DRAW))
            state->cell = 0;
        else
            scorer->components[node] = LEFT_OUT;
    }
}

static zm_status solve_components(Scorer *scorer) {
    GameGraph *graph = scorer->graph;
    size_t count;
    prepare_nodes(scorer);
    TRY(components_find(graph, scorer->components, &count));
    for (size_t i = 0; i < graph->leaves.count; i++) {
        uint32_t leaf = (uint32_t)graph->leaves.at[i];
        uint32_t rank = cell_outcome(graph->nodes[leaf].cell).rank;
        TRY(make_offers(scorer, leaf, scorer->scores->at[rank]));
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        scorer->component = scorer->components[graph->queue[first]];
        while (end < count && scorer->components[graph->queue[end]] == scorer->component)
            end++;
        TRY(solve_component(scorer, graph->queue + first, graph->queue + end));
    }
    return ZM_OK;
}

static void free_scorer(Scorer *scorer) {
    memory_free(scorer->graph->context, scorer->components);
    memory_free(scorer->graph->context, scorer->offers);
    memory_free(scorer->graph->context, scorer->heap);
}

zm_status scores_solve(GameGraph *graph, IntList *scores) {
    if (!scores->count)
        TRY(int_list_push(graph->context, scores, 0)); /* the ends of the game share rank 0 */
    CLEANUP(free_scorer) Scorer scorer = {.graph = graph, .scores = scores};
    scorer.components = memory_new(graph->context, graph->count, sizeof(uint32_t));
    scorer.offers =
        scorer.components ? memory_new(graph->context, graph->count, sizeof(int64_t)) : NULL;
    size_t known = scores->count;
    zm_status status = scorer.offers ? solve_components(&scorer) : ZM_LIMIT;
    if (status != ZM_OK)
        scores->count = known;
    return status;
}
