/* What a rules game keeps: a solver for each choice of the settings, from question to question. */
#include "games/rules/rules_game.h"

/* Moves the last variant into its place. */
static void drop_variant(RulesGame *self, Variant *variant) {
    self->dropped_positions += variant->solver ? solver_positions(variant->solver) : 0;
    audit_free(variant->audit);
    rules_genus_free(variant->genera);
    solver_free(variant->solver);
    if (variant->label.context)
        text_free(&variant->label);
    memory_free(self->game.context, variant->settings.values);
    value_free(self->game.context, &variant->first_start);
    *variant = self->variants[--self->variant_count];
    self->variants[self->variant_count] = (Variant){0};
    self->variant = NULL;
}

/* One that this question has not used, or else the newest, since a table comes back to the oldest
 * first. */
static Variant *least_useful_variant(RulesGame *self) {
    Variant *variant = self->variants;
    while (!variant->is_idle && variant + 1 < self->variants + self->variant_count)
        variant++;
    return variant;
}

void rules_game_forget(Game *game) {
    RulesGame *self = (RulesGame *)game;
    while (self->variant_count) {
        drop_variant(self, self->variants);
        self->rules->is_stale = true;
    }
    legal_moves_free(&self->legal);
    legal_moves_init(&self->legal, game->context);
    self->audited = self->audited_values = 0;
}

void rules_game_next_question(Game *game) {
    RulesGame *self = (RulesGame *)game;
    if (self->rules->has_hidden_state)
        rules_game_forget(game);
    self->rules->has_hidden_state = false;
    self->rows = self->corner.count = 0;
    self->expected_rows = 0;
    for (Variant *variant = self->variants; variant < self->variants + self->variant_count;
         variant++) {
        solver_next_question(variant->solver);
        variant->plies_failures = 0;
        variant->is_idle = true;
    }
}

zm_status rules_game_figures(Game *game, Figures *out) {
    const RulesGame *self = (RulesGame *)game;
    uint64_t positions = self->dropped_positions;
    for (size_t i = 0; i < self->variant_count; i++)
        positions += solver_positions(self->variants[i].solver);
    figures_add(out, "positions", value_integer(positions));
    return ZM_OK;
}

static zm_status open_variant(RulesGame *self, Variant *variant, const Value *settings) {
    Rules *rules = self->rules;
    TRY(values_keep(rules->context, &variant->settings, settings->items, settings->count));
    TRY(solver_new(rules, false, &variant->solver));
    solver_expect_rows(variant->solver, self->expected_rows);
    if (self->original && !rules->parameter_count)
        solver_expect_new_starts(variant->solver);
    if (self->game.search)
        solver_only_search(variant->solver);
    if (self->audit && (rules->ops.key || rules->ops.unmoves))
        TRY(audit_new(rules, &variant->audit));
    return ZM_OK;
}

typedef enum Likeness { UNLIKE, ALIKE_BUT_FOR_GRAPH, ALIKE } Likeness;

static Likeness likeness(const Rules *rules, const Variant *variant, const Value *settings) {
    Likeness found = ALIKE;
    for (size_t i = 0; i < settings->count && found != UNLIKE; i++)
        if (!value_equal(&variant->settings.values[i], &settings->items[i]))
            found = &rules->inputs[rules->parameter_count + i] == rules->graph_input
                        ? ALIKE_BUT_FOR_GRAPH
                        : UNLIKE;
    return found;
}

/* With key = subgraph, what one graph has taught serves the next. But a checkpoint saves a search
 * under its settings. */
static bool takes_another_graph(RulesGame *self, Variant *variant) {
    return self->rules->built_in_key == KEY_SUBGRAPH && !self->checkpoint_path &&
           !memory_exceeds_share(self->game.context, SHARE_FOR_GRAPHS) &&
           solver_change_graph(variant->solver);
}

static zm_status give_graph(RulesGame *self, Variant *variant, const Value *settings) {
    Context *context = self->game.context;
    rules_genus_free(variant->genera);
    variant->genera = NULL;
    variant->graph_number++;
    value_free(context, &variant->first_start);
    audit_free(variant->audit);
    variant->audit = NULL;
    zm_status status = values_keep(context, &variant->settings, settings->items, settings->count);
    if (status == ZM_OK && self->audit)
        status = audit_new(self->rules, &variant->audit);
    if (status != ZM_OK)
        drop_variant(self, variant);
    return status;
}

