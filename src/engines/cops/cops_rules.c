#include "engines/cops/cops_rules.h"

zm_status cops_rules_init(Arena *arena, const Graph *graph, const CopsVariant *variant,
                          uint32_t cops, CopsRules *out) {
    *out = (CopsRules){.variant = *variant, .cops = cops, .target = COPS_NEVER};
    TRY(cops_board_of(arena, graph, &out->board));
    ARENA_ARRAY(arena, out->distance, graph->order);
    ARENA_ARRAY(arena, out->near, graph->order);
    ARENA_ARRAY(arena, out->walk, graph->order);
    ARENA_ARRAY(arena, out->walked, graph->order);
    ARENA_ARRAY(arena, out->ball, graph->order);
    ARENA_ARRAY(arena, out->moved, cops);
    ARENA_ARRAY(arena, out->choice, cops);
    ARENA_ARRAY(arena, out->tried, cops);
    memset(out->distance, 0xff, graph->order * sizeof *out->distance);
    memset(out->walked, 0xff, graph->order * sizeof *out->walked);
    return ZM_OK;
}

bool cops_hold(const CopsRules *rules, const uint32_t *cops, uint32_t vertex) {
    for (uint32_t cop = 0; cop < rules->cops; cop++)
        if (cops[cop] == vertex)
            return true;
    return false;
}

uint32_t cops_distance(CopsRules *rules, uint32_t cop, uint32_t robber) {
    if (rules->target != robber) {
        arcs_forget(rules->distance, rules->near, rules->near_count);
        rules->near_count =
            arcs_explore(rules->board.in, robber, COPS_NEVER, rules->distance, rules->near);
        rules->target = robber;
    }
    return rules->distance[cop];
}

bool cops_have_caught(CopsRules *rules, const uint32_t *cops, uint32_t robber) {
    if (rules->variant.surround) {
        EACH_END (end, rules->board.out, robber)
            if (!cops_hold(rules, cops, *end))
                return false;
        return true;
    }
    if (!rules->variant.reach)
        return cops_hold(rules, cops, robber);
    uint32_t count =
        arcs_explore(rules->board.in, robber, rules->variant.reach, rules->walked, rules->ball);
    bool caught = false;
    for (uint32_t cop = 0; cop < rules->cops; cop++)
        caught |= rules->walked[cops[cop]] != COPS_NEVER;
    arcs_forget(rules->walked, rules->ball, count);
    return caught;
}

static bool may_stay(const CopsRules *rules, uint32_t vertex) {
    return !rules->variant.active || !arcs_degree(rules->board.out, vertex);
}

/* For a step that follows an arc or stays. */
static bool variant_allows(CopsRules *rules, uint32_t from, uint32_t to, uint32_t robber) {
    if (!rules->variant.zombies)
        return from != to || may_stay(rules, from);
    uint32_t distance = cops_distance(rules, from, robber);
    return distance == COPS_NEVER ? from == to : cops_distance(rules, to, robber) < distance;
}

bool cops_may_step(CopsRules *rules, uint32_t from, uint32_t to, uint32_t robber) {
    return (from == to || arcs_join(rules->board.out, from, to)) &&
           variant_allows(rules, from, to, robber);
}

/* Kuhn's augmenting path. choice[i] is the cop that goes to to[i]. */
static bool assign(CopsRules *rules, const uint32_t *from, const uint32_t *to, uint32_t robber,
                   uint32_t cop) {
    for (uint32_t n = 0; n < rules->cops; n++) {
        uint32_t i = (cop + n) % rules->cops;
        if (rules->tried[i] || !cops_may_step(rules, from[cop], to[i], robber))
            continue;
        rules->tried[i] = true;
        if (rules->choice[i] == COPS_NEVER || assign(rules, from, to, robber, rules->choice[i])) {
            rules->choice[i] = cop;
            return true;
        }
    }
    return false;
}

static bool assign_all(CopsRules *rules, const uint32_t *from, const uint32_t *to,
                       uint32_t robber) {
    for (uint32_t cop = 0; cop < rules->cops; cop++) {
        memset(rules->tried, 0, rules->cops * sizeof *rules->tried);
        if (!assign(rules, from, to, robber, cop))
            return false;
    }
    return true;
}

