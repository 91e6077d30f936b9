#include "question/run.h"

#include "base/memory.h"
#include "command/help.h"
#include "command/words.h"
#include "games/catalogue.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static zm_status apply_options(Question *question) {
    Context *context = question->context;
    const Options *options = &question->options;
    Budget *budget = context->budget;
    context->threads = (int)option_number(options, OPTION_THREADS, context->threads);
    budget->memory_limit =
        (size_t)option_number(options, OPTION_MEMORY, (int64_t)budget->memory_limit);
    budget->time_limit = option_seconds(options, OPTION_TIME, 0);
    int64_t choice = option_number(options, OPTION_KERNEL, 0);
    context->kernel = choice ? (Kernel)(choice - 1) : context->kernel;
    if (!kernel_is_available(context->kernel))
        return fail_input(context,
                          "--kernel %s: this processor lacks it: use %s, or drop the option",
                          kernel_name(context->kernel), kernel_name(kernel_best()));
    TRY(option_excludes(context, options, OPTION_DIRECTED, OPT(UNDIRECTED)));
    Direction direction = option_given(options, OPTION_DIRECTED)     ? DIRECTED
                          : option_given(options, OPTION_UNDIRECTED) ? UNDIRECTED
                                                                     : DIRECTION_OF_FILE;
    question->request = (GameRequest){.name = question->operand_count ? question->operands[0] : "",
                                      .assignments = question->assignments,
                                      .assignment_count = question->assignment_count,
                                      .search = option_number(options, OPTION_METHOD, 0) == 1,
                                      .misere = option_given(options, OPTION_MISERE),
                                      .audit = option_given(options, OPTION_AUDIT),
                                      .direction = direction,
                                      .input = options->text[OPTION_INPUT],
                                      .variant = options->text[OPTION_VARIANT],
                                      .checkpoint = options->text[OPTION_CHECKPOINT],
                                      .move_limit = option_number(options, OPTION_MOVE_LIMIT, -1)};
    return ZM_OK;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) != 0)
        return !strcmp(a, b);
    return S_ISREG(first.st_mode) && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool names_an_input(const Question *question, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    for (size_t i = 0; i < question->operand_count; i++)
        if (is_same_file(path, question->operands[i]))
            return true;
    for (size_t i = 0; i < question->assignment_count; i++) {
        const char *value = question->assignments[i].value;
        if (is_same_file(path, value + (*value == '@')))
            return true;
    }
    return false;
}

/* A descriptor that is closed now may be one of the question's own files by the time it is used. */
static zm_status refuse_descriptor(Context *context, OptionId id, const char *path) {
    int descriptor = named_descriptor(path);
    if (descriptor >= 0 && fcntl(descriptor, F_GETFD) < 0)
        return fail_input(context, "--%s %s: descriptor %d is not open: open it, or name a file",
                          option_table[id].name, path, descriptor);
    if (id == OPTION_CHECKPOINT && (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO))
        return fail_input(context, "%s: a checkpoint has to be a plain file of its own: name one",
                          path);
    return ZM_OK;
}

/* Every option that names a file writes it, so it must not be a file that is otherwise in use. */
static zm_status refuse_overwriting(Question *question) {
    const Options *options = &question->options;
    for (OptionId id = 0; id < OPTION_TOTAL; id++) {
        const char *path = options->text[id];
        if (!path || option_table[id].argument != ARGUMENT_FILE)
            continue;
        TRY(refuse_descriptor(question->context, id, path));
        bool in_use = names_an_input(question, path);
        for (OptionId other = 0; other < id; other++)
            in_use |= options->text[other] && option_table[other].argument == ARGUMENT_FILE &&
                      is_same_file(path, options->text[other]);
        if (in_use)
            return fail_input(
                question->context,
                "--%s %s: the command uses that file for something else: name another",
                option_table[id].name, path);
    }
    return ZM_OK;
}

/* Flushes what was printed before a failure, and keeps the failure's message. */
static zm_status flush_after(Question *question, zm_status status) {
    if (status == ZM_OK || status == ZM_NO) {
        TRY(output_flush(&question->output));
        return status;
    }
    char message[MESSAGE_SIZE];
    memcpy(message, question->context->message, sizeof message);
    output_flush(&question->output);
    memcpy(question->context->message, message, sizeof message);
    return status;
}