static zm_status find_variant(RulesGame *self, const Value *settings, Variant **out) {
    const Context *context = self->game.context;
    Variant *near = NULL;
    for (*out = self->variants; *out < self->variants + self->variant_count; ++*out) {
        Likeness found = likeness(self->rules, *out, settings);
        if (found == ALIKE)
            return ZM_OK;
        near = found == ALIKE_BUT_FOR_GRAPH ? *out : near;
    }
    if (near && takes_another_graph(self, near))
        return give_graph(self, *out = near, settings);
    if (near && self->original) /* a census never comes back to a graph */
        drop_variant(self, near);
    while (self->variant_count == MAX_VARIANTS ||
           (self->variant_count && memory_exceeds_share(context, 16)))
        drop_variant(self, least_useful_variant(self));
    *out = &self->variants[self->variant_count++];
    zm_status status = open_variant(self, *out, settings);
    if (status != ZM_OK)
        drop_variant(self, *out);
    return status;
}

static zm_status change_variant(RulesGame *self, const Value *settings, Likeness of_present) {
    Rules *rules = self->rules;
    Variant *variant;
    self->variant = NULL;
    TRY(find_variant(self, settings, &variant));
    rules->graph_number = variant->graph_number;
    TRY((of_present == ALIKE_BUT_FOR_GRAPH && rules->ops.change_graph
             ? rules->ops.change_graph
             : rules->ops.configure)(rules, variant->settings.values));
    /* The rules notice a `start` that changes them by comparing it with the one before. They were
     * just loaded, so they are first given a start that the memo was made with. */
    if (variant->first_start.count)
        TRY(rules_start(self->rules, variant->first_start.items, &self->start));
    self->variant = variant;
    return ZM_OK;
}

/* A value for each setting. If the question gives only one group of them, they are put in `room`.
 */
static Value all_settings(const RulesGame *self, const Value *values, Value *room) {
    const Rules *rules = self->rules;
    const Game *game = &self->game;
    const Value *given = values + rules->parameter_count;
    if (!rules->settings_before_bar)
        return value_list(given, rules->setting_count);
    bool is_other = game->parameters == game->other_form.parameters;
    for (size_t i = 0; i < rules->setting_count; i++)
        room[i] =
            (i >= rules->settings_before_bar) == is_other || (!i && rules_graph_is_setting(rules))
                ? *given++
                : value_none();
    return value_list(room, rules->setting_count);
}

__attribute__((noinline)) static zm_status list_start(RulesGame *self, const Value *values) {
    Rules *rules = self->rules;
    Value room[RULES_MAX_INPUTS], settings = all_settings(self, values, room);
    Likeness found =
        self->variant && !rules->is_stale ? likeness(rules, self->variant, &settings) : UNLIKE;
    if (found != ALIKE)
        TRY(change_variant(self, &settings, found));
    self->variant->is_idle = false;
    TRY(rules_game_label_search(self, values));
    TRY(rules_start(rules, values, &self->start));
    if (!rules->parameter_count || self->variant->first_start.count)
        return ZM_OK;
    Value parameters = value_list(values, rules->parameter_count);
    return value_copy(rules->context, &parameters, &self->variant->first_start);
}

/* All rows of a count but the first take the short way, if the rules have no settings. */
zm_status rules_game_list_start(RulesGame *self, const Value *values) {
    Rules *rules = self->rules;
    bool is_ready = self->variant && self->variant->first_start.count && !rules->is_stale;
    return is_ready && !rules->setting_count ? rules_start(rules, values, &self->start)
                                             : list_start(self, values);
}

/* The corner of the ranges may be no position of theirs, so the rules are free to refuse it. */
zm_status rules_game_prepare(Game *game, const Scope *scope) {
    RulesGame *self = (RulesGame *)game;
    self->corner.count = 0;
    self->expected_rows = scope->positions;
    for (size_t i = 0; i < self->variant_count; i++)
        solver_expect_rows(self->variants[i].solver, scope->positions);
    if (!self->rules->ops.unmoves)
        return ZM_OK;
    Value values[MAX_PARAMETERS + 1];
    for (size_t i = 0; i < game->parameter_count; i++) {
        bool varies = i < self->rules->parameter_count && scope->first[i].kind == VALUE_INTEGER;
        values[i] = varies ? value_integer(scope->spans[i].high) : scope->first[i];
    }
    zm_status status = rules_game_list_start(self, values);
    if (status != ZM_OK)
        return status == ZM_BAD_INPUT ? ZM_OK : status;
    Position corner = record_position(self->start.records, 0);
    return int_list_add(game->context, &self->corner, corner.items, corner.count);
}
