#include "engines/cops/cops_shortcuts.h"

enum { WORK_BETWEEN_POLLS = 1 << 18 };

static zm_status spend(Context *context, size_t *work, size_t more) {
    if ((*work += more) < WORK_BETWEEN_POLLS)
        return ZM_OK;
    *work = 0;
    return context_poll(context);
}

typedef struct Dismantling {
    Arcs arcs;
    bool *kept;
    uint32_t *degree; /* among those kept */
    size_t work;
} Dismantling;

static bool covers(Dismantling *state, uint32_t cover, uint32_t v) {
    EACH_END (end, state->arcs, v) {
        state->work++;
        if (state->kept[*end] && *end != cover && !arcs_join(state->arcs, cover, *end))
            return false;
    }
    return true;
}

static bool is_corner(Dismantling *state, uint32_t v) {
    EACH_END (end, state->arcs, v)
        if (state->kept[*end] && state->degree[*end] >= state->degree[v] && covers(state, *end, v))
            return true;
    return false;
}

/* Only a neighbour's removal can make a corner of a vertex, so a circular queue suffices. */
zm_status cops_core(Arena *arena, const CopsBoard *board, CopsBoard *out) {
    uint32_t order = board->order, *queue;
    Dismantling state = {.arcs = board->out};
    bool *checked;
    ARENA_ARRAY(arena, state.kept, order);
    ARENA_ARRAY(arena, state.degree, order);
    ARENA_ARRAY(arena, queue, order);
    ARENA_ARRAY(arena, checked, order);
    for (uint32_t v = 0; v < order; v++) {
        state.kept[v] = true;
        state.degree[v] = arcs_degree(board->out, v);
        queue[v] = order - 1 - v;
    }
    for (size_t head = 0, tail = order; head < tail; head++) {
        uint32_t v = queue[head % order];
        checked[v] = true;
        TRY(spend(arena->context, &state.work, arcs_degree(board->out, v)));
        if (!is_corner(&state, v))
            continue;
        state.kept[v] = false;
        EACH_END (end, board->out, v) {
            state.degree[*end]--;
            if (state.kept[*end] && checked[*end]) {
                checked[*end] = false;
                queue[tail++ % order] = *end;
            }
        }
    }
    return cops_board_induce(arena, board, state.kept, out);
}

static void dominate_vertex(const CopsBoard *board, uint32_t v, bool *dominated, uint32_t *gain) {
    if (dominated[v])
        return;
    dominated[v] = true;
    gain[v]--;
    EACH_END (end, board->in, v)
        gain[*end]--;
}

/* Each pass takes the vertices that gain nearly as much as the best, so passes are few. */
zm_status cops_dominate(Arena *arena, const CopsBoard *board, uint32_t *count, uint32_t *chosen) {
    uint32_t *gain, best = 0;
    bool *dominated;
    ARENA_ARRAY(arena, gain, board->order);
    ARENA_ARRAY(arena, dominated, board->order);
    for (uint32_t v = 0; v < board->order; v++) {
        gain[v] = arcs_degree(board->out, v) + 1;
        best = gain[v] > best ? gain[v] : best;
    }
    *count = 0;
    for (uint32_t enough = best; enough; enough -= 1 + enough / 16)
        for (uint32_t v = 0; v < board->order; v++) {
            if (gain[v] < enough)
                continue;
            if (chosen)
                chosen[*count] = v;
            ++*count;
            dominate_vertex(board, v, dominated, gain);
            EACH_END (end, board->out, v)
                dominate_vertex(board, *end, dominated, gain);
        }
    return ZM_OK;
}

zm_status cops_largest_ball(Arena *arena, const CopsBoard *board, uint32_t radius, uint32_t *out) {
    uint32_t *distance, *found;
    size_t work = 0;
    ARENA_ARRAY(arena, distance, board->order);
    ARENA_ARRAY(arena, found, board->order);
    memset(distance, 0xff, board->order * sizeof *distance);
    *out = 0;
    for (uint32_t v = 0; v < board->order && *out < board->order; v++) {
        uint32_t count = arcs_explore(board->out, v, radius, distance, found);
        arcs_forget(distance, found, count);
        *out = count > *out ? count : *out;
        TRY(spend(arena->context, &work, count));
    }
    return ZM_OK;
}

bool cops_is_tree(const CopsBoard *board) {
    size_t arcs = board->out.first[board->order] - board->out.first[0];
    return !board->directed && arcs == 2 * ((size_t)board->order - 1);
}

/* In breadth-first order it is a vertex's lowest neighbour. */
static uint32_t parent(const CopsBoard *tree, uint32_t v) {
    return tree->out.ends[tree->out.first[v]];
}

/* From the leaves up, a centre is placed only where one step further would be too far. */
zm_status cops_tree_cover(Arena *arena, const CopsBoard *tree, uint32_t radius, uint32_t *count,
                          uint32_t *centres) {
    struct {
        int32_t need;   /* the depth of the deepest vertex below that is not covered */
        int32_t supply; /* one more than the distance that the centres below still cover */
    } * below;
    ARENA_ARRAY(arena, below, tree->order);
    *count = 0;
    for (uint32_t v = tree->order; v--;) {
        bool covered = below[v].supply > below[v].need;
        if (!covered && (below[v].need == (int32_t)radius || v == 0)) {
            if (centres)
                centres[*count] = v;
            ++*count;
            below[v].supply = (int32_t)radius + 1;
            covered = true;
        }
        if (v == 0)
            break;
        uint32_t up = parent(tree, v);
        if (!covered && below[v].need + 1 > below[up].need)
            below[up].need = below[v].need + 1;
        if (below[v].supply - 1 > below[up].supply)
            below[up].supply = below[v].supply - 1;
    }
    return tree->order < WORK_BETWEEN_POLLS / 256 ? ZM_OK : context_poll(arena->context);
}

zm_status cops_tree_radius(Arena *arena, const CopsBoard *tree, uint32_t count, uint32_t *radius,
                           uint32_t *centres) {
    /* The first and last vertices end a longest path, of which a centre covers 2r + 1 vertices. */
    uint32_t diameter = 0, needed;
    for (uint32_t v = tree->order - 1; v; v = parent(tree, v))
        diameter++;
    uint32_t low = (diameter / count + 1) / 2, high = (diameter + 1) / 2;
    for (uint32_t guess = low; low < high; guess = low + (high - low) / 2) {
        ArenaMark mark = arena->mark;
        TRY(cops_tree_cover(arena, tree, guess, &needed, NULL));
        arena_release(arena, mark);
        if (needed <= count)
            high = guess;
        else
            low = guess + 1;
    }
    *radius = low;
    TRY(cops_tree_cover(arena, tree, low, &needed, centres));
    while (needed < count)
        centres[needed++] = centres[0];
    return ZM_OK;
}
