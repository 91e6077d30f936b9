/* zm_match: a match that the host steps through. */
#include "api/run.h"
#include "base/escape.h"
#include "base/memory.h"
#include "question/lifecycle.h"
#include "question/line.h"
#include "verbs/verbs.h"

struct zm_match {
    zm_request *request; /* a copy */
    zm_game *game;       /* or NULL */
    Question question;
    /* NULL after a step that failed part of the way. The next step plays the moves again. */
    Match *inner;
    MoveFilter filter;
    Text moves; /* those played, with a NUL after each */
    bool is_running, is_closed;
    bool lacked_room; /* in its last step, so its memo is dropped with it */
};

void zm_match_close(zm_match *match) {
    if (!match)
        return;
    match->is_closed = true;
    if (match->is_running)
        return;
    zm_request *request = match->request;
    match_release(&match->inner);
    text_free(&match->moves);
    question_free(&match->question, !match->lacked_room);
    zm_game_close(match->game);
    memory_free(&request->solver->calls, match);
    zm_request_free(request);
}

/* Returns the status, after which the game's own match is trusted only if that is ZM_OK. */
static zm_status checked(zm_match *match, zm_status status) {
    if (status != ZM_OK)
        match_release(&match->inner);
    return status;
}

static zm_status replay(zm_match *match) {
    Question *question = &match->question;
    Match *inner;
    TRY(question_match(question, question->ranges.values, "a match", &inner));
    match->inner = inner;
    for (size_t at = 0; at < match->moves.length; at += strlen(match->moves.bytes + at) + 1) {
        bool legal;
        TRY(inner->ops->play(inner, match->moves.bytes + at, &legal));
        if (!legal)
            return fail_input(question->context, "the rules now refuse a move that they allowed: "
                                                 "make them depend on the position alone");
    }
    return ZM_OK;
}

static zm_status get_ready(zm_match *match) {
    Question *question = &match->question;
    question->output.wants_rows = match->request->solver->row != NULL;
    TRY(question_set_budgets(question));
    TRY(context_poll(question->context));
    return match->inner ? ZM_OK : checked(match, replay(match));
}

typedef zm_status Step(zm_match *match, const char *move);

static zm_status take_step(zm_match *match, Step *step, const char *move) {
    if (!match)
        return ZM_BAD_INPUT;
    zm_solver *solver = match->request->solver;
    if (!move)
        return refuse_call(solver, "zm_match_play needs a move, and has NULL");
    TRY(solver_begin(solver, true));
    match->is_running = true;
    zm_status status = get_ready(match);
    if (status == ZM_OK)
        status = step(match, move);
    match->is_running = false;
    match->lacked_room = !solver_keeps_memo(solver, status);
    if (match->is_closed)
        zm_match_close(match);
    return solver_end(solver, status);
}

static zm_status start(zm_match *match) {
    TRY(question_begin(&match->question));
    TRY(question_position(&match->question));
    TRY(question_move_filter(&match->question, &match->filter));
    return get_ready(match);
}

zm_status zm_match_open(zm_request *request, zm_game *game, zm_match **out) {
    if (out)
        *out = NULL;
    TRY(request_begin(request, game, false));
    zm_solver *solver = request->solver;
    if (request->verb != &verb_play || !out)
        return solver_end(
            solver,
            fail_input(&solver->context,
                       "a match needs a request for the verb play, and a place for its handle"));
    zm_match *match = memory_new(&solver->calls, 1, sizeof *match);
    if (!match || request_copy(request, &match->request) != ZM_OK) {
        memory_free(&solver->calls, match);
        solver->context.error = solver->calls.error;
        return solver_end(solver, ZM_LIMIT);
    }
    match->game = game;
    if (game)
        game->holders++;
    match->question = request_question(match->request, game, solver_output(solver));
    match->moves = text_new(&solver->context);
    zm_status status = start(match);
    match->lacked_room = !solver_keeps_memo(solver, status);
    if (status == ZM_OK)
        *out = match;
    else
        zm_match_close(match);
    return solver_end(solver, status);
}

