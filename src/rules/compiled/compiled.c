/* Makes each call in one of three ways: in the interpreter, in compiled code, or in both, while
 * that code is on trial. */
#include "rules/compiled/parts.h"

#include <xxhash.h>

/* A function's trial is its first calls, or fewer once all trials have taken this long. */
enum { TRIAL_CALLS = 64, MOST_STACK = 256 << 10 };
static const double TRIAL_SECONDS[] = {[COMPILE_AUTO] = 0.001, [COMPILE_ALWAYS] = 0.02};

/* The arguments of any of the functions, and what it gave. A key replaces the position. */
typedef struct Call {
    Function function;
    Position position;
    const Value *parameters;
    MoveList *out;
    int64_t largest;
    Result result;
} Call;

static Compiled *compiled_of(Rules *rules) { return ((LuaRules *)rules)->compiled; }

static zm_status interpret_once(Compiled *self, Call *call) {
    Rules *rules = &self->runtime.rules->rules;
    const RulesOps *ops = &self->interpreter;
    switch (call->function) {
    case FUNCTION_START:
        return ops->start(rules, call->parameters, call->out);
    case FUNCTION_MOVES:
        return ops->moves(rules, call->position, call->out);
    case FUNCTION_REGIONS:
        return ops->regions(rules, call->position, call->out);
    case FUNCTION_UNMOVES:
        return ops->unmoves(rules, call->position, call->largest, call->out);
    case FUNCTION_OVER:
        return ops->over(rules, call->position, &call->result);
    default:
        return ops->key(rules, &call->position);
    }
}

static bool copy_parameters(Runtime *runtime, const Value *parameters) {
    int64_t count = (int64_t)runtime->rules->rules.parameter_count;
    Any *values = runtime_allocate(&runtime->run, count, sizeof *values);
    runtime->run.parameters = (Many){values, count};
    for (int64_t i = 0; values && i < count; i++)
        if (!runtime_copy_value(&runtime->run, &parameters[i], &values[i]))
            return false;
    return values;
}

/* These three return 0, or the line on which the code gave up. */
ALWAYS_INLINE int enter(Runtime *runtime, Entry *entry, Function function, Position position) {
    runtime->running = function;
    runtime->run.turn = position.turn + 1;
    runtime->run.stack_floor = (uintptr_t)__builtin_frame_address(0) - MOST_STACK;
    int line = entry(&runtime->run, position.items, position.count);
    runtime->top = runtime->kept;
    return line;
}

ALWAYS_INLINE int run_moves(Runtime *runtime, Entry *entry, Function function, Position position,
                            MoveList *out) {
    runtime->out = out;
    runtime->drains = 0;
    runtime->batch = move_list_first_batch(out, FIRST_BATCH);
    runtime->is_stopped = false;
    runtime->run.is_preferring = out->preferring;
    if (move_list_reserve(out, 0) != ZM_OK)
        return runtime->rules->lines[function];
    records_lend(runtime);
    int line = enter(runtime, entry, function, position);
    records_collect(runtime);
    runtime->run.next = runtime->run.first = runtime->run.batch_end = NULL;
    return runtime->is_stopped ? 0 : line;
}

static int run_compiled(Runtime *runtime, Entry *entry, Call *call) {
    Function function = call->function;
    const Run *run = &runtime->run;
    if (function_lists_moves(function))
        return run_moves(runtime, entry, function, call->position, call->out);
    runtime->out = call->out;
    runtime->largest = call->largest;
    runtime->drains = 0;
    int own_line = runtime->rules->lines[function];
    int line = function != FUNCTION_START || copy_parameters(runtime, call->parameters)
                   ? enter(runtime, entry, function, call->position)
                   : own_line;
    if (line)
        return line;
    Position returned = {run->position, (uint32_t)run->position_count, call->position.turn};
    if (function == FUNCTION_KEY)
        call->position = returned;
    if (function == FUNCTION_OVER)
        call->result = (Result)run->result;
    return function != FUNCTION_START || lua_calls_put_first(returned, call->out) == ZM_OK
               ? 0
               : own_line;
}

/* Stands between a list and its `drain`, for a call that is made twice. */
typedef struct Tap {
    MoveList *list;
    bool (*drain)(void *user); /* the list's own */
    void *user;
    uint64_t drains, hidden; /* how often it was called, and how many of those it answers itself */
    bool has_stopped;
    uint64_t hash; /* of all that the call gave */
} Tap;

static void hash_words(Tap *tap, const int64_t *words, size_t count) {
    tap->hash = XXH3_64bits_withSeed(words, count * sizeof *words, tap->hash);
}

static bool pass_on(void *user) {
    Tap *tap = user;
    hash_words(tap, tap->list->records, move_list_size(tap->list));
    if (tap->drains++ < tap->hidden)
        return true;
    tap->has_stopped = !tap->drain || !tap->drain(tap->user);
    return !tap->has_stopped;
}

