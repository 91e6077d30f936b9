/* Chooses, for one component, between a search and the shortcuts that are sound for the variant. */
#include "engines/cops/cops_subgame.h"

#include "engines/cops/cops_shortcuts.h"

enum { CHEAP_SEARCH_BYTES = 1 << 24 };

static bool has_tree_formula(const Beat *beat, uint32_t cops) {
    const CopsVariant *variant = &beat->solver->variant;
    if (beat->solver->shortcuts != COPS_ALL_SHORTCUTS || !cops_is_tree(&beat->board))
        return false;
    return cops == 1 ? !variant->surround && !variant->active : cops_variant_is_classic(variant);
}

static zm_status try_dominating(const Beat *beat, uint32_t cops, bool *dominates) {
    Arena *arena = &beat->solver->arena;
    uint32_t count, *chosen;
    ARENA_ARRAY(arena, chosen, beat->board.order);
    TRY(cops_dominate(arena, &beat->board, &count, chosen));
    *dominates = count <= cops;
    for (uint32_t cop = 0; *dominates && cop < cops; cop++)
        beat->start[cop] = chosen[cop % count];
    return ZM_OK;
}

static zm_status find_capture(const Beat *beat, uint32_t cops, uint32_t *capture) {
    CopsSolver *solver = beat->solver;
    bool shortcuts = solver->shortcuts != COPS_NO_SHORTCUTS;
    if (cops == beat->board.order ||
        (shortcuts && solver->variant.surround && cops + 1 == beat->board.order)) {
        solver->searched |= cops < beat->board.order;
        for (uint32_t v = 0; v < cops; v++)
            beat->start[v] = v;
        *capture = 0;
        return ZM_OK;
    }
    if (has_tree_formula(beat, cops)) {
        uint32_t radius, reach = solver->variant.reach;
        TRY(cops_tree_radius(&solver->arena, &beat->board, cops, &radius, beat->start));
        *capture = radius > reach ? radius - reach : 0;
        return ZM_OK;
    }
    solver->searched = true;
    if (shortcuts && catches_by_touch(&solver->variant)) {
        bool dominates;
        TRY(try_dominating(beat, cops, &dominates));
        *capture = 1;
        if (dominates)
            return ZM_OK;
    }
    return cops_search_capture(&solver->arena, &beat->board, &solver->variant, cops, capture,
                               beat->start);
}

zm_status squad_resize(const Beat *beat, uint32_t cops) {
    ArenaMark mark = beat->solver->arena.mark;
    uint32_t capture;
    TRY(find_capture(beat, cops, &capture));
    arena_release(&beat->solver->arena, mark);
    *beat->squad = (Squad){.cops = cops, .capture = capture, .wins = capture != COPS_NEVER};
    return ZM_OK;
}

static zm_status climb(const Beat *beat, uint32_t most) {
    for (Squad *squad = beat->squad; squad->cops <= most; squad->cops++) {
        TRY(squad_resize(beat, squad->cops));
        if (squad->wins)
            break;
    }
    return ZM_OK;
}

/* Corners change the capture time but not the cop number, and one cop wins just where the core is
 * one vertex. */
static zm_status climb_on_core(const Beat *beat, uint32_t most, bool timed) {
    Beat core = *beat;
    beat->solver->searched = true;
    TRY(cops_core(&beat->solver->arena, &beat->board, &core.board));
    if (core.board.order > 1)
        beat->squad->cops = 2;
    TRY(climb(&core, most));
    if (!beat->squad->wins || core.board.order == beat->board.order)
        return ZM_OK;
    beat->squad->capture = COPS_NEVER;
    return timed ? squad_resize(beat, beat->squad->cops) : ZM_OK;
}

/* Fewer cops than the least degree surround no vertex. */
static void raise_to_least_degree(const Beat *beat) {
    uint32_t least = COPS_NEVER;
    for (uint32_t v = 0; v < beat->board.order; v++)
        if (arcs_degree(beat->board.out, v) < least)
            least = arcs_degree(beat->board.out, v);
    if (least > beat->squad->cops) {
        beat->squad->cops = least;
        beat->solver->searched = true;
    }
}

zm_status squad_raise(const Beat *beat, uint32_t most, bool timed) {
    CopsSolver *solver = beat->solver;
    if (beat->squad->wins)
        return ZM_OK;
    if (solver->shortcuts != COPS_NO_SHORTCUTS && solver->variant.surround)
        raise_to_least_degree(beat);
    if (solver->shortcuts == COPS_NO_SHORTCUTS || !cops_variant_is_classic(&solver->variant) ||
        beat->board.directed || beat->board.order == 1 || has_tree_formula(beat, 1))
        return climb(beat, most);
    ArenaMark mark = solver->arena.mark;
    TRY(climb_on_core(beat, most, timed));
    arena_release(&solver->arena, mark);
    return ZM_OK;
}

zm_status squad_next_size(const Beat *beat, uint32_t *out) {
    *out = beat->squad->cops + 1;
    if (!has_tree_formula(beat, *out))
        return ZM_OK;
    Arena *arena = &beat->solver->arena;
    ArenaMark mark = arena->mark;
    TRY(cops_tree_cover(arena, &beat->board, beat->squad->capture - 1, out, NULL));
    arena_release(arena, mark);
    return ZM_OK;
}

/* A robber who may stay lasts until a cop has walked to him, so the cops' balls must cover all. */
zm_status squad_may_catch(const Beat *beat, uint32_t cops, uint32_t moves, bool *out) {
    CopsSolver *solver = beat->solver;
    *out = true;
    if (solver->shortcuts == COPS_NO_SHORTCUTS || solver->variant.active ||
        solver->variant.surround || has_tree_formula(beat, cops))
        return ZM_OK;
    ArenaMark mark = solver->arena.mark;
    uint64_t radius = (uint64_t)moves + solver->variant.reach;
    uint32_t ball, order = beat->board.order;
    TRY(cops_largest_ball(&solver->arena, &beat->board, radius < order ? (uint32_t)radius : order,
                          &ball));
    arena_release(&solver->arena, mark);
    *out = (uint64_t)cops * ball >= order;
    return ZM_OK;
}

bool squad_is_cheap(const Beat *beat, uint32_t cops) {
    return !has_tree_formula(beat, cops) &&
           cops_search_size(beat->board.order, cops) < CHEAP_SEARCH_BYTES;
}
