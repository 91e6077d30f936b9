/* Plays the chasers' strategy against every reply, by depth-first search. They win if the strategy
 * always has a legal move and no line of play returns to a position, for then every line ends, and
 * it ends only where the runner has no escape. */
#include "ledger.h"
#include "pursuit.h"
#include "scan.h"

#include <string.h>

#define ON_THIS_LINE UINT32_MAX

/* A position with the chasers to move. */
typedef struct Plan {
    uint32_t target; /* 1 + the index of the places to move to, or 0 if none is given */
    uint32_t moves;  /* the most that are needed from here; 0 until it is met; or ON_THIS_LINE */
} Plan;

typedef struct Visit {
    uint32_t places, runner;
    uint32_t parent; /* the index in the stack of the visit that led here */
    uint32_t longest;
    bool entered;
} Visit;

typedef struct Strategy {
    const Arena *arena;
    Ledger places; /* of the chasers */
    Plan **plans;  /* plans[index of places][runner]; a row is NULL until it is used */
    uint32_t *vertices;
    Visit *stack;
    size_t depth;
} Strategy;

static uint32_t read_places(Strategy *strategy) {
    Checker *checker = strategy->arena->checker;
    Chasers chasers;
    chasers_read(strategy->arena, &chasers);
    size_t size = strategy->arena->chaser_count * sizeof(uint32_t);
    size_t index = ledger_find(checker, &strategy->places, chasers.at, size);
    if (index == UNLISTED) {
        index = ledger_add(checker, &strategy->places, chasers.at, size, 0);
        strategy->plans = enlarge(checker, strategy->plans, index + 1, sizeof(Plan *));
        strategy->plans[index] = NULL;
    }
    return (uint32_t)index;
}

static void get_places(const Strategy *strategy, uint32_t index, Chasers *out) {
    memcpy(out->at, ledger_key(&strategy->places, index), strategy->places.entries[index].size);
}

static Plan *plan_at(Strategy *strategy, uint32_t places, uint32_t runner) {
    if (!strategy->plans[places])
        strategy->plans[places] =
            allocate(strategy->arena->checker, strategy->arena->order, sizeof(Plan));
    return &strategy->plans[places][runner];
}

static void read_move(Strategy *strategy) {
    uint32_t from = read_places(strategy);
    size_t count = scan_set(strategy->arena->checker, strategy->arena->order, strategy->vertices);
    uint32_t to = read_places(strategy);
    for (size_t i = 0; i < count; i++) {
        Plan *plan = plan_at(strategy, from, strategy->vertices[i]);
        if (plan->target)
            reject(strategy->arena->checker, "the runner on %" PRIu32 " has been answered already",
                   strategy->vertices[i]);
        plan->target = to + 1;
    }
}

/* Whether the chasers from `next` on can be sent to the targets that are not `taken`, with at most
 * `movers` leaving their places. Bit j of reach[i] says that chaser i can step to target j. */
static bool can_assign(const Arena *arena, const Chasers *from, const Chasers *to,
                       const uint64_t *reach, size_t next, uint64_t taken, size_t movers) {
    if (next == arena->chaser_count)
        return true;
    spend(arena->checker, arena->chaser_count);
    for (size_t j = 0; j < arena->chaser_count; j++) {
        bool leaves = from->at[next] != to->at[j];
        bool twin_was_tried = j > 0 && to->at[j - 1] == to->at[j] && !(taken >> (j - 1) & 1);
        if ((reach[next] & ~taken) >> j & 1 && !twin_was_tried && movers >= leaves &&
            can_assign(arena, from, to, reach, next + 1, taken | 1ULL << j, movers - leaves))
            return true;
    }
    return false;
}

static bool is_legal(Strategy *strategy, const Chasers *from, const Chasers *to, uint32_t runner) {
    const Arena *arena = strategy->arena;
    uint64_t reach[MOST_CHASERS];
    for (size_t i = 0; i < arena->chaser_count; i++) {
        size_t count = arena_steps(arena, from->at[i], runner, strategy->vertices);
        reach[i] = 0;
        for (size_t j = 0; j < arena->chaser_count; j++)
            for (size_t step = 0; step < count; step++)
                reach[i] |= (uint64_t)(strategy->vertices[step] == to->at[j]) << j;
    }
    return can_assign(arena, from, to, reach, 0, 0, arena->lazy ? 1 : arena->chaser_count);
}

/* The visit at `parent` can lead to this position. */
static void meet(Strategy *strategy, size_t parent, uint32_t places, uint32_t runner) {
    uint32_t moves = plan_at(strategy, places, runner)->moves;
    if (moves == ON_THIS_LINE) {
        Chasers chasers;
        get_places(strategy, places, &chasers);
        reject_position(strategy->arena, &chasers, runner, "the strategy goes round in a cycle");
    } else if (moves == 0) {
        if (strategy->depth >= INT32_MAX)
            abandon(strategy->arena->checker, FINDING_GAVE_UP, "the strategy's lines are too long");
        strategy->stack =
            enlarge(strategy->arena->checker, strategy->stack, strategy->depth + 1, sizeof(Visit));
        strategy->stack[strategy->depth++] = (Visit){places, runner, .parent = (uint32_t)parent};
    } else if (moves > strategy->stack[parent].longest) {
        strategy->stack[parent].longest = moves;
    }
}

static void enter(Strategy *strategy, Plan *plan) {
    size_t top = strategy->depth - 1;
    uint32_t runner = strategy->stack[top].runner;
    Chasers from, to;
    get_places(strategy, strategy->stack[top].places, &from);
    if (!plan->target)
        reject_position(strategy->arena, &from, runner, "the strategy has no move");
    get_places(strategy, plan->target - 1, &to);
    if (!is_legal(strategy, &from, &to, runner))
        reject_position(strategy->arena, &from, runner, "the strategy's move is not legal");

    plan->moves = ON_THIS_LINE;
    strategy->stack[top].entered = true;
    size_t count = arena_escapes(strategy->arena, &to, runner, strategy->vertices);
    for (size_t i = 0; i < count; i++)
        meet(strategy, top, plan->target - 1, strategy->vertices[i]);
}

/* The bottom of the stack stands for the runner's placement. */
static void search(Strategy *strategy) {
    while (strategy->depth > 1) {
        Visit visit = strategy->stack[strategy->depth - 1];
        Plan *plan = plan_at(strategy, visit.places, visit.runner);
        if (plan->moves == 0) {
            enter(strategy, plan);
            continue;
        }
        if (visit.entered)
            plan->moves = visit.longest + 1;
        strategy->depth--;
        meet(strategy, visit.parent, visit.places, visit.runner);
    }
}

uint32_t verify_capture(const Arena *arena) {
    Strategy strategy = {.arena = arena, .depth = 1};
    strategy.vertices = allocate(arena->checker, arena->order, sizeof(uint32_t));
    strategy.stack = allocate(arena->checker, 1, sizeof(Visit));
    scan_line(arena->checker, "start");
    uint32_t start = read_places(&strategy);
    while (scan_next_line(arena->checker))
        read_move(&strategy);

    Chasers chasers;
    get_places(&strategy, start, &chasers);
    for (uint32_t runner = 0; runner < arena->order; runner++)
        if (arena_is_refuge(arena, &chasers, runner)) {
            meet(&strategy, 0, start, runner);
            search(&strategy);
        }
    return strategy.stack[0].longest;
}
