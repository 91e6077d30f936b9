#include "base/context.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double QUIET_SECONDS = 1.0, PROGRESS_INTERVAL = 0.2;

void context_init(Context *context, Budget *budget) {
    *budget = (Budget){.memory_limit = machine_default_memory(), .started = clock_seconds()};
    int cores = machine_cores();
    *context = (Context){.budget = budget,
                         .on_host_thread = true,
                         .threads = cores < MAX_THREADS ? cores : MAX_THREADS,
                         .kernel = kernel_best()};
}

void context_fork(Context *fork, const Context *parent) {
    fork->budget = parent->budget;
    fork->parent = parent;
    atomic_init(&fork->stopped, false);
    fork->on_host_thread = fork->ignores_extra = false;
    fork->threads = 1;
    fork->kernel = parent->kernel;
    fork->error.message[0] = fork->error.file[0] = '\0';
    fork->error.line = 0;
    fork->error.lacks_memory = false;
}

PRINTF_LIKE(2, 0) static void set_message(Error *error, const char *format, va_list arguments) {
    char message[MESSAGE_SIZE];
    if (vsnprintf(message, sizeof message, format, arguments) >= MESSAGE_SIZE)
        memcpy(message + MESSAGE_SIZE - 4, "...", 4);
    memcpy(error->message, message, strlen(message) + 1);
}

void context_apply_caps(Context *context) {
    Budget *budget = context->budget;
    const Host *host = &budget->host;
    if (host->most_memory && budget->memory_limit > host->most_memory)
        budget->memory_limit = host->most_memory;
    if (host->most_seconds > 0 &&
        (budget->time_limit <= 0 || budget->time_limit > host->most_seconds))
        budget->time_limit = host->most_seconds;
    if (host->most_threads > 0 && context->threads > host->most_threads)
        context->threads = host->most_threads;
}

void context_say(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(&context->error, format, arguments);
    va_end(arguments);
    context_place(context, "", 0);
    context->error.lacks_memory = false;
}

void context_amend(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(&context->error, format, arguments);
    va_end(arguments);
}

void context_place(Context *context, const char *file, uint64_t line) {
    size_t size = strlen(file) + 1;
    bool fits = size <= PATH_SIZE;
    memmove(context->error.file, fits ? file : "", fits ? size : 1);
    context->error.line = line;
}

void context_locate(Context *context, const char *file, uint64_t line) {
    if (line)
        context_amend(context, "%s:%" PRIu64 ": %s", file, line, context->error.message);
    else
        context_amend(context, "%s: %s", file, context->error.message);
    context_place(context, file, line);
}

static bool is_out_of_time(const Budget *budget, double kept) {
    return budget->time_limit > 0 && clock_seconds() - budget->started > budget->time_limit - kept;
}

static bool is_stopped(const Context *context, double time_kept) {
    const Budget *budget = context->budget;
    machine_attend();
    for (const Context *scope = context; scope; scope = scope->parent)
        if (atomic_load_explicit(&scope->stopped, memory_order_relaxed))
            return true;
    double deadline = atomic_load_explicit(&budget->deadline, memory_order_relaxed);
    return atomic_load_explicit(&budget->cancelled, memory_order_relaxed) ||
           (deadline > 0 && clock_seconds() > deadline) || is_out_of_time(budget, time_kept);
}

bool context_is_stopped(const Context *context) { return is_stopped(context, 0); }

zm_status context_poll(Context *context) {
    double kept = context->budget->extra.time_kept;
    if (!is_stopped(context, kept))
        return ZM_OK;
    if (is_out_of_time(context->budget, kept))
        return fail_limit(context, "no answer within the time budget of %g s: raise --time",
                          context->budget->time_limit);
    return fail_limit(context, "interrupted before there was an answer");
}

zm_status context_progress(Context *context, const char *units, double done, double total) {
    Budget *budget = context->budget;
    if (context->on_host_thread && budget->host.progress) {
        double now = clock_seconds();
        if (now - budget->started > QUIET_SECONDS &&
            now - budget->last_progress > PROGRESS_INTERVAL) {
            budget->last_progress = now;
            budget->host.progress(budget->host.progress_user, units, done, total);
        }
    }
    return context_poll(context);
}

void context_note(Context *context, const char *format, ...) {
    const Host *host = &context->budget->host;
    if (!context->on_host_thread || !host->note)
        return;
    char note[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    host->note(host->note_user, note);
}
