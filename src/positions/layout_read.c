/* Reads a case in a layout. Words are taken across lines, as a contestant's program takes them,
 * except for a list with no length, which only its line can end. No line is a comment.
 *
 * A line that is a word short borrows from the next, and the fault shows later. So an error also
 * names the first line that did not end where the layout's did. */
#include "positions/layout_read.h"

#include "base/memory.h"
#include "positions/literal_read.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct LayoutReader {
    CaseReader *cases;
    int64_t numbers[LAYOUT_MAX_NAMES];
    ListBuilder rows[MAX_PARAMETERS]; /* of the parameters in a line that repeats */
    const LayoutLine *line;
    bool line_started;

    /* What is due. The places count from 1, and are 0 where they do not apply. */
    const char *name;
    size_t row, place;
} LayoutReader;

static const char SEPARATORS[] = ",;";

typedef struct DueText {
    char text[LAYOUT_NAME_SIZE + 80];
} DueText;

static DueText due_text(const LayoutReader *reader) {
    DueText due;
    if (reader->place && reader->row)
        snprintf(due.text, sizeof due.text, "item %zu of %s[%zu]", reader->place, reader->name,
                 reader->row);
    else if (reader->place || reader->row)
        snprintf(due.text, sizeof due.text, "item %zu of %s", reader->place + reader->row,
                 reader->name);
    else
        snprintf(due.text, sizeof due.text, "%s", reader->name);
    return due;
}

/* The message has the cause already. */
static zm_status locate(const CaseReader *cases) {
    Context *context = cases->context;
    uint64_t line = reader_line_number(cases->reader);
    context_amend(context, "%s: correct the test, or the layout '%s'", context->error.message,
                  slice_excerpt(slice_of(cases->layout->text)).text);
    if (cases->doubtful_line && cases->doubtful_line != line)
        context_amend(context, "%s (line %" PRIu64 " is the first that is too %s for it)",
                      context->error.message, cases->doubtful_line,
                      cases->doubt_is_long ? "long" : "short");
    cases_locate(cases, line ? line : 1);
    return ZM_BAD_INPUT;
}

#define refuse(cases, ...) (context_say((cases)->context, __VA_ARGS__), locate(cases))

/* Gives the next word's start, or NULL at the line's end. Text may start with a separator. */
static char *skip_gap(char *at, bool before_text) {
    for (size_t size = 1; at && size; at += size)
        size = !before_text && is_one_of(*at, SEPARATORS) ? 1
                                                          : blank_size((Slice){at, strnlen(at, 3)});
    return at && *at ? at : NULL;
}

static void doubt_line(CaseReader *cases, bool is_long) {
    if (cases->doubtful_line)
        return;
    cases->doubtful_line = reader_line_number(cases->reader);
    cases->doubt_is_long = is_long;
}

static zm_status find_word(CaseReader *cases, bool is_text) {
    while (!(cases->rest = skip_gap(cases->rest, is_text))) {
        TRY(reader_line(cases->reader, &cases->rest, &(size_t){0}));
        if (!cases->rest)
            break;
    }
    return ZM_OK;
}

static Slice word_at(const char *start, bool is_text) {
    Slice word = {start, 0};
    for (const char *at = start; *at && !blank_size((Slice){at, strnlen(at, 3)}) &&
                                 (is_text || !is_one_of(*at, SEPARATORS));
         at++)
        word.length++;
    return word;
}

static zm_status peek_word(LayoutReader *reader, bool is_text, Slice *word) {
    CaseReader *cases = reader->cases;
    if (reader->line_started && !skip_gap(cases->rest, is_text))
        doubt_line(cases, false);
    reader->line_started = true;
    TRY(find_word(cases, is_text));
    if (!cases->rest)
        return refuse(cases, "the input ends where %s is due", due_text(reader).text);
    *word = word_at(cases->rest, is_text);
    return ZM_OK;
}

/* A spreadsheet puts its separators right after a word. */
static void pass_word(CaseReader *cases, size_t length) {
    cases->rest += length;
    cases->rest += strspn(cases->rest, SEPARATORS);
}

