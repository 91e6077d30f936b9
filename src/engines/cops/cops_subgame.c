/* Chooses, for one component, between a search and the shortcuts that are sound for the variant. */
#include "engines/cops/cops_subgame.h"

#include "engines/cops/cops_shortcuts.h"

enum { CHEAP_SEARCH_BYTES = 1 << 24 };

static bool has_tree_formula(const Subgame *subgame, uint32_t cops) {
    const CopsVariant *variant = &subgame->solver->variant;
    if (subgame->solver->shortcuts != COPS_ALL_SHORTCUTS || !cops_is_tree(&subgame->board))
        return false;
    return cops == 1 ? !variant->surround && !variant->active : cops_variant_is_classic(variant);
}

static zm_status try_dominating(const Subgame *subgame, uint32_t cops, bool *dominates) {
    Arena *arena = &subgame->solver->arena;
    uint32_t count, *chosen;
    ARENA_ARRAY(arena, chosen, subgame->board.order);
    TRY(cops_dominate(arena, &subgame->board, &count, chosen));
    *dominates = count <= cops;
    for (uint32_t cop = 0; *dominates && cop < cops; cop++)
        subgame->start[cop] = chosen[cop % count];
    return ZM_OK;
}

static zm_status find_capture(const Subgame *subgame, uint32_t cops, uint32_t *capture) {
    CopsSolver *solver = subgame->solver;
    bool shortcuts = solver->shortcuts != COPS_NO_SHORTCUTS;
    if (cops == subgame->board.order ||
        (shortcuts && solver->variant.surround && cops + 1 == subgame->board.order)) {
        solver->searched |= cops < subgame->board.order;
        for (uint32_t v = 0; v < cops; v++)
            subgame->start[v] = v;
        *capture = 0;
        return ZM_OK;
    }
    if (has_tree_formula(subgame, cops)) {
        uint32_t radius, reach = solver->variant.reach;
        TRY(cops_tree_radius(&solver->arena, &subgame->board, cops, &radius, subgame->start));
        *capture = radius > reach ? radius - reach : 0;
        return ZM_OK;
    }
    solver->searched = true;
    if (shortcuts && catches_by_touch(&solver->variant)) {
        bool dominates;
        TRY(try_dominating(subgame, cops, &dominates));
        *capture = 1;
        if (dominates)
            return ZM_OK;
    }
    return cops_search_capture(&solver->arena, &subgame->board, &solver->variant, cops, capture,
                               subgame->start);
}

zm_status subgame_resize(const Subgame *subgame, uint32_t cops) {
    ArenaMark mark = subgame->solver->arena.mark;
    uint32_t capture;
    TRY(find_capture(subgame, cops, &capture));
    arena_release(&subgame->solver->arena, mark);
    *subgame->share = (Share){.cops = cops, .capture = capture, .wins = capture != COPS_NEVER};
    return ZM_OK;
}

static zm_status add_cops_until_win(const Subgame *subgame, uint32_t most) {
    for (Share *share = subgame->share; share->cops <= most; share->cops++) {
        TRY(subgame_resize(subgame, share->cops));
        if (share->wins)
            break;
    }
    return ZM_OK;
}

/* Corners change the capture time but not the cop number, and one cop wins just where the core is
 * one vertex. */
static zm_status add_cops_on_core(const Subgame *subgame, uint32_t most, bool timed) {
    Subgame core = *subgame;
    subgame->solver->searched = true;
    TRY(cops_core(&subgame->solver->arena, &subgame->board, &core.board));
    if (core.board.order > 1)
        subgame->share->cops = 2;
    TRY(add_cops_until_win(&core, most));
    if (!subgame->share->wins || core.board.order == subgame->board.order)
        return ZM_OK;
    subgame->share->capture = COPS_NEVER;
    return timed ? subgame_resize(subgame, subgame->share->cops) : ZM_OK;
}

/* Fewer cops than the least degree surround no vertex. */
static void raise_to_least_degree(const Subgame *subgame) {
    uint32_t least = COPS_NEVER;
    for (uint32_t v = 0; v < subgame->board.order; v++)
        if (arcs_degree(subgame->board.out, v) < least)
            least = arcs_degree(subgame->board.out, v);
    if (least > subgame->share->cops) {
        subgame->share->cops = least;
        subgame->solver->searched = true;
    }
}

zm_status subgame_find_win(const Subgame *subgame, uint32_t most, bool timed) {
    CopsSolver *solver = subgame->solver;
    if (subgame->share->wins)
        return ZM_OK;
    if (solver->shortcuts != COPS_NO_SHORTCUTS && solver->variant.surround)
        raise_to_least_degree(subgame);
    if (solver->shortcuts == COPS_NO_SHORTCUTS || !cops_variant_is_classic(&solver->variant) ||
        subgame->board.directed || subgame->board.order == 1 || has_tree_formula(subgame, 1))
        return add_cops_until_win(subgame, most);
    ArenaMark mark = solver->arena.mark;
    TRY(add_cops_on_core(subgame, most, timed));
    arena_release(&solver->arena, mark);
    return ZM_OK;
}

zm_status subgame_next_size(const Subgame *subgame, uint32_t *out) {
    *out = subgame->share->cops + 1;
    if (!has_tree_formula(subgame, *out))
        return ZM_OK;
    Arena *arena = &subgame->solver->arena;
    ArenaMark mark = arena->mark;
    TRY(cops_tree_cover(arena, &subgame->board, subgame->share->capture - 1, out, NULL));
    arena_release(arena, mark);
    return ZM_OK;
}

/* A robber who may stay lasts until a cop has walked to him, so the cops' balls must cover all. */
zm_status subgame_may_catch(const Subgame *subgame, uint32_t cops, uint32_t moves, bool *out) {
    CopsSolver *solver = subgame->solver;
    *out = true;
    if (solver->shortcuts == COPS_NO_SHORTCUTS || solver->variant.active ||
        solver->variant.surround || has_tree_formula(subgame, cops))
        return ZM_OK;
    ArenaMark mark = solver->arena.mark;
    uint64_t radius = (uint64_t)moves + solver->variant.reach;
    uint32_t ball, order = subgame->board.order;
    TRY(cops_largest_ball(&solver->arena, &subgame->board,
                          radius < order ? (uint32_t)radius : order, &ball));
    arena_release(&solver->arena, mark);
    *out = (uint64_t)cops * ball >= order;
    return ZM_OK;
}

bool subgame_is_cheap(const Subgame *subgame, uint32_t cops) {
    return !has_tree_formula(subgame, cops) &&
           cops_search_size(subgame->board.order, cops) < CHEAP_SEARCH_BYTES;
}
