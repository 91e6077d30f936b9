/* Expanding a position folds each move whose value is known into its frame, and sets the others
 * aside as pending. Those are then searched in turn:
 *
 *     pending:  | root | frame 1's moves | frame 2's moves | ...
 *     a move:   | counts, again | gain, or index of its option | items | key's items |
 *
 * Frame 0 stands for the caller. Each frame's own position is the move at the cursor of the frame
 * before it, and is CELL_OPEN in the memo while it has moves pending.
 *
 * A frame sets only `quota` moves aside, so that a deep line of wide positions needs little memory.
 * If there were more, it is expanded again afterwards with a larger quota. By then most are known.
 *
 * The functions that take a `goal` are compiled once for each. */
#include "engines/search/search_parts.h"
#include "engines/tuning.h"

enum { FIRST_QUOTA = 16, FIRST_RUN = 128, RUN_GROWTH = 8, KEPT_OPTIONS = 1 << 22 };

typedef struct Pending {
    Position position, key;
    bool again;
    int64_t extra;
    size_t size;
} Pending;

ALWAYS_INLINE Pending pending_at(const Search *search, const Frame *frame, Goal goal) {
    const int64_t *words = search->pending.at + frame->cursor, *items = words + 1 + has_extra(goal);
    uint32_t count = words[0] & INT32_MAX, key_count = words[0] >> COUNT_BITS & INT32_MAX;
    Pending move = {.again = words[0] >> 2 * COUNT_BITS, .extra = has_extra(goal) ? words[1] : 0};
    int turn = rules_next_turn(search->rules, frame->turn, move.again);
    move.position = (Position){items, count, turn};
    move.key = search->keyed ? (Position){items + count, key_count, turn} : move.position;
    move.size = (size_t)(move.key.items + move.key.count - words);
    return move;
}

static bool has_seen_enough(const Search *search) {
    return top(search)->partial || is_cut_off(top(search)->best, search->goal);
}

static bool drain(void *user) {
    Search *search = user;
    search->drained = search_scan(search);
    return search->drained == ZM_OK && !has_seen_enough(search);
}

static zm_status mex(Search *search, size_t first, Cell *out) {
    size_t count = search->option_count - first;
    if (count >= INT32_MAX)
        return fail_limit(search->rules->context, "a position has 2^31 moves or more");
    if (count + 2 > search->seen_room)
        TRY(memory_grow(search->rules->context, &search->seen, &search->seen_room, count + 2, 1));
    uint8_t *seen = memset(search->seen, 0, count + 2);
    const uint32_t *options = search->options;
    for (size_t i = first; i < first + count; i++)
        seen[options[i] <= count ? options[i] : count + 1] = 1;
    uint32_t nim = (uint32_t)strlen((const char *)seen);
    *out = CELL_KNOWN + (Cell)nim;
    search->largest_nim = nim > search->largest_nim ? nim : search->largest_nim;
    search->option_count = first;
    return ZM_OK;
}

/* The cell of the top frame, all of whose moves are in. `result` is from `over`, or none. */
ALWAYS_INLINE zm_status frame_cell(Search *search, Result result, Goal goal, Cell *out) {
    const Frame *frame = top(search);
    if (goal == GOAL_NIM)
        return result > RESULT_LOSS ? stop_at(search, OBSTACLE_NO_NIM)
                                    : mex(search, frame->best, out);
    if (goal == GOAL_SCORE) {
        *out = frame->best ? frame->best : score_cell(0);
        return ZM_OK;
    }
    RankedOutcome outcome = {result ? result : result_for_mover(search->rules->stuck, frame->turn),
                             0};
    if (frame->best >= PREFER_WIN)
        outcome = (RankedOutcome){RESULT_WIN, ~(uint32_t)frame->best + 1};
    else if (frame->best)
        outcome = (RankedOutcome){frame->best >= PREFER_DRAW ? RESULT_DRAW : RESULT_LOSS,
                                  (uint32_t)frame->best + 1};
    if (goal == GOAL_OUTCOME)
        outcome.rank = (uint32_t)search->finished;
    if (outcome.rank >= RANK_ENDLESS)
        return fail_limit(search->rules->context, "the search passed 2^30 positions");
    *out = outcome_cell(outcome);
    return ZM_OK;
}

