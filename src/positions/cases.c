/* Words are read across lines, as a contestant's program would read them. But a case with a number
 * too few would then borrow from the next line, so a case that spans lines must fill them, and
 * cases without lists must all break their lines alike. */
#include "positions/cases.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "base/number.h"
#include "positions/comments.h"
#include "positions/graphs.h"
#include "positions/layout_read.h"
#include "positions/literal_read.h"

#include <inttypes.h>

/* Is set in every mask of line breaks, so that a mask of 0 means that no case was read. */
static const uint64_t SEEN = UINT64_C(1) << 63;

static void write_item(Text *out, const Parameter *parameter, const Value *value) {
    if (value->kind == VALUE_LIST) {
        text_add_number(out, (Wide)value->count);
        for (size_t i = 0; i < value->count; i++) {
            text_add_char(out, ' ');
            write_item(out, parameter, &value->items[i]);
        }
        return;
    }
    int64_t number;
    bool quoted = value->kind == VALUE_TEXT &&
                  (!*value->text || strpbrk(value->text, " \t,;") || *value->text == '[' ||
                   (!parameter_is_string(parameter) &&
                    (*value->text == '#' ||
                     number_parse(value->text, strlen(value->text), &number) != NUMBER_MALFORMED)));
    text_add(out, quoted ? "\"" : "");
    value_write(out, value);
    text_add(out, quoted ? "\"" : "");
}

void case_write(Text *out, const Game *game, const Value *values) {
    for (size_t i = 0; i < game->parameter_count; i++) {
        text_add(out, i ? " " : "");
        write_item(out, &game->parameters[i], &values[i]);
    }
}

CaseReader cases_begin(const Ranges *ranges, const Layout *layout, Reader *reader) {
    CaseReader cases = {.context = ranges->context,
                        .reader = reader,
                        .game = ranges->game,
                        .layout = layout,
                        .omitted = ranges->bound};
    memcpy(cases.values, ranges->values, sizeof cases.values);
    return cases;
}

static void add_place(const CaseReader *cases, uint64_t line, const char *gap) {
    Context *context = cases->context;
    const char *name = reader_name(cases->reader);
    context_amend(context, "%s, line %" PRIu64 "%s%s", name, line, gap, context->error.message);
    if (!*context->error.file)
        context_place(context, name, line);
}

void cases_locate(const CaseReader *cases, uint64_t line) { add_place(cases, line, ": "); }

static bool is_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; }

static bool is_no_break_space(const char *at) { return at[0] == '\xc2' && at[1] == '\xa0'; }

/* The next word's start, or NULL if the line has no more. */
static char *skip_separators(char *at) {
    while (is_separator(*at) || is_no_break_space(at))
        at += is_separator(*at) ? 1 : 2;
    return *at ? at : NULL;
}

static size_t wanted_count(const CaseReader *cases) {
    return cases->game->parameter_count - (size_t)__builtin_popcountll(cases->omitted);
}

/* 1,000,000 is one number unless the line's words are parted by commas alone. */
static char *extend_over_groups(const CaseReader *cases, char *start, char *end) {
    size_t length = strcspn(start, " \t;");
    while (start[length - 1] == ',')
        length--;
    int64_t number;
    bool may_group = cases->has_blanks || wanted_count(cases) == 1;
    return may_group && number_parse(start, length, &number) == NUMBER_OK ? start + length : end;
}

static char *find_word_end(const CaseReader *cases, char *start) {
    char *end = start;
    if (*start == '"') {
        end = strchr(start + 1, '"');
        end = end ? end + 1 : start + strlen(start);
    }
    for (int depth = 0; *start == '[' && *end && (depth || end == start); end++)
        depth += (*end == '[') - (*end == ']');
    while (*end && !is_separator(*end) && !is_no_break_space(end))
        end++;
    return *end == ',' && is_digit(end[1]) ? extend_over_groups(cases, start, end) : end;
}

static bool is_read(const CaseReader *cases, size_t parameter) {
    return !(cases->omitted >> parameter & 1);
}

/* What a line that starts with "# " is, by the word that is due. */
typedef enum Hash { HASH_COMMENT, HASH_DOUBTFUL, HASH_DATA } Hash;

static Hash hash_for(const Parameter *parameter, int depth) {
    if (depth || parameter->shape == SHAPE_INTEGER)
        return HASH_COMMENT;
    return parameter_is_string(parameter) ? HASH_DATA : HASH_DOUBTFUL;
}

static Hash hash_at_start(const CaseReader *cases) {
    for (size_t i = 0; i < cases->game->parameter_count; i++)
        if (is_read(cases, i))
            return hash_for(&cases->game->parameters[i], cases->game->parameters[i].depth);
    return HASH_COMMENT;
}

static size_t count_words(char *line) {
    size_t count = 0;
    for (; (line = skip_separators(line)); count++)
        line += strcspn(line, " \t,;");
    return count;
}

/* Skips a line that starts with "# ", where text is due and so the # may be an item. That is safe
 * if t and the game fix the number of words: were the line data, the input would then end early. */
