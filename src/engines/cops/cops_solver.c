/* Shares the cops among a graph's components. The robber picks the component that suits him best,
 * so the cop numbers add up, and the capture time is that of the slowest share. */
#include "engines/cops/cops_solver.h"

#include "base/memory.h"
#include "engines/cops/cops_shortcuts.h"
#include "engines/cops/cops_subgame.h"

enum { COMPONENTS_BETWEEN_POLLS = 256 };

typedef struct Allocation {
    CopsSolver *solver;
    uint32_t order;
    CopsComponents components;
    Share *shares;   /* NULL until the components are known */
    uint32_t *start; /* each share's, from its component's first place on */
    uint32_t cops;   /* of all shares */

    uint32_t capture, slowest; /* the longest capture, and the first share that takes it */
} Allocation;

static Subgame subgame_of(const Allocation *allocation, uint32_t component) {
    return (Subgame){.solver = allocation->solver,
                     .board = cops_component(&allocation->components, component),
                     .share = allocation->shares + component,
                     .start = allocation->start + allocation->components.begin[component]};
}

/* Each component needs a cop, but for a lone vertex, on which the robber is surrounded by none. */
static zm_status begin_allocation(CopsSolver *solver, const Graph *graph, Allocation *allocation) {
    Arena *arena = &solver->arena;
    CopsBoard whole;
    *allocation = (Allocation){.solver = solver, .order = graph->order};
    TRY(cops_board_of(arena, graph, &whole));
    TRY(cops_components(arena, &whole, &allocation->components));
    ARENA_ARRAY(arena, allocation->start, graph->order);
    ARENA_ARRAY(arena, allocation->shares, allocation->components.count);
    for (uint32_t c = 0; c < allocation->components.count; c++) {
        bool lone = allocation->components.begin[c + 1] - allocation->components.begin[c] == 1;
        allocation->shares[c] = (Share){.cops = !(lone && solver->variant.surround), .wins = lone};
        allocation->cops += allocation->shares[c].cops;
    }
    return ZM_OK;
}

/* Adds cops to every share until it wins, or until they have over `most` cops together. */
static zm_status find_winning_shares(Allocation *allocation, uint32_t most, bool timed) {
    for (uint32_t c = 0; c < allocation->components.count && allocation->cops <= most; c++) {
        Subgame subgame = subgame_of(allocation, c);
        uint32_t others = allocation->cops - subgame.share->cops;
        zm_status status = subgame_find_win(&subgame, most - others, timed);
        allocation->cops = others + subgame.share->cops;
        TRY(status);
        if ((c + 1) % COMPONENTS_BETWEEN_POLLS == 0)
            TRY(context_poll(allocation->solver->context));
    }
    return ZM_OK;
}

/* Captures only fall, so the scan goes on from the last slowest share while any is as slow. */
static void find_slowest(Allocation *allocation) {
    for (; allocation->slowest < allocation->components.count; allocation->slowest++)
        if (allocation->capture &&
            allocation->shares[allocation->slowest].capture == allocation->capture)
            return;
    allocation->capture = allocation->slowest = 0;
    for (uint32_t c = 0; c < allocation->components.count; c++)
        if (allocation->shares[c].capture > allocation->capture)
            allocation->capture = allocation->shares[allocation->slowest = c].capture;
}

static zm_status resize_slowest(Allocation *allocation, const Subgame *subgame, uint32_t cops) {
    allocation->cops += cops - subgame->share->cops;
    TRY(subgame_resize(subgame, cops));
    find_slowest(allocation);
    return context_poll(allocation->solver->context);
}

/* The least capture time with fewer cops than vertices. */
static uint32_t least_capture(const Allocation *allocation) {
    return catches_by_touch(&allocation->solver->variant);
}

/* Only the slowest share can use a spare cop, so giving each to it in turn is exact. Where one
 * share gets them all, the sizes between are tried only while cheap, in case they reach the least
 * time. */
static zm_status assign_spare_cops(Allocation *allocation, uint32_t total) {
    while (allocation->capture > least_capture(allocation) && allocation->cops < total) {
        Subgame subgame = subgame_of(allocation, allocation->slowest);
        uint32_t most = subgame.share->cops + (total - allocation->cops), cops;
        TRY(subgame_next_size(&subgame, &cops));
        if (cops > most)
            break;
        if (allocation->components.count == 1 && !subgame_is_cheap(&subgame, cops))
            cops = most;
        TRY(resize_slowest(allocation, &subgame, cops));
    }
    return ZM_OK;
}

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* A size that cannot improve on the best sum is passed over, and its share keeps its old capture.
 */
