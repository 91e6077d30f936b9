/* Threads that work on one problem together. */
#pragma once

#include "base/context.h"
#include "os/thread.h"

typedef struct Team Team;

typedef struct Member {
    Context *context; /* its own, single-threaded */
    Team *team;
    int index, count; /* member 0 is the calling thread */
} Member;

typedef zm_status MemberWork(const Member *member, void *shared);

/* Runs `work` on `count` threads, or on fewer if the system will not start so many, and waits for
 * them. The first failure stops the others at their next poll or barrier, and is the result. */
zm_status team_run(Context *context, int count, MemberWork *work, void *shared);

/* The same with stacks as large as the main thread's, for work that calls a user's rules. */
zm_status team_run_deep(Context *context, int count, MemberWork *work, void *shared);

/* Waits until every member is here, spinning briefly and then sleeping. Writes before it are seen
 * after it. It fails once a member has failed, and the caller then returns that status. */
zm_status team_barrier(const Member *member);
