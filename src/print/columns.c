#include "print/columns.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "print/latex.h"

#include <stdlib.h>
#include <strings.h>

Format format_named(const char *name) {
    static const char *const names[FORMAT_NONE] = {"text",  "csv",    "jsonl", "latex",
                                                   "bfile", "graph6", "tests"};
    Format format = FORMAT_TEXT;
    while (format < FORMAT_NONE && strcasecmp(name, names[format]) != 0)
        format++;
    return format;
}

void write_json_object(Text *out, const char *const *names, const Value *cells, size_t count) {
    text_add_char(out, '{');
    for (size_t i = 0; i < count; i++) {
        if (i)
            text_add_char(out, ',');
        escape_json(out, names[i]);
        text_add_char(out, ':');
        value_write_json(out, &cells[i]);
    }
    text_add_char(out, '}');
}

static bool is_whole_number(const Value *cell) {
    if (cell->kind != VALUE_FRACTION && cell->kind != VALUE_GAME)
        return cell->kind == VALUE_DIGITS;
    const char *digits = cell->text + (*cell->text == '-');
    return !digits[strspn(digits, "0123456789")];
}

/* A spreadsheet would take 5/4 for a date. escape_csv guards -5/4, as it does any formula. */
static bool looks_like_a_date(const Value *cell) {
    return (cell->kind == VALUE_FRACTION || cell->kind == VALUE_GAME) && strchr(cell->text, '/') &&
           !cell->text[strspn(cell->text, "0123456789/")];
}

/* Nearly every text in a table is a word such as "first", which needs no escaping. */
static bool add_plain_word(Text *out, const char *text) {
    size_t length = 0;
    while ((text[length] | 0x20) >= 'a' && (text[length] | 0x20) <= 'z')
        length++;
    if (!text[length])
        text_add_bytes(out, text, length);
    return !text[length];
}

static void write_csv_cell(Text *out, const Value *cell) {
    if (cell->kind == VALUE_INTEGER) {
        text_add_number(out, cell->number);
    } else if (cell->kind == VALUE_LIST) {
        CLEANUP(text_free) Text list = text_new(out->context);
        value_write_json(&list, cell);
        escape_csv(out, text_string(&list));
        out->failed |= list.failed;
    } else if (!value_has_text(cell) || is_whole_number(cell)) {
        value_write(out, cell);
    } else if (!add_plain_word(out, cell->text)) {
        if (looks_like_a_date(cell))
            text_add_char(out, '\'');
        escape_csv(out, cell->text);
    }
}

size_t count_characters(const char *text, size_t length) {
    size_t characters = 0;
    for (size_t i = 0; i < length; i++)
        characters += (text[i] & 0xc0) != 0x80;
    return characters;
}

static void write_aligned_cell(const Columns *columns, size_t column, const Value *cell,
                               Text *out) {
    int signed_width = columns->widths ? columns->widths[column] : 0;
    size_t start = out->length, width = (size_t)abs(signed_width);
    size_t name = strlen(columns->names[column]);
    if (cell->kind == VALUE_NONE)
        text_add_char(out, '-');
    else
        value_write_briefly(out, cell);
    size_t length = out->length - start;
    width = width > name ? width : name;
    if (cell->kind != VALUE_INTEGER && length)
        width += length - count_characters(out->bytes + start, length);
    if (length >= width || (signed_width < 0 && column + 1 == columns->count))
        return;
    text_repeat(out, ' ', width - length);
    if (signed_width >= 0 && !out->failed) {
        memmove(out->bytes + start + width - length, out->bytes + start, length);
        memset(out->bytes + start, ' ', width - length);
    }
}

static void write_cell(const Columns *columns, size_t column, const Value *cell, Text *out) {
    if (columns->format == FORMAT_CSV) {
        text_add_bytes(out, ",", column ? 1 : 0);
        write_csv_cell(out, cell);
    } else if (columns->format == FORMAT_TEXT) {
        text_add_bytes(out, "  ", column ? 2 : 0);
        write_aligned_cell(columns, column, cell, out);
    } else {
        text_add_bytes(out, " ", column ? 1 : 0);
        value_write(out, cell);
    }
}

void columns_header(const Columns *columns, Text *out) {
    if (columns->format == FORMAT_LATEX)
        latex_header(columns, NULL, out);
    if (columns->format != FORMAT_TEXT && columns->format != FORMAT_CSV)
        return;
    for (size_t i = 0; i < columns->count; i++) {
        Value name = value_text(columns->names[i]);
        write_cell(columns, i, &name, out);
    }
    text_add_char(out, '\n');
}

void columns_row(const Columns *columns, const Value *cells, Text *out) {
    if (columns->format == FORMAT_NONE)
        return;
    if (columns->format == FORMAT_JSONL)
        write_json_object(out, columns->names, cells, columns->count);
    else if (columns->format == FORMAT_LATEX)
        latex_row(columns, cells, out);
    else
        for (size_t i = 0; i < columns->count; i++)
            write_cell(columns, i, &cells[i], out);
    text_add_char(out, '\n');
}

void columns_footer(Format format, Text *out) {
    if (format == FORMAT_LATEX)
        latex_footer(out);
}

void columns_spread_header(const Columns *columns, const Spread *spread, Text *out) {
    if (columns->format == FORMAT_LATEX) {
        latex_header(columns, spread, out);
        return;
    }
    if (columns->format == FORMAT_TEXT && spread->parameter) {
        for (size_t i = 0; i < spread->first; i++)
            text_repeat(out, ' ', (size_t)abs(columns->widths[i]) + 2);
        text_format(out, "%s, by %s\n", spread->field, spread->parameter);
    }
    columns_row(columns, spread->heads, out);
}
