/* The checkpoint of a rules file. Its subject names the rules, and each search's label the values
 * that they were given, since a C file may keep even a parameter for `moves` to read. */
#include "base/cleanup.h"
#include "games/rules/rules_game.h"
#include "rules/c/c_compiler.h"

#include <inttypes.h>
#include <xxhash.h>

static zm_status open_journal(RulesGame *self) {
    Game *game = &self->game;
    CLEANUP(text_free) Text subject = text_new(game->context);
    XXH128_hash_t hash = XXH3_128bits(text_string(&self->source), self->source.length);
    text_format(&subject, "search of the rules %016" PRIx64 "%016" PRIx64 "%s", hash.high64,
                hash.low64, self->misere ? " --misere" : "");
    TRY(text_status(&subject));
    return journal_open(game->context, self->checkpoint_path, subject.bytes, &self->journal);
}

zm_status rules_game_label_search(RulesGame *self, const Value *values) {
    Variant *variant = self->variant;
    if (!self->checkpoint_path || variant->label.length)
        return ZM_OK;
    if (self->language == LANGUAGE_C && !c_is_self_contained(&self->source)) {
        context_note(self->game.context,
                     "warning: %s is not used, as it could not tell a change to a file that %s "
                     "includes: paste that file in",
                     self->checkpoint_path, self->game.name);
        self->checkpoint_path = NULL;
        return ZM_OK;
    }
    if (!self->journal)
        TRY(open_journal(self));
    Value all = value_list(values, self->game.parameter_count);
    variant->label = text_new(self->game.context);
    value_write_json(&variant->label, &all);
    for (size_t i = 0; i < all.count; i++)
        if (value_is_graph(&values[i]))
            text_format(&variant->label, " on the graph %016" PRIx64,
                        graph_values_digest(&values[i], 1));
    if (self->game.parameters == self->game.other_form.parameters)
        text_add(&variant->label, " in the other form");
    TRY(text_status(&variant->label));
    solver_save_to(variant->solver,
                   (Checkpoint){self->journal, self->checkpoint_path, variant->label.bytes});
    return ZM_OK;
}
