/* The inner loops of the search: each listed move is folded into the top frame if its value is
 * known, and is set aside if not. */
#include "engines/search/search_parts.h"

/* Takes a move into the top frame, whose preference is at `best`. Sets `*is_enough` if the moves
 * after it are not needed now. */
ALWAYS_INLINE zm_status take_move(Search *search, Position position, Position key, Step step,
                                  Cell cell, Goal goal, uint64_t *best, bool *is_enough) {
    if (cell >= CELL_KNOWN) {
        TRY(fold(search, best, cell, step.again, step.gain, goal));
        *is_enough = is_cut_off(*best, goal);
    } else {
        TRY(set_aside(search, position, key, step.again, step.gain, goal));
        *is_enough = goal != GOAL_OUTCOME && search->top->partial;
    }
    return ZM_OK;
}

/* Inlined, or GCC would drop the call as one without an effect. */
ALWAYS_INLINE void prefetch_parts(const MemoSide *side, const int64_t *record, const int64_t *end) {
    enum { AHEAD = 256 };
    for (int left = AHEAD; record < end && left; record = record_after(record), left--)
        if (record_is_part(record))
            memo_prefetch(side, record_position(record, 0));
}

/* Takes moves of any form, from `record` on. */
ALWAYS_INLINE zm_status scan_moves_for(Search *search, const int64_t *record, Goal goal) {
    Rules *rules = search->rules;
    Frame *frame = search->top;
    int turn = search->turn, next_turn = rules_next_turn(rules, turn, false);
    const int64_t *end = search->list.next;
    const MemoSide *side = &search->memo.sides[next_turn];
    if (!search->keyed && memo_is_scattered(side))
        prefetch_parts(side, record, end);
    for (bool is_enough = false; record < end && !is_enough;) {
        Step step =
            search->list.used ? step_read(record, end) : (Step){.end = record_after(record)};
        Position position = record_position(record, step.again ? turn : next_turn), key = position;
        record = step.end;
        if (step.overflowed)
            return refuse_score(search);
        if (search->keyed)
            TRY(rules->ops.key(rules, &key));
        Cell cell = look_up(search, key, goal);
        TRY(take_move(search, position, search->keyed ? key : (Position){0}, step, cell, goal,
                      &frame->best, &is_enough));
    }
    return ZM_OK;
}

OUT_OF_LINE zm_status scan_moves(Search *search, const int64_t *record) {
    return search->goal == GOAL_OUTCOME ? scan_moves_for(search, record, GOAL_OUTCOME)
           : search->goal == GOAL_PLIES ? scan_moves_for(search, record, GOAL_PLIES)
                                        : scan_moves_for(search, record, GOAL_SCORE);
}

/* Reads the move at `record` if it is simple: a position of this arity, with one gain at most. The
 * list has no other kinds of record. */
ALWAYS_INLINE bool read_simple(const int64_t *record, const int64_t *end, uint32_t arity, Goal goal,
                               Step *out) {
    if (record == end || record[0] != (int64_t)arity * 8 + ZM_RULES_TO)
        return false;
    *out = (Step){.end = record + 1 + arity};
    if (goal != GOAL_SCORE || out->end == end || record_kind(out->end) == ZM_RULES_TO)
        return true;
    out->gain = out->end[1];
    out->end += 2;
    return out->end == end || record_kind(out->end) == ZM_RULES_TO;
}

/* Takes simple moves, and leaves the rest of the list to scan_moves at the first that is not. Where
 * the memo is scattered, it starts a batch of look-ups at once, so that their waits overlap. */
ALWAYS_INLINE zm_status scan_simple_moves(uint32_t arity, Search *search, int turn,
                                          bool is_scattered, Goal goal) {
    enum { BATCH = 32 };
    const MemoSide *side = &search->memo.sides[turn];
    Fetch fetches[BATCH], *fetch = fetches, *fetched = fetches;
    const int64_t *record = search->list.records, *end = search->list.next;
    uint64_t best = search->top->best;
    bool is_enough = false;
    for (Step step; !is_enough && read_simple(record, end, arity, goal, &step); record = step.end) {
        if (is_scattered && fetch == fetched) {
            fetch = fetched = fetches;
            const int64_t *next = record;
            Step ahead = step;
            do {
                *fetched++ = memo_prefetch(side, (Position){next + 1, arity, 0});
                next = ahead.end;
            } while (fetched < fetches + BATCH && read_simple(next, end, arity, goal, &ahead));
        }
        Cell cell = memo_side_get(side, (Position){record + 1, arity, 0},
                                  is_scattered ? fetch++ : NULL, goal == GOAL_SCORE);
        if (goal == GOAL_OUTCOME && __builtin_expect(cell_outcome(cell).result == RESULT_WIN, 1))
            best = best > PREFER_LOSS ? best : PREFER_LOSS;
        else
            TRY(take_move(search, (Position){record + 1, arity, turn}, (Position){0}, step, cell,
                          goal, &best, &is_enough));
    }
    search->top->best = best;
    return is_enough || record == end ? ZM_OK : scan_moves(search, record);
}

/* Compiles a loop once for each short length of position. */
#define FOR_ARITY(loop, arity, ...)                                                                \
    ((arity) == 1   ? loop(1, __VA_ARGS__)                                                         \
     : (arity) == 2 ? loop(2, __VA_ARGS__)                                                         \
                    : loop(arity, __VA_ARGS__))

