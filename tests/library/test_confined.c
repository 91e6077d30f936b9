/* zm_confine: no question reaches a file, a process or the C compiler, and the rest still work. */
#include "support/ask.h"
#include "verbs/verbs.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if !defined(__wasm__)
#include <sys/inotify.h>
#endif

#define LUA_RULES "params = {'n'} function moves(n) if n > 0 then to(n - 1) end end"
#define C_RULES                                                                                    \
    "#include <zermelo_rules.h>\nconst char *params = \"n\";\n"                                    \
    "void moves(const int64_t *p, int count) { if (*p > 0) to(*p - 1); }\n"
#define PLAYER "'touch ran; echo first'"

/* A solver that is not confined takes each of these, once make_files has run. */
static const char *const forbidden[] = {
    "solve rules.lua n=3",
    "solve rules.c n=3",
    "solve stone-game-c x=1 y=1 z=1",
    "solve nim heaps=@value",
    "solve dot n=@value",
    "solve cops graph=graph.g6 k=1",
    "solve cops graph=edges k=1",
    "solve dot n=3 --certificate new",
    "table rules.lua n=1..3",
    "table 0.6 n=0..30 --checkpoint saved",
    "table dot n=1..3 -o value.old",
    "table dot n=1..3 -o /dev/null",
    "count rules.lua n=1..3",
    "count dot n=1..9 --shard 0/1 -o new",
    "period @games",
    "quotient 0.77 --certificate new",
    "period 0.7 0.77 --checkpoint survey",
    "period 0.77 --certificate new",
    "check rules.lua n=1..3 --claim n%2==1",
    ("check dot n=1..3 --program " PLAYER),
    "guess rules.lua n=1..30",
    "verify proof",
    "verify - --trust-rules",
    "play rules.lua n=3 --side first",
    ("judge dot n=2 --program " PLAYER),
    "judge dot test tout",
    "judge dot --as checker test answer answer",
    "judge dot --as checker - answer -",
    "judge dot test answer feedback/",
    "pack dot n=1..9 --format kattis -o package",
    "plot rules.lua n=1..9",
    "plot dot n=1..9 -o new.svg",
    "cops graph.g6",
    "cops edges",
    "cops ./petersen",
    "cops /dev/fd/99",
    "cops path:3 graph.g6 --keep-going",
    "cops path:3 --checkpoint stream",
    "merge part",
    "value rules.lua(n=3)",
    "value nim(heaps=@value)",
    "games rules.lua",
    "games rules.c",
};

static int forks;
static void count_fork(void) { forks++; }

static void make_files(void) {
    write_file("rules.lua", LUA_RULES);
    write_file("rules.c", C_RULES);
    write_file("value", "3\n");
    write_file("value.old", "3\n");
    write_file("graph.g6", "Bw\n");
    write_file("edges", "a b\nb c\n");
    write_file("petersen", "Bw\n");
    write_file("games", "0.77\n");
    write_file("test", "1\n");
    write_file("answer", "second\n");
    assert_int_equal(mkdir("feedback", 0700), 0);
    ask("solve dot n=3 --certificate proof");
    ask("count dot n=1..9 --shard 0/1 -o part");
    ask("table 0.6 n=0..30 --checkpoint saved");
    if (!HAS_COMPILER || !HAS_LINUX_CALLS)
        return;
    ask("solve rules.c n=3"); /* which fills the cache */
    FILE *graph = fopen("graph.g6", "r");
    assert_int_equal(dup2(fileno(graph), 99), 99);
    fclose(graph);
}

/* The compiler's cache is in the working folder too, so that it is watched. */
static zm_solver *confined_solver(void) {
    char *folder = getcwd(NULL, 0);
    setenv("XDG_CACHE_HOME", folder, true);
    free(folder);
    zm_solver *solver = zm_new();
    assert_non_null(solver);
    zm_confine(solver);
    return solver;
}

#if defined(__wasm__)
/* Nothing can watch a folder here, so only the refusals are tested. */
static int watch_folders(void) { return -1; }
static void assert_nothing_happened(int watch) { (void)watch; }
#else
static int watch_folders(void) {
    int watch = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watch, ".", IN_ALL_EVENTS) >= 0);
    inotify_add_watch(watch, "zermelo", IN_ALL_EVENTS);
    inotify_add_watch(watch, "feedback", IN_ALL_EVENTS);
    forks = 0;
    return watch;
}

