/* A host that uses GMP itself, with memory functions of its own. They also show that GMP takes no
 * more than the library tries for. */
#include "base/memory.h"
#include "expr/real.h"
#include "support/ask.h"

#include <stdlib.h>

static size_t held, most_held;

static void *resize(void *block, size_t old_size, size_t size) {
    held += size - old_size;
    most_held = held > most_held ? held : most_held;
    return realloc(block, size);
}

static void *allocate(size_t size) { return resize(NULL, 0, size); }

static void release(void *block, size_t size) {
    held -= size;
    free(block);
}

static void needs_at_most(double bits, const char *question) {
    most_held = 0;
    ask("%s", question);
    assert_in_range(most_held, 1, (size_t)(bits / 8) * GMP_NUMBERS_HELD);
    assert_int_equal(held, 0);
}

static void the_hosts_functions_stay_and_the_estimates_hold(void **state) {
    (void)state;
    mp_set_memory_functions(allocate, resize, release);
    needs_at_most(1e7, "count paper-strip n=1..1000 --copies 1e6");
    needs_at_most(4.0 * REAL_MAX_BITS,
                  "count dot n=1 --where '(pow(3, 200000) / pow(5, 130000) + math.sqrt(2)) % "
                  "(pow(7, 100000) / pow(11, 80000)) * pow(13, 100000) ~= -1'");
    void *(*found)(size_t);
    mp_get_memory_functions(&found, NULL, NULL);
    assert_true(found == allocate);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_hosts_functions_stay_and_the_estimates_hold)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
