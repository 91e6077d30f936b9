#include "os/confinement.h"

zm_status confinement_check(Context *context, Access access, const char *subject) {
    static const char *const refusals[] = {
        [ACCESS_READ] = ("reading files: write the contents in the question, or send them as "
                         "standard input, which is named -"),
        [ACCESS_WRITE] = "writing files: ask without one, and take the answer as it is printed",
        [ACCESS_PROCESS] = "starting programs: ask without one, or ask on your own computer",
        [ACCESS_COMPILER] = "compiling C: use rules in Lua, or ask on your own computer"};
    if (is_confined(context))
        return fail_input(context, "%.1000s: the host forbids %s", subject, refusals[access]);
    if (HAS_PROCESSES || access < ACCESS_PROCESS)
        return ZM_OK;
    return fail_limit(
        context,
        "%.1000s: the WebAssembly build cannot %s: use the native command zermelo, which "
        "runs on Linux",
        subject, access == ACCESS_PROCESS ? "start a program" : "compile C");
}
