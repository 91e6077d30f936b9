#include "graph/parsing/cells.h"

#include "base/memory.h"
#include "base/spreadsheet.h"

/* An apostrophe may be part of a name, so the search for its partner is short. */
enum { LONGEST_APOSTROPHES = 1024 };

/* Most bytes are these, which need no other test. */
static bool is_plain(char character) {
    return (character >= '-' && character <= '9') || (character >= 'a' && character <= 'z');
}

/* A quote within is doubled, as in CSV, or has a backslash, as in Python and R. */
static size_t quoted_length(Slice slice) {
    char quote = *slice.start;
    for (size_t i = 1; i < slice.length && (quote == '"' || i < LONGEST_APOSTROPHES); i++) {
        Slice after = slice_from(slice, i + 1);
        if (slice.start[i] == '\\' || (slice.start[i] == quote && slice_opens(after, "\"")))
            i++;
        else if (slice.start[i] == quote &&
                 (!after.length || blank_size(after) || slice_opens(after, ",;:)]}")))
            return i + 1;
    }
    return quote == '"' ? 0 : 1;
}

static size_t bracketed_length(Slice slice) {
    size_t depth = 0;
    bool at_item = false;
    for (size_t i = 0; i < slice.length; i++) {
        char character = slice.start[i];
        if (is_plain(character)) {
            at_item = false;
            continue;
        }
        if (at_item && is_one_of(character, "\"'")) {
            size_t length = quoted_length(slice_from(slice, i));
            if (!length)
                break;
            i += length - 1;
        } else if (is_one_of(character, ")]}") && !--depth) {
            return i + 1;
        }
        depth += is_one_of(character, "([{");
        at_item = is_one_of(character, "([{,: \t\n");
    }
    return 0;
}

size_t group_length(Slice slice) {
    return slice_opens(slice, "([{")   ? bracketed_length(slice)
           : slice_opens(slice, "\"'") ? quoted_length(slice)
                                       : 1;
}

bool slice_unwrap(Slice *slice) {
    Slice group = {slice->start, slice->length - slice_closes(*slice, ",")};
    if (!slice_opens(group, "([{") || group_length(group) != group.length)
        return false;
    *slice = slice_trim((Slice){group.start + 1, group.length - 2});
    return true;
}

Slice slice_unquote(Slice slice) {
    bool quoted =
        slice.length > 1 && slice_opens(slice, "\"'") && group_length(slice) == slice.length;
    return quoted ? slice_trim((Slice){slice.start + 1, slice.length - 2}) : slice;
}

static bool starts_with_hash(Slice slice) {
    return slice_opens(slice, "#") && !starts_with_error_cell(slice.start, slice.length);
}

/* A label may start with # too, so only a number's line has comments such as `#first`. */
static bool starts_comment(Slice slice, Slice before) {
    return starts_with_hash(slice) &&
           (slice.length == 1 || blank_size(slice_from(slice, 1)) ||
            (!slice_opens(slice_from(slice, 1), "0123456789") && slice_is_integer(before)));
}

/* Where the separator or a comment first stands outside any group, or else the length. A quote
 * opens a group only after a blank or a separator. */
static size_t cell_length(Slice slice, char separator) {
    size_t at = 0;
    while (at < slice.length) {
        if (is_plain(slice.start[at])) {
            at++;
            continue;
        }
        Slice rest = slice_from(slice, at);
        if (separator == ' ' ? blank_size(rest) > 0 : *rest.start == separator)
            break;
        if (*rest.start == '#' && at && is_one_of(rest.start[-1], " \t") &&
            starts_comment(rest, slice_trim((Slice){slice.start, at})))
            break;
        bool is_inner = at && slice_opens(rest, "\"'") && !is_one_of(rest.start[-1], " \t\n,;");
        size_t length = is_inner ? 1 : group_length(rest);
        at = length ? at + length : slice.length;
    }
    return at;
}

size_t find_outside_groups(Slice slice, char character) {
    size_t at = cell_length(slice, character);
    return at < slice.length && slice.start[at] == character ? at : slice.length;
}