/* Whoever can stay does, those listed in their own place first. One cop may be left over. */
static bool assign_lazily(CopsRules *rules, const uint32_t *from, const uint32_t *to,
                          uint32_t robber) {
    uint32_t mover = COPS_NEVER;
    for (uint32_t cop = 0; cop < rules->cops; cop++)
        if (from[cop] == to[cop])
            rules->choice[cop] = cop;
    for (uint32_t cop = 0; cop < rules->cops; cop++) {
        if (from[cop] == to[cop])
            continue;
        uint32_t i = 0;
        while (i < rules->cops && (rules->choice[i] != COPS_NEVER || to[i] != from[cop]))
            i++;
        if (i < rules->cops)
            rules->choice[i] = cop;
        else if (mover == COPS_NEVER)
            mover = cop;
        else
            return false;
    }
    for (uint32_t i = 0; i < rules->cops; i++)
        if (rules->choice[i] == COPS_NEVER) {
            rules->choice[i] = mover;
            return cops_may_step(rules, from[mover], to[i], robber);
        }
    return true;
}

bool cops_may_move(CopsRules *rules, const uint32_t *from, uint32_t *to, uint32_t robber) {
    memset(rules->choice, 0xff, rules->cops * sizeof *rules->choice);
    if (!(rules->variant.lazy ? assign_lazily : assign_all)(rules, from, to, robber))
        return false;
    for (uint32_t i = 0; i < rules->cops; i++)
        rules->moved[rules->choice[i]] = to[i];
    memcpy(to, rules->moved, rules->cops * sizeof *to);
    return true;
}

bool cops_next_placement(const CopsRules *rules, uint32_t *cops) {
    uint32_t cop = 0;
    for (; cop + 1 < rules->cops && cops[cop] == cops[cop + 1]; cop++)
        cops[cop] = 0;
    return ++cops[cop] < rules->board.order;
}

/* Gives a cop his first legal step from number `choice` on: 0 stays, and i takes the ith arc. */
static bool choose_step(CopsRules *rules, uint32_t cop, uint32_t from, uint32_t robber,
                        uint32_t choice) {
    Arcs arcs = rules->board.out;
    for (; choice <= arcs_degree(arcs, from); choice++) {
        uint32_t to = choice ? arcs.ends[arcs.first[from] + choice - 1] : from;
        if (variant_allows(rules, from, to, robber)) {
            rules->choice[cop] = choice;
            rules->moved[cop] = to;
            return true;
        }
    }
    return false;
}

void cops_first_move(CopsRules *rules, const uint32_t *from, uint32_t robber) {
    for (uint32_t cop = 0; cop < rules->cops; cop++)
        choose_step(rules, cop, from[cop], robber, 0);
}

/* Counts through the cops' choices as through the digits of a number. Of lazy cops, those before
 * the one that is moving have had their turn. */
bool cops_next_move(CopsRules *rules, const uint32_t *from, uint32_t robber, const bool *varies) {
    uint32_t first = 0;
    for (uint32_t cop = 0; rules->variant.lazy && cop < rules->cops; cop++)
        if (rules->choice[cop])
            first = cop;
    for (uint32_t cop = first; cop < rules->cops; cop++) {
        if (varies && !varies[cop])
            continue;
        if (choose_step(rules, cop, from[cop], robber, rules->choice[cop] + 1))
            return true;
        choose_step(rules, cop, from[cop], robber, 0);
    }
    return false;
}

/* The robber's own vertex comes first. */
static uint32_t list_walks(CopsRules *rules, const uint32_t *cops, uint32_t robber) {
    uint32_t *walk = rules->walk, *walked = rules->walked, count = 0;
    walked[walk[count++] = robber] = 0;
    for (uint32_t next = 0; next < count && walked[walk[next]] < rules->variant.speed; next++) {
        if (next && cops_hold(rules, cops, walk[next]))
            continue;
        EACH_END (end, rules->board.out, walk[next])
            if (walked[*end] == COPS_NEVER)
                walked[walk[count++] = *end] = walked[walk[next]] + 1;
    }
    arcs_forget(walked, walk, count);
    return count;
}

uint32_t cops_robber_moves(CopsRules *rules, const uint32_t *cops, uint32_t robber) {
    bool starts = robber == COPS_NEVER;
    uint32_t count = starts ? rules->board.order : list_walks(rules, cops, robber), kept = 0;
    for (uint32_t i = starts || may_stay(rules, robber) ? 0 : 1; i < count; i++) {
        uint32_t vertex = starts ? i : rules->walk[i];
        if (!rules->variant.surround || !cops_hold(rules, cops, vertex))
            rules->walk[kept++] = vertex;
    }
    return kept;
}