static void tap_begin(Tap *tap, MoveList *list, uint64_t hidden) {
    *tap = (Tap){.list = list, .hidden = hidden};
    if (!list)
        return;
    tap->drain = list->drain;
    tap->user = list->user;
    list->drain = list->drain ? pass_on : NULL;
    list->user = tap;
}

static void tap_end(Tap *tap, const Call *call) {
    if (tap->list) {
        hash_words(tap, tap->list->records, move_list_size(tap->list));
        tap->list->drain = tap->drain;
        tap->list->user = tap->user;
    }
    hash_words(tap, call->position.items, call->position.count);
    tap->hash += call->result;
}

/* A division by 0 is met again, without a word to the solver, to learn its line. */
OUT_OF_LINE void find_line(Compiled *self, Call call) {
    LuaRules *rules = self->runtime.rules;
    Context *context = rules->rules.context;
    if (lua_gethook(rules->lua) || (!strstr(context->error.message, "divide by zero") &&
                                    !strstr(context->error.message, "to perform 'n")))
        return;
    Error error = context->error;
    Tap tap;
    if (call.out)
        move_list_clear(call.out);
    tap_begin(&tap, call.out, UINT64_MAX);
    sandbox_track_lines(rules->sandbox, true);
    if (interpret_once(self, &call) != ZM_BAD_INPUT)
        context->error = error;
    sandbox_track_lines(rules->sandbox, false);
    tap_end(&tap, &call);
}

static zm_status interpret(Compiled *self, Call *call) {
    Position position = call->position;
    zm_status status = interpret_once(self, call);
    if (status == ZM_BAD_INPUT) {
        call->position = position;
        find_line(self, *call);
    }
    return status;
}

static void detach_at(Compiled *self, int line) {
    schedule_detach(self, &(Hindrance){line, "does what only the interpreter can, such as changing "
                                             "a table that outlives the call, or sorting strings"});
}

/* The solver has had some batches of moves already. The interpreter lists the same ones. */
static zm_status interpret_again(Compiled *self, Call *call, int line) {
    Tap tap;
    detach_at(self, line);
    if (call->out)
        move_list_clear(call->out);
    tap_begin(&tap, call->out, self->runtime.drains);
    zm_status status = interpret(self, call);
    tap_end(&tap, call);
    return status;
}

/* The solver gets the interpreter's answer. The code then has to give the same, and is stopped at
 * the same batch. It may come second, as it works on its own copy of the file's state. */
OUT_OF_LINE zm_status try_both(Compiled *self, Entry *entry, Call *call) {
    double began = thread_seconds();
    MoveList *list = call->out ? &self->trial_list : NULL;
    Call again = *call;
    Tap first, second;
    tap_begin(&first, call->out, 0);
    zm_status status = interpret(self, call);
    tap_end(&first, call);
    if (status != ZM_OK) {
        schedule_detach(self, NULL);
        return status;
    }
    if ((again.out = list)) {
        move_list_clear(list);
        list->drain = call->out->drain;
        list->least_batch = call->out->least_batch;
        list->preferring = call->out->preferring;
    }
    tap_begin(&second, list, first.drains - first.has_stopped);
    second.drain = NULL;
    int line = run_compiled(&self->runtime, entry, &again);
    tap_end(&second, &again);
    self->trials[call->function] += !line;
    double seconds = thread_seconds() - began;
    self->trial_seconds += seconds;
    self->schedule.attached_at += seconds; /* which were no gain */
    if (!line && first.hash != second.hash)
        self->builder->is_distrusted = true;
    if (line || self->builder->is_distrusted)
        detach_at(self, line);
    return ZM_OK;
}

static bool has_passed(Compiled *self, Function function) {
    if (self->on_trial != self->code) {
        self->on_trial = self->code;
        self->trial_seconds = 0;
        memset(self->trials, 0, sizeof self->trials);
    }
    return self->trials[function] >= TRIAL_CALLS ||
           (self->trials[function] &&
            self->trial_seconds > TRIAL_SECONDS[self->runtime.rules->rules.compile]);
}

/* `line` is where a ready entry has given up on this call, or 0. A file may prepare its tables in
 * the first `start`, so no code is sought before that. */