static zm_status skip_doubtful_line(CaseReader *cases, char *line) {
    bool has_lists = false;
    for (size_t i = 0; i < cases->game->parameter_count; i++)
        has_lists |= is_read(cases, i) && cases->game->parameters[i].depth;
    bool is_prose = comment_is_prose(line, strlen(line));
    if (cases->counted ? !has_lists || is_prose
                       : is_prose && count_words(line) != wanted_count(cases)) {
        cases->doubtful_line = reader_line_number(cases->reader);
        return ZM_OK;
    }
    return fail_in_cases(
        cases, "'%s' may be a comment or data: delete a comment, or write the item as \"#\"",
        excerpt(line, strlen(line)).text);
}

/* Reads lines until `rest` starts with a word, or the input ends. */
static zm_status find_word(CaseReader *cases, Hash hash) {
    while (!cases->rest && !cases->within_line) {
        char *line;
        size_t length;
        TRY(reader_line(cases->reader, &line, &length));
        if (!line)
            break;
        while (length && is_separator(line[length - 1]))
            line[--length] = '\0';
        char *first = skip_separators(line);
        bool is_comment = hash != HASH_DATA && first && first[0] == '#' && first[1] == ' ';
        if (is_comment && hash == HASH_DOUBTFUL)
            TRY(skip_doubtful_line(cases, first));
        cases->rest = is_comment ? NULL : first;
        cases->has_blanks = first && strpbrk(first, " \t;");
    }
    return ZM_OK;
}

static zm_status cases_word(CaseReader *cases, char **word) {
    TRY(find_word(cases, HASH_COMMENT));
    *word = cases->rest;
    if (!*word)
        return ZM_OK;
    char *end = find_word_end(cases, *word);
    cases->rest = skip_separators(end);
    *end = '\0';
    return ZM_OK;
}

/* Values are read with an empty place in their messages, so that no good case pays for spelling
 * one. This adds it on failure. */
static zm_status locate(const CaseReader *cases, zm_status status) {
    if (status == ZM_BAD_INPUT)
        add_place(cases, reader_line_number(cases->reader), "");
    return status;
}

static zm_status read_length(CaseReader *cases, const char *name, const char *word, int64_t *out) {
    const Parameter count = {.name = name};
    Value value;
    TRY(locate(cases, literal_read_item(cases->context, "", &count, word, strlen(word), &value)));
    *out = value_int64(&value);
    return ZM_OK;
}

zm_status cases_read_count(CaseReader *cases, int64_t *count) {
    if (cases->layout)
        return layout_read_count(cases, count);
    char *word;
    cases->counted = true;
    TRY(cases_word(cases, &word));
    if (word)
        return read_length(cases, "t, the number of cases,", word, count);
    context_say(cases->context,
                "the input is empty: give t, the number of cases, and then the cases");
    cases_locate(cases, 1);
    return ZM_BAD_INPUT;
}

/* The short way for what nearly all input is: a few digits, and a blank or the line's end. */
static bool take_plain_integer(CaseReader *cases, const Parameter *parameter, Value *out) {
    enum { SAFE_DIGITS = 18 };
    char *start = cases->rest, *end = start;
    if (!start || parameter->shape != SHAPE_INTEGER)
        return false;
    int64_t number = 0;
    for (; *end >= '0' && *end <= '9' && end - start < SAFE_DIGITS; end++)
        number = 10 * number + (*end - '0');
    if ((*end && *end != ' ') || number < parameter->least)
        return false;
    cases->rest = skip_separators(end);
    *out = value_integer(number);
    return true;
}

/* `*out` stays VALUE_NONE if the input ends first. */
static zm_status read_value(CaseReader *cases, const Parameter *parameter, int depth, Value *out) {
    if (!depth && take_plain_integer(cases, parameter, out))
        return ZM_OK;
    char *word;
    TRY(find_word(cases, hash_for(parameter, depth)));
    TRY(cases_word(cases, &word));
    if (!word)
        return ZM_OK;
    if (!depth)
        return locate(cases,
                      literal_read_item(cases->context, "", parameter, word, strlen(word), out));
    if (*word == '[') {
        Parameter inner = *parameter;
        inner.depth = depth;
        return locate(cases, literal_read(cases->context, "", &inner, word, out));
    }
    int64_t length;
    TRY(read_length(cases, "a list's length", word, &length));
    ListBuilder list = {0};
    zm_status status = ZM_OK;
    bool cut = false;
    for (; length && status == ZM_OK && !cut; length--) {
        Value *item;
        status = list_add(cases->context, &list, &item);
        if (status == ZM_OK)
            status = read_value(cases, parameter, depth - 1, item);
        cut = status == ZM_OK && item->kind == VALUE_NONE;
    }
    TRY(list_finish(cases->context, &list, status, out));
    if (cut)
        value_free(cases->context, out);
    return ZM_OK;
}

