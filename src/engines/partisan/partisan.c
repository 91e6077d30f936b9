/* A depth-first search that lists both players' moves, and adds the values of an option's parts.
 *
 * Each open position has a frame, and these records in one list:
 *
 *     | its key | Left's options | Right's options |
 *
 * An option is a PLUS record for each of its parts, and then an empty TO record. The first frame
 * has only one option, which is the position that was asked about.
 *
 * A partisan file's `key` promises only the same results in alternating play, which is less than
 * the same value. So it is used only beside `regions`, where it has to keep values too, or if
 * it is built in. The memo's side 1 holds the keys that differ with the turn, in pairs. */
#include "engines/partisan/partisan.h"

#include "base/escape.h"
#include "store/cell.h"

typedef struct Frame {
    size_t key, next, middle, end; /* places in the list */
    int side;                      /* of the key, in the memo */
    Braces braces;
    Form sums[2]; /* of the present option's parts so far: the others, and the plain ones */
} Frame;

struct Partisan {
    Rules *rules;
    Effort *effort;
    Forms *forms;
    bool literal, has_regions;
    bool must_restart; /* without the key, which has repeated along a line */
    PartisanReport report;
    Memo memo;
    MoveList list, moves, regions;
    IntList key;
    Frame *frames;
    size_t depth, room;
    ValueWatcher *watch;
    void *watch_user;
};

zm_status partisan_new(Rules *rules, Effort *effort, Forms *forms, bool literal, Partisan **out) {
    Partisan *search = *out = memory_new(rules->context, 1, sizeof *search);
    if (!search)
        return ZM_LIMIT;
    *search =
        (Partisan){rules, effort, forms, literal, .has_regions = !literal && rules->ops.regions};
    search->list.context = search->moves.context = search->regions.context = rules->context;
    search->report.keyed = rules->ops.key && !literal &&
                           (!rules->partisan || rules->built_in_key || rules->ops.regions);
    memo_init(&search->memo, rules->context, false);
    return ZM_OK;
}

void partisan_free(Partisan *search) {
    if (!search)
        return;
    Context *context = search->rules->context;
    memo_clear(&search->memo);
    move_list_free(&search->list);
    move_list_free(&search->moves);
    move_list_free(&search->regions);
    int_list_free(context, &search->key);
    memory_free(context, search->frames);
    memory_free(context, search);
}

void partisan_watch(Partisan *search, ValueWatcher *watch, void *user) {
    search->watch = watch;
    search->watch_user = user;
}

Form partisan_recall(Partisan *search, Position part) {
    Cell cell = memo_get(&search->memo, part, false);
    return cell >= CELL_KNOWN ? (Form)(cell - CELL_KNOWN) : FORM_ZERO;
}

PartisanReport partisan_report(const Partisan *search) { return search->report; }

#define refuse(rules, format, ...)                                                                 \
    fail_in_rules(rules, "this game has no values, since " format, __VA_ARGS__)

zm_status partisan_check_rules(Rules *rules) {
    if (rules->scored)
        return refuse(rules, "%s: ask for score", "its players collect points");
    if (rules->stuck == RESULT_LOSS)
        return ZM_OK;
    return refuse(rules, "%s, and values are for normal play: ask for winner",
                  rules->stuck == RESULT_WIN ? "it is misère play"
                                             : "a player with no move need not lose");
}

static zm_status find_key(Partisan *search, Position position, Position *out) {
    Rules *rules = search->rules;
    IntList *pair = &search->key;
    *out = position;
    TRY(rules->ops.key(rules, out));
    if (!rules->partisan || rules->built_in_key)
        return ZM_OK;
    pair->count = 0;
    TRY(int_list_push(rules->context, pair, out->count));
    TRY(int_list_add(rules->context, pair, out->items, out->count));
    *out = (Position){position.items, position.count, 1};
    TRY(rules->ops.key(rules, out));
    out->turn = 0;
    if (position_equal(*out, (Position){pair->at + 1, (uint32_t)pair->count - 1, 0}))
        return ZM_OK;
    TRY(int_list_add(rules->context, pair, out->items, out->count));
    *out = int_list_position(pair, 1);
    return ZM_OK;
}

