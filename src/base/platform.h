/* The little that base/ needs of the system. os/ defines it. */
#pragma once

#include <stddef.h>

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* Is called at each poll. Where no thread and no signal can call zm_cancel, the host does it here.
 */
void machine_attend(void);

/* The cores in the affinity mask, within the cgroup's CPU quota. At least 1. */
int machine_cores(void);

/* Three quarters of the least of the physical memory, the cgroup's limit and the rlimits. */
size_t machine_default_memory(void);

/* Zero pages that cost nothing until they are touched, and grow without a copy. Each gives NULL if
 * it fails, and a system without such pages always does. */
void *pages_map(size_t size);
void *pages_grow(void *pages, size_t size, size_t new_size);
void pages_unmap(void *pages, size_t size);
