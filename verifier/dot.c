/* Move i shifts the dot by 2i - 1: to the left for odd i, and to the right for even i. So a dot
 * that is i - 1 from 0 before move i is i from 0 after it, on the other side. By induction it is i
 * from 0 after every move i, and move n + 1 is the first to take it out of [-n, n]. */
#include "checks.h"
#include "scan.h"

void verify_dot(Checker *checker) {
    scan_line(checker, "n");
    uint64_t n = (uint64_t)scan_number(checker, 0, INT64_MAX, "n");
    scan_line(checker, "plies");
    scan_more(checker);
    uint64_t plies = scan_digits(checker, 1, UINT64_MAX, "the number of moves");
    if (plies != n + 1)
        reject(checker, "the dot leaves with move %" PRIu64 ", not with move %" PRIu64, n + 1,
               plies);
    bool first_wins = scan_winner(checker);
    if (first_wins != (plies % 2 == 1))
        reject(checker, "move %" PRIu64 " is the other player's", plies);
    declare(checker, "In dot with n = %" PRIu64 ", the %s wins with move %" PRIu64 ".", n,
            first_wins ? "first player, Sakurako," : "second player, Kosuke,", plies);
}
