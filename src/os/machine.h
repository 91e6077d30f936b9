/* What the system lets this process use. */
#ifndef OS_MACHINE_H
#define OS_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* The cores in the affinity mask, within the cgroup's CPU quota. At least 1. */
int machine_cores(void);

/* Three quarters of the least of the physical memory, the cgroup's limit and the rlimits. */
size_t machine_default_memory(void);

/* The tightest limits on this process's cgroup and its ancestors, in version 1, 2 or a mix of both,
 * wherever they are mounted. `root` goes before every path that is read, those in /proc included.
 * UINT64_MAX where there is none. */
uint64_t cgroup_memory_limit(const char *root);
uint64_t cgroup_core_limit(const char *root);

#endif
