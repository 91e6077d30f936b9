/* Expanding a position folds each move whose value is known into its frame, and sets the others
 * aside as pending. Those are then searched in turn:
 *
 *     pending:  | root | frame 1's moves | frame 2's moves | ...
 *     a move:   | counts, again, turn | gain, or index of its option | items | key's items |
 *
 * Frame 0 stands for the caller. Each frame's own position is the move at the cursor of the frame
 * before it, and is CELL_OPEN in the memo.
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
    uint64_t head = (uint64_t)words[0];
    uint32_t count = head & INT32_MAX, key_count = head >> COUNT_BITS & INT32_MAX;
    Pending move = {.again = head >> AGAIN_BIT & 1, .extra = has_extra(goal) ? words[1] : 0};
    int turn = (int)(head >> TURN_BIT);
    move.position = (Position){items, count, turn};
    move.key = search->keyed ? (Position){items + count, key_count, turn} : move.position;
    move.size = (size_t)(items - words) + count + key_count;
    return move;
}

static bool has_seen_enough(const Search *search) {
    return search->top->partial || is_cut_off(search->top->best, search->goal);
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
ALWAYS_INLINE zm_status frame_cell(Search *search, int turn, Result result, Goal goal, Cell *out) {
    const Frame *frame = search->top;
    if (goal == GOAL_NIM)
        return result > RESULT_LOSS ? stop_at(search, OBSTACLE_NO_NIM)
                                    : mex(search, (size_t)frame->best, out);
    if (goal == GOAL_SCORE) {
        *out = frame->best ? frame->best : score_cell(0);
        return ZM_OK;
    }
    RankedOutcome outcome = {result ? result : result_for_mover(search->rules->stuck, turn), 0};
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

/* Takes in the pending move at the frame's cursor, whose cell is known. */
ALWAYS_INLINE zm_status take_in(Search *search, Frame *frame, const Pending *move, Cell cell,
                                Goal goal) {
    frame->cursor += move->size;
    if (goal != GOAL_NIM)
        return fold(search, &frame->best, cell, move->again, move->extra, goal);
    if (!frame->partial)
        search->options[move->extra] ^= (uint32_t)cell - CELL_KNOWN;
    return ZM_OK;
}

/* Sets the top frame's cell, and pops it. Its position is in the memo, so this cannot fail. */
ALWAYS_INLINE void pop_frame(Search *search, Cell cell, Goal goal) {
    const Frame *frame = search->top--;
    if (__builtin_expect(frame->layout == search->memo.layout, 1) ||
        frame->cell == &search->root_cell)
        cell_write(frame->cell, cell, goal == GOAL_SCORE);
    else
        memo_set(&search->memo, pending_at(search, search->top, goal).key, cell);
}

