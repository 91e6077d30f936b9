#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static zm_solver *_Atomic watched;
static atomic_uint signals_begun, signals_ended;
static struct sigaction original;

static void on_interrupt(int number, siginfo_t *about, void *context) {
    signals_begun++;
    if (original.sa_flags & SA_SIGINFO)
        original.sa_sigaction(number, about, context);
    else
        original.sa_handler(number);
    zm_solver *solver = watched;
    if (solver)
        zm_cancel(solver);
    signals_ended++;
}

static bool is_ours(const struct sigaction *action) {
    return action->sa_flags & SA_SIGINFO && action->sa_sigaction == on_interrupt;
}

void interrupt_begin(Interrupt *interrupt, zm_solver *solver) {
    interrupt->signals_before = signals_ended;
    interrupt->outer = atomic_exchange(&watched, solver);
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) != 0 || is_ours(&action) || action.sa_handler == SIG_IGN ||
        action.sa_handler == SIG_DFL)
        return;
    original = action;
    action.sa_sigaction = on_interrupt;
    action.sa_flags |= SA_SIGINFO;
    sigaction(SIGINT, &action, NULL);
}

bool interrupt_end(const Interrupt *interrupt) {
    struct sigaction action;
    if (!interrupt->outer && sigaction(SIGINT, NULL, &action) == 0 && is_ours(&action))
        sigaction(SIGINT, &original, NULL);
    watched = interrupt->outer;
    /* A handler on another thread may still hold the solver. */
    while (signals_ended != signals_begun)
        continue;
    return signals_ended != interrupt->signals_before;
}
