/* A key is tested by solving each position that has it, without the key. `unmoves` is tested both
 * ways, up to keys: each `from` must be a move, and each move within the bounds must have a `from`.
 */
#include "engines/general/audit.h"

#include "store/position_keys.h"

#include <stdio.h>
#include <stdlib.h>

/* A run of `links`: the keys of a position's neighbours, in rising order. */
typedef struct Neighbours {
    bool listed;
    size_t first, count;
} Neighbours;

typedef struct AuditEntry {
    Handle position, key;
    bool queued, over;
    Neighbours neighbours[2]; /* by its moves, and backwards by its unmoves */
} AuditEntry;

struct Audit {
    Rules *rules;
    Context *context;
    Solver *literal;
    int64_t largest;
    KeyTable positions; /* the cell is the entry's number, plus 1 */
    KeyTable keys;      /* the cell is that of the first tested position with the key */
    AuditEntry *entries;
    size_t count, room, tested;
    IntList queue, links, others, items;
    MoveList list;
};

static void forget(Audit *audit) {
    key_table_free(&audit->positions);
    key_table_free(&audit->keys);
    audit->count = audit->tested = audit->queue.count = audit->links.count = 0;
}

zm_status audit_new(Rules *rules, Audit **out) {
    Audit *audit = *out = memory_new(rules->context, 1, sizeof *audit);
    if (!audit)
        return ZM_LIMIT;
    audit->rules = rules;
    audit->context = audit->positions.context = audit->keys.context = rules->context;
    audit->list.context = rules->context;
    return solver_new(rules, true, &audit->literal);
}

