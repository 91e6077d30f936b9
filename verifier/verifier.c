#include "checks.h"
#include "scan.h"

static void check(Checker *checker) {
    if (setjmp(checker->ending))
        return;
    scan_open(checker);
    scan_line(checker, "game");
    if (scan_accept(checker, "dot"))
        verify_dot(checker);
    else if (scan_accept(checker, "catch-me"))
        verify_catch_me(checker);
    else if (scan_accept(checker, "cops"))
        verify_cops(checker);
    else if (scan_accept(checker, "rules"))
        verify_rules(checker);
    else
        verify_heap_game(checker);
    if (scan_next_line(checker))
        reject(checker, "the proof has ended before this line");
    checker->verdict->finding = FINDING_PROVED;
}

void verify_certificate(const VerifierHost *host, Verdict *verdict) {
    *verdict = (Verdict){.finding = FINDING_REJECTED};
    Checker checker = {.host = host, .verdict = verdict};
    check(&checker);
    release_all(&checker);

    /* The text quotes a stranger's words, and may go to a terminal. */
    for (char *at = verdict->text; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
}
