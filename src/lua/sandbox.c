/* How a run is stopped.
 *
 * Each question starts with a hook that polls the context. A hook slows Lua even while it does
 * nothing, so after a few events it starts a watchdog thread and removes itself. The watchdog sets
 * it again when the context stops. From then on the hook raises an error at every instruction and
 * call, and a pcall that catches one meets the next at once.
 *
 * Lua lets lua_sethook interrupt a running state, but the call walks the state's frames, which
 * another thread might be making or freeing. So the watchdog first sets `frozen`, after which the
 * allocator neither gives nor reuses a small block, and sets the hook a tick later.
 *
 * Where no thread starts, the hook stays, but only to count. WebAssembly's Lua does that cheaply:
 * see web/libraries/lua5.4.c. */
#include "base/memory.h"
#include "lua/sandbox_parts.h"
#include "os/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Steps are fewer, since one may be a long call that nothing else polls. */
enum { POLL_INSTRUCTIONS = 1000, POLL_STEPS = 200, EVENTS_BEFORE_WATCHDOG = 64 };
static const double TICK_SECONDS = 0.01;

struct Sandbox {
    void *owner; /* first, for sandbox_owner */
    Context *context;
    lua_State *lua;
    Pool pool;
    Serial next_serial;
    atomic_bool frozen;
    size_t refused;    /* the size of a block that was refused and not given on a second try */
    zm_status failure; /* what ended the run for good */
    const char *name;  /* of the chunk */

    uint64_t events; /* of the hook, in this question */
    Sandbox *next;   /* in the budget's list of watched sandboxes */
    Thread watchdog;
    Mutex lock;
    Condition wake;
    bool watched, closing, keeps_hook, has_refused;
};

lua_State *sandbox_state(const Sandbox *sandbox) { return sandbox->lua; }
Context *sandbox_context(const Sandbox *sandbox) { return sandbox->context; }
bool sandbox_has_failed(const Sandbox *sandbox) { return sandbox->failure != ZM_OK; }

static bool is_frozen(const Sandbox *sandbox) {
    return atomic_load_explicit(&sandbox->frozen, memory_order_relaxed);
}

static bool has_stopped(const Sandbox *sandbox) {
    return sandbox->failure != ZM_OK || sandbox->refused || is_frozen(sandbox);
}

bool sandbox_is_stopping(const Sandbox *sandbox) {
    return has_stopped(sandbox) || (!sandbox->watched && context_is_stopped(sandbox->context));
}

static void on_hook(lua_State *lua, lua_Debug *event);