/* Takes a run of parts that are known and lie in the memo's box, and returns where it ends. */
ALWAYS_INLINE const int64_t *scan_dense_parts(uint32_t arity, const MemoSide *side,
                                              const int64_t *record, const int64_t *end,
                                              uint32_t *restrict options, size_t *count,
                                              uint32_t *option) {
    for (size_t index; record < end && record[0] >> 1 == (int64_t)arity * 4; record += 1 + arity) {
        if (!box_index(&side->box, (Position){record + 1, arity, 0}, &index))
            break;
        uint32_t cell = ((const uint32_t *)side->cells)[index], is_plus = record[0] & 1;
        if (cell < CELL_KNOWN)
            break;
        *count += !is_plus;
        options[*count - 1] = *option = (*option & -is_plus) ^ (cell - CELL_KNOWN);
    }
    return record;
}

/* Gives each move an option: the xor of its known parts. The pending ones join it later. */
ALWAYS_INLINE zm_status scan_parts(Search *search, bool keyed) {
    Rules *rules = search->rules;
    size_t count = search->option_count, most = move_list_size(&search->list);
    if (count + most > search->option_room)
        TRY(memory_grow(rules->context, &search->options, &search->option_room, count + most,
                        sizeof(uint32_t)));
    uint32_t *options = search->options, option = 0;
    const int64_t *end = search->list.next;
    const MemoSide *side = &search->memo.sides[0];
    if (!keyed && memo_is_scattered(side))
        prefetch_parts(side, search->list.records, end);
    for (const int64_t *record = search->list.records; record < end;
         record = record_after(record)) {
        if (!keyed && side->box.arity &&
            (record = FOR_ARITY(scan_dense_parts, side->box.arity, side, record, end, options,
                                &count, &option)) == end)
            break;
        Position part = record_position(record, 0), key = part;
        if (record_kind(record) == ZM_RULES_TO) {
            count++;
            option = 0;
        }
        if (keyed)
            TRY(rules->ops.key(rules, &key));
        Cell cell = look_up(search, key, GOAL_NIM);
        if (__builtin_expect(cell >= CELL_KNOWN, 1)) {
            option ^= (uint32_t)cell - CELL_KNOWN;
        } else {
            TRY(set_aside(search, part, keyed ? key : (Position){0}, false, (int64_t)count - 1,
                          GOAL_NIM));
            if (search->top->partial)
                break;
        }
        options[count - 1] = option;
    }
    search->option_count = count;
    return ZM_OK;
}

OUT_OF_LINE zm_status scan_for_nim(Search *search) {
    unsigned used = search->list.used;
    if (used & USED(ZM_RULES_AGAIN))
        return stop_at(search, OBSTACLE_NO_NIM);
    search->met_sum |= (used & USED(ZM_RULES_PLUS)) != 0;
    return search->keyed ? scan_parts(search, true) : scan_parts(search, false);
}

OUT_OF_LINE zm_status scan_any_list(Search *search) {
    unsigned used = search->list.used;
    if (used & USED(ZM_RULES_PLUS))
        return stop_at(search, OBSTACLE_SUM);
    if (used & USED(ZM_RULES_AGAIN) && search->sieve.won)
        return stop_at(search, OBSTACLE_SHORTCUT);
    if (search->goal == GOAL_OUTCOME && search->sieve.won) {
        size_t size = move_list_size(&search->list);
        TRY(sieve_drop_won(&search->sieve, &search->list));
        if (move_list_size(&search->list) < size && search->top->best < PREFER_LOSS)
            search->top->best = PREFER_LOSS;
    }
    return scan_moves(search, search->list.records);
}

ALWAYS_INLINE zm_status scan_for(Search *search, Goal goal) {
    unsigned simple = goal == GOAL_SCORE ? USED(ZM_RULES_GAIN) : 0;
    if (search->list.used & ~simple || search->keyed || search->sieve.won)
        return scan_any_list(search);
    int turn = predicted_turn(rules_next_turn(search->rules, search->turn, false));
    uint32_t arity = (uint32_t)search->current.count;
    return memo_is_scattered(&search->memo.sides[turn])
               ? FOR_ARITY(scan_simple_moves, arity, search, turn, true, goal)
               : FOR_ARITY(scan_simple_moves, arity, search, turn, false, goal);
}

OUT_OF_LINE zm_status scan_for_outcome(Search *search) { return scan_for(search, GOAL_OUTCOME); }
OUT_OF_LINE zm_status scan_for_plies(Search *search) { return scan_for(search, GOAL_PLIES); }
OUT_OF_LINE zm_status scan_for_score(Search *search) { return scan_for(search, GOAL_SCORE); }

zm_status search_scan(Search *search) {
    static zm_status (*const scans[GOAL_COUNT])(Search *) = {[GOAL_OUTCOME] = scan_for_outcome,
                                                             [GOAL_PLIES] = scan_for_plies,
                                                             [GOAL_NIM] = scan_for_nim,
                                                             [GOAL_SCORE] = scan_for_score};
    TRY(effort_spend(search->effort, move_list_size(&search->list) / 2));
    return scans[search->goal](search);
}
