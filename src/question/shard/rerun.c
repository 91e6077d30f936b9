#include "question/shard/rerun.h"

#include "base/word_list.h"
#include "os/safe_file.h"
#include "positions/axis_read.h"
#include "question/suggest.h"

#include <inttypes.h>

static int higher_descriptor(const Context *context, int highest, const char *path) {
    int descriptor = strcmp(path, "-") ? named_descriptor(context, path) : STANDARD_INPUT;
    return descriptor > highest ? descriptor : highest;
}

/* Whether it names graphs, and so perhaps a file. */
static bool is_name(const Question *question, const Assignment *given) {
    size_t place;
    return question->game &&
           parameter_find(question->game, given->name, strlen(given->name), &place) &&
           question->game->parameters[place].is_name;
}

/* The highest descriptor that the question reads, as with - or /dev/fd/63; or -1. */
static int descriptor_read(const Question *question) {
    int highest = question->operand_count ? -1 : STANDARD_INPUT;
    for (size_t i = 0; i < question->operand_count; i++) {
        const char *word = question->operands[i];
        highest = higher_descriptor(question->context, highest, word + (*word == '@'));
    }
    for (size_t i = 0; i < question->assignment_count; i++) {
        const char *value = question->assignments[i].text;
        if (*value == '@' || is_name(question, &question->assignments[i]))
            highest = higher_descriptor(question->context, highest, value + (*value == '@'));
    }
    return highest;
}

/* Options such as --shard and the budgets belong to one run, so they are not stored. */
static bool is_of_one_run(const Option *option) {
    return option == &option_shard ||
           (option->is_incidental && option_list_find(options_of_every_verb, option->name));
}

static void pack_word(Text *out, const char *start, const char *name, const char *value) {
    size_t word = pack_begin(out);
    text_format(out, "%s%s%s%s", start, name, value ? "=" : "", value ? value : "");
    pack_end(out, word);
}

static void pack_options(Text *out, const Options *options) {
    for (size_t i = 0; i < options->count; i++) {
        const GivenOption *given = &options->given[i];
        if (is_of_one_run(given->option))
            continue;
        bool is_joined = !strncmp(given->text, "--", 2);
        pack_word(out, "--", given->option->name, is_joined ? given->text : NULL);
        if (given->option->argument != ARGUMENT_NONE && !is_joined)
            pack_string(out, given->text);
    }
}

/* Operands that would be read as something else come last, after a -- of their own. */
static void pack_words(Text *out, const Question *question, bool own_input) {
    size_t at = 0;
    for (; at < question->operand_count && word_is_operand(question->operands[at]); at++)
        pack_string(out, question->operands[at]);
    for (size_t i = 0; i < question->assignment_count; i++) {
        const Assignment *given = &question->assignments[i];
        pack_word(out, "", given->name, own_input && is_name(question, given) ? "-" : given->text);
    }
    pack_options(out, &question->options);
    if (at < question->operand_count)
        pack_string(out, "--");
    for (; at < question->operand_count; at++)
        pack_string(out, question->operands[at]);
}

void rerun_pack(Text *out, Question *question) {
    /* The files of a shard with its own input are of no use to another. */
    bool own_input = option_given(&question->options, &option_own_input);
    int descriptor = own_input ? STANDARD_INPUT : descriptor_read(question);
    size_t start = out->length;
    pack_number(out, descriptor == STANDARD_INPUT);
    pack_string(out, question->verb->name);
    if (own_input && !question->game)
        pack_options(out, &question->options);
    else
        pack_words(out, question, own_input);
    if (descriptor > STANDARD_INPUT)
        text_cut(out, start);
}

static void add_own_options(Text *out, uint64_t index, uint64_t count, const char *path) {
    text_format(out, " --shard %" PRIu64 "/%" PRIu64 " -o", index, count);
    suggest_word(out, path);
}

void rerun_write(Text *out, const ShardRecord *closing, uint64_t index, const char *path) {
    Unpacker words = closing->command;
    bool literal = false;
    text_add(out, "  zermelo");
    while (words.left && !words.broken) {
        const char *word = unpack_bytes(&words, NULL);
        if (!literal && !strcmp(word, "--")) {
            add_own_options(out, index, closing->label.count, path);
            literal = true;
        }
        suggest_word(out, word);
    }
    if (!literal)
        add_own_options(out, index, closing->label.count, path);
    text_add(out, closing->reads_input ? " < INPUT\n" : "\n");
}