/* `*whole` tells whether all of the answer was printed, whatever its status. */
static zm_status run_verb(Question *question, bool *whole) {
    TRY(split_begin(question));
    zm_status status = question->verb->run(question);
    if (status == ZM_OK || status == ZM_NO) {
        question->output.outlasts_reader = true;
        zm_status finished = question_finish(question);
        status = finished == ZM_OK ? status : finished;
    }
    status = split_end(question, status);
    *whole = status == ZM_OK || status == ZM_NO;
    if (status == ZM_OK && question->verb->conclude &&
        !option_given(&question->options, OPTION_SHARD)) {
        summary_settle(&question->summary);
        status = question->verb->conclude(question);
    }
    if (*whole && status != ZM_LIMIT)
        TRY(output_flush(&question->output));
    return flush_after(question, status);
}

static zm_status write_to_file(void *file, const char *bytes, size_t size) {
    return safe_file_write(file, bytes, size);
}

static zm_status run_into_file(Question *question, const char *path) {
    SafeFile *file;
    TRY(safe_file_open(question->context, path, &file));
    question->output.sink = write_to_file;
    question->output.sink_user = file;
    question->terminal = (Terminal){0};
    bool whole = false;
    zm_status status = run_verb(question, &whole);
    bool is_verdict = status != ZM_LIMIT || question->exit_code == ZM_LIMIT;
    if (whole && is_verdict && safe_file_commit(file) != ZM_OK)
        question->exit_code = (int)(status = ZM_LIMIT);
    safe_file_close(file);
    return status;
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static zm_status answer(Question *question, const char *const *words, size_t count) {
    Context *context = question->context;
    Text *out = &question->output.text;
    if (!count)
        return fail_input(context, "a verb and a game are missing: try  zermelo solve paper-strip "
                                   "n=6  or  zermelo --help");
    bool is_help = !strcmp(words[0], "help") || asks_for_help(words[0]);
    if (!strcmp(words[0], "--version") || (is_help && count == 1)) {
        if (is_help)
            help_overview(out);
        else
            text_format(out, "zermelo %s\n", zm_version());
        return output_flush(&question->output);
    }
    TRY(verb_find(context, words[is_help], &question->verb));
    for (size_t i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        is_help |= asks_for_help(words[i]);
    if (is_help) {
        help_verb(out, question->verb);
        return output_flush(&question->output);
    }
    if (question->verb->failure_code)
        question->exit_code = question->verb->failure_code(words + 1, count - 1);
    TRY(words_read(question, words + 1, count - 1));
    TRY(apply_options(question));
    TRY(refuse_overwriting(question));
    TRY(context_poll(context));
    const char *path = question->options.text[OPTION_OUTPUT];
    bool whole;
    return path ? run_into_file(question, path) : run_verb(question, &whole);
}

/* A reader may leave a stream of rows, and that is no failure. But a closed pipe hides no verdict:
 * one that was reached is the exit code, and one that was still to come is no answer. */
static zm_status settle_closed_pipe(Question *question, zm_status status) {
    Context *context = question->context;
    if (!*question->output.pipe_closed || question->exit_code >= 0)
        return status;
    if (status == ZM_OK || status == ZM_NO) {
        question->exit_code = (int)status;
        return fail_limit(context, OUTPUT_REFUSED ": %s", strerror(EPIPE));
    }
    if (status != ZM_LIMIT || !strstr(context->message, OUTPUT_REFUSED))
        return status;
    OptionSet pending = question->options.given & (OPT(KEEP_GOING) | OPT(AUDIT));
    if (pending)
        return fail_limit(context,
                          "the pipe closed before --%s had a verdict: read all of the answer, or "
                          "drop the option",
                          option_table[__builtin_ctzll(pending)].name);
    question->exit_code = 0;
    return status;
}

zm_status question_run(Question *question, const char *const *words, size_t count) {
    Context *context = question->context;
    question->output.text = question->held = text_new(context);
    question->summary.context = question->ranges.context = context;
    question->exit_code = -1;
    zm_status status = settle_closed_pipe(question, answer(question, words, count));
    ranges_free(&question->ranges);
    game_close(question->game);
    split_free(question);
    summary_free(&question->summary);
    text_free(&question->held);
    text_free(&question->output.text);
    for (size_t i = 0; i < question->assignment_count; i++)
        memory_free(context, (void *)question->assignments[i].name);
    memory_free(context, question->assignments);
    memory_free(context, question->operands);
    return status;
}
