/* Runs a stranger's code in a child process, so that it can be stopped whatever it is doing, and
 * its crash is only a verdict. */
#ifndef VERIFIER_ISOLATION_H
#define VERIFIER_ISOLATION_H

#include "checker.h"

typedef void IsolatedCheck(void *user, const char *folder);

/* Returns only if `check` does, and then with its statement. With `wants_folder` it is given an
 * empty folder, which is removed afterwards with the files in it. */
void run_isolated(Checker *checker, IsolatedCheck *check, void *user, bool wants_folder);

#endif
