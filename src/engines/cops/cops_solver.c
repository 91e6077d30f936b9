/* Shares the cops among a graph's components. The robber picks the component that suits him best,
 * so the cop numbers add up, and the capture time is that of the slowest squad. */
#include "engines/cops/cops_solver.h"

#include "base/memory.h"
#include "engines/cops/cops_shortcuts.h"
#include "engines/cops/cops_subgame.h"

enum { COMPONENTS_BETWEEN_POLLS = 256 };

typedef struct Force {
    CopsSolver *solver;
    uint32_t order;
    CopsComponents components;
    Squad *squads;   /* NULL until the components are known */
    uint32_t *start; /* each squad's, from its component's first place on */
    uint32_t cops;   /* of all squads */

    uint32_t capture, slowest; /* the longest capture, and the first squad that takes it */
} Force;

static Beat beat_of(const Force *force, uint32_t component) {
    return (Beat){.solver = force->solver,
                  .board = cops_component(&force->components, component),
                  .squad = force->squads + component,
                  .start = force->start + force->components.begin[component]};
}

/* Each component needs a cop, but for a lone vertex, on which the robber is surrounded by none. */
static zm_status muster(CopsSolver *solver, const Graph *graph, Force *force) {
    Arena *arena = &solver->arena;
    CopsBoard whole;
    *force = (Force){.solver = solver, .order = graph->order};
    TRY(cops_board_of(arena, graph, &whole));
    TRY(cops_components(arena, &whole, &force->components));
    ARENA_ARRAY(arena, force->start, graph->order);
    ARENA_ARRAY(arena, force->squads, force->components.count);
    for (uint32_t c = 0; c < force->components.count; c++) {
        bool lone = force->components.begin[c + 1] - force->components.begin[c] == 1;
        force->squads[c] = (Squad){.cops = !(lone && solver->variant.surround), .wins = lone};
        force->cops += force->squads[c].cops;
    }
    return ZM_OK;
}

/* Raises every squad until it wins, or until they have over `most` cops together. */
static zm_status raise_squads(Force *force, uint32_t most, bool timed) {
    for (uint32_t c = 0; c < force->components.count && force->cops <= most; c++) {
        Beat beat = beat_of(force, c);
        uint32_t others = force->cops - beat.squad->cops;
        zm_status status = squad_raise(&beat, most - others, timed);
        force->cops = others + beat.squad->cops;
        TRY(status);
        if ((c + 1) % COMPONENTS_BETWEEN_POLLS == 0)
            TRY(context_poll(force->solver->context));
    }
    return ZM_OK;
}

/* Captures only fall, so the scan goes on from the last slowest squad while any is as slow. */
static void find_slowest(Force *force) {
    for (; force->slowest < force->components.count; force->slowest++)
        if (force->capture && force->squads[force->slowest].capture == force->capture)
            return;
    force->capture = force->slowest = 0;
    for (uint32_t c = 0; c < force->components.count; c++)
        if (force->squads[c].capture > force->capture)
            force->capture = force->squads[force->slowest = c].capture;
}

static zm_status resize_slowest(Force *force, const Beat *beat, uint32_t cops) {
    force->cops += cops - beat->squad->cops;
    TRY(squad_resize(beat, cops));
    find_slowest(force);
    return context_poll(force->solver->context);
}

/* The least capture time with fewer cops than vertices. */
static uint32_t least_capture(const Force *force) {
    return catches_by_touch(&force->solver->variant);
}

/* Only the slowest squad can use a spare cop, so giving each to it in turn is exact. Where one
 * squad gets them all, the sizes between are tried only while cheap, in case they reach the least
 * time. */
static zm_status spend_spare_cops(Force *force, uint32_t total) {
    while (force->capture > least_capture(force) && force->cops < total) {
        Beat beat = beat_of(force, force->slowest);
        uint32_t most = beat.squad->cops + (total - force->cops), cops;
        TRY(squad_next_size(&beat, &cops));
        if (cops > most)
            break;
        if (force->components.count == 1 && !squad_is_cheap(&beat, cops))
            cops = most;
        TRY(resize_slowest(force, &beat, cops));
    }
    return ZM_OK;
}

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* A size that cannot beat the best sum is passed over, and its squad keeps its old capture. */
static zm_status throttle(Force *force, uint32_t *out) {
    uint32_t best = force->order;
    for (;;) {
        if (force->capture < best)
            best = smaller(best, force->cops + force->capture);
        if (force->capture <= least_capture(force))
            break;
        Beat beat = beat_of(force, force->slowest);
        uint32_t cops;
        TRY(squad_next_size(&beat, &cops));
        uint32_t total = force->cops - beat.squad->cops + cops;
        if (total + least_capture(force) >= best)
            break;
        bool promising;
        TRY(squad_may_catch(&beat, cops, best - 1 - total, &promising));
        if (promising)
            TRY(resize_slowest(force, &beat, cops));
        else
            beat.squad->cops = cops, force->cops = total;
    }
    *out = best ? best : 1;
    return ZM_OK;
}

/* Enough cops for a squad that is not settled: those that dominate its component, or fill it. */
static uint32_t enough_cops(const Beat *beat) {
    Arena *arena = &beat->solver->arena;
    ArenaMark mark = arena->mark;
    uint32_t count;
    if (beat->solver->variant.surround || cops_dominate(arena, &beat->board, &count, NULL) != ZM_OK)
        count = beat->board.order;
    arena_release(arena, mark);
    return count;
}

