#include "games/game_cache.h"

#include "base/memory.h"
#include "games/catalogue.h"

/* Past this many, the game that has waited longest is closed. */
enum { MOST_WAITING = 4 };

typedef struct CachedGame {
    struct CachedGame *next; /* that was borrowed less lately */
    Text options;            /* those that the game was opened with */
    Game *game;
    bool is_lent;
} CachedGame;

struct GameCache {
    Context *context;
    Text name, source;
    bool has_source;
    const zm_callbacks *callbacks;
    CachedGame *slots;
};

static void drop(GameCache *cache, CachedGame **link) {
    CachedGame *slot = *link;
    *link = slot->next;
    game_close(slot->game);
    text_free(&slot->options);
    memory_free(cache->context, slot);
}

static void write_options(Text *out, const GameRequest *request) {
    text_format(out, "%d %d", request->search, request->checkpoint != NULL);
    for (size_t i = 0; request->options && i < request->options->count; i++) {
        const GivenOption *given = &request->options->given[i];
        if (option_is_of_games(given->option))
            text_format(out, " %s %zu %s", given->option->name, strlen(given->text), given->text);
    }
}

/* Moves a waiting game with the same options into the slot at the front. */
static void take_waiting(GameCache *cache) {
    CachedGame *front = cache->slots;
    for (CachedGame **link = &front->next; *link; link = &(*link)->next)
        if (!(*link)->is_lent && !strcmp((*link)->options.bytes, front->options.bytes)) {
            front->game = (*link)->game;
            (*link)->game = NULL;
            drop(cache, link);
            return;
        }
}

static zm_status fill_front(GameCache *cache, GameRequest request) {
    CachedGame *front = cache->slots;
    write_options(&front->options, &request);
    TRY(text_status(&front->options));
    take_waiting(cache);
    if (front->game && front->game->ops->next_question)
        front->game->ops->next_question(front->game);
    request.name = game_cache_name(cache);
    request.source = cache->has_source ? text_string(&cache->source) : NULL;
    request.callbacks = cache->callbacks;
    request.stays_open = true;
    return front->game ? ZM_OK : game_open(cache->context, &request, &front->game);
}

zm_status game_cache_borrow(GameCache *cache, const GameRequest *request, Game **out) {
    CachedGame *slot = memory_new(cache->context, 1, sizeof *slot);
    zm_status status = ZM_LIMIT;
    if (slot) {
        *slot = (CachedGame){
            .next = cache->slots, .options = text_new(cache->context), .is_lent = true};
        cache->slots = slot;
        status = fill_front(cache, *request);
        *out = slot->game;
        if (status != ZM_OK)
            drop(cache, &cache->slots);
    }
    if (status == ZM_LIMIT && !context_is_stopped(cache->context))
        game_cache_return(cache, NULL, false); /* the others may hold the memory */
    return status;
}

void game_cache_return(GameCache *cache, Game *game, bool keep) {
    size_t waiting = 0;
    for (CachedGame **link = &cache->slots; *link;) {
        CachedGame *slot = *link;
        slot->is_lent &= slot->game != game;
        if (!slot->is_lent &&
            (!keep || slot->game->serves_one_question || ++waiting > MOST_WAITING))
            drop(cache, link);
        else
            link = &slot->next;
    }
}

static zm_status open_first(GameCache *cache, const GameRequest *request) {
    text_add(&cache->name, request->name);
    text_add(&cache->source, request->source ? request->source : "");
    if (cache->name.failed || cache->source.failed)
        return ZM_LIMIT;
    Game *game;
    TRY(game_cache_borrow(cache, &(GameRequest){0}, &game));
    if (!cache->has_source && game->source_text) {
        text_add(&cache->source, game->source_text);
        cache->has_source = true;
    }
    game_cache_return(cache, game, true);
    return text_status(&cache->source);
}

zm_status game_cache_open(Context *context, const GameRequest *request, GameCache **out) {
    GameCache *cache = memory_new(context, 1, sizeof *cache);
    if (!cache)
        return ZM_LIMIT;
    *cache = (GameCache){.context = context,
                         .name = text_new(context),
                         .source = text_new(context),
                         .has_source = request->source != NULL,
                         .callbacks = request->callbacks};
    zm_status status = open_first(cache, request);
    if (status == ZM_OK)
        *out = cache;
    else
        game_cache_close(cache);
    return status;
}

void game_cache_close(GameCache *cache) {
    while (cache->slots)
        drop(cache, &cache->slots);
    text_free(&cache->name);
    text_free(&cache->source);
    memory_free(cache->context, cache);
}

const char *game_cache_name(const GameCache *cache) { return text_string(&cache->name); }
