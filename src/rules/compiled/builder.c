#include "rules/compiled/builder.h"

#include "base/escape.h"
#include "os/compiler.h"
#include "rules/c/c_compiler.h"
#include "rules/translator/translator.h"

#include <math.h>
#include <stdio.h>

static const unsigned char header[] = {
#include "compiled_header.inc"
    0};

/* No float may be rounded otherwise than in the interpreter, whatever $CC says. */
static const char usual_flags[] = "-O2 -fpeel-loops -w -pipe -fno-fast-math -ffp-contract=off "
                                  "-fno-math-errno -fno-stack-protector";

static const double LAST_MOMENT = 1.0, TICK_SECONDS = 0.01;

Builder *builder_new(Context *context, const char *path) {
    Builder *self = memory_new(context, 1, sizeof *self);
    if (!self)
        return NULL;
    self->holders = 1;
    self->path = path;
    self->budget.memory_limit = SIZE_MAX;
    self->context.budget = &self->budget;
    condition_init(&self->ended);
    return self;
}

/* Loads the first code that is not counted yet. */
static bool load(Builder *self, bool may_compile) {
    Context *context = &self->context;
    Code *code = &self->codes[self->count];
    char flags[256], name[16];
    snprintf(flags, sizeof flags, "%s %s", usual_flags, c_flags_of_kernel(context->kernel));
    Compilation job = {.path = self->path,
                       .source = text_string(&code->source),
                       .flags = flags,
                       .header_name = COMPILED_HEADER,
                       .header = (const char *)header,
                       .may_cache = true,
                       .is_cache_only = !may_compile};
    Text log = text_new(context);
    if (compiler_load(&job, &log, NULL, &code->library) == ZM_OK && !code->library)
        (void)fail_limit_in_file(context, self->path, 0, "the C compiler failed: check $CC (%s)",
                                 excerpt(text_string(&log), log.length).text);
    text_free(&log);
    for (Function function = 0; code->library && function < FUNCTION_COUNT; function++) {
        snprintf(name, sizeof name, "entry_%d", (int)function);
        *(void **)&code->entries[function] = shared_library_symbol(code->library, name);
    }
    return code->library;
}

static void *compile(void *argument) {
    Builder *self = argument;
    bool is_loaded = load(self, true);
    mutex_lock(&self->lock);
    self->count += is_loaded;
    self->has_failed = !is_loaded;
    self->is_busy = false;
    condition_wake_all(&self->ended);
    mutex_unlock(&self->lock);
    return NULL;
}

/* The rest are called with the lock held. */
static void await_compiler(Builder *self, const Context *context, double seconds) {
    double deadline = clock_seconds() + seconds;
    while (self->is_busy && !context_is_stopped(context) && clock_seconds() < deadline)
        condition_wait_until(&self->ended, &self->lock, clock_seconds() + TICK_SECONDS);
}

static const Code *find_loaded(const Builder *self, const Text *source) {
    for (const Code *code = self->codes; code < self->codes + self->count; code++)
        if (!strcmp(text_string(&code->source), text_string(source)))
            return code;
    return NULL;
}

static void fetch(Builder *self, const Context *context, const Text *source, Urgency urgency) {
    if (self->has_thread)
        thread_join(&self->thread);
    self->has_thread = false;
    self->context.kernel = context->kernel;
    /* Rules whose variables keep changing would need ever new code. */
    if (self->count > 1)
        self->is_generic = true;
    Text *copy = &self->codes[self->count].source;
    copy->context = &self->context;
    text_cut(copy, 0);
    text_add(copy, text_string(source));
    if (!copy->failed && load(self, false)) {
        self->count++;
    } else if (urgency != URGENCY_CACHE) {
        self->is_busy = self->has_thread =
            !copy->failed && thread_start(&self->thread, compile, self);
        if (!self->has_thread) {
            (void)fail_limit_in_file(&self->context, self->path, 0,
                                     "the system would not give the C compiler a thread");
            self->has_failed = true;
        }
    }
}

const Code *builder_find(Builder *self, const Context *context, const Text *source,
                         Urgency urgency) {
    double patience = urgency == URGENCY_WAIT ? INFINITY : 0;
    mutex_lock(&self->lock);
    await_compiler(self, context, patience);
    if (!find_loaded(self, source) && !self->is_busy && !self->has_failed &&
        self->count < MOST_CODES)
        fetch(self, context, source, urgency);
    await_compiler(self, context, patience);
    const Code *code = find_loaded(self, source);
    mutex_unlock(&self->lock);
    return code;
}

void builder_release(Builder *self, Context *context) {
    if (!self || atomic_fetch_sub(&self->holders, 1) > 1)
        return;
    mutex_lock(&self->lock);
    await_compiler(self, context, LAST_MOMENT);
    mutex_unlock(&self->lock);
    self->budget.cancelled = true;
    if (self->has_thread)
        thread_join(&self->thread);
    for (Code *code = self->codes; code < self->codes + MOST_CODES; code++) {
        shared_library_close(code->library);
        text_free(&code->source);
    }
    condition_destroy(&self->ended);
    memory_free(context, self);
}
