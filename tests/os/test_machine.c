/* The limits of cgroups, on mock trees of /proc and /sys in the working folder. */
#include "os/machine.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void put(const char *path, const char *text) {
    char folder[256];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    write_file(path, text);
}

static void put_process(const char *membership, const char *mounts) {
    put("proc/self/cgroup", membership);
    put("proc/self/mountinfo", mounts);
}

static void the_tightest_ancestor_limits_a_unified_cgroup(void **state) {
    (void)state;
    put_process("0::/job/step\n", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                  "30 22 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
    put("cg/job/step/memory.max", "max\n");
    put("cg/job/memory.max", "536870912\n");
    put("cg/memory.max", "999999999999\n");
    put("cg/job/cpu.max", "250000 100000\n");
    put("cg/job/step/cpu.max", "max 100000\n");
    assert_int_equal(cgroup_memory_limit("."), 536870912);
    assert_int_equal(cgroup_core_limit("."), 3);
    put("cg/job/step/memory.high", "1024\n");
    assert_int_equal(cgroup_memory_limit("."), 1024);
    put("proc/self/cgroup", "0::/other\n");
    assert_int_equal(cgroup_core_limit("."), UINT64_MAX);
}

static void the_older_hierarchies_are_found_where_they_are_mounted(void **state) {
    (void)state;
    put_process("6:cpuset:/x\n5:cpu,cpuacct:/slurm/job\n4:memory:/slurm\n1:name=systemd:/x\n",
                "31 30 0:27 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
                "32 30 0:28 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
                "33 30 0:29 / /my\\040memory rw - cgroup none rw,memory\n");
    put("my memory/slurm/memory.limit_in_bytes", "4096\n");
    put("cg/cpu,cpuacct/slurm/job/cpu.cfs_quota_us", "-1\n");
    put("cg/cpu,cpuacct/slurm/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cgroup_memory_limit("."), 4096);
    assert_int_equal(cgroup_core_limit("."), UINT64_MAX);
    put("cg/cpu,cpuacct/slurm/cpu.cfs_quota_us", "100000\n");
    put("cg/cpu,cpuacct/slurm/cpu.cfs_period_us", "50000\n");
    assert_int_equal(cgroup_core_limit("."), 2);
}

static void a_container_inherits_a_limit_from_above_its_mount(void **state) {
    (void)state;
    put_process("4:memory:/pod/box/task\n",
                "33 30 0:29 /pod/box /cg/memory ro - cgroup cgroup rw,memory\n"
                "34 30 0:29 /pod/bo /neighbour ro - cgroup cgroup rw,memory\n");
    put("neighbour/memory.limit_in_bytes", "1\n");
    put("cg/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("cg/memory/memory.stat", "cache 0\nhierarchical_memory_limit 8192\n"
                                 "hierarchical_memsw_limit 5\n");
    assert_int_equal(cgroup_memory_limit("."), 8192);
    put("cg/memory/task/memory.limit_in_bytes", "4096\n");
    assert_int_equal(cgroup_memory_limit("."), 4096);
}

static void a_hybrid_has_each_controller_in_one_hierarchy(void **state) {
    (void)state;
    put_process("2:cpu:/a\n0::/b\n", "31 30 0:27 / /cg/unified rw - cgroup2 cgroup2 rw\n"
                                     "32 30 0:28 / /cg/cpu rw - cgroup cgroup rw,cpu\n");
    put("cg/unified/b/memory.max", "4096\n");
    put("cg/cpu/a/cpu.cfs_quota_us", "400000\n");
    put("cg/cpu/a/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cgroup_memory_limit("."), 4096);
    assert_int_equal(cgroup_core_limit("."), 4);
}

static void a_mount_from_another_namespace_gives_its_top(void **state) {
    (void)state;
    put_process("0::/\n", "31 30 0:27 /.. /cg rw - cgroup2 cgroup2 rw\n");
    put("cg/memory.max", "4096\n");
    assert_int_equal(cgroup_memory_limit("."), 4096);
}

static void nonsense_is_no_limit(void **state) {
    (void)state;
    assert_int_equal(cgroup_memory_limit("."), UINT64_MAX);
    put_process("nonsense", "31 30 0:27 / /cg rw - cgroup2 cgroup2 rw\n");
    assert_int_equal(cgroup_memory_limit("."), UINT64_MAX);
    put_process("0::/\n", " - cgroup2\n1 - cgroup2 a b\n1 2 3 \\ \\0 - cgroup2 a b");
    assert_int_equal(cgroup_memory_limit("."), UINT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_tightest_ancestor_limits_a_unified_cgroup),
                                       TEST(the_older_hierarchies_are_found_where_they_are_mounted),
                                       TEST(a_container_inherits_a_limit_from_above_its_mount),
                                       TEST(a_hybrid_has_each_controller_in_one_hierarchy),
                                       TEST(a_mount_from_another_namespace_gives_its_top),
                                       TEST(nonsense_is_no_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
