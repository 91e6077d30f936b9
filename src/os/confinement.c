#include "os/confinement.h"

zm_status confinement_check(Context *context, Access access, const char *subject) {
    static const char *const refusals[] = {
        [ACCESS_READ] = ("reading files: write the contents in the question, or send them as "
                         "standard input, which is named -"),
        [ACCESS_WRITE] = "writing files: ask without one, and take the answer as it is printed",
        [ACCESS_PROCESS] = "starting programs: ask without one, or ask on your own computer",
        [ACCESS_COMPILER] = "compiling C: use rules in Lua, or ask on your own computer"};
    if (!is_confined(context))
        return ZM_OK;
    return fail_input(context, "%.1000s: the host forbids %s", subject, refusals[access]);
}
