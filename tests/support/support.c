#include "support/support.h"

#include "engines/tuning.h"

#include <fnmatch.h>
#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Fixture {
    Context context;
    Budget budget;
    char folder[PATH_MAX];
} Fixture;

static Fixture fixture;

#ifdef __SANITIZE_THREAD__
/* ThreadSanitizer follows longjmp(), but not these forms of it, which Lua and C rules use.
 * It would count the frames that they leave as still open, and give up at 65,536. */
#define AS_LONGJMP(name)                                                                           \
    __attribute__((visibility("default"))) _Noreturn void name(jmp_buf to, int value);             \
    void name(jmp_buf to, int value) { longjmp(to, value); }
AS_LONGJMP(__longjmp_chk)
AS_LONGJMP(_longjmp)
#endif

/* ZERMELO_CASES is a pattern, such as *threads*, for the names of the cases to run. */
__attribute__((constructor)) static void choose_cases(void) {
    cmocka_set_test_filter(getenv("ZERMELO_CASES"));
}

int test_begin(void **state) {
    const char *temporary = getenv("TMPDIR");
    context_init(&fixture.context, &fixture.budget);
    snprintf(fixture.folder, PATH_MAX, "%s/zermelo-test-XXXXXX", temporary ? temporary : "/tmp");
    *state = &fixture;
    return mkdtemp(fixture.folder) ? chdir(fixture.folder) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int test_end(void **state) {
    (void)state;
    if (chdir("/") != 0 || nftw(fixture.folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        return -1;
    size_t leaked = atomic_load(&fixture.budget.memory_used);
    if (leaked)
        print_error("%zu bytes were not freed\n", leaked);
    return leaked ? -1 : 0;
}

bool build_takes(const char *words) {
    static const char *const native[] = {"*.[cC]", "*.c[ ']*", "*stone-game-c *",
                                         "*--compile always*", "*--program*"};
    for (size_t i = 0; !HAS_PROCESSES && i < COUNT_OF(native); i++)
        if (fnmatch(native[i], words, 0) == 0)
            return false;
    return true;
}

void tune_searches(const SearchTuning *tuning) {
    static SearchTuning copy;
    if (tuning)
        copy = *tuning;
    fixture.budget.host.search_tuning = tuning ? &copy : NULL;
}

const SearchTuning *present_tuning(void) { return fixture.budget.host.search_tuning; }

void expect_part(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "NULL");
        _fail(file, line);
    }
}

void expect_status(const Context *context, zm_status status, zm_status expected, const char *part,
                   const char *file, int line) {
    if (status != expected) {
        print_error("status %d, expected %d: %s\n", status, expected, context->error.message);
        _fail(file, line);
    }
    expect_part(context->error.message, part, file, line);
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    assert_non_null(bytes);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}