ALWAYS_INLINE zm_status finish(Search *search, Result result, Goal goal) {
    Cell cell;
    TRY(frame_cell(search, result, goal, &cell));
    assert(cell >= CELL_KNOWN);
    const Frame *parent = top(search) - 1;
    Pending self = pending_at(search, parent, goal);
    TRY(memo_set(&search->memo, self.key, cell));
    search->depth--;
    search->pending.count = parent->end;
    search->finished++;
    search->effort->positions++;
    if (goal == GOAL_OUTCOME && search->sieve.is_allowed &&
        cell_outcome(cell).result == RESULT_LOSS)
        return sieve_add_lost(&search->sieve, self.position);
    return ZM_OK;
}

static bool starts_with_moves(const MoveList *list, const IntList *moves) {
    size_t size = move_list_size(list), count = moves->count;
    return count <= size && !memcmp(moves->at, list->records, count * sizeof *moves->at) &&
           (count == size || record_kind(list->records + count) == ZM_RULES_TO);
}

/* A file's own `key` must not run inside its `moves`, as the two may share a scratch variable. So
 * `moves` is stopped, and is run again for a longer list if the first moves are not enough. Those
 * are passed over only if they come first again, since the rules may list them in any order. */
static zm_status scan_in_runs(Search *search, Position position, Result *result) {
    MoveList *list = &search->list;
    IntList *scanned = &search->scanned;
    bool is_whole = false;
    scanned->count = 0;
    for (size_t size = FIRST_RUN; !is_whole && !has_seen_enough(search); size *= RUN_GROWTH) {
        TRY(rules_expand_within(search->rules, position, size, list, result, &is_whole));
        if (scanned->count && !starts_with_moves(list, scanned))
            scanned->count = 0;
        size_t listed = move_list_size(list), seen = scanned->count;
        if (listed == seen)
            continue;
        if (!is_whole)
            TRY(int_list_add(search->rules->context, scanned, list->records + seen, listed - seen));
        if (seen)
            memmove(list->records, list->records + seen, (listed - seen) * sizeof *list->records);
        list->next -= seen;
        TRY(search_scan(search));
    }
    return ZM_OK;
}

ALWAYS_INLINE zm_status scan_while_listing(Search *search, Position position, Result *result) {
    search->drained = ZM_OK;
    TRY(rules_expand(search->rules, position, &search->list, result));
    TRY(search->drained);
    return search->list.next == search->list.records ? ZM_OK : search_scan(search);
}

/* Lists the top frame's moves, and finishes it unless some are pending. */
ALWAYS_INLINE zm_status expand(Search *search, Goal goal) {
    Frame *frame = top(search);
    const Frame *parent = frame - 1;
    Position self = pending_at(search, parent, goal).position;
    search->current.count = 0; /* a copy, since the pending moves may be moved */
    TRY(int_list_add(search->rules->context, &search->current, self.items, self.count));
    TRY(effort_spend(search->effort, WORK_OF_A_POSITION));

    frame->cursor = frame->end = search->pending.count = parent->end;
    frame->best = goal == GOAL_NIM ? search->option_count : 0;
    frame->quota = frame->round < 12 ? (uint32_t)FIRST_QUOTA << 2 * frame->round++ : UINT32_MAX;
    frame->partial = false;
    Result result = RESULT_NONE;
    self = int_list_position(&search->current, self.turn);
    TRY(search->keyed && !search->rules->key_is_sorted ? scan_in_runs(search, self, &result)
                                                       : scan_while_listing(search, self, &result));

    if (frame->cursor == frame->end || is_cut_off(frame->best, goal))
        return finish(search, result, goal);
    if (goal == GOAL_NIM &&
        (frame->partial || (search->option_count > KEPT_OPTIONS &&
                            search->option_count - frame->best > FIRST_QUOTA))) {
        frame->partial = true;
        search->option_count = frame->best;
    }
    TRY(memo_set(&search->memo, pending_at(search, parent, goal).key, CELL_OPEN));
    frame->open = true;
    return ZM_OK;
}