static zm_status keep_text(const LayoutReader *reader, Slice text, Value *out) {
    const char *copy = memory_copy_text(reader->cases->context, text.start, text.length);
    *out = copy ? value_text(copy) : value_none();
    return copy ? ZM_OK : ZM_LIMIT;
}

static zm_status read_scalar(LayoutReader *reader, const Parameter *parameter, Value *out) {
    CaseReader *cases = reader->cases;
    Slice word;
    TRY(peek_word(reader, parameter->shape == SHAPE_TEXT, &word));
    const char *after = word.start + word.length;
    pass_word(cases, word.length);
    if (parameter->shape == SHAPE_TEXT)
        return keep_text(reader, word, out);
    if (!strncmp(after, ",0", 2) && strspn(after + 1, "0123456789") == 3)
        return refuse(cases, "a comma in '%s' may group thousands or part two numbers",
                      excerpt(word.start, word.length + strlen(",000")).text);
    zm_status status =
        literal_read_item(cases->context, "", parameter, word.start, word.length, out);
    if (status != ZM_BAD_INPUT)
        return status;
    return refuse(cases, "%s is due%s", due_text(reader).text, cases->context->error.message);
}

static zm_status read_text(LayoutReader *reader, Wide length, Value *out) {
    Slice word = slice_of("");
    if (!length)
        return keep_text(reader, word, out);
    TRY(peek_word(reader, true, &word));
    if ((Wide)word.length < length ||
        ((Wide)word.length > length && strspn(word.start + length, SEPARATORS) == 0))
        return refuse(reader->cases, "%s is due with %s character%s, and '%s' has %zu",
                      due_text(reader).text, wide_text(length).text, length == 1 ? "" : "s",
                      slice_excerpt(word).text, word.length);
    pass_word(reader->cases, (size_t)length);
    return keep_text(reader, (Slice){word.start, (size_t)length}, out);
}

static zm_status evaluate(const LayoutReader *reader, const LayoutCount *count, Wide *out) {
    *out = layout_count(count, reader->numbers);
    if (*out >= 0)
        return ZM_OK;
    return refuse(reader->cases, "%s counts %s, so it has to be an integer of 0 or more",
                  slice_excerpt(count->text).text, reader->name);
}

/* Reads `length` items, or the rest of a line for -1. */
static zm_status read_items(LayoutReader *reader, const Parameter *parameter, Wide length,
                            ListBuilder *list) {
    CaseReader *cases = reader->cases;
    while (length >= 0 ? (Wide)list->count < length
                       : !list->count || skip_gap(cases->rest, parameter->shape == SHAPE_TEXT)) {
        Value *item;
        TRY(list_add(cases->context, list, &item));
        reader->place = list->count;
        TRY(read_scalar(reader, parameter, item));
    }
    return ZM_OK;
}

static zm_status read_part(LayoutReader *reader, const LayoutItem *item, Value *out) {
    const Parameter *parameter = &reader->cases->game->parameters[item->name];
    Wide length = -1;
    if (item->extent == EXTENT_COUNTED)
        TRY(evaluate(reader, &item->length, &length));
    if (!item->is_list)
        return length < 0 ? read_scalar(reader, parameter, out) : read_text(reader, length, out);
    ListBuilder list = {0};
    TRY(list_finish(reader->cases->context, &list, read_items(reader, parameter, length, &list),
                    out));
    const Value *first = reader->row ? reader->rows[item->name].items : out;
    if (item->extent != EXTENT_BARE || out->count == first->count)
        return ZM_OK;
    return refuse(reader->cases,
                  "item %zu of %s is due with %zu values, as the first has, and the line has %zu "
                  "(%s[] lets them differ)",
                  reader->row, reader->name, first->count, out->count, reader->name);
}

