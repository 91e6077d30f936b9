#include "base/machine.h"
#include "support/support.h"

#include <sys/stat.h>

static void the_tightest_ancestor_limits_a_unified_cgroup(void **state) {
    (void)state;
    assert_int_equal(mkdir("job", 0700) | mkdir("job/step", 0700), 0);
    write_file("job/step/memory.max", "max\n");
    write_file("job/memory.max", "536870912\n");
    write_file("memory.max", "999999999999\n");
    write_file("job/cpu.max", "250000 100000\n");
    write_file("job/step/cpu.max", "max 100000\n");
    assert_int_equal(cgroup_memory_limit("0::/job/step\n", "."), 536870912);
    assert_int_equal(cgroup_core_limit("0::/job/step\n", "."), 3);
    write_file("job/step/memory.high", "1024\n");
    assert_int_equal(cgroup_memory_limit("0::/job/step\n", "."), 1024);
    assert_int_equal(cgroup_core_limit("0::/other\n", "."), UINT64_MAX);
}

static void the_older_hierarchies_are_read_too(void **state) {
    (void)state;
    const char *membership = "5:cpu,cpuacct:/\n4:memory:/slurm\n1:name=systemd:/x\n";
    assert_int_equal(mkdir("memory", 0700) | mkdir("memory/slurm", 0700) | mkdir("cpu", 0700), 0);
    write_file("memory/slurm/memory.limit_in_bytes", "4096\n");
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    write_file("cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cgroup_memory_limit(membership, "."), 4096);
    assert_int_equal(cgroup_core_limit(membership, "."), UINT64_MAX);
    assert_int_equal(cgroup_memory_limit("nonsense", "."), UINT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_tightest_ancestor_limits_a_unified_cgroup),
                                       TEST(the_older_hierarchies_are_read_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
