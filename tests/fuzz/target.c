#include "fuzz/target.h"

#include "api/solver_handle.h"
#include "base/word_list.h"

#include <dirent.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const Target *const all_targets[] = {
    &target_words,    &target_values,    &target_cases, &target_layouts,      &target_expressions,
    &target_notation, &target_graphs,    &target_moves, &target_certificates, &target_checkpoints,
    &target_shards,   &target_lua_files, NULL};

void insist(bool condition, const char *format, ...) {
    if (condition)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

static void empty_folder(void) {
    DIR *folder = opendir(".");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_type != DT_DIR)
            unlink(entry->d_name);
    closedir(folder);
}

void target_run(const Target *target, const char *bytes, size_t size) {
    char *copy = calloc(size + 1, 1);
    if (!copy)
        abort();
    memcpy(copy, bytes, size);
    target->run(copy, size);
    free(copy);
    empty_folder();
}

void target_seeds(const Target *target, SeedSink *sink) {
    for (const char *const *seed = target->seeds; seed && *seed; seed++)
        sink(*seed, strlen(*seed));
    if (target->more_seeds)
        target->more_seeds(sink);
    empty_folder();
}

typedef struct Input {
    const char *bytes;
    size_t size;
} Input;

static ptrdiff_t give_input(void *user, char *bytes, size_t room) {
    Input *input = user;
    size_t size = input->size < room ? input->size : room;
    if (size) {
        memcpy(bytes, input->bytes, size);
        *input = (Input){input->bytes + size, input->size - size};
    }
    return (ptrdiff_t)size;
}

static void check_message(void *user, const char *text) {
    (void)user;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        insist(*at >= ' ' || *at == '\n' || *at == '\t', "a control code is in: %s", text);
}

static zm_solver *solver;
static void free_solver(void) { zm_free(solver); }

Response pose(const char *question, const char *word, const char *input, size_t input_size) {
    enum { MOST_WORDS = 200 };
    static const char *const budgets[] = {"--time=0.05", "--memory=16M", "--threads=1"};
    static Context context;
    static Budget budget;
    if (!solver) {
        context_init(&context, &budget);
        insist((solver = zm_new()) != NULL, "there is no memory");
        zm_on_note(solver, check_message, NULL);
        atexit(free_solver);
    }
    solver_forget(solver);
    WordList split;
    const char *words[MOST_WORDS + COUNT_OF(budgets) + 1];
    int count = 0;
    insist(word_list_split(&context, question, &split) == ZM_OK, "%s", context.error.message);
    for (size_t i = 0; i < split.count && i < MOST_WORDS; i++) {
        words[count++] = split.words[i];
        for (size_t j = 0; i == 0 && j < COUNT_OF(budgets); j++)
            words[count++] = budgets[j];
    }
    if (word)
        words[count++] = word;
    zm_on_input(solver, give_input, &(Input){input, input_size});
    zm_status status = zm_ask_words(solver, count, words);
    word_list_free(&context, &split);

    static char answer[1 << 16];
    snprintf(answer, sizeof answer, "%.*s", (int)sizeof answer - 1, zm_answer(solver));
    solver_forget(solver);
    insist(atomic_load(&solver_budget(solver)->memory_used) == 0, "memory leaked");
    insist((status >= ZM_BAD_INPUT) == (*zm_error(solver) != '\0'), "status %d with the error '%s'",
           status, zm_error(solver));
    check_message(NULL, zm_error(solver));
    return (Response){status, answer, zm_error(solver)};
}

char *take_line(char **bytes, size_t *size) {
    char *line = *bytes, *end = memchr(line, '\n', *size);
    size_t taken = end ? (size_t)(end + 1 - line) : *size;
    if (end)
        *end = '\0';
    *bytes += taken;
    *size -= taken;
    return line;
}

size_t take_choice(char **bytes, size_t *size, size_t count) {
    if (!*size)
        return 0;
    --*size;
    return (unsigned char)(*(*bytes)++ - 'a') % count;
}

void store(const char *path, const char *bytes, size_t size) {
    unlink(path);
    FILE *file = fopen(path, "wb");
    insist(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
           path);
}

void seed_from_files(SeedSink *sink, const char *pattern, bool joined) {
    static char bytes[1 << 16];
    size_t size = 0;
    glob_t found;
    insist(glob(pattern, 0, NULL, &found) == 0, "there is no %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");
        if (!file)
            abort();
        size += fread(bytes + size, 1, sizeof bytes - size, file);
        fclose(file);
        if (!joined || i + 1 == found.gl_pathc) {
            sink(bytes, size);
            size = 0;
        }
    }
    globfree(&found);
}
