/* zermelo-manual FOLDER: writes the pages there. */
#include "base/cleanup.h"
#include "base/memory.h"
#include "games/catalogue.h"
#include "manual/manual.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static zm_status list_game(void *user, const char *name, const char *summary) {
    Manual *manual = user;
    Context *context = manual->context;
    TRY(memory_grow(context, &manual->games, &manual->game_room, manual->game_count + 1,
                    sizeof *manual->games));
    CLEANUP(text_free) Text parameters = text_new(context);
    Game *game;
    if (game_open(context, &(GameRequest){.name = name}, &game) == ZM_OK) {
        for (size_t i = 0; i < game->parameter_count; i++)
            text_format(&parameters, "%s%s=", i ? " " : "", game->parameters[i].name);
        game_close(game);
    }
    GameEntry *entry = &manual->games[manual->game_count++];
    *entry = (GameEntry){memory_copy_text(context, name, strlen(name)),
                         memory_copy_text(context, summary, strlen(summary)),
                         memory_copy_text(context, text_string(&parameters), parameters.length)};
    bool failed = parameters.failed || !entry->name || !entry->summary || !entry->parameters;
    return failed ? ZM_LIMIT : ZM_OK;
}

static zm_status save(const Text *page, const char *folder, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    SafeFile *file;
    TRY(safe_file_open(page->context, path, &file));
    zm_status status = safe_file_save(file, page);
    safe_file_close(file);
    return status;
}

static zm_status write_pages(Context *context, Manual *manual, const char *folder) {
    static const struct {
        const char *name;
        PageWriter *write;
    } pages[] = {{"zermelo.1", write_man_page},
                 {"zermelo-verify.1", write_verifier_man_page},
                 {"zermelo.bash", write_bash},
                 {"_zermelo", write_zsh},
                 {"zermelo.fish", write_fish}};
    TRY(catalogue_list(list_game, manual));
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        CLEANUP(text_free) Text page = text_new(context);
        pages[i].write(&page, manual);
        TRY(save(&page, folder, pages[i].name));
    }
    return ZM_OK;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: zermelo-manual FOLDER\n", stderr);
        return ZM_BAD_INPUT;
    }
    /* Opening a game in C would compile it, and write outside the build. It goes without its
     * parameters instead. */
    setenv("CC", "false", 1);
    setenv("XDG_CACHE_HOME", argv[1], 1);
    setenv("TMPDIR", argv[1], 1);
    Context context;
    Budget budget;
    context_init(&context, &budget);
    Manual manual = {.context = &context};
    zm_status status = write_pages(&context, &manual, argv[1]);
    if (status != ZM_OK)
        fprintf(stderr, "zermelo-manual: %s\n", context.error.message);
    for (size_t i = 0; i < manual.game_count; i++) {
        memory_free(&context, manual.games[i].name);
        memory_free(&context, manual.games[i].summary);
        memory_free(&context, manual.games[i].parameters);
    }
    memory_free(&context, manual.games);
    return (int)status;
}
