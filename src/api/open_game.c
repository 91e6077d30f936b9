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

static zm_status fill_game(zm_game *game, GameRequest request) {
    Context *context = &game->solver->context;
    if (request.callbacks) {
        TRY(copy_callbacks(context, request.callbacks, &game->callbacks));
        request.callbacks = &game->callbacks;
    }
    TRY(context_poll(context));
    return game_cache_open(context, &request, &game->cache);
}

static zm_status open_game(zm_solver *solver, const GameRequest *request, zm_game **out) {
    if (!request->name || !out)
        return refuse_call(solver, "a game needs a name, and a place for its handle");
    TRY(solver_begin(solver, false));
    zm_game *game = memory_new(&solver->context, 1, sizeof *game);
    if (!game)
        return solver_end(solver, ZM_LIMIT);
    *game = (zm_game){.solver = solver, .holders = 1};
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
    if (!callbacks || callbacks->size != sizeof *callbacks)
        return refuse_call(solver, "the callbacks' `size` must be sizeof(zm_callbacks), from a "
                                   "header no newer than the library");
    if (!callbacks->params || !callbacks->moves)
        return refuse_call(solver, "the callbacks need `params` and `moves`: set both");
    return open_game(solver, &(GameRequest){.name = name, .callbacks = callbacks}, out);
}