static zm_status examine(Match *inner, Evaluation *evaluation, Text *picture, Text *best) {
    TRY(inner->ops->evaluate(inner, evaluation));
    TRY(inner->ops->draw(inner, picture));
    if (!inner->over)
        TRY(inner->ops->best(inner, best));
    return picture->failed || best->failed ? ZM_LIMIT : ZM_OK;
}

static zm_status look(zm_match *match, const char *unused) {
    (void)unused;
    static const char *const names[] = {"over",   "turn",  "picture", "best",
                                        "winner", "plies", "score"};
    CLEANUP(text_free) Text picture = text_new(match->question.context), best = picture;
    Evaluation evaluation;
    TRY(checked(match, examine(match->inner, &evaluation, &picture, &best)));
    bool over = match->inner->over;
    Value cells[COUNT_OF(names)] = {
        value_truth(over), over ? value_none() : value_text(winner_name(match->inner->turn)),
        value_text(text_string(&picture)), over ? value_none() : value_text(text_string(&best))};
    fill_evaluation(cells + COUNT_OF(names) - EVALUATION_CELLS, &evaluation);
    return output_keep(&match->question.output, names, cells, COUNT_OF(names));
}

typedef struct Lister {
    Question *question;
    int64_t left;
    zm_status status;
} Lister;

static bool show_move(void *user, const Move *move) {
    static const char *const names[] = {"move", "gloss", "winner", "plies", "score"};
    Lister *lister = user;
    Value cells[COUNT_OF(names)] = {value_text(move->text), move->gloss && *move->gloss
                                                                ? value_text(move->gloss)
                                                                : value_none()};
    fill_evaluation(cells + COUNT_OF(names) - EVALUATION_CELLS, &move->after);
    lister->status = output_show(&lister->question->output, names, cells, COUNT_OF(names));
    if (lister->status == ZM_OK)
        lister->status = context_poll(lister->question->context);
    return lister->status == ZM_OK && --lister->left;
}

static zm_status list_moves(zm_match *match, const char *unused) {
    (void)unused;
    Question *question = &match->question;
    Lister lister = {question, option_number(&question->options, &option_moves, INT64_MAX), ZM_OK};
    if (!question->output.wants_rows)
        return fail_input(
            question->context,
            "zm_match_moves gives a row for each move: set a callback with zm_on_row first");
    if (!match->inner->over && lister.left)
        TRY(checked(match,
                    match->inner->ops->moves(match->inner, match->filter, show_move, &lister)));
    return lister.status;
}

static zm_status play(zm_match *match, const char *move) {
    Context *context = match->question.context;
    Excerpt shown = excerpt(move, strlen(move));
    if (match->inner->over)
        return fail_input(context, "'%s' comes after the game's end: undo a move first",
                          shown.text);
    if (!text_reserve(&match->moves, strlen(move) + 1)) {
        match->moves.failed = false;
        return ZM_LIMIT;
    }
    bool legal;
    TRY(checked(match, match->inner->ops->play(match->inner, move, &legal)));
    if (!legal)
        return fail_input(context, "'%s' cannot be played: %s", shown.text, context->error.message);
    text_add_bytes(&match->moves, move, strlen(move) + 1);
    return ZM_OK;
}

static zm_status undo(zm_match *match, const char *unused) {
    (void)unused;
    Text *moves = &match->moves;
    if (!moves->length)
        return fail_input(match->question.context,
                          "there is no move to undo: the match is at its start");
    TRY(checked(match, match->inner->ops->undo(match->inner)));
    size_t start = moves->length - 1;
    while (start && moves->bytes[start - 1])
        start--;
    text_cut(moves, start);
    return ZM_OK;
}

zm_status zm_match_look(zm_match *match) { return take_step(match, look, ""); }
zm_status zm_match_moves(zm_match *match) { return take_step(match, list_moves, ""); }
zm_status zm_match_play(zm_match *match, const char *move) { return take_step(match, play, move); }
zm_status zm_match_undo(zm_match *match) { return take_step(match, undo, ""); }
