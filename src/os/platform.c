/* The clock and the pages of base/platform.h. machine.c has the rest. */
#include "base/platform.h"

#include <sys/mman.h>
#include <time.h>

enum { HUGE_PAGES_SIZE = 4 << 20 };

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *finish_mapping(void *pages, size_t size) {
    if (pages == MAP_FAILED)
        return NULL;
    if (size >= HUGE_PAGES_SIZE)
        madvise(pages, size, MADV_HUGEPAGE);
    return pages;
}

void *pages_map(size_t size) {
    return finish_mapping(
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
}

void *pages_grow(void *pages, size_t size, size_t new_size) {
    return finish_mapping(mremap(pages, size, new_size, MREMAP_MAYMOVE), new_size);
}

void pages_unmap(void *pages, size_t size) { munmap(pages, size); }