void audit_free(Audit *audit) {
    if (!audit)
        return;
    forget(audit);
    solver_free(audit->literal);
    IntList *const lists[] = {&audit->queue, &audit->links, &audit->others, &audit->items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        int_list_free(audit->context, lists[i]);
    move_list_free(&audit->list);
    memory_free(audit->context, audit->entries);
    memory_free(audit->context, audit);
}

static zm_status find_entry(Audit *audit, Position position, size_t *out) {
    AuditEntry entry = {0};
    TRY(key_table_add(&audit->positions, position, &entry.position));
    *out = (size_t)*key_table_cell(&audit->positions, entry.position) - 1;
    if (*out != SIZE_MAX)
        return ZM_OK;
    if (audit->rules->ops.key)
        TRY(audit->rules->ops.key(audit->rules, &position));
    TRY(key_table_add(&audit->keys, position, &entry.key));
    TRY(memory_grow(audit->context, &audit->entries, &audit->room, audit->count + 1, sizeof entry));
    *out = audit->count++;
    audit->entries[*out] = entry;
    *key_table_cell(&audit->positions, entry.position) = audit->count;
    return ZM_OK;
}

/* It lasts until the next call. */
static zm_status read_entry(Audit *audit, size_t entry, Position *out) {
    return key_table_position(&audit->positions, audit->entries[entry].position, &audit->items,
                              out);
}

static PositionText entry_text(Audit *audit, size_t entry) {
    Position position = {0};
    if (read_entry(audit, entry, &position) != ZM_OK)
        return (PositionText){"(...)"};
    return position_text(audit->rules, position);
}

static zm_status enqueue_parts(Audit *audit, const int64_t *first, const int64_t *end, int turn) {
    for (const int64_t *record = first; record < end; record = record_after(record)) {
        size_t entry;
        if (!record_is_part(record))
            continue;
        TRY(find_entry(audit, record_position(record, turn), &entry));
        if (!audit->entries[entry].queued)
            TRY(int_list_push(audit->context, &audit->queue, (int64_t)entry));
        audit->entries[entry].queued = true;
    }
    return ZM_OK;
}

static zm_status list_entry(Audit *audit, size_t entry, bool backwards, int *turn) {
    Position position;
    Result result;
    TRY(read_entry(audit, entry, &position));
    TRY(effort_spend(solver_effort(audit->literal),
                     WORK_OF_A_POSITION + move_list_size(&audit->list)));
    *turn = position.turn;
    move_list_clear(&audit->list);
    if (backwards)
        return audit->rules->ops.unmoves(audit->rules, position, audit->largest, &audit->list);
    TRY(rules_expand(audit->rules, position, &audit->list, &result));
    audit->entries[entry].over = result;
    return ZM_OK;
}

static zm_status enqueue_options(Audit *audit, size_t entry) {
    int turn;
    TRY(list_entry(audit, entry, false, &turn));
    for (Step step = {0}; step_next(&audit->list, &step);)
        TRY(enqueue_parts(audit, step.first, step.end,
                          rules_next_turn(audit->rules, turn, step.again)));
    return ZM_OK;
}

/* Adds to `out` the entries at the far end of the ordinary moves, or their keys. */
static zm_status add_neighbours(Audit *audit, size_t entry, bool backwards, bool keys,
                                IntList *out) {
    const MoveList *list = &audit->list;
    int turn;
    TRY(list_entry(audit, entry, backwards, &turn));
    turn = rules_next_turn(audit->rules, turn, false);
    for (const int64_t *record = list->records; record < list->next;) {
        Step step = backwards ? (Step){.end = record_after(record), .parts = 1}
                              : step_read(record, list->next);
        size_t other;
        if (step.parts == 1 && !step.again) {
            TRY(find_entry(audit, record_position(record, turn), &other));
            TRY(int_list_push(audit->context, out,
                              (int64_t)(keys ? audit->entries[other].key : other)));
        }
        record = step.end;
    }
    return ZM_OK;
}

static zm_status has_neighbour(Audit *audit, size_t entry, bool backwards, Handle key, bool *out) {
    if (!audit->entries[entry].neighbours[backwards].listed) {
        size_t first = audit->links.count;
        TRY(int_list_reserve(audit->context, &audit->links, 0));
        TRY(add_neighbours(audit, entry, backwards, true, &audit->links));
        items_sort(audit->links.at + first, audit->links.count - first);
        audit->entries[entry].neighbours[backwards] =
            (Neighbours){true, first, audit->links.count - first};
    }
    const Neighbours *run = &audit->entries[entry].neighbours[backwards];
    *out = bsearch(&key, audit->links.at + run->first, run->count, sizeof key, items_compare);
    return ZM_OK;
}

static zm_status test_neighbours(Audit *audit, size_t entry, bool backwards) {
    audit->others.count = 0;
    TRY(add_neighbours(audit, entry, backwards, false, &audit->others));
    for (size_t i = 0; i < audit->others.count; i++) {
        size_t other = (size_t)audit->others.at[i];
        bool agrees;
        TRY(has_neighbour(audit, other, !backwards, audit->entries[entry].key, &agrees));
        if (agrees || (backwards && audit->entries[other].over))
            continue;
        PositionText here = entry_text(audit, entry), there = entry_text(audit, other);
        if (backwards)
            return fail_in_rules(audit->rules,
                                 "unmoves%s calls from%s, but moves%s has no move to %s: correct "
                                 "one of them",
                                 here.text, there.text, there.text, here.text);
        return fail_in_rules(audit->rules,
                             "moves%s calls to%s, but unmoves%s does not call from%s: correct one "
                             "of them",
                             here.text, there.text, there.text, here.text);
    }
    return ZM_OK;
}

static zm_status test_unmoves(Audit *audit, size_t entry) {
    Position position;
    TRY(test_neighbours(audit, entry, true));
    TRY(read_entry(audit, entry, &position));
    for (uint32_t i = 0; i < position.count; i++)
        if ((uint64_t)position.items[i] > (uint64_t)audit->largest)
            return ZM_OK;
    return test_neighbours(audit, entry, false);
}

/* A value in words. Equal values have equal words. */
typedef struct ValueText {
    char text[96];
} ValueText;

/* The plies of a game with sums would need a search of every sum, so xor stands in for them. */
static zm_status describe(Solver *solver, State state, bool detailed, ValueText *out) {
    static const char *const results[] = {"", "lost", "won", "drawn"};
    int64_t number = NO_NIM;
    RankedOutcome outcome;
    if (solver_rules(solver)->scored) {
        RankedScore value;
        TRY(solver_score(solver, state, &value));
        if (value.endless)
            snprintf(out->text, sizeof out->text, "%s by endless play", results[value.endless]);
        else
            snprintf(out->text, sizeof out->text, "worth %s points", wide_text(value.score).text);
        return ZM_OK;
    }
    TRY(solver_outcome(solver, state, &outcome));
    size_t length = (size_t)snprintf(out->text, sizeof out->text, "%s", results[outcome.result]);
    if (!detailed)
        return ZM_OK;
    TRY(solver_nim(solver, state, &number));
    if (outcome.result != RESULT_DRAW &&
        (number == NO_NIM || !solver_basis(solver, GOAL_NIM).has_splits)) {
        TRY(solver_plies(solver, state, &outcome));
        if (outcome.rank != RANK_ENDLESS)
            length += (size_t)snprintf(out->text + length, sizeof out->text - length, " in %u %s",
                                       outcome.rank, outcome.rank == 1 ? "ply" : "plies");
    }
    if (number != NO_NIM)
        snprintf(out->text + length, sizeof out->text - length, " with the nim value %s",
                 wide_text(number).text);
    return ZM_OK;
}

static zm_status describe_entry(Audit *audit, size_t entry, ValueText *out) {
    Position position;
    TRY(read_entry(audit, entry, &position));
    move_list_clear(&audit->list);
    TRY(move_list_add(&audit->list, ZM_RULES_TO, position.items, position.count));
    return describe(audit->literal, move_list_state(&audit->list, position.turn), true, out);
}

static zm_status test_key(Audit *audit, size_t entry) {
    uint64_t *cell = key_table_cell(&audit->keys, audit->entries[entry].key);
    if (!*cell) {
        *cell = entry + 1;
        return ZM_OK;
    }
    size_t model = (size_t)*cell - 1;
    ValueText ours, theirs;
    /* The first round may be what shows that the game has sums. */
    for (int round = 0; round < 2; round++) {
        TRY(describe_entry(audit, entry, &ours));
        TRY(describe_entry(audit, model, &theirs));
        if (strcmp(ours.text, theirs.text) == 0)
            return ZM_OK;
    }
    PositionText here = entry_text(audit, entry), there = entry_text(audit, model);
    return fail_in_rules(audit->rules,
                         "key%s equals key%s, but the first is %s and the second %s: make the key "
                         "tell them apart",
                         there.text, here.text, theirs.text, ours.text);
}

/* The solver may know these parts from other graphs. */
static zm_status test_subgraphs(Audit *audit, Solver *solver, State state) {
    int64_t nims[2];
    ValueText results[2];
    for (int i = 0; i < 2; i++) {
        TRY(solver_nim(i ? solver : audit->literal, state, &nims[i]));
        TRY(describe(i ? solver : audit->literal, state, false, &results[i]));
    }
    if ((nims[0] == nims[1] || nims[0] == NO_NIM) && !strcmp(results[0].text, results[1].text))
        return ZM_OK;
    return fail_in_rules(
        audit->rules,
        "%s%s has another value with key = subgraph: its moves must depend only on "
        "the subgraph of its sets, and be the same in every graph",
        position_text(audit->rules, record_position(state.first, state.turn)).text,
        state_is_sum(state) ? " + ..." : "");
}

/* Parts of equal value can still differ within a sum, where xor does not hold. */
static zm_status test_start(Audit *audit, Solver *solver, State start) {
    ValueText truth, claim;
    TRY(describe(audit->literal, start, false, &truth));
    TRY(describe(solver, start, false, &claim));
    if (strcmp(truth.text, claim.text) == 0)
        return ZM_OK;
    return fail_in_rules(audit->rules,
                         "the start %s%s is %s, but %s with key: parts with equal keys must be "
                         "alike in every sum",
                         position_text(audit->rules, record_position(start.first, start.turn)).text,
                         state_is_sum(start) ? " + ..." : "", truth.text, claim.text);
}

static void raise_bound(Audit *audit, Position position) {
    if (position_largest(position) > audit->largest) {
        audit->largest = position_largest(position);
        forget(audit);
    }
}

zm_status audit_from(Audit *audit, Solver *solver, State start, Position corner, uint64_t *count) {
    const RulesOps *ops = &audit->rules->ops;
    int64_t nim;
    TRY(solver_nim(audit->literal, start, &nim)); /* which shows whether there are sums */
    if (ops->unmoves) {
        raise_bound(audit, corner);
        raise_bound(audit, record_position(start.first, 0));
    }
    TRY(enqueue_parts(audit, start.first, start.end, start.turn));
    for (; audit->tested < audit->queue.count; audit->tested++, ++*count) {
        size_t entry = (size_t)audit->queue.at[audit->tested];
        TRY(enqueue_options(audit, entry));
        if (ops->key)
            TRY(test_key(audit, entry));
        if (ops->unmoves)
            TRY(test_unmoves(audit, entry));
    }
    if (audit->rules->built_in_key == KEY_SUBGRAPH)
        return test_subgraphs(audit, solver, start);
    return ops->key ? test_start(audit, solver, start) : ZM_OK;
}
