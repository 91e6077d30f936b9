#include "rules/lockstep.h"

#include "base/random.h"

/* A position costs 1, and so do this many words of its moves. */
enum { WORK_TOGETHER = 2000, WORK_ALONE = 200, WORDS_OF_WORK = 64 };
enum { LONGEST_LINE = 100, MOST_MOVES = 64 };

/* One instance, at some position. */
typedef struct Walker {
    Rules *rules;
    Handle mark;
    IntList items;
    Result result;
    Position key;
    MoveList listed, moves; /* the second keeps MOST_MOVES at most */
    size_t move_count;
    zm_status status; /* of keeping them */
} Walker;

static bool keep_moves(void *user) {
    Walker *walker = user;
    for (Step step = {0}; walker->status == ZM_OK && walker->move_count < MOST_MOVES &&
                          step_next(&walker->listed, &step);
         walker->move_count++)
        walker->status = move_list_append(&walker->moves, step.first, step.end);
    return walker->status == ZM_OK && walker->move_count < MOST_MOVES;
}

static zm_status look(Walker *walker, int turn) {
    Rules *rules = walker->rules;
    Position position = walker->key = int_list_position(&walker->items, turn);
    move_list_clear(&walker->moves);
    walker->move_count = 0;
    TRY(rules_expand(rules, position, &walker->listed, &walker->result));
    keep_moves(walker);
    TRY(walker->status);
    return rules->ops.key && !rules->built_in_key ? rules->ops.key(rules, &walker->key) : ZM_OK;
}

static bool are_alike(const Rules *one, Position a, const Rules *other, Position b) {
    for (uint32_t i = 0; a.count == b.count && i < a.count; i++) {
        size_t length_a, length_b;
        int64_t integer_a, integer_b;
        const char *text_a = rules_read_item(one, a.items[i], &length_a, &integer_a);
        const char *text_b = rules_read_item(other, b.items[i], &length_b, &integer_b);
        if (text_a && text_b ? length_a != length_b || memcmp(text_a, text_b, length_a) != 0
                             : text_a || text_b || integer_a != integer_b)
            return false;
    }
    return a.count == b.count;
}

static bool have_same_moves(const Walker *one, const Walker *other) {
    const int64_t *a = one->moves.records, *b = other->moves.records;
    if (move_list_size(&one->moves) != move_list_size(&other->moves))
        return false;
    for (; a < one->moves.next; a = record_after(a), b = record_after(b)) {
        if (*a != *b)
            return false;
        if (record_is_part(a)
                ? !are_alike(one->rules, record_position(a, 0), other->rules, record_position(b, 0))
                : memcmp(a + 1, b + 1, record_count(a) * sizeof *a) != 0)
            return false;
    }
    return true;
}

/* Goes to a part of one of the moves. Walkers with the same moves and `choice` go to the same. */
static zm_status follow(Walker *walker, Random choice, bool *again) {
    Step step = step_read(walker->moves.records, walker->moves.next);
    for (uint64_t left = random_below(&choice, walker->move_count); left; left--)
        step = step_read(step.end, walker->moves.next);
    const int64_t *part = step.first;
    for (uint64_t left = random_below(&choice, step.parts); left; left -= record_is_part(part))
        part = record_after(part);
    *again = step.again;
    walker->items.count = 0;
    return int_list_add(walker->rules->context, &walker->items, part + 1, record_count(part));
}

/* Makes the start the only move. */
static zm_status go_back(Walker *walker) {
    const MoveList *start = &walker->rules->latest.list;
    move_list_clear(&walker->moves);
    walker->move_count = 1;
    return move_list_append(&walker->moves, start->records, start->next);
}

/* Plays one line with one walker or two, and stops where they differ. */
static zm_status play_line(Walker *walkers, size_t count, Random *random, int64_t *work,
                           bool *agree) {
    Walker *first = walkers, *last = walkers + count - 1;
    int turn = first->rules->latest.turn;
    for (size_t i = 0; i < count; i++)
        TRY(go_back(&walkers[i]));
    *agree = have_same_moves(first, last);
    for (int ply = 0; *agree && first->move_count && *work > 0 && ply < LONGEST_LINE; ply++) {
        Random choice = {random_next(random)};
        bool again = false;
        for (size_t i = 0; i < count; i++)
            TRY(follow(&walkers[i], choice, &again));
        turn = ply ? rules_next_turn(first->rules, turn, again) : turn;
        for (size_t i = 0; i < count; i++)
            TRY(look(&walkers[i], turn));
        *agree = first->result == last->result && have_same_moves(first, last) &&
                 are_alike(first->rules, first->key, last->rules, last->key);
        *work -= 1 + (int64_t)(move_list_size(&first->moves) / WORDS_OF_WORK);
    }
    return context_poll(first->rules->context);
}

static zm_status play(Walker *walkers, size_t count, int64_t work, bool *agree) {
    Random random = {count};
    while (*agree && work > 0)
        TRY(play_line(walkers, count, &random, &work, agree));
    return ZM_OK;
}

static void walker_init(Walker *walker, Rules *rules) {
    *walker = (Walker){.rules = rules,
                       .mark = rules_symbol_mark(rules),
                       .listed = {.context = rules->context, .drain = keep_moves, .user = walker},
                       .moves.context = rules->context};
}

static void walker_free(Walker *walker) {
    rules_drop_symbols(walker->rules, walker->mark);
    int_list_free(walker->rules->context, &walker->items);
    move_list_free(&walker->listed);
    move_list_free(&walker->moves);
}

/* The clone first plays other lines alone, as the two would number boards alike if both were new.
 * It also goes first at each position, so that a fault in the rules leaves the original as it was.
 */
zm_status lockstep_test(Rules *original, Rules *clone, Agreement *out) {
    Walker walkers[2];
    walker_init(&walkers[0], clone);
    walker_init(&walkers[1], original);
    bool agree = true;
    zm_status status = play(walkers, 1, WORK_ALONE, &agree);
    if (status == ZM_OK)
        status = play(walkers, 2, WORK_TOGETHER, &agree);
    walker_free(&walkers[0]);
    walker_free(&walkers[1]);
    *out = status != ZM_OK ? AGREEMENT_ERROR : agree ? AGREEMENT_FULL : AGREEMENT_NONE;
    return status == ZM_BAD_INPUT ? ZM_OK : status;
}
