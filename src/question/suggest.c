#include "question/suggest.h"

#include "base/escape.h"
#include "base/number.h"
#include "base/word_list.h"
#include "formulas/conjecture.h"
#include "positions/axis_read.h"

void suggest_word(Text *out, const char *word) {
    text_add_char(out, ' ');
    escape_shell(out, word);
}

void suggest_game(Text *out, const Question *question) {
    text_add(out, word_is_operand(question->operands[0]) ? " " : " ./");
    escape_shell(out, question->operands[0]);
}

void suggest_assignment(Text *out, const char *name, const char *value) {
    suggest_word(out, name);
    text_add_char(out, '=');
    escape_shell(out, value);
}

void suggest_options(Text *out, const Options *options, bool (*shown)(const Option *option)) {
    for (size_t i = 0; i < options->count; i++) {
        const GivenOption *given = &options->given[i];
        if (shown && !shown(given->option))
            continue;
        text_format(out, " --%s", given->option->name);
        if (given->option->argument == ARGUMENT_NONE)
            continue;
        text_add_char(out, strncmp(given->text, "--", 2) ? ' ' : '=');
        escape_shell(out, given->text);
    }
}

/* A rules file's author wrote its example, so it may have a stray quote. It is then left out. */
static WordList split_example(Text *out, const Game *game) {
    WordList example;
    zm_status status = word_list_split(out->context, game->example ? game->example : "", &example);
    out->failed |= status == ZM_LIMIT;
    example.count = status == ZM_OK ? example.count : 0;
    return example;
}

static const char *sample_value(const Parameter *parameter, const WordList *example) {
    if (parameter->example)
        return parameter->example;
    size_t length = strlen(parameter->name);
    for (size_t i = 0; i < example->count; i++)
        if (!strncmp(example->words[i], parameter->name, length) &&
            example->words[i][length] == '=')
            return example->words[i] + length + 1;
    if (parameter->is_graph)
        return "petersen";
    if (parameter->shape == SHAPE_TEXT && parameter->depth < 2)
        return parameter->depth ? "010,110" : "0110";
    return parameter->depth > 1 ? "[[1,2],[3]]" : parameter->depth ? "3,4,5" : "5";
}

void suggest_example(Text *out, const Game *game) {
    WordList example = split_example(out, game);
    for (size_t i = 0; i < example.count; i++)
        suggest_word(out, example.words[i]);
    for (size_t i = 0; i < game->parameter_count && !example.count; i++)
        suggest_assignment(out, game->parameters[i].name,
                           sample_value(&game->parameters[i], &example));
    word_list_free(out->context, &example);
}

/* How far a range of this parameter would go: its sample if that is an integer, 0 for a list that
 * may have ranges in it or for text, and -1 if it takes none. */
static int64_t range_end(const Question *question, const Parameter *parameter, const char *sample) {
    int64_t end;
    if (parameter->shape == SHAPE_TEXT)
        return parameter->is_name || parameter->depth > 1 ? -1 : 0;
    if (parameter->depth > question->verb->ranges_in_lists)
        return -1;
    if (parameter->depth)
        return 0;
    return number_parse(sample, strlen(sample), &end) != NUMBER_OK ? -1 : end > 1 ? end : 1;
}

/* Assignments for the parameters that are not bound, with a range if the verb still needs one.
 * Returns false if none of them takes that range. */
static bool suggest_missing(Text *out, const Question *question) {
    const Game *game = question->game;
    WordList example = split_example(out, game);
    bool wants_range = question->verb->needs_range && !question->ranges.axis_count;
    const Parameter *ranged = NULL;
    int64_t longest = -1;
    for (size_t i = 0; i < game->parameter_count && wants_range; i++) {
        const Parameter *parameter = &game->parameters[i];
        int64_t end = range_end(question, parameter, sample_value(parameter, &example));
        if (!(question->ranges.bound >> i & 1) && end > longest) {
            ranged = parameter;
            longest = end;
        }
    }
    for (size_t i = 0; i < game->parameter_count; i++) {
        const Parameter *parameter = &game->parameters[i];
        if (question->ranges.bound >> i & 1)
            continue;
        if (!ranged || parameter != ranged) {
            suggest_assignment(out, parameter->name, sample_value(parameter, &example));
        } else if (parameter->shape == SHAPE_TEXT) {
            suggest_assignment(out, parameter->name,
                               parameter->depth ? "grid:1..3:1..3:.#" : "text:1..8:01");
        } else if (parameter->depth) {
            suggest_assignment(out, parameter->name, "list:1..4:1..4");
        } else {
            suggest_assignment(out, parameter->name, "1..");
            text_add_number(out, longest > CONJECTURE_LEAST_ROWS ? longest : CONJECTURE_LEAST_ROWS);
        }
    }
    word_list_free(out->context, &example);
    return ranged || !wants_range;
}

void suggest_remedy(Text *out, const Question *question) {
    text_format(out, "try  zermelo %s", question->verb->name);
    suggest_game(out, question);
    const char *gap = "add ";
    for (size_t i = 0, parameter; i < question->assignment_count; i++) {
        const Assignment *given = &question->assignments[i];
        if (parameter_find(question->game, given->name, strlen(given->name), &parameter) &&
            question->ranges.bound >> parameter & 1)
            suggest_assignment(out, given->name, given->text);
        else
            gap = "leave no list as -, and add ";
    }
    bool complete = suggest_missing(out, question);
    suggest_options(out, &question->options, NULL);
    if (complete && out->length <= MESSAGE_SIZE / 2)
        return;
    text_cut(out, 0);
    text_add(out, gap);
    suggest_missing(out, question);
    if (!complete)
        text_format(
            out, "  (%s also needs a range or a family, such as 1..9, text:1..6:01 or tree:2..6)",
            question->verb->name);
}