/* A parameter that the question gives as well has to agree. */
static zm_status take_value(LayoutReader *reader, size_t name, Value value) {
    CaseReader *cases = reader->cases;
    reader->numbers[name] = value.kind == VALUE_INTEGER ? value_int64(&value) : -1;
    if (!(cases->omitted >> name & 1)) {
        value_free(cases->context, &cases->values[name]);
        cases->values[name] = value;
        return ZM_OK;
    }
    value.attachment = cases->values[name].attachment; /* a graph agrees by its name */
    bool agrees = value_equal(&value, &cases->values[name]);
    value_free(cases->context, &value);
    return agrees ? ZM_OK
                  : fail_in_cases(cases, "%s differs from the command line's: drop that one",
                                  cases->layout->names[name]);
}

static zm_status read_size(LayoutReader *reader, int64_t *out) {
    Value value;
    TRY(read_scalar(reader, &(Parameter){.name = reader->name}, &value));
    *out = value_int64(&value);
    return ZM_OK;
}

static zm_status read_item(LayoutReader *reader, const LayoutItem *item) {
    const Layout *layout = reader->cases->layout;
    Value value = value_none(), *row;
    reader->name = layout->names[item->name];
    reader->place = 0;
    if (layout_is_size(layout, item->name))
        return read_size(reader, &reader->numbers[item->name]);
    if (!reader->line->repeats) {
        TRY(read_part(reader, item, &value));
        return take_value(reader, item->name, value);
    }
    TRY(list_add(reader->cases->context, &reader->rows[item->name], &row));
    return read_part(reader, item, row);
}

static void end_line(LayoutReader *reader) {
    reader->line_started = false;
    if (skip_gap(reader->cases->rest, false))
        doubt_line(reader->cases, true);
}

static zm_status read_rows(LayoutReader *reader) {
    const LayoutLine *line = reader->line;
    Wide rows = 1;
    reader->name = reader->cases->layout->names[line->items[line->item_count - 1].name];
    if (line->repeats)
        TRY(evaluate(reader, &line->times, &rows));
    for (size_t row = 1; (Wide)row <= rows; row++) {
        reader->row = line->repeats ? row : 0;
        for (size_t i = 0; i < line->item_count; i++)
            TRY(read_item(reader, &line->items[i]));
        end_line(reader);
        if (row % POSITIONS_PER_POLL == 0)
            TRY(context_poll(reader->cases->context));
    }
    return ZM_OK;
}

static zm_status read_line(LayoutReader *reader, const LayoutLine *line) {
    reader->line = line;
    zm_status status = read_rows(reader);
    for (size_t i = 0; line->repeats && i < line->item_count; i++) {
        size_t name = line->items[i].name;
        Value list;
        if (layout_is_size(reader->cases->layout, name))
            continue;
        status = list_finish(reader->cases->context, &reader->rows[name], status, &list);
        status = status == ZM_OK ? take_value(reader, name, list) : status;
    }
    return status;
}

zm_status layout_read_count(CaseReader *cases, int64_t *count) {
    LayoutReader reader = {.cases = cases, .name = "the number of cases"};
    *count = 1;
    if (!cases->layout->counts_cases)
        return ZM_OK;
    TRY(read_size(&reader, count));
    end_line(&reader);
    return ZM_OK;
}

zm_status layout_read_case(CaseReader *cases) {
    LayoutReader reader = {.cases = cases};
    for (size_t i = 0; i < cases->game->parameter_count; i++)
        reader.numbers[i] =
            cases->values[i].kind == VALUE_INTEGER ? value_int64(&cases->values[i]) : -1;
    cases->case_line = reader_line_number(cases->reader) + !skip_gap(cases->rest, false);
    for (size_t i = 0; i < cases->layout->line_count; i++)
        TRY(read_line(&reader, &cases->layout->lines[i]));
    return ZM_OK;
}

zm_status layout_read_end(CaseReader *cases, bool of_line) {
    if (of_line)
        cases->rest = skip_gap(cases->rest, false);
    else
        TRY(find_word(cases, false));
    if (!cases->rest)
        return ZM_OK;
    return refuse(cases, "the end of the %s is due, and '%s' follows", of_line ? "line" : "input",
                  slice_excerpt(word_at(cases->rest, true)).text);
}
