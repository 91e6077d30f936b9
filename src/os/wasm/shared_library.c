/* The libraries are part of the module, and nothing else can be loaded. */
#include "os/shared_library.h"

#include <string.h>

zm_status shared_library_load(Context *context, const char *file, const Symbol *symbols,
                              size_t count, void *table) {
    (void)context, (void)file;
    for (size_t i = 0; i < count; i++)
        memcpy((char *)table + symbols[i].offset, &symbols[i].address, sizeof symbols[i].address);
    return ZM_OK;
}

void *shared_library_symbol(SharedLibrary *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

bool shared_library_defines(SharedLibrary *library, const char *name) {
    return shared_library_symbol(library, name);
}

void shared_library_close(SharedLibrary *library) { (void)library; }