ALWAYS_INLINE zm_status add_region(Partisan *search, Position region) {
    const MemoSide *side = &search->memo.sides[0];
    if (memo_is_scattered(side) && !search->report.keyed)
        memo_prefetch(side, region);
    return move_list_add(&search->list, ZM_RULES_PLUS, region.items, region.count);
}

ALWAYS_INLINE zm_status add_part(Partisan *search, Position part) {
    MoveList *regions = &search->regions;
    if (!search->has_regions)
        return add_region(search, part);
    move_list_clear(regions);
    TRY(search->rules->ops.regions(search->rules, part, regions));
    for (const int64_t *record = regions->records; record < regions->next;
         record = record_after(record))
        if (record_is_part(record))
            TRY(add_region(search, record_position(record, 0)));
    return ZM_OK;
}

static zm_status end_option(Partisan *search) {
    return move_list_add(&search->list, ZM_RULES_TO, NULL, 0);
}

static zm_status add_options(Partisan *search, const Frame *parent, Player player) {
    Rules *rules = search->rules;
    MoveList *moves = &search->moves;
    Position position =
        record_position(search->list.records + parent->next, rules->partisan ? (int)player : 0);
    Result result;
    TRY(rules_expand(rules, position, moves, &result));
    if (result > RESULT_LOSS)
        return refuse(rules, "over%s does not make the player to move lose: ask for winner",
                      position_text(rules, position).text);
    if (moves->used & USED(ZM_RULES_AGAIN))
        return refuse(rules, "a move from %s calls again(): ask for winner",
                      position_text(rules, position).text);
    search->report.has_sums |= moves->used & USED(ZM_RULES_PLUS);
    for (Step step = {0}; step_next(moves, &step);) {
        for (const int64_t *record = step.first; record < step.end; record = record_after(record))
            if (record_is_part(record))
                TRY(add_part(search, record_position(record, 0)));
        TRY(end_option(search));
    }
    return effort_spend(search->effort, WORK_OF_A_POSITION + move_list_size(moves));
}

static Position key_of(const Partisan *search, const Frame *frame) {
    return record_position(search->list.records + frame->key, frame->side);
}

/* Opens the part that the top frame has come to. The key may lie in the list. */
static zm_status open_position(Partisan *search, Position key) {
    MoveList *list = &search->list;
    Frame frame = {.key = move_list_size(list), .side = key.turn};
    TRY(memory_grow(list->context, &search->frames, &search->room, search->depth + 1,
                    sizeof frame));
    const Frame *parent = &search->frames[search->depth - 1];
    TRY(move_list_reserve(list, key.count));
    key.items = search->report.keyed ? key.items : list->records + parent->next + 1;
    TRY(move_list_add(list, ZM_RULES_TO, key.items, key.count));
    frame.next = move_list_size(list);
    TRY(add_options(search, parent, LEFT));
    frame.middle = move_list_size(list);
    TRY(add_options(search, parent, RIGHT));
    frame.end = move_list_size(list);
    TRY(memo_set(&search->memo, key_of(search, &frame), CELL_OPEN));
    frame.braces = braces_open(search->forms);
    search->frames[search->depth++] = frame;
    return ZM_OK;
}

/* The plain parts are added last, since that way the others' sum is more often known. */
ALWAYS_INLINE void take_part(Partisan *search, Frame *frame, Form value) {
    const int64_t *record = search->list.records + frame->next;
    frame->next += 1 + record_count(record);
    if (!frame->sums[0] && record_kind(record_after(record)) == ZM_RULES_TO) {
        frame->sums[0] = value;
        return;
    }
    Plain plain;
    Form *sum = &frame->sums[form_is_plain(search->forms, value, &plain)];
    *sum = form_add(search->forms, *sum, value);
}

