/* Works back from the ends of the game. Leaves that were solved before have their old ranks, so
 * leaves enter in the order of their ranks, between the nodes of the queue.
 *
 * Wins and losses spread first. If endless play is a draw, all else is one. If it is one side's
 * win, draws spread next, to where the other side can force them, and all else is that win.
 *
 * Every end of a scored game counts as a draw here, so the draws spread to just those positions
 * that have a score. scores.c then finds it. */
#include "engines/retrograde/retrograde.h"

#include "engines/retrograde/scores.h"

/* Whether a mover takes this result at once, rather than only when nothing else is left. */
static bool is_taken_at_once(const GameGraph *graph, size_t node, Result result) {
    return result == RESULT_WIN ||
           (result == RESULT_DRAW &&
            result_for_mover(graph->rules->endless, graph->turns[node]) == RESULT_LOSS);
}

static zm_status update_sources(GameGraph *graph, size_t node, size_t *queued) {
    RankedOutcome after = cell_outcome(graph->nodes[node].cell);
    if (after.rank + 1 >= RANK_ENDLESS)
        return fail_limit(graph->context, "a line of play passes 2^30 moves");
    for (size_t edge = graph->first_source[node]; edge < graph->first_source[node + 1]; edge++) {
        uint32_t source = graph->sources[edge] / 2;
        GameNode *before = &graph->nodes[source];
        Result result = result_before(after.result, graph->sources[edge] % 2);
        if (!before->cell &&
            (is_taken_at_once(graph, source, result) || --before->undecided == 0)) {
            before->cell = (uint32_t)outcome_cell((RankedOutcome){result, after.rank + 1});
            assert(*queued < graph->count);
            graph->queue[(*queued)++] = source;
        }
    }
    return ZM_OK;
}

/* Spreads the draws, or else the wins and losses, in the order of their ranks. */
static zm_status spread(GameGraph *graph, bool draws) {
    const IntList *leaves = &graph->leaves;
    size_t leaf = 0, next = 0, queued = 0;
    while (leaf < leaves->count || next < queued) {
        if ((leaf + next) % 4096 == 0)
            TRY(context_poll(graph->context));
        bool from_queue =
            next < queued && (leaf == leaves->count ||
                              graph->nodes[graph->queue[next]].cell / 4 < leaves->at[leaf] >> 32);
        size_t node = from_queue ? graph->queue[next++] : (uint32_t)leaves->at[leaf++];
        if ((cell_outcome(graph->nodes[node].cell).result == RESULT_DRAW) == draws)
            TRY(update_sources(graph, node, &queued));
    }
    return ZM_OK;
}

static zm_status analyse(GameGraph *graph, IntList *scores, Position root) {
    TRY(game_graph_build(graph, root));
    if (graph->met_sum)
        return ZM_OK;
    TRY(spread(graph, false));
    if (graph->rules->endless != RESULT_DRAW)
        TRY(spread(graph, true));
    return graph->rules->scored ? scores_solve(graph, scores) : ZM_OK;
}

zm_status retrograde_solve(Rules *rules, Effort *effort, Analysis *analysis, Position root,
                           Cell *out) {
    *out = memo_get(&analysis->memo, root, false);
    if (*out)
        return ZM_OK;
    GameGraph graph = {.rules = rules, .effort = effort, .memo = &analysis->memo};
    zm_status status = analyse(&graph, &analysis->scores, root);
    game_graph_close(&graph, status == ZM_OK && !graph.met_sum);
    *out = memo_get(&analysis->memo, root, false);
    return status;
}

RankedScore analysis_score(const Analysis *analysis, Cell cell) {
    RankedOutcome outcome = cell_outcome(cell);
    if (outcome.rank == RANK_ENDLESS)
        return (RankedScore){.endless = outcome.result, .rank = RANK_ENDLESS};
    return (RankedScore){.score = analysis->scores.at[outcome.rank], .rank = outcome.rank};
}

void analysis_clear(Analysis *analysis) {
    int_list_free(analysis->memo.context, &analysis->scores);
    memo_clear(&analysis->memo);
}
