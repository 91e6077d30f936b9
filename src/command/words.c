#include "command/words.h"

#include "base/escape.h"
#include "base/memory.h"
#include "base/nearest.h"
#include "verbs/verbs.h"

#include <strings.h>

static const char BLANKS[] = " \t\r\n";

zm_status words_split(Context *context, const char *line, Words *out) {
    size_t length = strlen(line);
    *out = (Words){.words = memory_new(context, length / 2 + 1, sizeof *out->words),
                   .bytes = memory_new(context, length + 1, 1)};
    if (!out->words || !out->bytes)
        return ZM_LIMIT;
    char *next = out->bytes;
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        out->words[out->count++] = next;
        char quote = 0;
        for (; *line && (quote || !strchr(BLANKS, *line)); line++)
            if (*line == quote)
                quote = 0;
            else if (!quote && (*line == '\'' || *line == '"'))
                quote = *line;
            else
                *next++ = *line;
        if (quote)
            return fail_input(context, "the question has an opening %c and no closing one", quote);
        next++;
    }
    return ZM_OK;
}

void words_free(Context *context, Words *words) {
    memory_free(context, words->words);
    memory_free(context, words->bytes);
}

zm_status verb_find(Context *context, const char *name, const Verb **out) {
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < VERB_COUNT; i++) {
        *out = all_verbs[i];
        if (!strcmp(name, all_verbs[i]->name))
            return ZM_OK;
        nearest_offer(&nearest, all_verbs[i]->name);
    }
    Excerpt word = excerpt(name, strlen(name));
    if (nearest.name)
        return fail_input(context, "there is no verb '%s': did you mean %s?", word.text,
                          nearest.name);
    return fail_input(context,
                      "there is no verb '%s': a verb comes first, as in  zermelo solve dot n=98  "
                      "(zermelo --help lists them)",
                      word.text);
}

static bool verb_takes(const Verb *verb, OptionId id) {
    return (verb->options | COMMON_OPTIONS) >> id & 1;
}

static zm_status refuse_option(Question *question, OptionId id) {
    Text takers = text_new(question->context);
    for (size_t i = 0; i < VERB_COUNT; i++)
        if (verb_takes(all_verbs[i], id))
            text_format(&takers, "%s%s", takers.length ? ", " : "", all_verbs[i]->name);
    context_say(question->context, "%s does not take --%s: drop it, or use a verb that does (%s)",
                question->verb->name, option_table[id].name, text_string(&takers));
    text_free(&takers);
    return ZM_BAD_INPUT;
}

/* `word` is "--name" or "-x", and is `length` long without any "=VALUE". */
static zm_status find_option(Question *question, const char *word, size_t length, OptionId *out) {
    Excerpt typed = excerpt(word, length);
    const char *name = typed.text + strspn(typed.text, "-");
    Nearest nearest = nearest_to(name);
    for (OptionId id = 0; id < OPTION_TOTAL; id++) {
        const Option *option = &option_table[id];
        *out = id;
        if (word[1] == '-' ? !strcmp(name, option->name) : length == 2 && word[1] == option->letter)
            return verb_takes(question->verb, id) ? ZM_OK : refuse_option(question, id);
        if (verb_takes(question->verb, id))
            nearest_offer(&nearest, option->name);
    }
    if (nearest.name)
        return fail_input(question->context, "there is no option %s: did you mean --%s?",
                          typed.text, nearest.name);
    return fail_input(question->context,
                      "there is no option %s: a parameter is written NAME=VALUE, and  zermelo %s "
                      "--help  lists the options",
                      typed.text, question->verb->name);
}

static zm_status refuse_no_value(Context *context, const Option *option) {
    if (option->argument == ARGUMENT_CHOICE)
        return fail_input(context, "--%s needs a value: write one of %s", option->name,
                          option->value);
    return fail_input(context, "--%s needs a value: write --%s %s", option->name, option->name,
                      option->value);
}

static zm_status read_option(Question *question, const char *const *words, size_t count,
                             size_t *at) {
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    OptionId id;
    TRY(find_option(question, word, length, &id));
    Option taken = verb_option(question->verb, id), *option = &taken;
    const char *argument = word[length] ? word + length + 1 : NULL;
    if (option->argument == ARGUMENT_NONE && argument)
        return fail_input(question->context, "--%s takes no value: write it alone", option->name);
    if (option->argument != ARGUMENT_NONE && !argument) {
        if (*at + 1 == count || !strncmp(words[*at + 1], "--", 2))
            return refuse_no_value(question->context, option);
        argument = words[++*at];
    }
    int64_t choice;
    if (option->argument == ARGUMENT_CHOICE)
        TRY(option_choose(question->context, option, argument, &choice));
    return option_set(question->context, &question->options, id, argument ? argument : "");
}

/* The length of NAME in NAME=VALUE, or 0 for another kind of word. */
static size_t assigned_name_length(const char *word) {
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return word[length] == '=' && (*word < '0' || *word > '9') ? length : 0;
}

/* A negative number is no option, and nor is the -appes that testlib passes to a judge. */
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && (word[1] < '0' || word[1] > '9') &&
           strcasecmp(word, "-appes") != 0;
}

bool word_is_operand(const char *word) { return !is_option(word) && !assigned_name_length(word); }

zm_status words_read(Question *question, const char *const *words, size_t count) {
    Context *context = question->context;
    question->words = words;
    question->word_count = count;
    question->operands = memory_new(context, count, sizeof *question->operands);
    question->assignments = memory_new(context, count, sizeof *question->assignments);
    if (!question->operands || !question->assignments)
        return ZM_LIMIT;
    bool literal = false;
    for (size_t at = 0; at < count; at++) {
        const char *word = words[at];
        size_t length = assigned_name_length(word);
        if (!literal && !strcmp(word, "--")) {
            literal = true;
        } else if (!literal && is_option(word)) {
            TRY(read_option(question, words, count, &at));
        } else if (!literal && length) {
            char *name = memory_copy_text(context, word, length);
            if (!name)
                return ZM_LIMIT;
            question->assignments[question->assignment_count++] =
                (Assignment){name, word + length + 1};
        } else {
            question->operands[question->operand_count++] = word;
        }
    }
    return option_excludes(context, &question->options, OPTION_JSON, OPT(FORMAT));
}

void words_pack(Question *question, OptionSet options, bool with_others, Text *out) {
    bool literal = false;
    for (size_t at = 0, span; at < question->word_count; at += span) {
        const char *word = question->words[at];
        size_t length = strcspn(word, "=");
        OptionId id;
        literal |= !strcmp(word, "--");
        bool names_one =
            !literal && is_option(word) && find_option(question, word, length, &id) == ZM_OK;
        span = names_one && option_table[id].argument != ARGUMENT_NONE && !word[length] ? 2 : 1;
        for (size_t i = 0; i < span && (names_one ? options >> id & 1 : with_others); i++)
            pack_string(out, question->words[at + i]);
    }
}
