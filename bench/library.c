/* Asks one open game some questions through the typed library, and prints a line for each: its CPU
 * seconds, and a figure to check it by.
 *
 *     library GAME auto|search solve:N|column:N ...
 *
 * solve:N gives the nim value of heap N, and column:N the last of those of all heaps up to N. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zermelo.h>

static zm_solver *solver;

static void check(zm_status status) {
    if (status == ZM_OK)
        return;
    fprintf(stderr, "%s\n", zm_error(solver));
    exit(1);
}

static int64_t ask(zm_game *game, const char *method, const char *question) {
    int is_column = !strncmp(question, "column:", strlen("column:"));
    int64_t last = strtoll(strchr(question, ':') + 1, NULL, 10), nim;
    zm_request *request;
    check(zm_request_new(solver, "table", &request));
    check(zm_set_range(request, "n", is_column ? 0 : last, last));
    check(zm_set_text(request, "--method", method));
    check(zm_set_integer(request, "--threads", 1));
    size_t room = is_column ? (size_t)last + 1 : 1, count;
    int64_t *column = malloc(room * sizeof *column);
    check(zm_fill(request, game, "nim", column, room, &count));
    nim = column[count - 1];
    free(column);
    zm_request_free(request);
    return nim;
}

int main(int argc, char **argv) {
    zm_game *game;
    solver = zm_new();
    if (argc < 4 || !solver)
        return 2;
    check(zm_game_open(solver, argv[1], &game));
    for (int i = 3; i < argc; i++) {
        clock_t started = clock();
        int64_t nim = ask(game, argv[2], argv[i]);
        printf("%f %lld\n", (double)(clock() - started) / CLOCKS_PER_SEC, (long long)nim);
    }
    zm_game_close(game);
    zm_free(solver);
    return 0;
}