static void assert_nothing_happened(int watch) {
    char events[4096];
    assert_int_equal(read(watch, events, sizeof events), -1);
    assert_int_equal(forks, 0);
    close(watch);
}
#endif

static void assert_forbidden(zm_solver *solver, const char *question) {
    if (zm_ask(solver, question) != ZM_BAD_INPUT || !strstr(zm_error(solver), "the host forbids"))
        fail_msg("%s: %s%s", question, zm_answer(solver), zm_error(solver));
}

static ptrdiff_t give_input(void *user, char *bytes, size_t room) {
    const char **input = user;
    size_t size = strnlen(*input, room);
    memcpy(bytes, *input, size);
    *input += size;
    return (ptrdiff_t)size;
}

static zm_status ask_on(zm_solver *solver, const char *input, const char *question) {
    zm_on_input(solver, give_input, &input);
    zm_status status = zm_ask(solver, question);
    zm_on_input(solver, NULL, NULL);
    return status;
}

static void files_and_programs_are_refused_whatever_the_disk_holds(void **state) {
    (void)state;
    zm_solver *solver = confined_solver();
    char *without_files[COUNT_OF(forbidden)];
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        assert_forbidden(solver, forbidden[i]);
        without_files[i] = strdup(zm_error(solver));
    }
    make_files();
    int watch = watch_folders();
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        assert_forbidden(solver, forbidden[i]);
        assert_string_equal(zm_error(solver), without_files[i]);
        free(without_files[i]);
    }
    assert_nothing_happened(watch);
    zm_free(solver);

    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        if (!build_takes(forbidden[i]) || (!HAS_LINUX_CALLS && strstr(forbidden[i], "/dev/fd")))
            continue;
        Reply reply = ask_with(NULL, "%s", forbidden[i]);
        if (reply.status > ZM_NO && !strstr(forbidden[i], " - answer"))
            fail_msg("%s: %s", forbidden[i], reply.error);
    }
    assert_int_equal(access("ran", F_OK) == 0, HAS_PROCESSES);
    close(99);
}

static void lua_rules_are_not_compiled(void **state) {
    (void)state;
    zm_solver *solver = confined_solver();
    int watch = watch_folders();
    assert_int_equal(zm_ask(solver, "count nim-square n=0..1e9 --time 0.4"), ZM_LIMIT);
    assert_forbidden(solver, "count wythoff x=0..9 y=0..9 --compile always");
    assert_nothing_happened(watch);
    zm_free(solver);
}

static void every_verb_is_among_those_questions(void **state) {
    (void)state;
    for (const Verb *const *verb = all_verbs; *verb; verb++) {
        size_t i = 0;
        while (i < COUNT_OF(forbidden) && strstr(forbidden[i], (*verb)->name) != forbidden[i])
            i++;
        assert_in_range(i, 0, COUNT_OF(forbidden) - 1);
    }
}

static void every_option_that_names_a_file_is_refused(void **state) {
    (void)state;
    zm_solver *solver = confined_solver();
    write_file("old", "");
    int watch = watch_folders();
    for (const Verb *const *verb = all_verbs; *verb; verb++) {
        const OptionList lists[] = {options_of_every_verb, (*verb)->options};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            for (OptionList option = lists[i]; option && *option; option++) {
                char question[128];
                snprintf(question, sizeof question, "%s dot --%s old", (*verb)->name,
                         (*option)->name);
                if ((*option)->argument == ARGUMENT_FILE)
                    assert_forbidden(solver, question);
            }
    }
    assert_nothing_happened(watch);
    zm_free(solver);
}

static void a_certificate_with_rules_is_not_run(void **state) {
    (void)state;
    zm_solver *solver = confined_solver();
    ask("solve wythoff x=1 y=2 --certificate with-rules");
    ask("solve dot n=3 --certificate plain");
    char *with_rules = read_file("with-rules", NULL), *plain = read_file("plain", NULL);
    int watch = watch_folders();
    assert_int_equal(ask_on(solver, with_rules, "verify -"), ZM_BAD_INPUT);
    assert_contains(zm_error(solver), "the host forbids");
    assert_int_equal(ask_on(solver, plain, "verify -"), ZM_OK);
    assert_nothing_happened(watch);
    assert_reply(ask_with(with_rules, "verify -"), ZM_OK, "");
    assert_int_equal(forks, HAS_PROCESSES ? 1 : 0);
    free(with_rules);
    free(plain);
    zm_free(solver);
}

