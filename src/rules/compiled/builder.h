/* The compiled forms of one rules file, which its instances on all threads share.
 *
 * The C compiler runs on a thread of its own, beside the search and from one question to the next.
 * So it has its own budget, which nothing but closing the builder stops. */
#pragma once

#include "os/shared_library.h"
#include "os/thread.h"
#include "rules/compiled/runtime.h"

typedef struct Code {
    Text source;
    SharedLibrary *library;
    Entry *entries[FUNCTION_COUNT]; /* NULL for those that it lacks */
} Code;

enum { MOST_CODES = 8 };

typedef struct Builder {
    atomic_int holders;
    atomic_bool is_busy;       /* the compiler is running */
    atomic_bool is_generic;    /* the settings vary, so their values are to stay out of the code */
    atomic_bool is_distrusted; /* some code disagreed with the interpreter */
    atomic_bool has_failed;    /* no more code can be had, and `context` says why */

    Mutex lock;
    Condition ended;
    Thread thread;
    bool has_thread;
    Code codes[MOST_CODES];
    size_t count;
    const char *path;
    Budget budget;
    Context context;
} Builder;

/* How far to go for code that is not loaded yet. */
typedef enum Urgency { URGENCY_CACHE, URGENCY_START, URGENCY_WAIT } Urgency;

Builder *builder_new(Context *context, const char *path);

/* The last holder frees it. That one gives a compiler at work a moment to end, unless `context` is
 * stopped, so that the next run finds the code in the cache. */
void builder_release(Builder *self, Context *context);

/* Gives the code of this source, which lasts as long as the builder; or NULL. */
const Code *builder_find(Builder *self, const Context *context, const Text *source,
                         Urgency urgency);
