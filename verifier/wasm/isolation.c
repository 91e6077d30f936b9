/* WebAssembly has no processes. Lua rules run in this one, and heed the host by themselves. */
#include "../isolation.h"

void run_isolated(Checker *checker, IsolatedCheck *check, void *user, bool wants_folder) {
    if (wants_folder) {
        checker->line = 0;
        abandon(checker, FINDING_GAVE_UP,
                "the WebAssembly build cannot compile C: verify it with the native zermelo");
    }
    check(user, "");
}
