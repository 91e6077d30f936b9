/* A table keeps each position's time in binary, one plane of sets for each digit:
 *
 *     the robber's bit in digits[d][placement]  <=>  the time has bit d
 *
 * so it takes about log2(longest chase) bits a position, and no width limits a chase. */
#include "engines/cops/cops_strategy.h"

#include "base/memory.h"
#include "engines/cops/cops_search.h"

typedef struct Table {
    CopsSearch search;
    uint64_t *digits[32];
    uint32_t digit_count;
    struct Table *next; /* for the same component, with another number of cops */
} Table;

typedef struct TableList {
    Table *first;
} TableList;

struct CopsStrategy {
    CopsRules rules;
    CopsComponents components;
    uint32_t *component_of;
    TableList *tables; /* for each component */
    bool *involved;    /* for each cop, whether he is in the robber's component */
    uint64_t *safe;
    Arena arena;
};

static zm_status prepare(CopsStrategy *strategy, const Graph *graph, const CopsVariant *variant,
                         uint32_t cops) {
    Arena *arena = &strategy->arena;
    CopsComponents *components = &strategy->components;
    TRY(cops_rules_init(arena, graph, variant, cops, &strategy->rules));
    TRY(cops_components(arena, &strategy->rules.board, components));
    ARENA_ARRAY(arena, strategy->component_of, graph->order);
    ARENA_ARRAY(arena, strategy->tables, components->count);
    ARENA_ARRAY(arena, strategy->involved, cops);
    ARENA_ARRAY(arena, strategy->safe, (graph->order + 63) / 64);
    for (uint32_t c = 0; c < components->count; c++)
        for (uint32_t place = components->begin[c]; place < components->begin[c + 1]; place++)
            strategy->component_of[components->vertex[place]] = c;
    return ZM_OK;
}

zm_status cops_strategy_new(Context *context, const Graph *graph, const CopsVariant *variant,
                            uint64_t cops, CopsStrategy **out) {
    *out = NULL;
    if (cops > MOST_PLAYED_COPS)
        return fail_limit(context, "a match has at most %d cops: lower k", MOST_PLAYED_COPS);
    CopsStrategy *strategy = memory_new(context, 1, sizeof *strategy);
    if (!strategy)
        return ZM_LIMIT;
    strategy->arena.context = context;
    zm_status status = prepare(strategy, graph, variant, (uint32_t)cops);
    if (status == ZM_OK)
        *out = strategy;
    else
        cops_strategy_free(strategy);
    return status;
}

void cops_strategy_free(CopsStrategy *strategy) {
    if (!strategy)
        return;
    arena_release(&strategy->arena, (ArenaMark){0});
    memory_free(strategy->arena.context, strategy);
}

CopsRules *cops_strategy_rules(CopsStrategy *strategy) { return &strategy->rules; }

/* Gives the round's number to the positions that are won, and not yet `timed`. */
static void record_round(Table *table, uint64_t *timed) {
    const CopsSearch *search = &table->search;
    for (uint32_t i = 0; i < search->frontier_size; i++) {
        size_t begin = search->frontier[i] * search->words, end = begin + search->words;
        for (uint32_t rest = search->round; rest; rest &= rest - 1) {
            uint64_t *digit = table->digits[__builtin_ctz(rest)];
            for (size_t w = begin; w < end; w++)
                digit[w] |= search->won[w] & ~timed[w];
        }
        memcpy(timed + begin, search->won + begin, search->words * sizeof *timed);
    }
}

static zm_status add_table(CopsStrategy *strategy, uint32_t component, uint32_t cops) {
    Arena *arena = &strategy->arena;
    CopsBoard board = cops_component(&strategy->components, component);
    Table *table;
    ARENA_ARRAY(arena, table, 1);
    CopsSearch *search = &table->search;
    TRY(cops_search_begin(arena, &board, &strategy->rules.variant, cops, true, search));
    size_t words = search->placements * search->words;
    uint64_t *timed;
    ARENA_ARRAY(arena, timed, words);
    while (!search->complete) {
        if (search->round >> table->digit_count) {
            ARENA_ARRAY(arena, table->digits[table->digit_count], words);
            table->digit_count++;
        }
        record_round(table, timed);
        TRY(cops_search_round(search));
    }
    table->next = strategy->tables[component].first;
    strategy->tables[component].first = table;
    return ZM_OK;
}

static zm_status find_table(CopsStrategy *strategy, uint32_t component, uint32_t cops,
                            const Table **out) {
    for (*out = strategy->tables[component].first; *out; *out = (*out)->next)
        if ((*out)->search.cops == cops)
            return ZM_OK;
    ArenaMark mark = strategy->arena.mark;
    zm_status status = add_table(strategy, component, cops);
    if (status != ZM_OK)
        arena_release(&strategy->arena, mark);
    *out = strategy->tables[component].first;
    return status;
}

/* Where a placement's sets start. There is no table for a component without a cop. */
typedef struct Entry {
    const Table *table;
    size_t set;
} Entry;

static zm_status look_up(CopsStrategy *strategy, uint32_t component, const uint32_t *cops,
                         Entry *out) {
    const CopsComponents *components = &strategy->components;
    uint32_t share[MOST_PLAYED_COPS], count = 0;
    for (uint32_t cop = 0; cop < strategy->rules.cops; cop++)
        if (strategy->component_of[cops[cop]] == component)
            share[count++] = components->place[cops[cop]] - components->begin[component];
    *out = (Entry){0};
    if (!count)
        return ZM_OK;
    TRY(find_table(strategy, component, count, &out->table));
    out->set = cops_rank(&out->table->search, share) * out->table->search.words;
    return ZM_OK;
}

