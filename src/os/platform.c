/* The clock and the pages of base/platform.h. machine.c has the rest. */
#include "base/platform.h"

#include <stdint.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void machine_attend(void) {}

static void *finish_mapping(void *pages, size_t size) {
    if (pages == MAP_FAILED)
        return NULL;
    if (size >= HUGE_PAGE)
        madvise(pages, size, MADV_HUGEPAGE);
    return pages;
}

static char *map(size_t size) {
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/* Only aligned stretches can be huge pages, so a large mapping is cut from a larger one. */
void *pages_map(size_t size) {
    char *larger = size >= HUGE_PAGE ? map(size + HUGE_PAGE) : MAP_FAILED;
    if (larger == MAP_FAILED)
        return finish_mapping(map(size), size);
    size_t before = -(uintptr_t)larger % HUGE_PAGE, page = (size_t)sysconf(_SC_PAGESIZE);
    if (before)
        munmap(larger, before);
    munmap(larger + before + (size + page - 1) / page * page, HUGE_PAGE - before);
    return finish_mapping(larger + before, size);
}

void *pages_grow(void *pages, size_t size, size_t new_size) {
    return finish_mapping(mremap(pages, size, new_size, MREMAP_MAYMOVE), new_size);
}

void pages_unmap(void *pages, size_t size) { munmap(pages, size); }