static bool is_separated_by(Slice line, char separator) {
    size_t at = find_outside_groups(line, separator);
    return at < line.length && (!line_is_empty(slice_from(line, at)) || *line.start == '"');
}

static size_t count_outside_groups(Slice line, char separator) {
    size_t count = 0;
    for (size_t at; (at = find_outside_groups(line, separator)) < line.length; count++)
        line = slice_from(line, at + 1);
    return count;
}

/* Between semicolons, each cell may have a decimal comma. */
char likeliest_separator(Slice line) {
    if (!slice_has_any(line, "\t;,"))
        return ' ';
    if (is_separated_by(line, '\t'))
        return '\t';
    if (is_separated_by(line, ';') &&
        count_outside_groups(line, ';') + 1 >= count_outside_groups(line, ','))
        return ';';
    return is_separated_by(line, ',') ? ',' : ' ';
}

/* What stands between two leading numbers is the separator, whatever a later column holds. */
char find_separator(Slice line, char usual) {
    if (usual != ' ' && is_separated_by(line, usual))
        return usual;
    Slice rest = line, first = take_word(&rest), second = take_word(&rest);
    if (first.start == line.start && slice_is_integer(first) && slice_is_integer(second)) {
        const char *end = first.start + first.length;
        Slice between = slice_trim((Slice){end, (size_t)(second.start - end)});
        if (!between.length)
            return *end == '\t' && !slice_opens(rest, " ,;") ? '\t' : ' ';
        if (slice_opens(between, ",;"))
            return *between.start;
    }
    return likeliest_separator(line);
}

bool take_cell(Cutter *cutter, Slice *out) {
    Slice rest = cutter->rest;
    if (!rest.length)
        return false;
    size_t length = cell_length(rest, cutter->separator);
    Slice cell = slice_trim((Slice){rest.start, length});
    while (slice_closes(cell, ",;"))
        cell.length--;
    *out = slice_unquote(cell);
    rest = slice_from(rest, length);
    rest = slice_from(rest, rest.length && *rest.start == cutter->separator);
    if (!cutter->keeps_empty || !slice_opens(rest, "\t"))
        rest = slice_skip_blanks(rest);
    cutter->rest = starts_comment(rest, cell) ? (Slice){0} : rest;
    return true;
}

zm_status cells_cut(Context *context, Cutter cutter, size_t empty, Cells *out) {
    out->count = 0;
    out->separator = cutter.separator;
    Slice cell = {"", 0};
    for (size_t column = 0; column < empty || take_cell(&cutter, &cell); column++) {
        if (column == out->room)
            TRY(memory_grow(context, &out->of, &out->room, column + 1, sizeof *out->of));
        out->of[column] = cell;
        if (cell.length)
            out->count = column + 1;
    }
    return ZM_OK;
}

static size_t gap_size(Slice slice) { return slice_opens(slice, ",;[]\"") ? 1 : blank_size(slice); }

Slice take_word(Slice *rest) {
    for (size_t size; (size = gap_size(*rest));)
        *rest = slice_from(*rest, size);
    if (starts_with_hash(*rest))
        rest->length = 0;
    Slice word = {rest->start, 0};
    for (; rest->length && !gap_size(*rest); *rest = slice_from(*rest, 1))
        word.length++;
    return slice_unquote(word);
}

bool line_is_comment(Slice line) {
    enum { LONGEST_FENCE = 16 }; /* of Markdown; graph6 that starts so is far longer */
    if (!slice_opens(line, "#%/`sS"))
        return false;
    return starts_with_hash(line) || *line.start == '%' || slice_starts(line, "//") ||
           (line.length <= LONGEST_FENCE && slice_starts(line, "```")) ||
           (line.length == 5 && slice_starts(line, "sep="));
}

bool line_is_empty(Slice line) {
    for (size_t i = 0; i < line.length; i++)
        if (!is_one_of(line.start[i], " \t,;\""))
            return false;
    return true;
}