OUT_OF_LINE zm_status make_call(Compiled *self, Call *call, int line) {
    Function function = call->function;
    if (!self->code && (self->schedule.countdown-- > 0 || function == FUNCTION_START))
        return interpret(self, call);
    if (!self->code)
        TRY(schedule_attach(self));
    Entry *entry = self->code ? self->code->entries[function] : NULL;
    if (!entry || (function_lists_moves(function) && call->out->naming)) {
        const Hindrance *why = entry ? NULL : &self->schedule.of_function[function];
        if (why && why->line && function == FUNCTION_REGIONS &&
            self->runtime.rules->rules.compile == COMPILE_ALWAYS)
            return schedule_refuse(self, why);
        schedule_detach(self, why);
        return interpret(self, call);
    }
    if (!line && !has_passed(self, function))
        return try_both(self, entry, call);
    if (!line)
        line = run_compiled(&self->runtime, self->ready[function] = entry, call);
    return line ? interpret_again(self, call, line) : ZM_OK;
}

static zm_status call_start(Rules *rules, const Value *parameters, MoveList *out) {
    return make_call(compiled_of(rules),
                     &(Call){FUNCTION_START, .parameters = parameters, .out = out}, 0);
}

static zm_status call_unmoves(Rules *rules, Position position, int64_t largest, MoveList *out) {
    return make_call(compiled_of(rules),
                     &(Call){FUNCTION_UNMOVES, position, .out = out, .largest = largest}, 0);
}

/* A search calls the next four so often that they go straight to an entry that is ready. */
ALWAYS_INLINE zm_status call_listing(Rules *rules, Function function, Position position,
                                     MoveList *out) {
    Compiled *self = compiled_of(rules);
    Entry *entry = self->ready[function];
    int line = 0;
    if (LIKELY(entry && !out->naming &&
               !(line = run_moves(&self->runtime, entry, function, position, out))))
        return ZM_OK;
    return make_call(self, &(Call){function, position, .out = out}, line);
}

static zm_status call_moves(Rules *rules, Position position, MoveList *out) {
    return call_listing(rules, FUNCTION_MOVES, position, out);
}

static zm_status call_regions(Rules *rules, Position position, MoveList *out) {
    out->drain = NULL;
    TRY(call_listing(rules, FUNCTION_REGIONS, position, out));
    return rules_check_regions(rules, position, out);
}

static zm_status call_over(Rules *rules, Position position, Result *out) {
    Compiled *self = compiled_of(rules);
    Entry *entry = self->ready[FUNCTION_OVER];
    int line = 0;
    if (LIKELY(entry && !(line = enter(&self->runtime, entry, FUNCTION_OVER, position)))) {
        *out = (Result)self->runtime.run.result;
        return ZM_OK;
    }
    Call call = {.function = FUNCTION_OVER, .position = position};
    zm_status status = make_call(self, &call, line);
    *out = call.result;
    return status;
}

static zm_status call_key(Rules *rules, Position *position) {
    Compiled *self = compiled_of(rules);
    Entry *entry = self->ready[FUNCTION_KEY];
    int line = 0;
    if (LIKELY(entry && !(line = enter(&self->runtime, entry, FUNCTION_KEY, *position)))) {
        position->items = self->runtime.run.position;
        if (position->count != self->runtime.run.position_count) /* as in c_rules.c */
            position->count = (uint32_t)self->runtime.run.position_count;
        return ZM_OK;
    }
    Call call = {.function = FUNCTION_KEY, .position = *position};
    zm_status status = make_call(self, &call, line);
    *position = call.position;
    return status;
}

static zm_status call_show(Rules *rules, Position position, Text *out) {
    schedule_detach(compiled_of(rules), NULL);
    return compiled_of(rules)->interpreter.show(rules, position, out);
}

void compiled_take_ops(Compiled *self) {
    Rules *rules = &self->runtime.rules->rules;
    RulesOps *ops = &rules->ops;
    self->interpreter = *ops;
    ops->start = ops->start ? call_start : NULL;
    ops->moves = call_moves;
    ops->regions = ops->regions ? call_regions : NULL;
    ops->unmoves = ops->unmoves ? call_unmoves : NULL;
    ops->over = ops->over ? call_over : NULL;
    ops->key = ops->key && !rules->built_in_key ? call_key : ops->key;
    ops->show = ops->show ? call_show : NULL;
}

zm_status compiled_new(LuaRules *rules, const Compiled *original, Compiled **out) {
    Context *context = rules->rules.context;
    Compiled *self = *out = memory_new(context, 1, sizeof *self);
    if (!self)
        return ZM_LIMIT;
    self->trial_list.context = context;
    self->builder = original ? original->builder : builder_new(context, rules->rules.path);
    if (original)
        self->builder->holders++;
    runtime_init(&self->runtime, rules, self->builder ? &self->builder->is_distrusted : NULL);
    return self->builder ? ZM_OK : ZM_LIMIT;
}

void compiled_free(Compiled *self) {
    if (!self)
        return;
    Context *context = self->trial_list.context;
    runtime_free(&self->runtime);
    move_list_free(&self->trial_list);
    builder_release(self->builder, context);
    memory_free(context, self);
}
