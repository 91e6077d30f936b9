#include "os/team.h"

#include "base/memory.h"

#include <sched.h>
#include <signal.h>

enum { STACK_SIZE = 1 << 20, PAUSES = 512, TURNS_BEFORE_SLEEP = PAUSES + 64 };

typedef struct Seat {
    Member member;
    Context context;
    pthread_t thread;
} Seat;

struct Team {
    MemberWork *work;
    void *shared;
    Context scope; /* the members' parent; it takes the first failure's message */
    zm_status status;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_int arrived, sleepers;
    atomic_uint generation;
};

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void thread_spin(unsigned *turns) {
    if (++*turns > PAUSES) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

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
            pthread_mutex_lock(&team->lock);
            pthread_cond_broadcast(&team->wake);
            pthread_mutex_unlock(&team->lock);
        }
    }
    for (unsigned turns = 0; turns < TURNS_BEFORE_SLEEP && must_wait(team, generation);)
        thread_spin(&turns);
    if (must_wait(team, generation)) {
        pthread_mutex_lock(&team->lock);
        atomic_fetch_add(&team->sleepers, 1);
        while (must_wait(team, generation))
            pthread_cond_wait(&team->wake, &team->lock);
        atomic_fetch_sub(&team->sleepers, 1);
        pthread_mutex_unlock(&team->lock);
    }
    return atomic_load(&team->scope.stopped) ? context_poll(member->context) : ZM_OK;
}

static void *run_member(void *argument) {
    const Member *member = argument;
    Team *team = member->team;
    pthread_mutex_lock(&team->lock); /* held until the team's size is known */
    pthread_mutex_unlock(&team->lock);
    zm_status status = team->work(member, team->shared);
    if (status != ZM_OK) {
        pthread_mutex_lock(&team->lock);
        if (team->status == ZM_OK) {
            team->status = status;
            context_say(&team->scope, "%s", member->context->error.message);
            atomic_store(&team->scope.stopped, true);
            pthread_cond_broadcast(&team->wake);
        }
        pthread_mutex_unlock(&team->lock);
    }
    return NULL;
}

zm_status team_run(Context *context, int count, MemberWork *work, void *shared) {
    Seat only, *seats = count > 1 ? memory_new(context, (size_t)count, sizeof *seats) : &only;
    if (!seats)
        return ZM_LIMIT;
    Team team = {.work = work,
                 .shared = shared,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .wake = PTHREAD_COND_INITIALIZER};
    context_fork(&team.scope, context);

    pthread_mutex_lock(&team.lock);
    int size = 0;
    do {
        Seat *seat = &seats[size];
        context_fork(&seat->context, &team.scope);
        seat->member = (Member){.context = &seat->context, .team = &team, .index = size};
        if (size && !thread_start(&seat->thread, run_member, &seat->member))
            break;
    } while (++size < count);
    for (int i = 0; i < size; i++)
        seats[i].member.count = size;
    pthread_mutex_unlock(&team.lock);

    seats[0].context.on_host_thread = context->on_host_thread;
    run_member(&seats[0].member);
    for (int i = 1; i < size; i++)
        pthread_join(seats[i].thread, NULL);
    if (seats != &only)
        memory_free(context, seats);
    pthread_cond_destroy(&team.wake);
    pthread_mutex_destroy(&team.lock);
    if (team.status != ZM_OK)
        context_say(context, "%s", team.scope.error.message);
    return team.status;
}