/* Pops the top frame, all of whose moves are in, and hands its value to the frame before it. */
ALWAYS_INLINE zm_status finish(Search *search, Result result, Goal goal) {
    Frame *parent = search->top - 1;
    Pending self = pending_at(search, parent, goal);
    Cell cell;
    TRY(frame_cell(search, self.position.turn, result, goal, &cell));
    assert(cell >= CELL_KNOWN);
    pop_frame(search, cell, goal);
    search->finished++;
    search->effort->positions++;
    if (goal == GOAL_OUTCOME && search->sieve.is_allowed &&
        cell_outcome(cell).result == RESULT_LOSS)
        TRY(sieve_add_lost(&search->sieve, self.position));
    return parent == search->frames ? ZM_OK : take_in(search, parent, &self, cell, goal);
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

/* Lists the top frame's moves. `*result` is from `over`. */
ALWAYS_INLINE zm_status expand(Search *search, Goal goal, Result *result) {
    if (search->expanded >= search->allowance && !search->sieve.won)
        return stop_at(search, OBSTACLE_ALLOWANCE);
    search->expanded++;
    Frame *frame = search->top;
    const Frame *parent = frame - 1;
    Position self = pending_at(search, parent, goal).position;
    search->turn = self.turn;
    search->current.count = 0; /* a copy, since the pending moves may be moved */
    TRY(int_list_add(search->rules->context, &search->current, self.items, self.count));
    TRY(effort_spend(search->effort, WORK_OF_A_POSITION));

    frame->cursor = frame->end = search->pending.count = parent->end;
    frame->best = goal == GOAL_NIM ? search->option_count : 0;
    search->quota = frame->round < 12 ? (uint32_t)FIRST_QUOTA << 2 * frame->round++ : UINT32_MAX;
    frame->partial = false;
    self = int_list_position(&search->current, self.turn);
    TRY(search->keyed && !search->rules->built_in_key ? scan_in_runs(search, self, result)
                                                      : scan_while_listing(search, self, result));

    if (goal == GOAL_NIM && frame->cursor != frame->end &&
        (frame->partial || (search->option_count > KEPT_OPTIONS &&
                            search->option_count - frame->best > FIRST_QUOTA))) {
        frame->partial = true;
        search->option_count = (size_t)frame->best;
    }
    return ZM_OK;
}

static size_t frame_count(const Search *search) {
    return search->frames ? (size_t)(search->top - search->frames) + 1 : 0;
}

/* The first call makes room for the frame before the root's, and for the root's. */
static zm_status add_frames(Search *search) {
    size_t count = frame_count(search);
    TRY(memory_grow(search->rules->context, &search->frames, &search->frame_room, count + 2,
                    sizeof(Frame)));
    search->top = search->frames + (count ? count - 1 : 0);
    return ZM_OK;
}

/* Gives the key's cell. If that is 0, it opens the position in a new frame. */
ALWAYS_INLINE zm_status visit(Search *search, Position key, Goal goal, Cell *out) {
    void *address;
    TRY(memo_reach(&search->memo, key, goal == GOAL_SCORE, &address));
    *out = cell_read(address, goal == GOAL_SCORE);
    if (*out)
        return ZM_OK;
    if (search->top + 1 == search->frames + search->frame_room)
        TRY(add_frames(search));
    cell_write(address, CELL_OPEN, goal == GOAL_SCORE);
    *++search->top = (Frame){.cell = address, .layout = search->memo.layout};
    return ZM_OK;
}

static zm_status report_cycle(Search *search) {
    if (search->keyed)
        return stop_at(search, OBSTACLE_SHORTCUT);
    return stop_at(search, search->goal == GOAL_NIM ? OBSTACLE_NO_NIM : OBSTACLE_CYCLE);
}

/* Takes in the top frame's next pending move, if its cell is known. If not, sets `*deeper`. */
ALWAYS_INLINE zm_status advance(Search *search, Goal goal, bool *deeper) {
    Frame *frame = search->top;
    Pending move = pending_at(search, frame, goal);
    Cell cell = sieved_cell(search, move.key, goal);
    if (!cell)
        TRY(visit(search, move.key, goal, &cell));
    *deeper = !cell;
    if (cell >= CELL_KNOWN)
        return take_in(search, frame, &move, cell, goal);
    if (cell)
        return cell == CELL_OPEN ? report_cycle(search) : stop_at(search, OBSTACLE_NO_NIM);
    return ZM_OK;
}

ALWAYS_INLINE zm_status descend_for(Search *search, Goal goal) {
    for (bool unexpanded = true; search->top > search->frames;) {
        Result result = RESULT_NONE;
        if (unexpanded)
            TRY(expand(search, goal, &result));
        unexpanded = false;
        const Frame *frame = search->top;
        if (is_cut_off(frame->best, goal) || (frame->cursor == frame->end && !frame->partial))
            TRY(finish(search, result, goal));
        else if (frame->cursor == frame->end)
            unexpanded = true;
        else
            TRY(advance(search, goal, &unexpanded));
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

/* Gives this cell to each open position. */
static void unwind(Search *search, Cell cell) {
    while (frame_count(search) > 1)
        pop_frame(search, cell, search->goal);
}

static void hint_at_endless_game(const Search *search) {
    enum { SUSPECT_DEPTH = 10000 };
    Context *context = search->rules->context;
    if (frame_count(search) > SUSPECT_DEPTH)
        context_amend(context,
                      "%.1500s (one line of play had reached %zu moves: does %s ever end?)",
                      context->error.message, frame_count(search) - 2, search->rules->path);
}

void search_abandon(Search *search) { unwind(search, 0); }

zm_status search_resume(Search *search, Cell *out, Obstacle *obstacle) {
    *obstacle = search->obstacle = OBSTACLE_NONE;
    zm_status status = descend(search);
    Position key = pending_at(search, search->frames, search->goal).key;
    if (status == ZM_OK) {
        *out = search->skips_roots ? cell_read(&search->root_cell, search->memo.wide)
                                   : memo_get(&search->memo, key, search->memo.wide);
        return ZM_OK;
    }
    *obstacle = status == ZM_LIMIT ? search->obstacle : OBSTACLE_NONE;
    if (*obstacle == OBSTACLE_ALLOWANCE)
        return ZM_OK;
    if (status == ZM_LIMIT && !*obstacle && !search->effort->is_spent)
        hint_at_endless_game(search);
    bool lacks_nim = *obstacle == OBSTACLE_NO_NIM;
    unwind(search, lacks_nim ? CELL_NO_NIM : 0);
    return lacks_nim && !search->skips_roots ? memo_set(&search->memo, key, CELL_NO_NIM)
           : *obstacle                       ? ZM_OK
                                             : status;
}

static zm_status solve_root(Search *search, Position root, Position key, Cell *out,
                            Obstacle *obstacle) {
    if (!search->frames)
        TRY(add_frames(search));
    assert(search->frame_room >= 2);
    search->top = search->frames;
    *search->top = (Frame){0};
    search->pending.count = search->option_count = 0;
    search->quota = 1;
    TRY(set_aside(search, root, search->keyed ? key : (Position){0}, true, 0, search->goal));
    if (search->skips_roots)
        *++search->top = (Frame){.cell = &search->root_cell, .layout = search->memo.layout};
    else
        TRY(visit(search, key, search->goal, out));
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
    if (search->skips_roots) {
        *out = 0;
        return solve_root(search, root, (Position){0}, out, obstacle);
    }
    if (search->keyed)
        TRY(search->rules->ops.key(search->rules, &key));
    Cell cell = look_up(search, key, search->goal);
    assert(cell != CELL_OPEN);
    *out = cell == CELL_NO_NIM ? 0 : cell;
    *obstacle = cell == CELL_NO_NIM ? OBSTACLE_NO_NIM : OBSTACLE_NONE;
    return cell ? ZM_OK : solve_root(search, root, key, out, obstacle);
}

void search_skip_roots(Search *search) { search->skips_roots = true; }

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
                          .volume = memo_bounding_volume(&search->memo),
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
