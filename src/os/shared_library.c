#include "os/shared_library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* The system's library comes first. Python's wheel carries a copy, beside the file that holds this
 * code, under a name that no other package asks for. */
static zm_status load(Context *context, const char *file, void **out) {
    if ((*out = dlopen(file, RTLD_LAZY | RTLD_NODELETE)))
        return ZM_OK;
    Error before = context->error;
    context_say(context, "%s", dlerror());
    char copy[PATH_SIZE];
    snprintf(copy, sizeof copy, "$ORIGIN/zermelo-%s", file);
    if (!(*out = dlopen(copy, RTLD_LAZY | RTLD_NODELETE)))
        return ZM_LIMIT;
    context->error = before;
    return ZM_OK;
}

zm_status shared_library_load(Context *context, const char *file, const Symbol *symbols,
                              size_t count, void *table) {
    void *library;
    TRY(load(context, file, &library));
    zm_status status = ZM_OK;
    for (size_t i = 0; i < count && status == ZM_OK; i++) {
        void *address = dlsym(library, symbols[i].name);
        memcpy((char *)table + symbols[i].offset, &address, sizeof address);
        if (!address && !symbols[i].optional)
            status = fail_limit(context, "%s has no %s", file, symbols[i].name);
    }
    dlclose(library);
    return status;
}

void *shared_library_symbol(SharedLibrary *library, const char *name) {
    return dlsym(library, name);
}

bool shared_library_defines(SharedLibrary *library, const char *name) {
    const void *address = dlsym(library, name);
    return address && address != dlsym(RTLD_DEFAULT, name);
}

void shared_library_close(SharedLibrary *library) {
    if (library)
        dlclose(library);
}