static bool is_won(Entry entry, uint32_t robber) {
    return entry.table && set_has(entry.table->search.won + entry.set, robber);
}

static uint32_t read_time(Entry entry, uint32_t robber) {
    if (!is_won(entry, robber))
        return COPS_NEVER;
    uint32_t time = 0;
    for (uint32_t d = 0; d < entry.table->digit_count; d++)
        time |= (uint32_t)set_has(entry.table->digits[d] + entry.set, robber) << d;
    return time;
}

/* Whether a cop can step onto the robber, which needs no table however many cops there are. */
static bool is_within_a_step(CopsRules *rules, const uint32_t *cops, uint32_t robber) {
    for (uint32_t cop = 0; cop < rules->cops && !rules->variant.surround; cop++)
        if (arcs_join(rules->board.out, cops[cop], robber))
            return true;
    return false;
}

zm_status cops_strategy_time(CopsStrategy *strategy, const uint32_t *cops, uint32_t robber,
                             uint32_t *time) {
    CopsRules *rules = &strategy->rules;
    *time = 0;
    if (cops_hold(rules, cops, robber) || cops_have_caught(rules, cops, robber))
        return ZM_OK;
    *time = 1;
    if (is_within_a_step(rules, cops, robber))
        return ZM_OK;

    uint32_t component = strategy->component_of[robber];
    Entry entry;
    TRY(look_up(strategy, component, cops, &entry));
    *time = read_time(entry,
                      strategy->components.place[robber] - strategy->components.begin[component]);
    return ZM_OK;
}

zm_status cops_strategy_safe_vertices(CopsStrategy *strategy, const uint32_t *cops,
                                      const uint64_t **out) {
    const CopsComponents *components = &strategy->components;
    CopsRules *rules = &strategy->rules;
    *out = memset(strategy->safe, 0, (rules->board.order + 63) / 64 * sizeof **out);
    for (uint32_t c = 0; c < components->count; c++) {
        Entry entry;
        TRY(look_up(strategy, c, cops, &entry));
        const uint32_t *vertex = components->vertex + components->begin[c];
        for (uint32_t v = 0; v < components->begin[c + 1] - components->begin[c]; v++)
            if (entry.table ? !is_won(entry, v) : !cops_have_caught(rules, cops, vertex[v]))
                set_add(strategy->safe, vertex[v]);
    }
    return ZM_OK;
}

zm_status cops_strategy_flee(CopsStrategy *strategy, const uint32_t *cops, uint32_t robber,
                             uint32_t *to, uint32_t *time) {
    CopsRules *rules = &strategy->rules;
    *to = COPS_NEVER;
    *time = 0;
    if (robber != COPS_NEVER && cops_have_caught(rules, cops, robber))
        return ZM_OK;
    uint32_t count = cops_robber_moves(rules, cops, robber);
    for (uint32_t i = 0; i < count && *time != COPS_NEVER; i++) {
        uint32_t vertex = rules->walk[i], after;
        TRY(cops_strategy_time(strategy, cops, vertex, &after));
        if (*to == COPS_NEVER || after > *time)
            *to = vertex, *time = after;
        if (i % 1024 == 1023)
            TRY(context_poll(strategy->arena.context));
    }
    return ZM_OK;
}

/* Each cop steps nearer to the robber if he can. Of lazy cops only the nearest does. */
static void close_in(CopsRules *rules, const uint32_t *cops, uint32_t robber, uint32_t *to) {
    uint32_t nearest = 0;
    for (uint32_t cop = 0; cop < rules->cops; cop++)
        if (cops_distance(rules, cops[cop], robber) < cops_distance(rules, cops[nearest], robber))
            nearest = cop;
    cops_first_move(rules, cops, robber);
    for (uint32_t cop = 0; cop < rules->cops; cop++) {
        to[cop] = rules->moved[cop];
        if (rules->variant.lazy && cop != nearest)
            continue;
        EACH_END (end, rules->board.out, cops[cop])
            if (cops_distance(rules, *end, robber) < cops_distance(rules, to[cop], robber))
                to[cop] = *end;
    }
}

zm_status cops_strategy_chase(CopsStrategy *strategy, const uint32_t *cops, uint32_t robber,
                              uint32_t *to) {
    CopsRules *rules = &strategy->rules;
    uint32_t time, reply, after, moves = 0;
    TRY(cops_strategy_time(strategy, cops, robber, &time));
    if (time == COPS_NEVER || is_within_a_step(rules, cops, robber)) {
        close_in(rules, cops, robber, to);
        return ZM_OK;
    }
    for (uint32_t cop = 0; cop < rules->cops; cop++)
        strategy->involved[cop] =
            strategy->component_of[cops[cop]] == strategy->component_of[robber];
    cops_first_move(rules, cops, robber);
    do {
        TRY(cops_strategy_flee(strategy, rules->moved, robber, &reply, &after));
        if (++moves % 256 == 0)
            TRY(context_poll(strategy->arena.context));
    } while (after >= time && cops_next_move(rules, cops, robber, strategy->involved));
    memcpy(to, rules->moved, rules->cops * sizeof *to);
    return ZM_OK;
}