static zm_status throttle(Allocation *allocation, uint32_t *out) {
    uint32_t best = allocation->order;
    for (;;) {
        if (allocation->capture < best)
            best = smaller(best, allocation->cops + allocation->capture);
        if (allocation->capture <= least_capture(allocation))
            break;
        Subgame subgame = subgame_of(allocation, allocation->slowest);
        uint32_t cops;
        TRY(subgame_next_size(&subgame, &cops));
        uint32_t total = allocation->cops - subgame.share->cops + cops;
        if (total + least_capture(allocation) >= best)
            break;
        bool promising;
        TRY(subgame_may_catch(&subgame, cops, best - 1 - total, &promising));
        if (promising)
            TRY(resize_slowest(allocation, &subgame, cops));
        else
            subgame.share->cops = cops, allocation->cops = total;
    }
    *out = best ? best : 1;
    return ZM_OK;
}

/* Enough cops for a share that is not settled: those that dominate its component, or fill it. */
static uint32_t enough_cops(const Subgame *subgame) {
    Arena *arena = &subgame->solver->arena;
    ArenaMark mark = arena->mark;
    uint32_t count;
    if (subgame->solver->variant.surround ||
        cops_dominate(arena, &subgame->board, &count, NULL) != ZM_OK)
        count = subgame->board.order;
    arena_release(arena, mark);
    return count;
}

static void report_bounds(const Allocation *allocation, CopsNumbers *out) {
    Context *context = allocation->solver->context;
    char cause[MESSAGE_SIZE];
    memcpy(cause, context->error.message, sizeof cause);
    if (allocation->shares && !out->cops) {
        out->least = allocation->cops ? allocation->cops : 1;
        out->most = 0;
        for (uint32_t c = 0; c < allocation->components.count; c++) {
            Subgame subgame = subgame_of(allocation, c);
            out->most += subgame.share->wins ? subgame.share->cops : enough_cops(&subgame);
        }
        out->most = out->most ? out->most : 1;
    }
    if (out->least == out->most)
        context_say(context, "%s; the cop number is %u", cause, out->least);
    else
        context_say(context, "%s; the cop number is at least %u and at most %u", cause, out->least,
                    out->most);
}

static zm_status find_numbers(Allocation *allocation, unsigned wanted, CopsNumbers *out) {
    TRY(find_winning_shares(allocation, allocation->order, wanted != 0));
    out->cops = out->least = out->most = allocation->cops ? allocation->cops : 1;
    if (!wanted)
        return ZM_OK;
    find_slowest(allocation);
    out->capture = allocation->capture;
    return wanted & COPS_WANT_THROTTLING ? throttle(allocation, &out->throttling) : ZM_OK;
}

static zm_status number_by_components(CopsSolver *solver, const Graph *graph, unsigned wanted,
                                      CopsNumbers *out) {
    *out = (CopsNumbers){.least = graph->order > 0, .most = graph->order};
    if (!graph->order)
        return ZM_OK;
    Allocation allocation;
    zm_status status = begin_allocation(solver, graph, &allocation);
    if (status == ZM_OK)
        status = find_numbers(&allocation, wanted, out);
    if (status != ZM_OK)
        report_bounds(&allocation, out);
    arena_release(&solver->arena, (ArenaMark){0});
    return status;
}

zm_status cops_number(CopsSolver *solver, const Graph *graph, unsigned wanted, CopsNumbers *out) {
    if (solver->tiny && graph->order >= 3 && graph->order <= COPS_TINY_ORDER && !graph->directed) {
        uint32_t capture = 0, cops = solver->tiny(graph, wanted ? &capture : NULL);
        /* One more cop needs a move too, so he cannot improve on a capture in two. */
        if (cops && (!(wanted & COPS_WANT_THROTTLING) || capture <= 2)) {
            *out = (CopsNumbers){cops, capture, smaller(cops + capture, graph->order), cops, cops};
            return ZM_OK;
        }
    }
    return number_by_components(solver, graph, wanted, out);
}

