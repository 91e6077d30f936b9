#include "api/run.h"

#include "question/lifecycle.h"

static zm_status check_request(const zm_request *request, const zm_game *game, bool needs_rows) {
    Context *context = &request->solver->context;
    const Verb *verb = request->verb;
    if (game && game->solver != request->solver)
        return fail_input(
            context, "the game belongs to another solver than the request: make both with one");
    if (game && verb->operands != OPERANDS_GAME)
        return fail_input(context, "%s takes %s, and no game: pass NULL, and use zm_add_operand",
                          verb->name, verb->operands == OPERANDS_FILES ? "files" : "an expression");
    if (needs_rows && verb->answers_with_text)
        return fail_input(context, "%s answers with text, and not with rows: use zm_run_with_text",
                          verb->name);
    return ZM_OK;
}

zm_status request_begin(const zm_request *request, const zm_game *game, bool needs_rows) {
    if (!request)
        return ZM_BAD_INPUT;
    TRY(solver_begin(request->solver, true));
    zm_status status = check_request(request, game, needs_rows);
    return status == ZM_OK ? status : solver_end(request->solver, status);
}

Question request_question(zm_request *request, const zm_game *game, Output output) {
    zm_solver *solver = request->solver;
    request->operands[0] = game ? game_cache_name(game->cache) : NULL;
    return (Question){.context = &solver->context,
                      .verb = request->verb,
                      .options = request->options,
                      .operands = request->operands + !game,
                      .operand_count = request->operand_count + (game != NULL),
                      .assignments = request->assignments,
                      .assignment_count = request->assignment_count,
                      .cache = game ? game->cache : NULL,
                      .terminal = solver->terminal,
                      .output = output,
                      .exit_code = solver->exit_code};
}

zm_status request_answer(zm_request *request, zm_game *game, const Output *output) {
    zm_solver *solver = request->solver;
    Question question = request_question(request, game, *output);
    /* A callback may release either. */
    request->is_running = true;
    if (game)
        game->holders++;
    zm_status status = question_begin(&question);
    if (status == ZM_OK)
        status = question_answer(&question);
    solver->exit_code = question.exit_code;
    question_free(&question, question.reached_its_bound || solver_keeps_memo(solver, status));
    zm_game_close(game);
    request->is_running = false;
    if (request->is_freed)
        zm_request_free(request);
    return status;
}

static zm_status run(zm_request *request, zm_game *game, bool is_silent) {
    TRY(request_begin(request, game, is_silent));
    zm_solver *solver = request->solver;
    Output output = solver_output(solver);
    output.is_silent = is_silent;
    return solver_end(solver, request_answer(request, game, &output));
}

zm_status zm_run(zm_request *request, zm_game *game) { return run(request, game, true); }
zm_status zm_run_with_text(zm_request *request, zm_game *game) { return run(request, game, false); }
