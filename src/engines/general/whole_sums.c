/* Each part that is met gets a number, and its moves are listed once for each turn.
 *
 *     a position:     | whether it is a sum | its parts' numbers, in rising order |
 *     a listed move:  | parts * 2 + again | gain | the numbers of the parts that it leaves |
 *
 * A sum stays one even when finished parts are dropped, since `over` means less in a sum. */
#include "engines/general/whole_sums.h"

#include "store/position_keys.h"

typedef struct PartMoves {
    bool listed;
    Result result; /* from `over` */
    size_t first, end;
} PartMoves;

typedef struct Part {
    Handle handle, key; /* the second is 0 until it is needed */
    PartMoves turns[2];
} Part;

typedef struct WholeSums {
    Rules rules;
    Rules *inner;
    Effort *effort;
    bool literal;
    KeyTable numbers, keys;
    Part *parts;
    size_t count, room;
    IntList moves, items, built, root;
    MoveList list;
} WholeSums;

static zm_status number_part(WholeSums *whole, Position part, int64_t *out) {
    Handle handle;
    part.turn = 0;
    TRY(memory_grow(whole->rules.context, &whole->parts, &whole->room, whole->count + 1,
                    sizeof(Part)));
    TRY(key_table_add(&whole->numbers, part, &handle));
    uint64_t *cell = key_table_cell(&whole->numbers, handle);
    if (!*cell) {
        whole->parts[whole->count++] = (Part){.handle = handle};
        *cell = whole->count;
    }
    *out = (int64_t)*cell - 1;
    return ZM_OK;
}

/* It lasts until the next call. */
static zm_status read_part(WholeSums *whole, int64_t number, int turn, Position *out) {
    TRY(key_table_position(&whole->numbers, whole->parts[number].handle, &whole->items, out));
    out->turn = turn;
    return ZM_OK;
}

static zm_status keep_move(WholeSums *whole, const Step *step) {
    Context *context = whole->rules.context;
    if (step->overflowed)
        return limit_in_rules(whole->inner, "a move's gains pass 2^63");
    TRY(int_list_add(context, &whole->moves, (int64_t[]){step->parts * 2 + step->again, step->gain},
                     2));
    for (const int64_t *record = step->first; record < step->end; record = record_after(record)) {
        int64_t number;
        if (record_is_part(record)) {
            TRY(number_part(whole, record_position(record, 0), &number));
            TRY(int_list_push(context, &whole->moves, number));
        }
    }
    return ZM_OK;
}

static zm_status list_part(WholeSums *whole, int64_t number, int turn, PartMoves *out) {
    *out = whole->parts[number].turns[turn];
    if (out->listed)
        return ZM_OK;
    Position part;
    TRY(read_part(whole, number, turn, &part));
    TRY(rules_expand(whole->inner, part, &whole->list, &out->result));
    out->first = whole->moves.count;
    for (Step step = {0}; step_next(&whole->list, &step);)
        TRY(keep_move(whole, &step));
    out->end = whole->moves.count;
    out->listed = true;
    whole->parts[number].turns[turn] = *out;
    return effort_spend(whole->effort, (out->end - out->first) * whole->inner->item_work);
}

/* Lists a part of a sum. */
static zm_status list_summand(WholeSums *whole, int64_t number, int turn, PartMoves *out) {
    TRY(list_part(whole, number, turn, out));
    if (!out->result)
        return ZM_OK;
    Position part;
    TRY(read_part(whole, number, turn, &part));
    return rules_check_part(whole->inner, part, out->result);
}

/* Adds a part to the position being built, unless that is a sum and the part is finished. */
static zm_status build_with(WholeSums *whole, int64_t number) {
    bool finished = whole->built.at[0] && !whole->literal;
    for (int turn = 0; finished && turn <= whole->rules.partisan; turn++) {
        PartMoves listing;
        TRY(list_summand(whole, number, turn, &listing));
        finished = listing.first == listing.end;
    }
    return finished ? ZM_OK : int_list_push(whole->rules.context, &whole->built, number);
}

/* Adds the move that is listed at `move`, made in the part at `place`. */
static zm_status add_move(WholeSums *whole, Position position, uint32_t place, size_t move,
                          MoveList *out) {
    Context *context = whole->rules.context;
    int64_t parts = whole->moves.at[move] / 2, gain = whole->moves.at[move + 1];
    IntList *built = &whole->built;
    TRY(effort_require(whole->effort, move_list_size(out) / 2));
    built->count = 0;
    TRY(int_list_add(context, built, position.items, position.count));
    built->at[place] = built->at[--built->count];
    built->at[0] |= parts > 1;
    for (int64_t i = 0; i < parts; i++)
        TRY(build_with(whole, whole->moves.at[move + 2 + (size_t)i]));
    items_sort(built->at + 1, built->count - 1);
    TRY(move_list_add(out, ZM_RULES_TO, built->at, built->count));
    if (gain)
        TRY(move_list_add(out, ZM_RULES_GAIN, &gain, 1));
    return whole->moves.at[move] % 2 ? move_list_add(out, ZM_RULES_AGAIN, NULL, 0) : ZM_OK;
}

