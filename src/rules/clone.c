/* Further instances of the rules, one for each thread. */
#include "base/cleanup.h"
#include "rules/lockstep.h"

#include <stdio.h>

/* Without a `start`, no code of the file's has to run. */
static zm_status copy_start(const Rules *rules, Rules *clone) {
    IntList *items = &clone->key;
    TRY(rules_copy_position(rules, record_position(rules->latest.list.records, 0), clone, items));
    move_list_clear(&clone->latest.list);
    return move_list_add(&clone->latest.list, ZM_RULES_TO, items->at, items->count);
}

static zm_status repeat_start(const Rules *rules, Rules *clone) {
    if (clone->is_stale || !clone->settings) {
        const Value *own = &clone->own_settings;
        TRY(clone->ops.configure(clone, own->count ? own->items : own));
    }
    CLEANUP(move_list_free) MoveList list = {.context = clone->context};
    TRY(rules->ops.start ? rules_start(clone, rules->latest.parameters.values, &list)
                         : copy_start(rules, clone));
    clone->latest.number = rules->latest.number;
    clone->latest.turn = rules->latest.turn;
    return ZM_OK;
}

zm_status rules_update_clone(const Rules *rules, Rules *clone) {
    if (!clone->is_stale && clone->latest.number == rules->latest.number)
        return ZM_OK;
    zm_status status = repeat_start(rules, clone);
    clone->is_stale = status != ZM_OK;
    if (status != ZM_OK)
        rules->context->error = clone->context->error;
    return status;
}

zm_status rules_reopen(const Rules *rules, Context *context, Rules **out) {
    TRY(rules->ops.reopen(rules, context, out));
    (*out)->stuck = rules->stuck;
    (*out)->compile = rules->compile;
    (*out)->latest.turn = rules->latest.turn;
    return ZM_OK;
}

static zm_status open_clone(const Rules *rules, Context *context, Rules **out) {
    TRY(rules_reopen(rules, context, out));
    Value settings = value_list(rules->settings, rules->setting_count);
    (*out)->graph_number = rules->graph_number;
    TRY(value_copy(context, &settings, &(*out)->own_settings));
    return repeat_start(rules, *out);
}

/* The original keeps quiet, as these positions are none of the user's. Its message stays too. */
static zm_status test_clone(Rules *rules, Rules *clone) {
    Context *context = rules->context;
    Error error = context->error;
    bool on_host_thread = context->on_host_thread;
    context->on_host_thread = false;
    Agreement agreement;
    zm_status status = lockstep_test(rules, clone, &agreement);
    context->on_host_thread = on_host_thread;
    if (status != ZM_OK)
        return status;
    context->error = error;
    if (agreement == AGREEMENT_FULL)
        rules->tested_start = rules->latest.number;
    else
        snprintf(rules->obstacle, sizeof rules->obstacle, "%s",
                 agreement == AGREEMENT_NONE
                     ? "keep state: a second copy gives other moves, results or keys"
                     : "end in an error in some random play");
    return ZM_OK;
}

static zm_status try_to_clone(Rules *rules, Context *context, Rules **out) {
    bool was_stale = rules->is_stale;
    zm_status status = open_clone(rules, context, out);
    if (status == ZM_OK && rules->tested_start != rules->latest.number)
        status = test_clone(rules, *out);
    if (status == ZM_OK && !rules->obstacle[0])
        return ZM_OK;
    rules_close(*out);
    *out = NULL;
    if (status != ZM_OK && rules->is_stale && !was_stale)
        return status;
    if (context_poll(context) == ZM_OK)
        return ZM_OK;
    rules->context->error = context->error;
    return ZM_LIMIT;
}

zm_status rules_clone(Rules *rules, Context *context, Rules **out) {
    *out = NULL;
    if (!rules->ops.reopen)
        return ZM_OK;
    assert(rules->latest.number && !context->on_host_thread);
    if (!rules->obstacle[0])
        TRY(try_to_clone(rules, context, out));
    if (rules->obstacle[0] && !rules->has_told_obstacle)
        context_note(rules->context, "%s: the search stays on one thread, because the rules %s",
                     rules->path, rules->obstacle);
    rules->has_told_obstacle = rules->obstacle[0];
    return ZM_OK;
}
