/* A depth-first search, with each sum as one position. A key need keep only results, which is less
 * than the genus, so none is used. */
#include "engines/general/rules_genus.h"

#include "engines/general/whole_sums.h"
#include "store/position_keys.h"

/* A position's cell is 0, this while it is on the line of play, and then its GenusCode. */
enum { OPEN = 1 };

typedef struct Frame {
    Handle position;
    size_t first, next; /* among the options; those before `next` have become their GenusCodes */
} Frame;

struct RulesGenus {
    Rules *rules, *whole;
    Effort *effort;
    KeyTable positions;
    Genera genera;
    Genus genus;
    MoveList moves;
    IntList items, options;
    Frame *frames;
    size_t depth, room;
};

zm_status rules_genus_new(Rules *rules, Effort *effort, RulesGenus **out) {
    RulesGenus *search = *out = memory_new(rules->context, 1, sizeof *search);
    if (!search)
        return ZM_LIMIT;
    search->rules = rules;
    search->effort = effort;
    search->positions.context = search->genera.table.context = rules->context;
    search->moves.context = rules->context;
    zm_status status = whole_open(rules, effort, false, &search->whole);
    if (status != ZM_OK) {
        rules_genus_free(search);
        *out = NULL;
    }
    return status;
}

void rules_genus_free(RulesGenus *search) {
    if (!search)
        return;
    Context *context = search->rules->context;
    rules_close(search->whole);
    key_table_free(&search->positions);
    genera_free(&search->genera);
    move_list_free(&search->moves);
    int_list_free(context, &search->items);
    int_list_free(context, &search->options);
    memory_free(context, search->genus.values);
    memory_free(context, search->frames);
    memory_free(context, search);
}

#define refuse(rules, format, ...)                                                                 \
    fail_in_rules(rules, "this game has no genus or misère nim values, since " format, __VA_ARGS__)

static zm_status add_option(RulesGenus *search, Position position) {
    Handle handle;
    TRY(key_table_add(&search->positions, position, &handle));
    return int_list_push(search->rules->context, &search->options, (int64_t)handle);
}

static zm_status open_position(RulesGenus *search, Handle handle) {
    Rules *whole = search->whole;
    Position position;
    Result result;
    TRY(key_table_position(&search->positions, handle, &search->items, &position));
    if (*key_table_cell(&search->positions, handle))
        return refuse(whole, "play can return to %s", position_text(whole, position).text);
    TRY(rules_expand(whole, position, &search->moves, &result));
    if (result && result != RESULT_WIN)
        return refuse(whole, "over%s does not make the player to move win",
                      position_text(whole, position).text);
    if (search->moves.used & USED(ZM_RULES_AGAIN))
        return refuse(whole, "a move from %s calls again()", position_text(whole, position).text);
    Frame frame = {handle, search->options.count, search->options.count};
    for (Step step = {0}; step_next(&search->moves, &step);)
        TRY(add_option(search, record_position(step.first, 0)));
    TRY(memory_grow(whole->context, &search->frames, &search->room, search->depth + 1,
                    sizeof frame));
    search->frames[search->depth++] = frame;
    *key_table_cell(&search->positions, handle) = OPEN;
    search->effort->positions++;
    return effort_spend(search->effort, WORK_OF_A_POSITION + move_list_size(&search->moves));
}

static zm_status take_step(RulesGenus *search) {
    Frame *frame = &search->frames[search->depth - 1];
    GenusCode *options = (GenusCode *)search->options.at, code;
    for (; frame->next < search->options.count; frame->next++) {
        code = *key_table_cell(&search->positions, options[frame->next]);
        if (code <= OPEN)
            return open_position(search, options[frame->next]);
        options[frame->next] = code;
    }
    TRY(genera_combine(&search->genera, options + frame->first, frame->next - frame->first, &code));
    *key_table_cell(&search->positions, frame->position) = code;
    search->options.count = frame->first;
    search->depth--;
    return ZM_OK;
}

zm_status rules_genus_find(RulesGenus *search, State state, const Genus **out) {
    Rules *rules = search->rules;
    if (rules->partisan || rules->scored || rules->stuck != RESULT_WIN)
        return refuse(rules, "%s",
                      rules->partisan ? "it is partisan"
                      : rules->scored ? "its players collect points"
                                      : "it is not misère play: add --misere");
    for (; search->depth; search->depth--)
        *key_table_cell(&search->positions, search->frames[search->depth - 1].position) = 0;
    Position position;
    search->options.count = 0;
    TRY(whole_position(search->whole, state, &position));
    TRY(add_option(search, position));
    Handle root = (Handle)search->options.at[0];
    if (!*key_table_cell(&search->positions, root))
        TRY(open_position(search, root));
    while (search->depth)
        TRY(take_step(search));
    *out = &search->genus;
    return genera_read(&search->genera, *key_table_cell(&search->positions, root), &search->genus);
}
