#include "os/machine.h"

#include "base/platform.h"
#include "os/descriptor.h"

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

/* UINT64_MAX where it is missing, "max" or negative. */
static uint64_t leading_number(const char *word) {
    return *word >= '0' && *word <= '9' ? strtoull(word, NULL, 10) : UINT64_MAX;
}

static uint64_t read_number(const char *folder, const char *name, int index) {
    char path[PATH_SIZE + 32], text[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    read_small_file(path, text, sizeof text);
    const char *word = text;
    for (; index > 0; index--) {
        word += strcspn(word, " ");
        word += strspn(word, " ");
    }
    return leading_number(word);
}

/* In version 1 this tells of the ancestors that a container's mount leaves out. */
static uint64_t inherited_memory(const char *folder) {
    static const char key[] = "hierarchical_memory_limit ";
    char path[PATH_SIZE + 32], text[4096];
    snprintf(path, sizeof path, "%s/memory.stat", folder);
    read_small_file(path, text, sizeof text);
    const char *line = strstr(text, key);
    return line ? leading_number(line + strlen(key)) : UINT64_MAX;
}

static uint64_t folder_memory(const char *folder, bool unified) {
    if (unified)
        return least(read_number(folder, "memory.max", 0), read_number(folder, "memory.high", 0));
    return least(read_number(folder, "memory.limit_in_bytes", 0), inherited_memory(folder));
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

/* Finds this process's group. A line is "ID:CONTROLLERS:PATH", and the unified hierarchy's, which a
 * `controller` of "" asks for, has no controllers. */
static bool find_group(const char *membership, const char *controller, char group[PATH_SIZE]) {
    for (const char *line = membership; *line; line += *line == '\n') {
        const char *list = line + strcspn(line, ":\n");
        const char *path = *list == ':' ? list + 1 + strcspn(list + 1, ":\n") : list;
        line += strcspn(line, "\n");
        if (*path == ':' && lists_controller(list + 1, controller))
            return snprintf(group, PATH_SIZE, "%.*s", (int)(line - path - 1), path + 1) < PATH_SIZE;
    }
    return false;
}

/* A hierarchy, from its group `top` down, as it appears at `point`. */
typedef struct Mount {
    char top[PATH_SIZE], point[PATH_SIZE];
    bool unified;
} Mount;

/* mountinfo writes a blank as \040. */
static void decode_octal(char *text) {
    const char *from = text;
    do {
        bool coded = *from == '\\' && strspn(from + 1, "01234567") >= 3;
        *text = (char)(coded ? (from[1] & 7) << 6 | (from[2] & 7) << 3 | (from[3] & 7) : *from);
        from += coded ? 4 : 1;
    } while (*text++);
}

/* A line is "ID PARENT DEVICE TOP POINT ... - TYPE SOURCE OPTIONS". Returns whether the mount may
 * have the controller. */
static bool read_mount(const char *line, const char *controller, Mount *out) {
    char type[16], options[256];
    const char *rest = strstr(line, " - cgroup");
    if (!rest || sscanf(rest, " - %15s %*s %255s", type, options) != 2 ||
        sscanf(line, "%*s %*s %*s %1023s %1023s", out->top, out->point) != 2)
        return false;
    decode_octal(out->top);
    decode_octal(out->point);
    out->unified = !strcmp(type, "cgroup2");
    return out->unified || lists_controller(options, controller);
}

/* The group's path from the mount's top, or NULL if the mount does not hold it. */
static const char *path_below(const char *group, const char *top) {
    size_t length = strcmp(top, "/") ? strlen(top) : 0;
    bool is_below = !strncmp(group, top, length) && (!group[length] || group[length] == '/');
    return is_below ? group + length : NULL;
}

/* The tightest limit from the group at `below` up to the mount's top. */
static uint64_t branch_limit(const char *root, const Mount *mount, const char *below,
                             FolderLimit *limit_of) {
    char folder[PATH_SIZE];
    if (snprintf(folder, sizeof folder, "%s%s%s", root, mount->point,
                 strcmp(below, "/") ? below : "") >= PATH_SIZE)
        return UINT64_MAX;
    char *branch = folder + strlen(root) + strlen(mount->point);
    uint64_t limit = limit_of(folder, mount->unified);
    for (char *slash; (slash = strrchr(branch, '/'));) {
        *slash = '\0';
        limit = least(limit, limit_of(folder, mount->unified));
    }
    return limit;
}

/* A namespace may hide how the group's path meets a mount's. If no mount is seen to hold the group,
 * their tops stand for it. */
static uint64_t cgroup_limit(const char *root, const char *controller, FolderLimit *limit_of) {
    char path[PATH_SIZE], membership[MEMBERSHIP_SIZE], group[PATH_SIZE], line[3 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    read_small_file(path, membership, sizeof membership);
    bool unified = !find_group(membership, controller, group);
    if (unified && !find_group(membership, "", group))
        return UINT64_MAX;
    snprintf(path, sizeof path, "%s/proc/self/mountinfo", root);
    FILE *mounts = fopen(path, "re");
    if (!mounts)
        return UINT64_MAX;
    uint64_t limit = UINT64_MAX, of_tops = UINT64_MAX;
    bool held = false;
    while (fgets(line, sizeof line, mounts)) {
        Mount mount;
        if (!read_mount(line, controller, &mount) || mount.unified != unified)
            continue;
        const char *below = path_below(group, mount.top);
        held |= below != NULL;
        if (below)
            limit = least(limit, branch_limit(root, &mount, below, limit_of));
        else
            of_tops = least(of_tops, branch_limit(root, &mount, "", limit_of));
    }
    fclose(mounts);
    return held ? limit : of_tops;
}

uint64_t cgroup_memory_limit(const char *root) {
    return cgroup_limit(root, "memory", folder_memory);
}

uint64_t cgroup_core_limit(const char *root) { return cgroup_limit(root, "cpu", folder_cores); }

static long allowed_cores(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int machine_cores(void) {
    long allowed = allowed_cores();
    uint64_t cores = allowed > 1 ? least((uint64_t)allowed, cgroup_core_limit("")) : 1;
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
    limit = least(limit, cgroup_memory_limit(""));
    limit = least(limit, resource_limit(RLIMIT_AS));
    limit = least(limit, resource_limit(RLIMIT_DATA));
    limit = least(limit, resource_limit(RLIMIT_RSS));
    return (size_t)(least(limit, SIZE_MAX) / 4 * 3);
}
