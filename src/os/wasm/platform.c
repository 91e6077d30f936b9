/* base/platform.h in WebAssembly, which has one core, and one heap whose pages cannot be given
 * back. web/emscripten/imports.js has the clock and machine_attend. */
#include "base/platform.h"

int machine_cores(void) { return 1; }

/* Half of the addresses, since blocks that were freed leave gaps. */
size_t machine_default_memory(void) { return (size_t)2 << 30; }

void *pages_map(size_t size) {
    (void)size;
    return NULL;
}

void *pages_grow(void *pages, size_t size, size_t new_size) {
    (void)pages, (void)size, (void)new_size;
    return NULL;
}

void pages_unmap(void *pages, size_t size) { (void)pages, (void)size; }