static void report_bounds(const Force *force, CopsNumbers *out) {
    Context *context = force->solver->context;
    char cause[MESSAGE_SIZE];
    memcpy(cause, context->error.message, sizeof cause);
    if (force->squads && !out->cops) {
        out->least = force->cops ? force->cops : 1;
        out->most = 0;
        for (uint32_t c = 0; c < force->components.count; c++) {
            Beat beat = beat_of(force, c);
            out->most += beat.squad->wins ? beat.squad->cops : enough_cops(&beat);
        }
        out->most = out->most ? out->most : 1;
    }
    if (out->least == out->most)
        context_say(context, "%s; the cop number is %u", cause, out->least);
    else
        context_say(context, "%s; the cop number is at least %u and at most %u", cause, out->least,
                    out->most);
}

static zm_status find_numbers(Force *force, unsigned wanted, CopsNumbers *out) {
    TRY(raise_squads(force, force->order, wanted != 0));
    out->cops = out->least = out->most = force->cops ? force->cops : 1;
    if (!wanted)
        return ZM_OK;
    find_slowest(force);
    out->capture = force->capture;
    return wanted & COPS_WANT_THROTTLING ? throttle(force, &out->throttling) : ZM_OK;
}

static zm_status number_by_components(CopsSolver *solver, const Graph *graph, unsigned wanted,
                                      CopsNumbers *out) {
    *out = (CopsNumbers){.least = graph->order > 0, .most = graph->order};
    if (!graph->order)
        return ZM_OK;
    Force force;
    zm_status status = muster(solver, graph, &force);
    if (status == ZM_OK)
        status = find_numbers(&force, wanted, out);
    if (status != ZM_OK)
        report_bounds(&force, out);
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

/* Posts the squads on dominating sets, if there are cops enough. */
static zm_status try_dominating_all(Force *force, uint32_t total, bool *dominates) {
    Arena *arena = &force->solver->arena;
    ArenaMark mark = arena->mark;
    uint32_t *sizes, cops = 0;
    ARENA_ARRAY(arena, sizes, force->components.count);
    for (uint32_t c = 0; c < force->components.count && cops <= total; c++) {
        Beat beat = beat_of(force, c);
        ArenaMark inner = arena->mark;
        TRY(cops_dominate(arena, &beat.board, sizes + c, beat.start));
        arena_release(arena, inner);
        cops += sizes[c];
    }
    *dominates = cops <= total;
    for (uint32_t c = 0; *dominates && c < force->components.count; c++)
        force->squads[c] = (Squad){.cops = sizes[c], .capture = 1, .wins = true};
    if (*dominates)
        force->cops = cops;
    arena_release(arena, mark);
    return ZM_OK;
}

static zm_status deploy(Force *force, uint32_t total, bool timed) {
    CopsSolver *solver = force->solver;
    bool dominates = false;
    if (solver->shortcuts != COPS_NO_SHORTCUTS && catches_by_touch(&solver->variant))
        TRY(try_dominating_all(force, total, &dominates));
    if (dominates)
        solver->searched = true;
    return raise_squads(force, total, timed);
}

static zm_status hasten(Force *force, uint32_t total) {
    Context *context = force->solver->context;
    find_slowest(force);
    zm_status status = spend_spare_cops(force, total);
    if (status != ZM_OK)
        context_amend(context, "%s; the cops win, and only their capture time is missing",
                      context->error.message);
    return status;
}

static uint32_t list_start(const Force *force, uint32_t *start) {
    uint32_t count = 0;
    for (uint32_t c = 0; c < force->components.count; c++) {
        uint32_t begin = force->components.begin[c];
        for (uint32_t cop = 0; cop < force->squads[c].cops; cop++)
            start[count++] = force->components.vertex[begin + force->start[begin + cop]];
    }
    if (!count)
        start[count++] = 0;
    return count;
}

/* Whether the squads that settled the winner are also the fastest. */
static bool is_timed(Force *force, uint32_t total) {
    find_slowest(force);
    return force->capture != COPS_NEVER &&
           (force->cops == total || force->capture <= least_capture(force));
}

zm_status cops_outcome(CopsSolver *solver, const Graph *graph, uint64_t cops, bool timed,
                       uint32_t *start, CopsOutcome *out) {
    if (cops >= graph->order) {
        *out = (CopsOutcome){.cops_win = true, .posted = graph->order};
        for (uint32_t v = 0; start && v < graph->order; v++)
            start[v] = v;
        return ZM_OK;
    }
    Force force;
    solver->searched = false;
    zm_status status = muster(solver, graph, &force);
    if (status == ZM_OK)
        status = deploy(&force, (uint32_t)cops, timed);
    *out = (CopsOutcome){.cops_win = status == ZM_OK && force.cops <= cops};
    if (status != ZM_OK)
        report_bounds(&force, &(CopsNumbers){.least = 1, .most = graph->order});
    if (out->cops_win && timed)
        status = hasten(&force, (uint32_t)cops);
    if (out->cops_win && start && status == ZM_OK && (timed || is_timed(&force, (uint32_t)cops))) {
        out->capture = force.capture;
        out->posted = list_start(&force, start);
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
