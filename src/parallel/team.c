#include "parallel/team.h"

#include "base/memory.h"

enum { TURNS_BEFORE_SLEEP = THREAD_PAUSES + 64 };

typedef struct MemberThread {
    Member member;
    Context context;
    Thread thread;
} MemberThread;

struct Team {
    MemberWork *work;
    void *shared;
    Context scope; /* the members' parent; it takes the first failure's error */
    zm_status status;
    Mutex lock;
    Condition wake;
    atomic_int arrived, sleepers;
    atomic_uint generation;
};

static bool must_wait(Team *team, unsigned generation) {
    return atomic_load(&team->generation) == generation && !atomic_load(&team->scope.stopped);
}

zm_status team_barrier(const Member *member) {
    Team *team = member->team;
    unsigned generation = atomic_load(&team->generation);
    if (atomic_fetch_add(&team->arrived, 1) + 1 == member->count) {
        atomic_store(&team->arrived, 0);
        atomic_store(&team->generation, generation + 1);
        if (atomic_load(&team->sleepers)) {
            mutex_lock(&team->lock);
            condition_wake_all(&team->wake);
            mutex_unlock(&team->lock);
        }
    }
    for (unsigned turns = 0; turns < TURNS_BEFORE_SLEEP && must_wait(team, generation);)
        thread_spin(&turns);
    if (must_wait(team, generation)) {
        mutex_lock(&team->lock);
        atomic_fetch_add(&team->sleepers, 1);
        while (must_wait(team, generation))
            condition_wait(&team->wake, &team->lock);
        atomic_fetch_sub(&team->sleepers, 1);
        mutex_unlock(&team->lock);
    }
    return atomic_load(&team->scope.stopped) ? context_poll(member->context) : ZM_OK;
}

static void *run_member(void *argument) {
    const Member *member = argument;
    Team *team = member->team;
    mutex_lock(&team->lock); /* held until the team's size is known */
    mutex_unlock(&team->lock);
    zm_status status = team->work(member, team->shared);
    if (status != ZM_OK) {
        mutex_lock(&team->lock);
        if (team->status == ZM_OK) {
            team->status = status;
            team->scope.error = member->context->error;
            atomic_store(&team->scope.stopped, true);
            condition_wake_all(&team->wake);
        }
        mutex_unlock(&team->lock);
    }
    return NULL;
}

static zm_status run(Context *context, int count, MemberWork *work, void *shared, bool is_deep) {
    MemberThread only,
        *threads = count > 1 ? memory_new(context, (size_t)count, sizeof *threads) : &only;
    if (!threads)
        return ZM_LIMIT;
    Team team = {.work = work, .shared = shared};
    condition_init(&team.wake);
    context_fork(&team.scope, context);

    mutex_lock(&team.lock);
    int size = 0;
    do {
        MemberThread *own = &threads[size];
        context_fork(&own->context, &team.scope);
        own->member = (Member){.context = &own->context, .team = &team, .index = size};
        if (size &&
            !(is_deep ? thread_start_deep : thread_start)(&own->thread, run_member, &own->member))
            break;
    } while (++size < count);
    for (int i = 0; i < size; i++)
        threads[i].member.count = size;
    mutex_unlock(&team.lock);

    threads[0].context.on_host_thread = context->on_host_thread;
    run_member(&threads[0].member);
    for (int i = 1; i < size; i++)
        thread_join(&threads[i].thread);
    if (threads != &only)
        memory_free(context, threads);
    condition_destroy(&team.wake);
    if (team.status != ZM_OK)
        context->error = team.scope.error;
    return team.status;
}

zm_status team_run(Context *context, int count, MemberWork *work, void *shared) {
    return run(context, count, work, shared, false);
}

zm_status team_run_deep(Context *context, int count, MemberWork *work, void *shared) {
    return run(context, count, work, shared, true);
}
