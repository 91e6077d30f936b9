/* The inner loops of the search: each listed move is folded into the top frame if its value is
 * known, and is set aside if not. */
#include "engines/search/search_parts.h"

zm_status search_set_aside(Search *search, Position position, Position key, bool again,
                           int64_t extra) {
    Frame *frame = top(search);
    if (frame->quota == 0) {
        frame->partial = true;
        return ZM_OK;
    }
    frame->quota--;
    IntList *pending = &search->pending;
    uint32_t key_count = search->keyed ? key.count : 0;
    TRY(int_list_reserve(search->rules->context, pending, 2 + (size_t)position.count + key_count));
    int64_t *words = pending->at + pending->count;
    *words++ = position.count | (int64_t)key_count << COUNT_BITS | (int64_t)again << 2 * COUNT_BITS;
    if (has_extra(search->goal))
        *words++ = extra;
    items_copy(words, position.items, position.count);
    items_copy(words + position.count, key.items, key_count);
    frame->end = pending->count = (size_t)(words - pending->at) + position.count + key_count;
    return ZM_OK;
}

/* Most moves lead to a known position in the memo's box. These two loops take a run of such moves,
 * and return where it ends. SCAN_DENSE compiles them once for each short length of position. */

ALWAYS_INLINE const int64_t *scan_dense_moves(const MemoSide *side, uint32_t arity,
                                              const int64_t *record, const int64_t *end,
                                              uint64_t *best, Goal goal) {
    for (size_t index; record < end && record[0] == (int64_t)arity * 8; record += 1 + arity) {
        if (!box_index(&side->box, (Position){record + 1, arity, 0}, &index))
            break;
        Cell cell = ((const uint32_t *)side->cells)[index];
        if (goal == GOAL_OUTCOME ? cell_outcome(cell).result != RESULT_WIN : cell < CELL_KNOWN)
            break;
        uint64_t preferred = goal == GOAL_OUTCOME ? PREFER_LOSS : preference(cell, false, goal);
        *best = preferred > *best ? preferred : *best;
    }
    return record;
}

ALWAYS_INLINE const int64_t *scan_dense_parts(const MemoSide *side, uint32_t arity,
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

#define SCAN_DENSE(loop, side, ...)                                                                \
    ((side)->box.arity == 1   ? loop(side, 1, __VA_ARGS__)                                         \
     : (side)->box.arity == 2 ? loop(side, 2, __VA_ARGS__)                                         \
                              : loop(side, (side)->box.arity, __VA_ARGS__))

/* Inlined, or GCC would drop the call as one without an effect. */
ALWAYS_INLINE void prefetch_parts(const Search *search, int turn) {
    enum { AHEAD = 256 };
    const int64_t *record = search->list.records, *end = search->list.next;
    for (int left = AHEAD; record < end && left; record = record_after(record), left--)
        if (record_is_part(record))
            memo_prefetch(&search->memo, record_position(record, turn));
}

/* `plain` says that there is no key, and that each move is one record. */
ALWAYS_INLINE zm_status scan_moves(Search *search, bool plain, Goal goal) {
    Rules *rules = search->rules;
    Frame *frame = top(search);
    uint64_t best = frame->best;
    int turn = frame->turn, next_turn = rules_next_turn(rules, turn, false);
    const int64_t *end = search->list.next;
    const MemoSide *side = &search->memo.sides[next_turn];
    bool is_dense = plain && goal != GOAL_SCORE && side->box.arity && !search->sieve.won;
    if (!search->keyed && memo_is_scattered(&search->memo, next_turn))
        prefetch_parts(search, next_turn);
    for (const int64_t *record = search->list.records; record < end;) {
        if (is_dense &&
            (record = SCAN_DENSE(scan_dense_moves, side, record, end, &best, goal)) == end)
            break;
        Step step = plain ? (Step){.end = record_after(record)} : step_read(record, end);
        Position position = record_position(record, step.again ? turn : next_turn), key = position;
        record = step.end;
        if (step.overflowed)
            return refuse_score(search);
        if (!plain && search->keyed)
            TRY(rules->ops.key(rules, &key));
        Cell cell = look_up(search, key, goal);
        if (cell >= CELL_KNOWN) {
            TRY(fold(search, &best, cell, step.again, step.gain, goal));
            if (is_cut_off(best, goal))
                break;
        } else {
            TRY(search_set_aside(search, position, key, step.again, step.gain));
            if (frame->partial && goal != GOAL_OUTCOME)
                break;
        }
    }
    frame->best = best;
    return ZM_OK;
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
    if (!keyed && memo_is_scattered(&search->memo, 0))
        prefetch_parts(search, 0);
    for (const int64_t *record = search->list.records; record < end;
         record = record_after(record)) {
        if (!keyed && side->box.arity &&
            (record = SCAN_DENSE(scan_dense_parts, side, record, end, options, &count, &option)) ==
                end)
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
            TRY(search_set_aside(search, part, key, false, (int64_t)count - 1));
            if (top(search)->partial)
                break;
        }
        options[count - 1] = option;
    }
    search->option_count = count;
    return ZM_OK;
}

ALWAYS_INLINE zm_status scan_for(Search *search, Goal goal) {
    unsigned used = search->list.used;
    if (goal == GOAL_NIM) {
        if (used & USED(ZM_RULES_AGAIN))
            return stop_at(search, OBSTACLE_NO_NIM);
        search->met_sum |= (used & USED(ZM_RULES_PLUS)) != 0;
        return search->keyed ? scan_parts(search, true) : scan_parts(search, false);
    }
    if (used & USED(ZM_RULES_PLUS))
        return stop_at(search, OBSTACLE_SUM);
    if (used & USED(ZM_RULES_AGAIN) && search->sieve.won)
        return stop_at(search, OBSTACLE_SHORTCUT);
    if (goal == GOAL_OUTCOME && search->sieve.won) {
        size_t size = move_list_size(&search->list);
        TRY(sieve_drop_won(&search->sieve, &search->list));
        if (move_list_size(&search->list) < size && top(search)->best < PREFER_LOSS)
            top(search)->best = PREFER_LOSS;
    }
    return used || search->keyed ? scan_moves(search, false, goal) : scan_moves(search, true, goal);
}

zm_status search_scan(Search *search) {
    TRY(effort_spend(search->effort, move_list_size(&search->list) / 2));
    switch (search->goal) {
    case GOAL_OUTCOME:
        return scan_for(search, GOAL_OUTCOME);
    case GOAL_PLIES:
        return scan_for(search, GOAL_PLIES);
    case GOAL_NIM:
        return scan_for(search, GOAL_NIM);
    default:
        return scan_for(search, GOAL_SCORE);
    }
}
