#include "graph/parser.h"

#include "base/number.h"

#include <inttypes.h>
#include <strings.h>

enum { HEAD_BYTES = 1 << 14 };

static inline bool is_one_of(char character, const char *set) {
    while (*set && *set != character)
        set++;
    return *set != '\0';
}

static bool is_blank(char character) { return character == ' ' || character == '\t'; }
static bool is_digit(char character) { return character >= '0' && character <= '9'; }

bool slice_starts(Slice slice, const char *prefix) {
    size_t length = strlen(prefix);
    return slice.length >= length && !strncasecmp(slice.start, prefix, length);
}

bool slice_is_among(Slice slice, const char *list) {
    for (size_t length; *list; list += length + 1) {
        length = strcspn(list, " ");
        if (length == slice.length && !strncasecmp(slice.start, list, length))
            return true;
    }
    return false;
}

/* The size of the blank that starts the slice, or 0. A DOS end mark counts as one, and so does the
 * BOM that joining two files leaves. */
static size_t blank_size(Slice slice) {
    if (slice.length && (is_blank(*slice.start) || *slice.start == '\x1a'))
        return 1;
    if (!slice.length || (unsigned char)*slice.start < 0x80)
        return 0;
    return slice_starts(slice, "\xc2\xa0") ? 2 : slice_starts(slice, "\xef\xbb\xbf") ? 3 : 0;
}

Slice slice_trim(Slice slice) {
    for (size_t size; (size = blank_size(slice));)
        slice = slice_from(slice, size);
    for (size_t size = 1; size <= 3 && size <= slice.length; size++)
        if (blank_size(slice_from(slice, slice.length - size)) == size) {
            slice.length -= size;
            size = 0;
        }
    return slice;
}

Slice slice_stem(Slice slice) {
    while (slice.length && is_digit(slice.start[slice.length - 1]))
        slice.length--;
    return slice;
}

bool slice_to_count(Slice slice, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < slice.length; i++) {
        if (!is_digit(slice.start[i]))
            return false;
        if (__builtin_mul_overflow(*out, 10, out) ||
            __builtin_add_overflow(*out, (unsigned)(slice.start[i] - '0'), out))
            *out = UINT64_MAX;
    }
    return slice.length > 0;
}

bool slice_to_integer(Slice slice, int64_t *out) {
    uint64_t count;
    if (slice_to_count(slice, &count) && count <= INT64_MAX) {
        *out = (int64_t)count;
        return true;
    }
    /* number_parse alone would also take labels such as 1-2, 1_000 and 1e2. */
    bool has_point = false;
    slice.length -= slice.length > 1 && slice.start[slice.length - 1] == '.';
    for (size_t i = 0; i < slice.length; i++) {
        char character = slice.start[i];
        bool is_sign = is_one_of(character, "+-") && (!i || is_one_of(slice.start[i - 1], "eE"));
        has_point |= character == '.';
        bool sign_follows = i + 1 < slice.length && is_one_of(slice.start[i + 1], "+-");
        if (!is_digit(character) && !is_sign &&
            !is_one_of(character, has_point || sign_follows ? ".eE" : ""))
            return false;
    }
    return slice.length && number_parse(slice.start, slice.length, out) == NUMBER_OK;
}

/* A spreadsheet puts these where a formula failed. */
static bool starts_with_error_cell(Slice slice) {
    static const char *const errors[] = {"#N/A",  "#REF!",  "#DIV/0!", "#VALUE!", "#NAME?",
                                         "#NUM!", "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!"};
    for (size_t i = 0; slice.length && *slice.start == '#' && i < COUNT_OF(errors); i++)
        if (slice_starts(slice, errors[i]))
            return true;
    return false;
}

zm_status refuse_error_cell(const Parser *parser, uint64_t line, Slice slice) {
    if (!starts_with_error_cell(slice))
        return ZM_OK;
    return fail_at(parser, line, "'%s' starts with a spreadsheet's error: mend that cell",
                   slice_excerpt(slice).text);
}

static bool starts_comment(Slice slice) {
    return slice.length && *slice.start == '#' && !starts_with_error_cell(slice);
}

