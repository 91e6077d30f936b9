/* Prints who wins a position, or else why there is no answer.
 *
 *     cc solve.c $(pkg-config --cflags --libs zermelo)
 */
#include <stdio.h>
#include <zermelo.h>

int main(int argc, char **argv) {
    zm_solver *solver = zm_new();
    if (!solver)
        return ZM_LIMIT;
    zm_status status = zm_ask(solver, argc > 1 ? argv[1] : "solve catch-me n=4 m=4 a=2 b=3");
    const char *winner = zm_field(solver, "winner");
    if (status == ZM_BAD_INPUT || status == ZM_LIMIT)
        fprintf(stderr, "%s\n", zm_error(solver));
    else if (winner)
        printf("winner: %s\n", winner);
    else
        fputs(zm_answer(solver), stdout);
    zm_free(solver);
    return (int)status;
}
