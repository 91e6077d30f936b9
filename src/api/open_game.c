#include "api/open_game.h"

#include "base/memory.h"

void zm_game_close(zm_game *game) {
    if (!game || --game->holders)
        return;
    zm_solver *solver = game->solver;
    const char *const strings[] = {game->callbacks.params, game->callbacks.players[0],
                                   game->callbacks.players[1]};
    if (game->cache)
        game_cache_close(game->cache);
    text_free(&game->declarations);
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        memory_free(&solver->calls, (void *)strings[i]);
    memory_free(&solver->calls, game);
    solver_release(solver);
}

static zm_status copy_callbacks(Context *context, const zm_callbacks *given, zm_callbacks *out) {
    *out = *given;
    const char **const strings[] = {&out->params, &out->players[0], &out->players[1]};
    zm_status status = ZM_OK;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        if (*strings[i] &&
            !(*strings[i] = memory_copy_text(context, *strings[i], strlen(*strings[i]))))
            status = ZM_LIMIT;
    return status;
}

static void declare(Text *out, const Parameter *parameters, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const Parameter *parameter = &parameters[i];
        text_add(out, parameter->name);
        for (int depth = 0; depth < parameter->depth; depth++)
            text_add(out, "[]");
        text_add(out, parameter->is_name               ? ":graph"
                      : parameter->shape == SHAPE_TEXT ? ":text"
                                                       : "");
        text_add_bytes(out, "", 1);
    }
}

static zm_status declare_parameters(zm_game *game) {
    Game *inner;
    TRY(game_cache_borrow(game->cache, &(GameRequest){0}, &inner));
    ParameterList only = {inner->parameters, inner->parameter_count}, other = inner->other_form;
    ParameterList usual = game_has_two_forms(inner) ? inner->usual_form : only;
    declare(&game->declarations, usual.parameters, 0, usual.count);
    declare(&game->declarations, other.parameters, inner->common_count, other.count);
    game_cache_return(game->cache, inner, true);
    return text_status(&game->declarations);
}

const char *zm_game_parameter(const zm_game *game, size_t index) {
    for (size_t at = 0; game && at < game->declarations.length; index--) {
        const char *declaration = game->declarations.bytes + at;
        if (!index)
            return declaration;
        at += strlen(declaration) + 1;
    }
    return NULL;
}

static zm_status fill_game(zm_game *game, GameRequest request) {
    Context *context = &game->solver->context;
    if (request.callbacks) {
        TRY(copy_callbacks(context, request.callbacks, &game->callbacks));
        request.callbacks = &game->callbacks;
    }
    TRY(context_poll(context));
    TRY(game_cache_open(context, &request, &game->cache));
    return declare_parameters(game);
}

static zm_status open_game(zm_solver *solver, const GameRequest *request, zm_game **out) {
    if (!request->name || !out)
        return refuse_call(solver, "a game needs a name, and a place for its handle");
    TRY(solver_begin(solver, false));
    zm_game *game = memory_new(&solver->context, 1, sizeof *game);
    if (!game)
        return solver_end(solver, ZM_LIMIT);
    *game = (zm_game){.solver = solver, .holders = 1, .declarations = text_new(&solver->context)};
    solver_hold(solver);
    zm_status status = fill_game(game, *request);
    if (status == ZM_OK)
        *out = game;
    else
        zm_game_close(game);
    return solver_end(solver, status);
}

zm_status zm_game_open(zm_solver *solver, const char *name, zm_game **out) {
    if (out)
        *out = NULL;
    return open_game(solver, &(GameRequest){.name = name}, out);
}

zm_status zm_game_open_source(zm_solver *solver, const char *name, const char *source,
                              zm_game **out) {
    if (out)
        *out = NULL;
    if (!source)
        return refuse_call(solver, "zm_game_open_source needs the text of the rules, and has NULL");
    return open_game(solver, &(GameRequest){.name = name, .source = source}, out);
}

zm_status zm_game_open_callbacks(zm_solver *solver, const char *name, const zm_callbacks *callbacks,
                                 zm_game **out) {
    if (out)
        *out = NULL;
    enum { FIRST_SIZE = offsetof(zm_callbacks, with_lengths) }; /* from the first such header */
    if (!callbacks || (callbacks->size != sizeof *callbacks && callbacks->size != FIRST_SIZE))
        return refuse_call(solver, "the callbacks' `size` must be sizeof(zm_callbacks), from a "
                                   "header no newer than the library");
    if (!callbacks->params || !callbacks->moves)
        return refuse_call(solver, "the callbacks need `params` and `moves`: set both");
    zm_callbacks whole = {0};
    memcpy(&whole, callbacks, callbacks->size);
    return open_game(solver, &(GameRequest){.name = name, .callbacks = &whole}, out);
}