/* Places the cops on dominating sets, if there are cops enough. */
static zm_status try_dominating_all(Allocation *allocation, uint32_t total, bool *dominates) {
    Arena *arena = &allocation->solver->arena;
    ArenaMark mark = arena->mark;
    uint32_t *sizes, cops = 0;
    ARENA_ARRAY(arena, sizes, allocation->components.count);
    for (uint32_t c = 0; c < allocation->components.count && cops <= total; c++) {
        Subgame subgame = subgame_of(allocation, c);
        ArenaMark inner = arena->mark;
        TRY(cops_dominate(arena, &subgame.board, sizes + c, subgame.start));
        arena_release(arena, inner);
        cops += sizes[c];
    }
    *dominates = cops <= total;
    for (uint32_t c = 0; *dominates && c < allocation->components.count; c++)
        allocation->shares[c] = (Share){.cops = sizes[c], .capture = 1, .wins = true};
    if (*dominates)
        allocation->cops = cops;
    arena_release(arena, mark);
    return ZM_OK;
}

static zm_status find_winner(Allocation *allocation, uint32_t total, bool timed) {
    CopsSolver *solver = allocation->solver;
    bool dominates = false;
    if (solver->shortcuts != COPS_NO_SHORTCUTS && catches_by_touch(&solver->variant))
        TRY(try_dominating_all(allocation, total, &dominates));
    if (dominates)
        solver->searched = true;
    return find_winning_shares(allocation, total, timed);
}

static zm_status minimise_capture(Allocation *allocation, uint32_t total) {
    Context *context = allocation->solver->context;
    find_slowest(allocation);
    zm_status status = assign_spare_cops(allocation, total);
    if (status != ZM_OK)
        context_amend(context, "%s; the cops win, and only their capture time is missing",
                      context->error.message);
    return status;
}

static uint32_t list_start(const Allocation *allocation, uint32_t *start) {
    uint32_t count = 0;
    for (uint32_t c = 0; c < allocation->components.count; c++) {
        uint32_t begin = allocation->components.begin[c];
        for (uint32_t cop = 0; cop < allocation->shares[c].cops; cop++)
            start[count++] = allocation->components.vertex[begin + allocation->start[begin + cop]];
    }
    if (!count)
        start[count++] = 0;
    return count;
}

/* Whether the shares that settled the winner are also the fastest. */
static bool is_timed(Allocation *allocation, uint32_t total) {
    find_slowest(allocation);
    return allocation->capture != COPS_NEVER &&
           (allocation->cops == total || allocation->capture <= least_capture(allocation));
}

zm_status cops_outcome(CopsSolver *solver, const Graph *graph, uint64_t cops, bool timed,
                       uint32_t *start, CopsOutcome *out) {
    if (cops >= graph->order) {
        *out = (CopsOutcome){.cops_win = true, .placed = graph->order};
        for (uint32_t v = 0; start && v < graph->order; v++)
            start[v] = v;
        return ZM_OK;
    }
    Allocation allocation;
    solver->searched = false;
    zm_status status = begin_allocation(solver, graph, &allocation);
    if (status == ZM_OK)
        status = find_winner(&allocation, (uint32_t)cops, timed);
    *out = (CopsOutcome){.cops_win = status == ZM_OK && allocation.cops <= cops};
    if (status != ZM_OK)
        report_bounds(&allocation, &(CopsNumbers){.least = 1, .most = graph->order});
    if (out->cops_win && timed)
        status = minimise_capture(&allocation, (uint32_t)cops);
    if (out->cops_win && start && status == ZM_OK &&
        (timed || is_timed(&allocation, (uint32_t)cops))) {
        out->capture = allocation.capture;
        out->placed = list_start(&allocation, start);
    }
    out->searched = solver->searched;
    arena_release(&solver->arena, (ArenaMark){0});
    return status;
}

zm_status cops_solver_new(Context *context, const CopsVariant *variant, CopsShortcuts shortcuts,
                          CopsSolver **out) {
    CopsSolver *solver = *out = memory_new(context, 1, sizeof *solver);
    if (!solver)
        return ZM_LIMIT;
    solver->context = solver->arena.context = context;
    solver->variant = *variant;
    solver->shortcuts = shortcuts;
    if (shortcuts != COPS_NO_SHORTCUTS && cops_variant_is_classic(variant))
        solver->tiny = cops_tiny(context->kernel);
    return ZM_OK;
}

void cops_solver_free(CopsSolver *solver) {
    if (solver)
        memory_free(solver->context, solver);
}