static void hook_every_step(lua_State *lua) {
    lua_sethook(lua, on_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void sandbox_hook_polls(lua_State *lua) {
    lua_sethook(lua, on_hook, LUA_MASKCOUNT | LUA_MASKCALL, POLL_INSTRUCTIONS);
}

/* Settles why the run ends. A refused block has left its message already. */
static zm_status settle_failure(Sandbox *sandbox) {
    if (sandbox->failure == ZM_OK) {
        sandbox->failure = ZM_LIMIT;
        if (!sandbox->refused && context_poll(sandbox->context) == ZM_OK)
            context_say(sandbox->context, "interrupted before there was an answer");
    }
    return sandbox->failure;
}

int sandbox_raise(lua_State *lua, zm_status status) {
    Sandbox *sandbox = sandbox_of(lua);
    if (sandbox->failure == ZM_OK)
        sandbox->failure = status;
    hook_every_step(sandbox->lua);
    hook_every_step(lua);
    lua_pushboolean(lua, false);
    return lua_error(lua);
}

void sandbox_poll(lua_State *lua) {
    if (sandbox_is_stopping(sandbox_of(lua)))
        sandbox_raise(lua, settle_failure(sandbox_of(lua)));
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    Sandbox *sandbox = user;
    block = block ? (Serial *)block - 1 : NULL;
    old_size = block ? old_size + sizeof(Serial) : 0;
    if (size == 0) {
        if (old_size > POOL_LARGEST || !is_frozen(sandbox))
            pool_release(&sandbox->pool, block, old_size);
        return NULL;
    }
    if (is_frozen(sandbox) || sandbox->failure != ZM_OK)
        return NULL;
    /* A refusal ends the state for good, so the tighter limit of extra work does not apply. */
    sandbox->context->ignores_extra = true;
    size_t total = size < SIZE_MAX - sizeof(Serial) ? size + sizeof(Serial) : SIZE_MAX;
    Serial *moved = pool_resize(&sandbox->pool, block, old_size, total);
    sandbox->context->ignores_extra = false;
    if (moved && size == sandbox->refused) {
        sandbox->refused = 0;
    } else if (!moved) {
        /* Lua collects and asks again. If that fails too, no pcall may hide it. */
        sandbox->refused = size;
        sandbox->has_refused = true;
        if (sandbox->lua)
            hook_every_step(sandbox->lua);
    }
    if (moved && !block)
        *moved = sandbox->next_serial++;
    return moved ? moved + 1 : NULL;
}

/* Returns false once the sandbox is closing. */
static bool wait_a_tick(Sandbox *sandbox) {
    double deadline = clock_seconds() + TICK_SECONDS;
    while (!sandbox->closing && condition_wait_until(&sandbox->wake, &sandbox->lock, deadline))
        continue;
    return !sandbox->closing;
}

static void *watch(void *argument) {
    Sandbox *sandbox = argument;
    mutex_lock(&sandbox->lock);
    while (wait_a_tick(sandbox)) {
        if (is_frozen(sandbox))
            hook_every_step(sandbox->lua); /* at each tick, as Lua may overwrite its trap flag */
        else if (context_is_stopped(sandbox->context))
            atomic_store(&sandbox->frozen, true);
    }
    mutex_unlock(&sandbox->lock);
    return NULL;
}

/* Sandboxes on several threads share the budget's list. */
static Sandbox **lock_list(Budget *budget) {
    for (unsigned turns = 0; atomic_exchange(&budget->sandboxes_locked, true);)
        thread_spin(&turns);
    return &budget->watched_sandboxes;
}

static void unlock_list(Budget *budget) { atomic_store(&budget->sandboxes_locked, false); }

static void start_watchdog(Sandbox *sandbox) {
    sandbox->closing = false;
    sandbox->watched = thread_start(&sandbox->watchdog, watch, sandbox);
    if (!sandbox->watched)
        return;
    Sandbox **first = lock_list(sandbox->context->budget);
    sandbox->next = *first;
    *first = sandbox;
    unlock_list(sandbox->context->budget);
}

static void stop_watchdog(Sandbox *sandbox) {
    mutex_lock(&sandbox->lock);
    sandbox->closing = true;
    condition_wake_one(&sandbox->wake);
    mutex_unlock(&sandbox->lock);
    thread_join(&sandbox->watchdog);
    sandbox->watched = false;
    Sandbox **link = lock_list(sandbox->context->budget);
    while (*link != sandbox)
        link = &(*link)->next;
    *link = sandbox->next;
    unlock_list(sandbox->context->budget);
}

static void on_hook(lua_State *lua, lua_Debug *event) {
    (void)event;
    Sandbox *sandbox = sandbox_of(lua);
    sandbox_poll(lua);
    if (++sandbox->events == EVENTS_BEFORE_WATCHDOG)
        start_watchdog(sandbox);
    /* The watchdog cannot know which coroutine is running, so each of those keeps its hook. */
    if (lua == sandbox->lua && sandbox->events >= EVENTS_BEFORE_WATCHDOG && !sandbox->keeps_hook)
        lua_sethook(lua, on_hook, sandbox->watched ? 0 : LUA_MASKCOUNT, POLL_STEPS);
}

void sandbox_track_lines(Sandbox *sandbox, bool tracks) {
    sandbox->keeps_hook = tracks;
    if (tracks)
        sandbox_hook_polls(sandbox->lua);
}

void sandbox_end_question(Budget *budget) {
    for (Sandbox *sandbox; (sandbox = budget->watched_sandboxes);) {
        stop_watchdog(sandbox);
        atomic_store(&sandbox->frozen, false);
        sandbox->events = 0;
        sandbox_hook_polls(sandbox->lua);
    }
}

zm_status sandbox_new(Context *context, Sandbox **out) {
    *out = NULL;
    Sandbox *sandbox = memory_new(context, 1, sizeof *sandbox);
    if (!sandbox)
        return ZM_LIMIT;
    sandbox->context = sandbox->pool.context = context;
    sandbox->name = "";
    condition_init(&sandbox->wake);
    zm_status status = ZM_LIMIT;
    sandbox->lua = lua_newstate(allocate, sandbox);
    if (sandbox->lua) {
        *(Sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
        sandbox_hook_polls(sandbox->lua);
        status = sandbox_protect(sandbox, sandbox_open_libraries, NULL);
    }
    if (status == ZM_OK)
        *out = sandbox;
    else
        sandbox_free(sandbox);
    return status;
}

void sandbox_free(Sandbox *sandbox) {
    if (!sandbox)
        return;
    if (sandbox->watched)
        stop_watchdog(sandbox);
    if (sandbox->lua)
        lua_close(sandbox->lua);
    condition_destroy(&sandbox->wake);
    pool_free(&sandbox->pool);
    memory_free(sandbox->context, sandbox);
}

/* The line in a message that starts "name:line:", or 0. Lua shortens a long name to "...end". */
static uint64_t line_in_message(const char *message, const char *name) {
    enum { KEPT = LUA_IDSIZE - sizeof "..." };
    size_t length = strlen(name);
    if (length >= LUA_IDSIZE && strncmp(message, name, length) != 0 &&
        strncmp(message, "...", 3) == 0) {
        message += 3;
        name += length - KEPT;
        length = KEPT;
    }
    bool is_named = strncmp(message, name, length) == 0 && message[length] == ':';
    return is_named ? strtoull(message + length + 1, NULL, 10) : 0;
}

/* Kept out of line, since sandbox_outcome runs after every call. */
__attribute__((noinline)) static zm_status describe_error(Sandbox *sandbox) {
    Context *context = sandbox->context;
    lua_State *lua = sandbox->lua;
    if (lua_type(lua, -1) == LUA_TSTRING)
        context_say(context, "%s", lua_tostring(lua, -1));
    else if (lua_type(lua, -1) == LUA_TNUMBER)
        context_say(context, "error(%.14g) was called", lua_tonumber(lua, -1));
    else
        context_say(context, "error was called with a %s value: give it a message",
                    luaL_typename(lua, -1));
    context_place(context, sandbox->name, line_in_message(context->error.message, sandbox->name));
    return ZM_BAD_INPUT;
}

zm_status sandbox_outcome(Sandbox *sandbox, int code) {
    if (code == LUA_ERRMEM && sandbox->has_refused) /* Lua does not always ask again */
        sandbox->refused = SIZE_MAX;
    /* By now the watchdog or the hook polls, and each call need not read the clock. */
    if (code == LUA_OK && sandbox->events >= EVENTS_BEFORE_WATCHDOG && !has_stopped(sandbox))
        return ZM_OK;
    zm_status status = sandbox_is_stopping(sandbox) ? settle_failure(sandbox)
                       : code == LUA_OK             ? ZM_OK
                                                    : describe_error(sandbox);
    if (code != LUA_OK)
        lua_pop(sandbox->lua, 1);
    return status;
}

/* As sandbox_outcome, for a call whose results start above `base`. */
static zm_status finish_call(Sandbox *sandbox, int base, int code) {
    zm_status status = sandbox_outcome(sandbox, code);
    if (status != ZM_OK)
        lua_settop(sandbox->lua, base);
    return status;
}

zm_status sandbox_call(Sandbox *sandbox, int arguments, int results) {
    int base = lua_gettop(sandbox->lua) - arguments - 1;
    return finish_call(sandbox, base, lua_pcall(sandbox->lua, arguments, results, 0));
}

zm_status sandbox_protect(Sandbox *sandbox, lua_CFunction function, void *data) {
    lua_pushcfunction(sandbox->lua, function);
    lua_pushlightuserdata(sandbox->lua, data);
    return sandbox_call(sandbox, 1, LUA_MULTRET);
}

zm_status sandbox_load(Sandbox *sandbox, const char *name, const char *source, size_t length) {
    char chunk_name[MESSAGE_SIZE];
    snprintf(chunk_name, sizeof chunk_name, "@%s", name);
    sandbox->name = name;
    int base = lua_gettop(sandbox->lua);
    return finish_call(sandbox, base,
                       luaL_loadbufferx(sandbox->lua, source, length, chunk_name, "t"));
}