static zm_status refuse_line(const CaseReader *cases, uint64_t line, const char *fault) {
    CLEANUP(text_free) Text form = text_new(cases->context);
    for (size_t i = 0; i < cases->game->parameter_count; i++)
        if (is_read(cases, i))
            text_format(&form, " %s%s", cases->game->parameters[i].name,
                        cases->game->parameters[i].depth ? " (its length, then its items)" : "");
    context_say(cases->context, "%s: %seach case of %s is%s", fault,
                cases->within_line ? "" : "after t, ", cases->game->name, text_string(&form));
    if (cases->doubtful_line)
        context_amend(cases->context,
                      "%s (line %" PRIu64 " was read as a comment: write an item as \"#\")",
                      cases->context->error.message, cases->doubtful_line);
    cases_locate(cases, line);
    return ZM_BAD_INPUT;
}

static zm_status refuse_count(const CaseReader *cases, bool too_many) {
    return refuse_line(cases, cases->case_line,
                       too_many ? "it has too many numbers" : "it has too few numbers");
}

static zm_status check_layout(CaseReader *cases, bool mid_line, uint64_t breaks, bool has_lists) {
    bool spans_lines = reader_line_number(cases->reader) != cases->case_line;
    if (spans_lines && mid_line)
        return refuse_count(cases, true);
    if (spans_lines && cases->rest)
        return has_lists ? refuse_line(cases, reader_line_number(cases->reader),
                                       "a case ends within it, so a list's length is wrong")
                         : refuse_count(cases, false);
    if (!cases->first_breaks)
        cases->first_breaks = breaks;
    if (has_lists || breaks == cases->first_breaks)
        return ZM_OK;
    return spans_lines ? refuse_count(cases, false)
                       : refuse_line(cases, cases->case_line,
                                     "it has more numbers than the first case's line");
}

static zm_status cases_read(CaseReader *cases, bool *ended) {
    const Game *game = cases->game;
    bool mid_line = cases->rest != NULL, has_lists = false;
    uint64_t breaks = SEEN;
    TRY(find_word(cases, hash_at_start(cases)));
    *ended = !cases->rest;
    cases->case_line = reader_line_number(cases->reader);
    if (*ended && cases->counted && cases->doubtful_line)
        return refuse_line(cases, cases->case_line, "the input ends before its last case");
    for (size_t i = 0; i < game->parameter_count && !*ended; i++) {
        if (!is_read(cases, i))
            continue;
        const Parameter *parameter = &game->parameters[i];
        breaks |= (uint64_t)!cases->rest << i;
        has_lists |= parameter->depth > 0;
        value_free(cases->context, &cases->values[i]);
        TRY(read_value(cases, parameter, parameter->depth, &cases->values[i]));
        if (cases->values[i].kind == VALUE_NONE)
            return refuse_count(cases, mid_line && !cases->within_line);
    }
    return *ended ? ZM_OK : check_layout(cases, mid_line, breaks, has_lists);
}

/* A case gives a graph by its name, or by that of its file. */
static zm_status load_graph(CaseReader *cases) {
    for (size_t i = 0; i < cases->game->parameter_count; i++) {
        Value *value = &cases->values[i];
        if (!cases->game->parameters[i].is_graph || value_is_graph(value))
            continue;
        if (!strcmp(value->text, "-"))
            return fail_in_cases(cases, "- is no graph here: name a graph, or its file");
        zm_status status = graphs_attach(cases->game, value);
        if (status == ZM_BAD_INPUT)
            cases_locate(cases, reader_line_number(cases->reader));
        return status;
    }
    return ZM_OK;
}

zm_status cases_read_next(CaseReader *cases, int64_t done, int64_t count) {
    bool ended = false;
    TRY(cases->layout ? layout_read_case(cases) : cases_read(cases, &ended));
    if (!ended)
        return load_graph(cases);
    return fail_in_cases(cases,
                         "the input ends here, after %" PRId64 " of its %" PRId64
                         " cases: add the rest, lower t, or state the input's form with --layout",
                         done, count);
}

zm_status cases_read_end(CaseReader *cases, int64_t count) {
    if (cases->layout)
        return layout_read_end(cases, false);
    char *extra;
    TRY(cases_word(cases, &extra));
    if (!extra)
        return ZM_OK;
    return fail_in_cases(cases,
                         "there are too many numbers: t is %" PRId64
                         ", and its cases are over (correct t or this line, or state the input's "
                         "form with --layout)",
                         count);
}

zm_status cases_read_line(CaseReader *cases, bool *ended) {
    if (cases->layout) {
        TRY(layout_read_case(cases));
        TRY(layout_read_end(cases, true));
        return load_graph(cases);
    }
    if (!wanted_count(cases)) {
        char *line;
        size_t length;
        TRY(reader_line(cases->reader, &line, &length));
        *ended = !line;
        return ZM_OK;
    }
    TRY(find_word(cases, hash_at_start(cases)));
    cases->within_line = true;
    zm_status status = cases_read(cases, ended);
    if (status == ZM_OK && cases->rest)
        status = refuse_count(cases, true);
    cases->within_line = false;
    return status == ZM_OK && !*ended ? load_graph(cases) : status;
}

void cases_close(CaseReader *cases) {
    for (size_t i = 0; i < cases->game->parameter_count; i++)
        if (is_read(cases, i))
            value_free(cases->context, &cases->values[i]);
    reader_close(cases->reader);
}
