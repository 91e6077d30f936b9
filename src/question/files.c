#include "question/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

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
        const Assignment *given = &question->assignments[i];
        const char *value = given->value.kind == VALUE_TEXT ? given->value.text : given->text;
        if (is_same_file(path, value + (*value == '@')))
            return true;
    }
    return false;
}

/* A descriptor that is closed now may be one of the question's own files by the time it is used. */
static zm_status refuse_descriptor(Context *context, const Option *option, const char *path) {
    int descriptor = named_descriptor(path);
    if (descriptor >= 0 && fcntl(descriptor, F_GETFD) < 0)
        return fail_input(context, "--%s %s: descriptor %d is not open: open it, or name a file",
                          option->name, path, descriptor);
    if (option == &option_checkpoint &&
        (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO))
        return fail_input(context, "%s: a checkpoint has to be a plain file of its own: name one",
                          path);
    return ZM_OK;
}

zm_status refuse_overwriting(const Question *question) {
    const GivenOption *given = question->options.given;
    for (size_t i = 0; i < question->options.count; i++) {
        const char *path = given[i].text;
        if (given[i].option->argument != ARGUMENT_FILE)
            continue;
        TRY(refuse_descriptor(question->context, given[i].option, path));
        bool in_use = names_an_input(question, path);
        for (size_t other = 0; other < i; other++)
            in_use |= given[other].option->argument == ARGUMENT_FILE &&
                      is_same_file(path, given[other].text);
        if (in_use)
            return fail_input(
                question->context,
                "--%s %s: the command uses that file for something else: name another",
                given[i].option->name, path);
    }
    return ZM_OK;
}
