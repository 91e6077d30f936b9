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

ALWAYS_INLINE zm_status interpret(Compiled *self, Call *call) {
    Rules *rules = &self->runtime.rules->rules;
    const RulesOps *ops = &self->interpreter;
    switch (call->function) {
    case FUNCTION_START:
        return ops->start(rules, call->parameters, call->out);
    case FUNCTION_MOVES:
        return ops->moves(rules, call->position, call->out);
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

/* Returns 0, or the line on which the code gave up. `function` is the call's, as a constant. */
ALWAYS_INLINE int run_compiled(Compiled *self, Entry *entry, Function function, Call *call) {
    Runtime *runtime = &self->runtime;
    Run *run = &runtime->run;
    const LuaRules *rules = runtime->rules;
    runtime->top = runtime->kept;
    runtime->running = function;
    run->turn = call->position.turn + 1;
    run->stack_floor = (uintptr_t)__builtin_frame_address(0) - MOST_STACK;
    if (function <= FUNCTION_UNMOVES) {
        runtime->out = call->out;
        runtime->largest = call->largest;
        runtime->drains = 0;
    }
    if (call->position.count > LONGEST_MANY ||
        (function == FUNCTION_START && !copy_parameters(runtime, call->parameters)) ||
        (function == FUNCTION_MOVES && move_list_reserve(call->out, 0) != ZM_OK))
        return rules->lines[function];
    if (function == FUNCTION_MOVES) {
        runtime->batch = move_list_first_batch(call->out, FIRST_BATCH);
        runtime->is_stopped = false;
        run->is_preferring = call->out->preferring;
        records_lend(runtime);
    }
    int line = entry(run, call->position.items, call->position.count);
    if (function == FUNCTION_MOVES) {
        records_collect(runtime);
        run->next = run->first = run->batch_end = NULL;
        line = runtime->is_stopped ? 0 : line;
    }
    if (line)
        return line;
    Position returned = {run->position, (uint32_t)run->position_count, call->position.turn};
    if ((function == FUNCTION_START && lua_calls_put_first(returned, call->out) != ZM_OK) ||
        (function == FUNCTION_OVER && !rules_allow_result(&rules->rules, run->result)) ||
        (function == FUNCTION_KEY && !returned.count && call->position.count))
        return rules->lines[function];
    if (function == FUNCTION_KEY)
        call->position = returned;
    call->result = function == FUNCTION_OVER ? (Result)run->result : RESULT_NONE;
    return 0;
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
    if (!list || !list->drain)
        return;
    tap->drain = list->drain;
    tap->user = list->user;
    list->drain = pass_on;
    list->user = tap;
}

static void tap_end(Tap *tap, const Call *call) {
    if (tap->list) {
        hash_words(tap, tap->list->records, move_list_size(tap->list));
        tap->list->drain = tap->drain;
        tap->list->user = tap->user ? tap->user : tap->list->user;
    }
    hash_words(tap, call->position.items, call->position.count);
    tap->hash += call->result;
}

static void detach_at(Compiled *self, int line) {
    schedule_detach(self,
                    &(Hindrance){line, "leaves something to the interpreter, such as a change "
                                       "to a table or a variable that outlives the call"});
}

/* The solver has had some batches of moves already. The interpreter lists the same ones. */
OUT_OF_LINE zm_status interpret_again(Compiled *self, Call *call, int line) {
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
static zm_status try_both(Compiled *self, Entry *entry, Call *call) {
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
    int line = run_compiled(self, entry, call->function, &again);
    tap_end(&second, &again);
    self->trials[call->function] += !line;
    self->compiled_calls += !line;
    self->trial_seconds += thread_seconds() - began;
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

/* A file may prepare its tables in the first `start`, so no code is sought before that. */
OUT_OF_LINE zm_status call_with_care(Compiled *self, Call *call) {
    Function function = call->function;
    if (!self->code && function != FUNCTION_START)
        TRY(schedule_attach(self));
    Entry *entry = self->code ? self->code->entries[function] : NULL;
    if (!entry || (function == FUNCTION_MOVES && call->out->naming)) {
        schedule_detach(self, entry ? NULL : &self->schedule.of_start);
        return interpret(self, call);
    }
    if (!has_passed(self, function))
        return try_both(self, entry, call);
    int line = run_compiled(self, self->ready[function] = entry, function, call);
    self->compiled_calls += !line;
    return line ? interpret_again(self, call, line) : ZM_OK;
}

/* The call is copied for the rare ways, so that it can stay in registers for the usual ones. */
ALWAYS_INLINE zm_status make_call(Rules *rules, Call *call) {
    Compiled *self = compiled_of(rules);
    Entry *entry = self->ready[call->function];
    int line = 0;
    if (LIKELY(entry && !(call->function == FUNCTION_MOVES && call->out->naming))) {
        if (LIKELY(!(line = run_compiled(self, entry, call->function, call)))) {
            self->compiled_calls++;
            return ZM_OK;
        }
    } else if (!self->code && self->schedule.countdown > 0) {
        self->schedule.countdown--;
        return interpret(self, call);
    }
    Call copy = *call;
    zm_status status = line ? interpret_again(self, &copy, line) : call_with_care(self, &copy);
    *call = copy;
    return status;
}

static zm_status call_start(Rules *rules, const Value *parameters, MoveList *out) {
    return make_call(rules, &(Call){FUNCTION_START, .parameters = parameters, .out = out});
}

static zm_status call_moves(Rules *rules, Position position, MoveList *out) {
    return make_call(rules, &(Call){FUNCTION_MOVES, position, .out = out});
}

static zm_status call_unmoves(Rules *rules, Position position, int64_t largest, MoveList *out) {
    return make_call(rules, &(Call){FUNCTION_UNMOVES, position, .out = out, .largest = largest});
}

static zm_status call_over(Rules *rules, Position position, Result *out) {
    Call call = {.function = FUNCTION_OVER, .position = position};
    zm_status status = make_call(rules, &call);
    *out = call.result;
    return status;
}

static zm_status call_key(Rules *rules, Position *position) {
    Call call = {.function = FUNCTION_KEY, .position = *position};
    zm_status status = make_call(rules, &call);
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
    ops->unmoves = ops->unmoves ? call_unmoves : NULL;
    ops->over = ops->over ? call_over : NULL;
    ops->key = ops->key && !rules->key_is_sorted ? call_key : ops->key;
    ops->show = ops->show ? call_show : NULL;
}

zm_status compiled_new(LuaRules *rules, const Compiled *original, Compiled **out) {
    Context *context = rules->rules.context;
    Compiled *self = *out = memory_new(context, 1, sizeof *self);
    if (!self)
        return ZM_LIMIT;
    self->is_clone = original;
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
