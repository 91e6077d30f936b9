/* Rules files: reads the rules and their values, and has them replayed. */
#include "checks.h"
#include "isolation.h"
#include "replay.h"

#include <string.h>

static Token read_source(Checker *checker) {
    char *source = allocate(checker, 1, 1);
    size_t size = 0, first_line = 0, last_line = 0;
    for (;;) {
        const char *at = checker->at;
        size_t line = checker->line;
        if (!scan_next_line(checker) || *checker->at != '|') {
            checker->at = at;
            checker->line = line;
            break;
        }
        if (checker->at[-1] != '\n') /* or a reader who looks for such lines would miss it */
            reject(checker, "a line of the source must start with its '|'");
        size_t length = strcspn(++checker->at, "\n");
        source = enlarge(checker, source, size + length + 1, 1);
        memcpy(source + size, checker->at, length);
        size += length;
        source[size++] = '\n';
        checker->at += length;
        last_line = checker->line;
        first_line = first_line ? first_line : last_line;
    }
    if (!first_line)
        reject(checker, "the source of the rules should follow");
    declare(checker, " rules in lines %zu to %zu", first_line, last_line);
    return (Token){source, size};
}

static void check_with_rules(void *user, const char *folder) {
    Replay *replay = user;
    size_t line = replay->checker->line;
    replay->checker->line = 0;
    if (*folder)
        replay_load_c(replay, folder);
    else
        replay_load_lua(replay);
    if (replay->endless == ENDING_WIN || replay->endless == ENDING_LOSS)
        reject(replay->checker, "endless play has no player to move, so no WIN or LOSS");
    if (replay->stuck >= ENDING_ONE_WINS || replay->endless >= ENDING_ONE_WINS)
        replay->partisan = true;
    replay->checker->line = line;
    if (replay->checker->version >= 3 && scan_optional_line(replay->checker, "forms"))
        verify_value(replay);
    else
        verify_results(replay);

    for (size_t i = 0; i < replay->let_count; i++)
        if (!replay->lets[i].used)
            reject(replay->checker, "'%.*s' is given twice, or is no parameter or setting",
                   SHOWN(replay->lets[i].name));
}

void verify_rules(Checker *checker) {
    Replay replay = {.checker = checker, .sheet.bytes = allocate(checker, 1, 1)};
    scan_line(checker, "name");
    declare(checker, "In the game labelled ");
    declare_line(checker);
    char *name = NULL;
    scan_string(checker, &name);
    scan_line(checker, "language");
    bool in_c = scan_accept(checker, "c");
    if (!in_c && !scan_accept(checker, "lua"))
        reject(checker, "the language should be 'lua' or 'c'");
    declare(checker, ", as defined by the %s", in_c ? "C" : "Lua");
    replay.source = read_source(checker);
    while (scan_optional_line(checker, "let"))
        replay_read_let(&replay);
    replay.first = 1;
    if (checker->version >= 2 && scan_optional_line(checker, "first"))
        replay.first = (int)scan_number(checker, 1, 2, "the player who starts");
    if (replay.first == 2)
        declare(checker, ", and with player 2 as the first player");

    if (checker->host->forbids_processes)
        abandon(checker, FINDING_NOT_TRIED,
                "the host forbids starting the process that would run the certificate's rules: "
                "verify it on your own computer");
    if (in_c && !checker->host->trust_rules)
        abandon(checker, FINDING_NOT_TRIED,
                "the certificate carries rules in C, which would run with all your rights: read "
                "the lines that start with '|', and if you trust them add --trust-rules");
    run_isolated(checker, check_with_rules, &replay, in_c);
}