static size_t gap_size(Slice slice) {
    return is_one_of(*slice.start, ",;[]\"") ? 1 : blank_size(slice);
}

Slice take_word(Slice *rest) {
    for (size_t size; rest->length && (size = gap_size(*rest));)
        *rest = slice_from(*rest, size);
    if (starts_comment(*rest))
        rest->length = 0;
    Slice word = {rest->start, 0};
    for (; rest->length && !gap_size(*rest); *rest = slice_from(*rest, 1))
        word.length++;
    bool quoted = word.length > 2 && *word.start == '\'' && word.start[word.length - 1] == '\'';
    return quoted ? (Slice){word.start + 1, word.length - 2} : word;
}

/* The length of the quoted or bracketed run that starts the slice, or 1 if there is none. */
static size_t group_length(Slice slice) {
    bool quoted = *slice.start == '"';
    if (!quoted && !is_one_of(*slice.start, "([{"))
        return 1;
    size_t depth = 1;
    for (size_t i = 1; i < slice.length; i++) {
        char character = slice.start[i];
        if (quoted ? character == '"' : is_one_of(character, ")]}") && !--depth)
            return i + 1;
        depth += is_one_of(character, "([{");
    }
    return slice.length;
}

/* Where the separator or a comment first stands outside any group, or else the length. */
static size_t field_length(Slice slice, char separator) {
    size_t at = 0;
    for (; at < slice.length; at += group_length(slice_from(slice, at))) {
        bool found =
            separator == ' ' ? blank_size(slice_from(slice, at)) > 0 : slice.start[at] == separator;
        if (found ||
            (at && is_blank(slice.start[at - 1]) && starts_comment(slice_from(slice, at)) &&
             (at + 1 == slice.length || !is_digit(slice.start[at + 1]))))
            break;
    }
    return at;
}

/* What stands between two leading numbers is the separator, whatever a later column holds. */
static char find_separator(Slice line) {
    Slice rest = line, first = take_word(&rest), second = take_word(&rest);
    if (first.start == line.start && slice_is_integer(first) && slice_is_integer(second)) {
        const char *end = first.start + first.length;
        Slice between = slice_trim((Slice){end, (size_t)(second.start - end)});
        if (!between.length)
            return ' ';
        if (is_one_of(*between.start, ",;"))
            return *between.start;
    }
    for (const char *separator = "\t;,"; *separator; separator++) {
        size_t at = field_length(line, *separator);
        if (at < line.length && line.start[at] == *separator &&
            (!line_is_empty(slice_from(line, at)) || *line.start == '"'))
            return *separator;
    }
    return ' ';
}

static Slice unquote(Slice field) {
    bool quoted = field.length >= 2 && *field.start == '"' && field.start[field.length - 1] == '"';
    return quoted ? slice_trim((Slice){field.start + 1, field.length - 2}) : field;
}

bool slice_unwrap(Slice *line) {
    Slice group = *line;
    group.length -= group.length && group.start[group.length - 1] == ',';
    if (group.length < 2 || !is_one_of(*group.start, "([{") ||
        group_length(group) != group.length || !is_one_of(group.start[group.length - 1], ")]}") ||
        !memchr(group.start, ',', group.length))
        return false;
    *line = slice_trim((Slice){group.start + 1, group.length - 2});
    return true;
}

Fields split_fields(Slice line) { return split_fields_at(line, ' '); }

/* Without `each_counts`, a run of blanks and tabs is one separator. */
static Fields split_from(Slice line, char separator, size_t column, bool each_counts) {
    Fields fields = {.separator = separator};
    for (; line.length && !starts_comment(line); column++) {
        size_t length = field_length(line, fields.separator);
        Slice field = slice_trim((Slice){line.start, length});
        while (field.length && is_one_of(field.start[field.length - 1], ",;"))
            field.length--;
        field = unquote(field);
        if (column < MAX_FIELDS)
            fields.of[column] = field;
        if (field.length)
            fields.count = column + 1;
        line = slice_from(line, length);
        if (line.length && *line.start == fields.separator)
            line = slice_from(line, 1);
        if (!each_counts || !line.length || *line.start != separator)
            line = slice_trim(line);
    }
    return fields;
}

