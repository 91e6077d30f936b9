/* When to look for compiled code.
 *
 * A translation takes a fraction of a millisecond, and the C compiler a fraction of a second. So
 * the cache is tried early, and the compiler only later. Each call in the interpreter makes a new
 * translation necessary. Where that is frequent, translations are made ever more rarely. */
#include "os/confinement.h"
#include "rules/compiled/parts.h"

#include <math.h>

static const double FIRST_TRY = 0.001, COMPILE_AFTER = 0.1, TELL_AFTER = 1.0;
static const double FREE_IF_ASKED = 0.1;      /* of translations, under --compile always */
static const double SECONDS_FOR_A_KIB = 1e-5; /* of Lua's memory, which a translation may copy */
enum { LONGEST_STRIDE = 256, MOST_PATIENCE = 1024, LEAST_MEMORY = 4 << 20 };

/* A long step may be the host's own work between two questions. */
static void read_clock(Schedule *schedule) {
    double now = thread_seconds();
    double step = schedule->stride ? fmax(0, fmin(now - schedule->read_at, 0.25)) : 0;
    schedule->read_at = now;
    schedule->interpreted += step;
    schedule->hindered += schedule->hindrance.line ? step : 0;
    schedule->stride = step > 2e-4                         ? schedule->stride / 4 + 1
                       : schedule->stride < LONGEST_STRIDE ? 2 * schedule->stride + 1
                                                           : schedule->stride;
    schedule->countdown = schedule->stride;
}

/* Only the host's thread can be heard, and no clone runs there. Nobody can help it that the sets of
 * a large graph are the interpreter's. */
static void tell(Compiled *self) {
    Schedule *schedule = &self->schedule;
    const Rules *rules = &self->runtime.rules->rules;
    if (schedule->has_told || !rules->context->on_host_thread)
        return;
    schedule->has_told = true;
    if (self->builder->is_distrusted)
        context_note(rules->context,
                     "warning: %s: the compiled rules disagree with the interpreter, which takes "
                     "over: check $CC, or report this with the file",
                     rules->path);
    else if (self->builder->has_failed && schedule->interpreted > TELL_AFTER)
        context_note(rules->context, "%s. The rules run in the interpreter, which is slower",
                     self->builder->context.error.message);
    else if (schedule->hindrance.line && schedule->hindered > TELL_AFTER &&
             set_graph_is_small(&self->runtime.rules->graph))
        context_note(rules->context,
                     "%s:%d: the rules run in the interpreter, which is slower, since this line %s",
                     rules->path, schedule->hindrance.line, schedule->hindrance.reason);
    else
        schedule->has_told = false;
}

/* `gain` is the time for which the latest translation was of use. */
static void plan_next_try(Compiled *self, double gain) {
    Schedule *schedule = &self->schedule;
    bool is_free =
        self->runtime.rules->rules.compile == COMPILE_ALWAYS && schedule->all_costs < FREE_IF_ASKED;
    schedule->patience =
        is_free || gain > schedule->cost ? 0 : fmin(2 * schedule->patience + 1, MOST_PATIENCE);
    schedule->due = schedule->interpreted + schedule->patience * schedule->cost;
    schedule->read_at = thread_seconds();
    if (schedule->patience == 0)
        schedule->countdown = 0;
}

void schedule_detach(Compiled *self, const Hindrance *why) {
    if (!self->code)
        return;
    self->code = NULL;
    self->is_pristine = false;
    memset(self->ready, 0, sizeof self->ready);
    runtime_clear(&self->runtime);
    self->schedule.hindrance = why ? *why : (Hindrance){0};
    plan_next_try(self, thread_seconds() - self->schedule.attached_at);
    tell(self);
}

static zm_status try_to_attach(Compiled *self, Urgency urgency) {
    Schedule *schedule = &self->schedule;
    Context *context = self->runtime.rules->rules.context;
    double began = thread_seconds();
    Translation translation;
    runtime_clear(&self->runtime);
    zm_status status = translator_run(&self->runtime, self->builder->is_generic, &translation);
    schedule->hindrance = translation.hindrance;
    memcpy(schedule->of_function, translation.of_function, sizeof schedule->of_function);
    schedule->all_costs += schedule->cost = thread_seconds() - began;
    if (status == ZM_OK && !translation.hindrance.line && runtime_keep(&self->runtime) == ZM_OK) {
        self->code = builder_find(self->builder, context, &translation.source, urgency);
        schedule->has_missed = !self->code;
    }
    text_free(&translation.source);
    schedule->attached_at = thread_seconds();
    if (!self->code) {
        runtime_clear(&self->runtime);
        plan_next_try(self, 0);
    }
    return status;
}