ALWAYS_INLINE Form take_option(Partisan *search, Frame *frame) {
    Form value =
        frame->sums[1] ? form_add(search->forms, frame->sums[0], frame->sums[1]) : frame->sums[0];
    frame->sums[0] = frame->sums[1] = FORM_ZERO;
    frame->next++;
    return value;
}

static zm_status close_position(Partisan *search) {
    Frame *frame = &search->frames[search->depth - 1], *parent = frame - 1;
    Form value = braces_close(search->forms, &frame->braces);
    TRY(forms_status(search->forms));
    if (search->watch)
        TRY(search->watch(search->watch_user,
                          record_position(search->list.records + parent->next, 0), value));
    TRY(memo_set(&search->memo, key_of(search, frame), (Cell)value + CELL_KNOWN));
    search->report.positions++;
    search->effort->positions++;
    search->list.next = search->list.records + frame->key;
    search->depth--;
    take_part(search, parent, value);
    return ZM_OK;
}

static zm_status meet_cycle(Partisan *search, Position position) {
    Rules *rules = search->rules;
    search->must_restart = search->report.keyed;
    if (search->report.keyed)
        return ZM_OK;
    Text items = text_new(rules->context);
    rules_write(rules, position, ", ", true, &items);
    zm_status status = text_status(&items);
    if (status == ZM_OK)
        status = refuse(rules,
                        "some moves, by either player in any order, lead from (%s) back to it, and "
                        "Zermelo has no loopy values: ask for winner",
                        excerpt(text_string(&items), items.length).text);
    text_free(&items);
    return status;
}

ALWAYS_INLINE zm_status visit_part(Partisan *search, Frame *frame, Position part) {
    Position key = part;
    if (search->report.keyed)
        TRY(find_key(search, part, &key));
    Cell cell = memo_get(&search->memo, key, false);
    if (cell >= CELL_KNOWN) {
        take_part(search, frame, (Form)(cell - CELL_KNOWN));
        return ZM_OK;
    }
    TRY(forms_status(search->forms));
    return cell ? meet_cycle(search, part) : open_position(search, key);
}

static zm_status explore(Partisan *search, Position part, Form *out) {
    move_list_clear(&search->list);
    TRY(add_part(search, part));
    TRY(end_option(search));
    TRY(memory_grow(search->list.context, &search->frames, &search->room, 1, sizeof(Frame)));
    search->frames[search->depth++] = (Frame){.end = move_list_size(&search->list)};
    while (!search->must_restart) {
        Frame *frame = &search->frames[search->depth - 1];
        const int64_t *record = search->list.records + frame->next;
        if (frame->next == frame->end) {
            TRY(close_position(search));
        } else if (record_kind(record) == ZM_RULES_PLUS) {
            TRY(visit_part(search, frame, record_position(record, 0)));
        } else if (search->depth > 1) {
            Player player = frame->next < frame->middle ? LEFT : RIGHT;
            braces_add(search->forms, &frame->braces, player, take_option(search, frame));
        } else {
            *out = take_option(search, frame);
            break;
        }
    }
    return ZM_OK;
}

zm_status partisan_value(Partisan *search, Position part, Form *out) {
    TRY(partisan_check_rules(search->rules));
    part.turn = 0;
    for (;;) {
        if (search->must_restart) {
            memo_clear(&search->memo);
            search->report.keyed = search->must_restart = false;
        }
        zm_status status = explore(search, part, out);
        zm_status of_forms = forms_status(search->forms);
        for (; search->depth > 1; search->depth--) {
            const Frame *frame = &search->frames[search->depth - 1];
            memo_set(&search->memo, key_of(search, frame), 0);
            braces_drop(search->forms, &frame->braces);
        }
        search->depth = 0;
        TRY(status);
        if (of_forms != ZM_OK || !search->must_restart)
            return of_forms;
    }
}
