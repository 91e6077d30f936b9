/* A request and a game become a question. */
#pragma once

#include "api/open_game.h"
#include "api/request.h"

/* As solver_begin. It also refuses a game, which may be NULL, that the request cannot be about. */
zm_status request_begin(const zm_request *request, const zm_game *game, bool needs_rows);

/* The question that the two ask, ready for question_begin. It refers to both. */
Question request_question(zm_request *request, const zm_game *game, Output output);

/* Answers, between solver_begin and solver_end. The solver's exit code, if it has one by then,
 * stands unless the verb sets another. */
zm_status request_answer(zm_request *request, zm_game *game, const Output *output);
