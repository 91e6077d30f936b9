/* The limits of control groups, which go into the machine's defaults of base/platform.h. */
#pragma once

#include <stdint.h>

/* The tightest limits on this process's cgroup and its ancestors, in version 1, 2 or a mix of both,
 * wherever they are mounted. `root` goes before every path that is read, those in /proc included.
 * UINT64_MAX where there is none. */
uint64_t cgroup_memory_limit(const char *root);
uint64_t cgroup_core_limit(const char *root);