static zm_status push_frame(Search *search, int turn) {
    if (search->depth == search->frame_room)
        TRY(memory_grow(search->rules->context, &search->frames, &search->frame_room,
                        search->depth + 1, sizeof(Frame)));
    search->frames[search->depth++] = (Frame){.turn = (uint8_t)turn};
    return ZM_OK;
}

static zm_status report_cycle(Search *search) {
    if (search->keyed)
        return stop_at(search, OBSTACLE_SHORTCUT);
    return stop_at(search, search->goal == GOAL_NIM ? OBSTACLE_NO_NIM : OBSTACLE_CYCLE);
}

/* Takes in the top frame's next pending move, if its cell is known. If not, sets `*deeper`. */
ALWAYS_INLINE zm_status advance(Search *search, Goal goal, bool *deeper) {
    Frame *frame = top(search);
    Pending move = pending_at(search, frame, goal);
    Cell cell = look_up(search, move.key, goal);
    *deeper = !cell;
    if (!cell)
        return push_frame(search, move.position.turn);
    if (cell < CELL_KNOWN)
        return cell == CELL_OPEN ? report_cycle(search) : stop_at(search, OBSTACLE_NO_NIM);
    frame->cursor += move.size;
    if (goal != GOAL_NIM)
        return fold(search, &frame->best, cell, move.again, move.extra, goal);
    if (!frame->partial)
        search->options[move.extra] ^= (uint32_t)cell - CELL_KNOWN;
    return ZM_OK;
}

ALWAYS_INLINE zm_status descend_for(Search *search, Goal goal) {
    for (bool unexpanded = true; search->depth > 1;) {
        const Frame *frame = top(search);
        if (unexpanded) {
            if (search->expanded >= search->allowance && !search->sieve.won)
                return stop_at(search, OBSTACLE_ALLOWANCE);
            search->expanded++;
            unexpanded = false;
            TRY(expand(search, goal));
        } else if (is_cut_off(frame->best, goal) ||
                   (frame->cursor == frame->end && !frame->partial)) {
            TRY(finish(search, RESULT_NONE, goal));
        } else if (frame->cursor == frame->end) {
            unexpanded = true;
        } else {
            TRY(advance(search, goal, &unexpanded));
        }
    }
    return ZM_OK;
}

static zm_status descend(Search *search) {
    switch (search->goal) {
    case GOAL_OUTCOME:
        return descend_for(search, GOAL_OUTCOME);
    case GOAL_PLIES:
        return descend_for(search, GOAL_PLIES);
    case GOAL_NIM:
        return descend_for(search, GOAL_NIM);
    default:
        return descend_for(search, GOAL_SCORE);
    }
}

/* Gives this cell to each open position. They are in the memo, so it cannot fail. */
static void unwind(Search *search, Cell cell) {
    for (; search->depth > 1; search->depth--)
        if (top(search)->open)
            memo_set(&search->memo, pending_at(search, top(search) - 1, search->goal).key, cell);
}

static void hint_at_endless_game(const Search *search) {
    enum { SUSPECT_DEPTH = 10000 };
    Context *context = search->rules->context;
    if (search->depth > SUSPECT_DEPTH)
        context_amend(context,
                      "%.1500s (one line of play had reached %zu moves: does %s ever end?)",
                      context->error.message, search->depth - 2, search->rules->path);
}

void search_abandon(Search *search) { unwind(search, 0); }

zm_status search_resume(Search *search, Cell *out, Obstacle *obstacle) {
    *obstacle = search->obstacle = OBSTACLE_NONE;
    zm_status status = descend(search);
    Position key = pending_at(search, search->frames, search->goal).key;
    if (status == ZM_OK) {
        *out = memo_get(&search->memo, key, search->memo.wide);
        return ZM_OK;
    }
    *obstacle = status == ZM_LIMIT ? search->obstacle : OBSTACLE_NONE;
    if (*obstacle == OBSTACLE_ALLOWANCE)
        return ZM_OK;
    if (status == ZM_LIMIT && !*obstacle && !search->effort->is_spent)
        hint_at_endless_game(search);
    bool lacks_nim = *obstacle == OBSTACLE_NO_NIM;
    unwind(search, lacks_nim ? CELL_NO_NIM : 0);
    return lacks_nim ? memo_set(&search->memo, key, CELL_NO_NIM) : *obstacle ? ZM_OK : status;
}