static void what_needs_no_file_still_works(void **state) {
    (void)state;
    zm_solver *solver = confined_solver();
    write_file("petersen", "Bw\n");
    int watch = watch_folders();
    assert_int_equal(zm_ask(solver, "cops petersen"), ZM_OK);
    assert_string_equal(zm_field(solver, "cops"), "3");
    assert_int_equal(ask_on(solver, "Bw\n", "cops -"), ZM_OK);
    assert_string_equal(zm_field(solver, "order"), "3");
    assert_int_equal(ask_on(solver, "3,4", "solve nim heaps=@-"), ZM_OK);
    static const char dot[] = "graph { a -- b }"; /* loads Graphviz, if the build has it */
    assert_int_equal(ask_on(solver, dot, "cops"), ask_with(dot, "cops").status);
    assert_int_equal(zm_ask(solver, "games wythoff"), ZM_OK);
    assert_null(strstr(zm_answer(solver), "/wythoff.lua"));
    assert_nothing_happened(watch);
    zm_free(solver);
}

static zm_status solve_at(zm_solver *solver, zm_game *game, const char *name,
                          const char *notation) {
    zm_request *request;
    assert_int_equal(zm_request_new(solver, "solve", &request), ZM_OK);
    zm_status status = zm_set_notation(request, name, notation);
    if (status == ZM_OK)
        status = zm_run(request, game);
    zm_request_free(request);
    zm_game_close(game);
    return status;
}

static void assert_refused(zm_solver *solver, zm_status status) {
    assert_int_equal(status, ZM_BAD_INPUT);
    assert_contains(zm_error(solver), "the host forbids");
}

static void the_typed_library_is_confined_too(void **state) {
    (void)state;
    zm_solver *solver = confined_solver();
    write_file("typed.lua", LUA_RULES);
    write_file("number", "3\n");
    int watch = watch_folders();
    zm_game *game;
    assert_refused(solver, zm_game_open(solver, "typed.lua", &game));
    assert_refused(solver, zm_game_open_source(solver, "mine.c", C_RULES, &game));
    assert_int_equal(zm_game_open(solver, "dot", &game), ZM_OK);
    assert_refused(solver, solve_at(solver, game, "n", "@number"));

    assert_int_equal(zm_game_open(solver, "dot", &game), ZM_OK);
    assert_int_equal(solve_at(solver, game, "n", "3"), ZM_OK);
    assert_int_equal(zm_game_open_source(solver, "mine.lua", LUA_RULES, &game), ZM_OK);
    assert_int_equal(solve_at(solver, game, "n", "3"), ZM_OK);
    assert_string_equal(zm_field(solver, "winner"), "first");
    assert_int_equal(zm_ask(solver, "solve wythoff x=1 y=2"), ZM_OK);
    assert_string_equal(zm_field(solver, "winner"), "second");
    assert_nothing_happened(watch);
    zm_free(solver);
}

static void lua_source_text_reaches_no_file(void **state) {
    (void)state;
    static const char *const sources[] = {
        "dofile('module.lua') " LUA_RULES, "loadfile('module.lua') " LUA_RULES,
        "require('module') " LUA_RULES, "io.open('module.lua') " LUA_RULES,
        "os.execute('touch ran') " LUA_RULES};
    zm_solver *solver = confined_solver();
    write_file("module.lua", "return 1");
    int watch = watch_folders();
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        zm_game *game;
        zm_status status = zm_game_open_source(solver, "mine.lua", sources[i], &game);
        assert_int_equal(status == ZM_OK ? solve_at(solver, game, "n", "3") : status, ZM_BAD_INPUT);
    }
    assert_nothing_happened(watch);
    zm_free(solver);
}

int main(void) {
    pthread_atfork(count_fork, NULL, NULL);
    const struct CMUnitTest tests[] = {TEST(files_and_programs_are_refused_whatever_the_disk_holds),
                                       TEST(lua_rules_are_not_compiled),
                                       TEST(every_verb_is_among_those_questions),
                                       TEST(every_option_that_names_a_file_is_refused),
                                       TEST(a_certificate_with_rules_is_not_run),
                                       TEST(what_needs_no_file_still_works),
                                       TEST(the_typed_library_is_confined_too),
                                       TEST(lua_source_text_reaches_no_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
