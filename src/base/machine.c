#include "base/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_SIZE = 1024, MEMBERSHIP_SIZE = 4096 };

/* Code, libraries and stacks, which an rlimit counts and the budget does not. */
static const uint64_t ADDRESS_OVERHEAD = UINT64_C(24) << 20;

typedef uint64_t FolderLimit(const char *folder, bool unified);

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static void read_small_file(const char *path, char *text, size_t room) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, room - 1);
    text[size > 0 ? size : 0] = '\0';
    if (file >= 0)
        close(file);
}

/* The file's number at `index`, or UINT64_MAX where it is missing, "max" or negative. */
static uint64_t read_number(const char *folder, const char *name, int index) {
    char path[PATH_SIZE + 32], text[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    read_small_file(path, text, sizeof text);
    const char *word = text;
    for (; index > 0; index--) {
        word += strcspn(word, " ");
        word += strspn(word, " ");
    }
    return *word >= '0' && *word <= '9' ? strtoull(word, NULL, 10) : UINT64_MAX;
}

static uint64_t folder_memory(const char *folder, bool unified) {
    if (unified)
        return least(read_number(folder, "memory.max", 0), read_number(folder, "memory.high", 0));
    return read_number(folder, "memory.limit_in_bytes", 0);
}

static uint64_t folder_cores(const char *folder, bool unified) {
    uint64_t quota = read_number(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota == UINT64_MAX)
        return UINT64_MAX;
    uint64_t period = read_number(folder, unified ? "cpu.max" : "cpu.cfs_period_us", unified);
    return period && period != UINT64_MAX ? (quota + period - 1) / period : UINT64_MAX;
}

static bool lists_controller(const char *list, const char *controller) {
    for (;; list++) {
        size_t length = strcspn(list, ",:");
        if (length == strlen(controller) && !memcmp(list, controller, length))
            return true;
        list += length;
        if (*list != ',')
            return false;
    }
}

/* A line is "ID:CONTROLLERS:PATH", and the unified hierarchy's has no controllers. */
static uint64_t line_limit(const char *line, const char *root, const char *controller,
                           FolderLimit *limit_of) {
    const char *list = line + strcspn(line, ":\n");
    const char *path = *list == ':' ? list + 1 + strcspn(list + 1, ":\n") : list;
    if (*path != ':')
        return UINT64_MAX;
    bool unified = path == list + 1;
    if (!unified && !lists_controller(list + 1, controller))
        return UINT64_MAX;
    char folder[PATH_SIZE];
    int top = snprintf(folder, sizeof folder, "%s/%s", root, unified ? "." : controller);
    if (top < 0 || top >= PATH_SIZE)
        return UINT64_MAX;
    snprintf(folder + top, sizeof folder - (size_t)top, "%.*s", (int)strcspn(path + 1, "\n"),
             path + 1);
    uint64_t limit = limit_of(folder, unified);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        limit = least(limit, limit_of(folder, unified));
    }
    return limit;
}

static uint64_t cgroup_limit(const char *membership, const char *root, const char *controller,
                             FolderLimit *limit_of) {
    uint64_t limit = UINT64_MAX;
    for (const char *line = membership; *line;) {
        limit = least(limit, line_limit(line, root, controller, limit_of));
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return limit;
}

uint64_t cgroup_memory_limit(const char *membership, const char *root) {
    return cgroup_limit(membership, root, "memory", folder_memory);
}

uint64_t cgroup_core_limit(const char *membership, const char *root) {
    return cgroup_limit(membership, root, "cpu", folder_cores);
}

static uint64_t own_cgroup_limit(uint64_t (*limit_of)(const char *, const char *)) {
    char membership[MEMBERSHIP_SIZE];
    read_small_file("/proc/self/cgroup", membership, sizeof membership);
    return limit_of(membership, "/sys/fs/cgroup");
}

static long allowed_cores(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int machine_cores(void) {
    long allowed = allowed_cores();
    uint64_t cores =
        allowed > 1 ? least((uint64_t)allowed, own_cgroup_limit(cgroup_core_limit)) : 1;
    return cores > 1 ? (int)cores : 1;
}

static uint64_t resource_limit(unsigned resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return limit.rlim_cur - least(ADDRESS_OVERHEAD, limit.rlim_cur / 2);
}

size_t machine_default_memory(void) {
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    limit = least(limit, own_cgroup_limit(cgroup_memory_limit));
    limit = least(limit, resource_limit(RLIMIT_AS));
    limit = least(limit, resource_limit(RLIMIT_DATA));
    limit = least(limit, resource_limit(RLIMIT_RSS));
    return (size_t)(limit / 4 * 3);
}