static zm_status solve_root(Search *search, Position root, Position key, Cell *out,
                            Obstacle *obstacle) {
    search->depth = search->pending.count = search->option_count = 0;
    TRY(push_frame(search, root.turn));
    top(search)->quota = 1;
    TRY(search_set_aside(search, root, key, true, 0));
    TRY(push_frame(search, root.turn));
    if (search->allowance < UINT64_MAX)
        search_allow(search, search->row_positions);
    return search_resume(search, out, obstacle);
}

void search_allow(Search *search, uint64_t positions) {
    uint64_t from = search->allowance < UINT64_MAX ? search->allowance : 0;
    from = from > search->expanded ? from : search->expanded;
    search->allowance = positions < UINT64_MAX / 2 - from ? from + positions : UINT64_MAX / 2;
}

void search_allow_only(Search *search, uint64_t positions) {
    search->allowance = 0;
    search_allow(search, positions);
}

zm_status search_run(Search *search, Position root, Cell *out, Obstacle *obstacle) {
    Position key = root;
    if (search->keyed)
        TRY(search->rules->ops.key(search->rules, &key));
    Cell cell = look_up(search, key, search->goal);
    assert(cell != CELL_OPEN);
    *out = cell == CELL_NO_NIM ? 0 : cell;
    *obstacle = cell == CELL_NO_NIM ? OBSTACLE_NO_NIM : OBSTACLE_NONE;
    return cell ? ZM_OK : solve_root(search, root, key, out, obstacle);
}

Cell search_recall(const Search *search, Position key) {
    return memo_get(&search->memo, key, search->memo.wide);
}

Sieve *search_sieve(Search *search) { return &search->sieve; }

SearchReport search_report(const Search *search) {
    return (SearchReport){.positions = search->finished,
                          .expanded = search->expanded,
                          .keyed = search->keyed,
                          .sieved = search->sieve.won,
                          .largest_nim = search->largest_nim,
                          .met_sum = search->met_sum,
                          .is_dense = 2 * memo_hashed_count(&search->memo) < search->expanded};
}

static void free_contents(Search *search) {
    Context *context = search->effort->context;
    memo_clear(&search->memo);
    sieve_free(&search->sieve);
    move_list_free(&search->list);
    int_list_free(context, &search->pending);
    int_list_free(context, &search->current);
    int_list_free(context, &search->scanned);
    memory_free(context, search->frames);
    memory_free(context, search->options);
    memory_free(context, search->seen);
}

static void init(Search *search, Rules *rules, Effort *effort, Goal goal, bool keyed) {
    *search = (Search){.rules = rules, .effort = effort, .goal = goal, .allowance = UINT64_MAX};
    search->row_positions = search_tuning(rules->context)->row_positions;
    search->keyed = keyed && rules->ops.key;
    search->list = (MoveList){.context = rules->context, .drain = drain, .user = search};
    memo_init(&search->memo, rules->context, goal == GOAL_SCORE);
    sieve_init(&search->sieve, rules, effort);
}

zm_status search_new(Rules *rules, Effort *effort, Goal goal, bool keyed, Search **out) {
    *out = memory_new(rules->context, 1, sizeof **out);
    if (!*out)
        return ZM_LIMIT;
    init(*out, rules, effort, goal, keyed);
    return ZM_OK;
}

void search_restart(Search *search, Rules *rules, bool keyed) {
    uint64_t allowance = search->allowance;
    free_contents(search);
    init(search, rules, search->effort, search->goal, keyed);
    search->allowance = allowance;
}

void search_free(Search *search) {
    if (!search)
        return;
    free_contents(search);
    memory_free(search->effort->context, search);
}