Fields split_fields_at(Slice line, char usual) {
    size_t at = usual == ' ' ? line.length : field_length(line, usual);
    if (at == line.length || line.start[at] != usual || line_is_empty(slice_from(line, at)))
        usual = find_separator(line);
    return split_from(line, usual, 0, false);
}

Fields split_at_each_tab(Slice line, size_t empty) { return split_from(line, '\t', empty, true); }

bool line_is_comment(Slice line) {
    enum { LONGEST_FENCE = 16 }; /* of Markdown; graph6 that starts so is far longer */
    return line.length && ((line.length <= LONGEST_FENCE && slice_starts(line, "```")) ||
                           starts_comment(line) || *line.start == '%' || slice_starts(line, "//") ||
                           (line.length == 5 && slice_starts(line, "sep=")));
}

bool line_is_empty(Slice line) {
    for (size_t i = 0; i < line.length; i++)
        if (!is_one_of(line.start[i], " \t,;\""))
            return false;
    return true;
}

bool line_is_showg_title(Slice line) {
    uint64_t number;
    return slice_is(take_word(&line), "Graph") && slice_to_count(take_word(&line), &number) &&
           slice_is(take_word(&line), "order");
}

zm_status parser_next(Parser *parser) {
    if (parser->held) {
        parser->held = false;
        return ZM_OK;
    }
    parser->after_gap = false;
    for (;;) {
        char *line;
        size_t length;
        parser->line = (Slice){0};
        TRY(reader_line(parser->reader, &line, &length));
        if (!line)
            return ZM_OK;
        parser->line = slice_trim((Slice){line, length});
        parser->margin = (size_t)(parser->line.start - line);
        parser->margin_tabs = 0;
        for (size_t i = 0; i < parser->margin; i++)
            parser->margin_tabs += line[i] == '\t';
        if (line_is_empty(parser->line))
            parser->after_gap = true;
        else if (!line_is_comment(parser->line))
            return ZM_OK;
    }
}

zm_status parser_place(const Parser *parser, uint64_t line, zm_status status) {
    if (status != ZM_OK)
        context_say(parser->context, "%s:%" PRIu64 ": %s", reader_name(parser->reader), line,
                    parser->context->message);
    return status;
}

/* Collects the lines of `bytes`, and with `whole` a last one that has no end. */
static void collect_head(Slice bytes, bool whole, Head *out) {
    out->count = 0;
    while (bytes.length && out->count < HEAD_LINES) {
        const char *end = memchr(bytes.start, '\n', bytes.length);
        if (!end && !whole)
            break;
        size_t length = end ? (size_t)(end - bytes.start) : bytes.length;
        Slice line = slice_trim((Slice){bytes.start, length});
        if (!line_is_empty(line) && !line_is_comment(line))
            out->lines[out->count++] = line;
        bytes = slice_from(bytes, length + (end != NULL));
    }
    out->whole = whole && !bytes.length;
}

/* Lines that start with `c` may be the comments of DIMACS, which say nothing of the format. */
static bool head_is_telling(const Head *head) {
    size_t telling = 0;
    for (size_t i = 0; i < head->count; i++)
        telling += *head->lines[i].start != 'c';
    return head->whole || head->count == HEAD_LINES || telling >= 3;
}

zm_status parser_head(Parser *parser, Head *out) {
    for (size_t wanted = HEAD_BYTES;; wanted *= 2) {
        Slice bytes;
        TRY(reader_peek(parser->reader, wanted, &bytes.start, &bytes.length));
        bool whole = bytes.length < wanted;
        bytes.length = whole ? bytes.length : wanted;
        const char *nul = memchr(bytes.start, '\0', bytes.length);
        if (nul)
            bytes.length = (size_t)(nul - bytes.start);
        collect_head(bytes, whole && !nul, out);
        if (nul && !out->count)
            return fail_input(parser->context,
                              "%s: it has a NUL byte, so it is not a text file: save the graphs "
                              "in graph6, or as an edge list",
                              reader_name(parser->reader));
        if (nul || head_is_telling(out))
            return ZM_OK;
    }
}
