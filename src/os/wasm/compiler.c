#include "os/compiler.h"

#include "os/confinement.h"

zm_status compiler_load(const Compilation *job, Text *log, Text *imports, SharedLibrary **out) {
    (void)imports;
    *out = NULL;
    return confinement_check(log->context, ACCESS_COMPILER, job->path);
}
