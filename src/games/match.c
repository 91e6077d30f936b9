#include "base/memory.h"
#include "games/game.h"

zm_status match_open(Game *game, const Value *values, int64_t move_limit, Match **out) {
    const MatchOps *ops = game->ops->match;
    *out = memory_new(game->context, 1, ops->size);
    if (!*out)
        return ZM_LIMIT;
    **out = (Match){.ops = ops, .context = game->context};
    zm_status status = ops->open(*out, game, values, move_limit);
    if (status != ZM_OK)
        match_release(out);
    return status;
}

void match_release(Match **match) {
    if (!*match)
        return;
    if ((*match)->ops->close)
        (*match)->ops->close(*match);
    memory_free((*match)->context, *match);
    *match = NULL;
}
