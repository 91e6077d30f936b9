/* solve --every-move: each legal move, with the result after it. */
#include "question/line.h"
#include "verbs/solve/solve.h"

enum { DEFAULT_MOVES = 1000 };

static uint64_t most_moves(const Question *question) {
    return (uint64_t)option_number(&question->options, &option_moves, DEFAULT_MOVES);
}

static zm_status visit_moves(const Question *question, Match *match, MoveVisitor *visit,
                             void *user) {
    MoveFilter filter;
    TRY(question_move_filter(question, &filter));
    return match->over ? ZM_OK : match->ops->moves(match, filter, visit, user);
}

static void warn_of_unknown(Context *context) {
    context_note(context, "warning: some moves' results are not known: --method search finds all");
}

zm_status solve_write_every_move(const Question *question, Match *match, Text *out) {
    MoveLines lines = {out, question->game, .most = most_moves(question)};
    text_add(out, match->over ? "\nThere is no move to list.\n"
                              : "\nEach move, and the result after it:\n");
    TRY(visit_moves(question, match, write_listed_move, &lines));
    if (lines.has_unknown)
        warn_of_unknown(question->context);
    return ZM_OK;
}

typedef struct MoveObjects {
    ListBuilder list;
    Text json;
    uint64_t most;
    bool has_more, has_unknown;
    zm_status status;
} MoveObjects;

static zm_status add_object(MoveObjects *objects, const Move *move) {
    static const char *const names[] = {"move", "winner", "plies", "score"};
    Context *context = objects->json.context;
    Value cells[COUNT_OF(names)] = {value_text(move->text)}, *item;
    fill_evaluation(cells + 1, &move->after);
    objects->has_unknown |= !move->after.known;
    text_cut(&objects->json, 0);
    write_json_object(&objects->json, names, cells, COUNT_OF(names));
    TRY(text_status(&objects->json));
    TRY(list_add(context, &objects->list, &item));
    Value object = value_spelt(VALUE_OBJECT, objects->json.bytes);
    return value_copy(context, &object, item);
}

static bool take_move(void *user, const Move *move) {
    MoveObjects *objects = user;
    objects->has_more = objects->list.count == objects->most;
    if (!objects->has_more)
        objects->status = add_object(objects, move);
    return !objects->has_more && objects->status == ZM_OK;
}

zm_status solve_list_every_move(const Question *question, Match *match, Value *out,
                                bool *has_more) {
    MoveObjects objects = {.json = text_new(question->context), .most = most_moves(question)};
    zm_status status = visit_moves(question, match, take_move, &objects);
    text_free(&objects.json);
    *has_more = objects.has_more;
    if (objects.has_unknown)
        warn_of_unknown(question->context);
    return list_finish(question->context, &objects.list, status == ZM_OK ? objects.status : status,
                       out);
}