static zm_status whole_moves(Rules *rules, Position position, MoveList *out) {
    WholeSums *whole = (WholeSums *)rules;
    for (uint32_t place = 1; place < position.count; place++) {
        if (place > 1 && position.items[place] == position.items[place - 1])
            continue;
        PartMoves listing;
        TRY(list_summand(whole, position.items[place], position.turn, &listing));
        for (size_t move = listing.first; move < listing.end;
             move += 2 + (size_t)whole->moves.at[move] / 2)
            TRY(add_move(whole, position, place, move, out));
    }
    return ZM_OK;
}

static zm_status whole_over(Rules *rules, Position position, Result *out) {
    PartMoves listing = {0};
    if (!position.items[0])
        TRY(list_part((WholeSums *)rules, position.items[1], position.turn, &listing));
    *out = listing.result;
    return ZM_OK;
}

/* A partisan key may depend on the turn, so parts are alike only if they are for both turns. */
static zm_status find_key(WholeSums *whole, int64_t number) {
    int64_t halves[2] = {0};
    for (int turn = 0; turn <= whole->rules.partisan; turn++) {
        Position key;
        Handle handle;
        TRY(read_part(whole, number, turn, &key));
        TRY(whole->inner->ops.key(whole->inner, &key));
        TRY(key_table_add(&whole->keys, key, &handle));
        halves[turn] = (int64_t)handle;
    }
    enum { PAIR = 2 }; /* as a turn, it sets pairs apart from keys */
    return key_table_add(&whole->keys, (Position){halves, 2, PAIR}, &whole->parts[number].key);
}

static zm_status whole_key(Rules *rules, Position *position) {
    WholeSums *whole = (WholeSums *)rules;
    IntList *key = &rules->key;
    key->count = 0;
    TRY(int_list_add(rules->context, key, position->items, position->count));
    for (size_t i = 1; i < key->count; i++) {
        if (!whole->parts[key->at[i]].key)
            TRY(find_key(whole, key->at[i]));
        key->at[i] = (int64_t)whole->parts[key->at[i]].key;
    }
    items_sort(key->at + 1, key->count - 1);
    position->items = key->at;
    return ZM_OK;
}

static void whole_write(Rules *rules, Position position, Text *out) {
    WholeSums *whole = (WholeSums *)rules;
    for (uint32_t i = 1; i < position.count; i++) {
        Position part;
        text_add(out, i > 1 ? ") + (" : "");
        if (read_part(whole, position.items[i], 0, &part) == ZM_OK)
            rules_write(whole->inner, part, ", ", true, out);
    }
}

void whole_forget_parts(Rules *rules) {
    WholeSums *whole = (WholeSums *)rules;
    key_table_cut(&whole->numbers, 0);
    whole->count = whole->moves.count = 0;
}

static void whole_close(Rules *rules) {
    WholeSums *whole = (WholeSums *)rules;
    Context *context = rules->context;
    key_table_free(&whole->numbers);
    key_table_free(&whole->keys);
    int_list_free(context, &whole->moves);
    int_list_free(context, &whole->items);
    int_list_free(context, &whole->built);
    int_list_free(context, &whole->root);
    move_list_free(&whole->list);
    memory_free(context, whole->parts);
    memory_free(context, whole);
}

zm_status whole_open(Rules *parts, Effort *effort, bool literal, Rules **out) {
    WholeSums *whole = memory_new(parts->context, 1, sizeof *whole);
    if (!whole)
        return ZM_LIMIT;
    Rules *rules = *out = &whole->rules;
    rules_init(rules, parts->context, parts->path);
    rules->ops = (RulesOps){.close = whole_close,
                            .moves = whole_moves,
                            .over = whole_over,
                            .key = parts->ops.key ? whole_key : NULL,
                            .write = whole_write};
    rules->partisan = parts->partisan;
    rules->scored = parts->scored;
    rules->stuck = parts->stuck;
    rules->endless = parts->endless;
    whole->inner = parts;
    whole->effort = effort;
    whole->literal = literal;
    whole->numbers.context = whole->keys.context = whole->list.context = parts->context;
    return ZM_OK;
}

zm_status whole_position(Rules *rules, State state, Position *out) {
    WholeSums *whole = (WholeSums *)rules;
    IntList *built = &whole->built;
    built->count = whole->root.count = 0;
    TRY(int_list_push(rules->context, built, state_is_sum(state)));
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        int64_t number;
        if (record_is_part(record)) {
            TRY(number_part(whole, record_position(record, 0), &number));
            TRY(build_with(whole, number));
        }
    }
    items_sort(built->at + 1, built->count - 1);
    TRY(int_list_add(rules->context, &whole->root, built->at, built->count));
    *out = int_list_position(&whole->root, rules->partisan ? state.turn : 0);
    return ZM_OK;
}

zm_status whole_parts(Rules *rules, Position position, MoveList *out) {
    for (uint32_t i = 1; i < position.count; i++) {
        Position part;
        TRY(read_part((WholeSums *)rules, position.items[i], 0, &part));
        TRY(move_list_add(out, i == 1 ? ZM_RULES_TO : ZM_RULES_PLUS, part.items, part.count));
    }
    return ZM_OK;
}
