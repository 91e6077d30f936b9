/* Runs each target on its seeds, among which are the inputs that once broke it. */
#include "fuzz/target.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SEEDS = 200 };

static struct {
    char *bytes;
    size_t size;
} seeds[MOST_SEEDS];
static size_t seed_count;

static void keep_seed(const char *bytes, size_t size) {
    char *copy = seed_count < MOST_SEEDS ? malloc(size + 1) : NULL;
    if (!copy)
        abort();
    seeds[seed_count].bytes = memcpy(copy, bytes, size);
    seeds[seed_count++].size = size;
}

static void no_seed_breaks_its_target(void **state) {
    (void)state;
    for (const Target *const *target = all_targets; *target; target++) {
        print_message("%s\n", (*target)->name);
        target_seeds(*target, keep_seed);
        assert_true(seed_count > 0);
        while (seed_count) {
            seed_count--;
            target_run(*target, seeds[seed_count].bytes, seeds[seed_count].size);
            free(seeds[seed_count].bytes);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(no_seed_breaks_its_target)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
