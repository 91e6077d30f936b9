#include "command/words.h"

#include "base/memory.h"
#include "base/word_list.h"
#include "verbs/verbs.h"

static zm_status refuse_no_value(Context *context, const Option *option) {
    if (option->argument == ARGUMENT_CHOICE)
        return fail_input(context, "--%s needs a value: write one of %s", option->name,
                          option->value);
    return fail_input(context, "--%s needs a value: write --%s %s", option->name, option->name,
                      option->value);
}

static zm_status read_option(zm_request *request, const char *const *words, size_t count,
                             size_t *at) {
    Context *context = &request->solver->calls;
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    const Option *option;
    TRY(verb_find_option(context, request->verb, word, length, &option));
    const char *argument = word[length] ? word + length + 1 : "";
    if (option->argument == ARGUMENT_NONE && word[length])
        return fail_input(context, "--%s takes no value: write it alone", option->name);
    if (option->argument != ARGUMENT_NONE && !word[length]) {
        if (*at + 1 == count || !strncmp(words[*at + 1], "--", 2))
            return refuse_no_value(context, option);
        argument = words[++*at];
    }
    const char *earlier = option_text(&request->options, option);
    if (earlier && strcmp(earlier, argument) != 0)
        return fail_input(context, "--%s is given twice: keep one%s", option->name,
                          option == &option_where ? ", and join the conditions with 'and'" : "");
    return request_set_option(request, option, argument);
}

static zm_status read_assignment(zm_request *request, const char *word, size_t length) {
    Context *context = &request->solver->calls;
    char *name = memory_copy_text(context, word, length);
    zm_status status = name ? request_add_assignment(
                                  request, &(Assignment){.name = name, .text = word + length + 1})
                            : ZM_LIMIT;
    memory_free(context, name);
    return status;
}

/* Such as -^ or -{1|0}. An option has two dashes, or one letter. */
static bool is_negated_value(const zm_request *request, const char *word) {
    return request->verb->operands == OPERANDS_EXPRESSION && word[0] == '-' && word[1] != '-' &&
           !(is_one_of(word[1], "oh") && !word[2]);
}

zm_status words_read(zm_request *request, const char *const *words, size_t count) {
    bool literal = false;
    for (size_t at = 0; at < count; at++) {
        const char *word = words[at];
        if (!literal && !strcmp(word, "--"))
            literal = true;
        else if (literal || word_is_operand(word) || is_negated_value(request, word))
            TRY(request_add_operand(request, word));
        else if (word_is_option(word))
            TRY(read_option(request, words, count, &at));
        else
            TRY(read_assignment(request, word, assigned_name_length(word)));
    }
    return ZM_OK;
}
