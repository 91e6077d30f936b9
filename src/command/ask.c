/* zm_ask: a command line's words become help, or a request to the typed library. */
#include "api/run.h"
#include "base/word_list.h"
#include "command/help.h"
#include "command/words.h"
#include "verbs/judge/judge.h"
#include "verbs/verbs.h"

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static bool takes_next_word(const char *word) {
    const Option *option = strncmp(word, "--", 2) ? NULL : any_verb_option(word + 2);
    return option && option->argument != ARGUMENT_NONE;
}

/* To testlib, exit code 2 means that the contestant's output is malformed. So under a judging
 * system a fault in our own words must give another code, even if they cannot be parsed. */
static bool serves_judging_system(const char *const *words, size_t count) {
    size_t plain = 0;
    for (size_t i = 0; i < count; i++) {
        if (!strncmp(words[i], "--program", strlen("--program")))
            return false;
        plain +=
            words[i][0] != '-' && !strchr(words[i], '=') && !(i && takes_next_word(words[i - 1]));
    }
    return plain >= 3;
}

static zm_status run_verb(zm_solver *solver, const Verb *verb, const char *const *words,
                          size_t count) {
    if (verb == &verb_judge && serves_judging_system(words, count))
        solver->exit_code = EXIT_JURY_FAULT;
    zm_request *request;
    zm_status status = request_new(solver, verb, &request);
    if (status == ZM_OK)
        status = words_read(request, words, count);
    Output output = solver_output(solver);
    if (status == ZM_OK)
        status = request_answer(request, NULL, &output);
    else
        solver->context.error = solver->calls.error;
    zm_request_free(request);
    return status;
}

/* Without a verb, it is the overview or the version. */
static zm_status print_help(zm_solver *solver, const Verb *verb, bool is_version) {
    Output output = solver_output(solver);
    output.text = text_new(&solver->context);
    if (is_version)
        text_format(&output.text, "zermelo %s\n", zm_version());
    else if (verb)
        help_verb(&output.text, verb);
    else
        help_overview(&output.text);
    zm_status status = output_flush(&output);
    text_free(&output.text);
    if (solver->pipe_closed)
        solver->exit_code = 0;
    return status;
}

static zm_status answer(zm_solver *solver, const char *const *words, size_t count) {
    if (!count)
        return fail_input(&solver->context,
                          "a verb and a game are missing: try  zermelo solve paper-strip "
                          "n=6  or  zermelo --help");
    bool is_help = !strcmp(words[0], "help") || asks_for_help(words[0]);
    if (!strcmp(words[0], "--version") || (is_help && count == 1))
        return print_help(solver, NULL, !is_help);
    const Verb *verb;
    TRY(verb_find(&solver->context, words[is_help], &verb));
    for (size_t i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        is_help |= asks_for_help(words[i]);
    return is_help ? print_help(solver, verb, false) : run_verb(solver, verb, words + 1, count - 1);
}

zm_status zm_ask_words(zm_solver *solver, int count, const char *const words[]) {
    TRY(solver_begin(solver, true));
    return solver_end(solver, answer(solver, words, count > 0 ? (size_t)count : 0));
}

zm_status zm_ask(zm_solver *solver, const char *question) {
    TRY(solver_begin(solver, true));
    WordList words;
    zm_status status = word_list_split(&solver->context, question ? question : "", &words);
    if (status == ZM_OK)
        status = answer(solver, words.words, words.count);
    word_list_free(&solver->context, &words);
    return solver_end(solver, status);
}