zm_status schedule_refuse(const Compiled *self, const Hindrance *why) {
    const Rules *rules = &self->runtime.rules->rules;
    return fail_in_file(rules->context, rules->path, (uint64_t)why->line,
                        "--compile always cannot compile this line, since it %s: rewrite it, "
                        "or drop the option",
                        why->reason);
}

static zm_status refuse_to_interpret(const Compiled *self) {
    const Rules *rules = &self->runtime.rules->rules;
    if (self->schedule.hindrance.line)
        return schedule_refuse(self, &self->schedule.hindrance);
    if (!self->builder->has_failed)
        return context_poll(rules->context);
    rules->context->error = self->builder->context.error;
    return ZM_LIMIT;
}

static bool is_time(const Compiled *self) {
    const Schedule *schedule = &self->schedule;
    const LuaRules *rules = self->runtime.rules;
    if (schedule->interpreted < schedule->due || self->builder->is_distrusted)
        return false;
    if (rules->rules.compile == COMPILE_ALWAYS)
        return true;
    if (schedule->has_missed && (schedule->interpreted < COMPILE_AFTER || self->builder->is_busy ||
                                 self->builder->has_failed))
        return false;
    return schedule->interpreted >
               FIRST_TRY + SECONDS_FOR_A_KIB * lua_gc(rules->lua, LUA_GCCOUNT) &&
           memory_available(rules->rules.context) > LEAST_MEMORY;
}

zm_status schedule_attach(Compiled *self) {
    Schedule *schedule = &self->schedule;
    LuaRules *rules = self->runtime.rules;
    Context *context = rules->rules.context;
    bool is_asked = rules->rules.compile == COMPILE_ALWAYS;
    if (is_asked)
        TRY(confinement_check(context, ACCESS_COMPILER, "--compile always"));
    /* A test that fails each allocation in turn needs them not to depend on the clock. */
    if (rules->rules.compile == COMPILE_NEVER || is_confined(context) || !HAS_PROCESSES ||
        (!is_asked && context->budget->host.may_allocate)) {
        schedule->countdown = INT64_MAX;
        return ZM_OK;
    }
    read_clock(schedule);
    tell(self);
    if (!is_time(self))
        return ZM_OK;

    /* The interpreter looks at the settings only now and then, and may not run again. */
    if (rules->rules.setting_count) {
        zm_status status = lua_globals_check_settings(rules, rules->lines[FUNCTION_MOVES]);
        rules->rules.is_stale |= status != ZM_OK;
        TRY(status);
    }
    /* A want of memory for this leaves no trace, unless it has ended the interpreter too. */
    Error error = context->error;
    zm_status status = try_to_attach(self, is_asked                                ? URGENCY_WAIT
                                           : schedule->interpreted < COMPILE_AFTER ? URGENCY_CACHE
                                                                                   : URGENCY_START);
    if (status != ZM_OK && sandbox_has_failed(rules->sandbox)) {
        rules->rules.is_stale = true;
        return status;
    }
    context->error = error;
    if (self->code || !is_asked || (status = refuse_to_interpret(self)) == ZM_OK)
        return ZM_OK;
    schedule->due = 0;
    schedule->countdown = 0;
    return status;
}

void compiled_reset(Compiled *self) {
    const Rules *rules = &self->runtime.rules->rules;
    schedule_detach(self, NULL);
    if (rules->setting_count && !rules->is_stale &&
        !atomic_exchange(&self->builder->is_generic, true))
        self->schedule.has_missed = false;
}

bool compiled_may_follow(const Compiled *self) { return self->code && !self->runtime.holds_graph; }

zm_status compiled_attach_early(Compiled *self) {
    self->schedule.due = 0;
    TRY(schedule_attach(self));
    self->is_pristine = self->code;
    return ZM_OK;
}

bool compiled_follow_graph(Compiled *self) {
    Runtime *runtime = &self->runtime;
    return self->is_pristine &&
           (!runtime->uses_sets || set_graph_is_small(&runtime->rules->graph)) &&
           sets_follow_graph(runtime);
}
