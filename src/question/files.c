#include "question/files.h"

#include "os/confinement.h"
#include "os/file.h"
#include "os/safe_file.h"

static bool names_an_input(const Question *question, const char *path) {
    const Context *context = question->context;
    if (!path_exists(context, path))
        return false;
    for (size_t i = 0; i < question->operand_count; i++)
        if (path_is_same(context, path, question->operands[i]))
            return true;
    for (size_t i = 0; i < question->assignment_count; i++) {
        const Assignment *given = &question->assignments[i];
        const char *value = given->value.kind == VALUE_TEXT ? given->value.text : given->text;
        if (path_is_same(context, path, value + (*value == '@')))
            return true;
    }
    return false;
}

/* A descriptor that is closed now may be one of the question's own files by the time it is used. */
static zm_status refuse_descriptor(Context *context, const Option *option, const char *path) {
    int descriptor = named_descriptor(context, path);
    if (descriptor >= 0 && !descriptor_is_open(descriptor))
        return fail_input(context, "--%s %s: descriptor %d is not open: open it, or name a file",
                          option->name, path, descriptor);
    if (option == &option_checkpoint &&
        (descriptor == STANDARD_OUTPUT || descriptor == STANDARD_ERROR))
        return fail_in_file(context, path, 0,
                            "a checkpoint has to be a plain file of its own: name one");
    return ZM_OK;
}

zm_status refuse_overwriting(const Question *question) {
    const GivenOption *given = question->options.given;
    for (size_t i = 0; i < question->options.count; i++) {
        const char *path = given[i].text;
        if (given[i].option->argument != ARGUMENT_FILE)
            continue;
        TRY(confinement_check(question->context, ACCESS_WRITE, path));
        TRY(refuse_descriptor(question->context, given[i].option, path));
        bool in_use = names_an_input(question, path);
        for (size_t other = 0; other < i; other++)
            in_use |= given[other].option->argument == ARGUMENT_FILE &&
                      path_is_same(question->context, path, given[other].text);
        if (in_use)
            return fail_input(
                question->context,
                "--%s %s: the command uses that file for something else: name another",
                given[i].option->name, path);
    }
    return ZM_OK;
}
