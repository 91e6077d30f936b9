/* Sorts the cells of a pivoted table into lines, and prints them. */
#include "verbs/table/pivot.h"

#include <stdlib.h>

typedef struct Entry {
    const Rank *ranks;
    size_t size; /* of those, in bytes */
    size_t kept;
} Entry;

/* The table as it is printed. The arrays after `cells` have an item for each column. */
typedef struct Sheet {
    const Pivot *pivot;
    Entry *across, *cells; /* sorted */
    size_t first;          /* the columns before it head the rows */
    Columns columns;
    Value *line;
    const char **names;
    int *widths;
    Face *faces;
} Sheet;

static void sheet_free(Sheet *sheet) {
    void *blocks[] = {sheet->across,        sheet->cells,  sheet->line,
                      (void *)sheet->names, sheet->widths, sheet->faces};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(sheet->pivot->question->context, blocks[i]);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return memcmp(a->ranks, b->ranks, a->size);
}

/* NULL if there is no memory. */
static Entry *sorted_entries(const KeyTable *table) {
    Entry *entries = memory_new(table->context, table->count + 1, sizeof *entries), *next = entries;
    if (!entries)
        return NULL;
    for (Handle handle = 0; (handle = key_table_next(table, handle)); next++) {
        next->ranks = (const Rank *)key_table_bytes(table, handle, &next->size);
        next->kept = (size_t)*key_table_cell(table, handle) - 1;
    }
    qsort(entries, table->count, sizeof *entries, compare_entries);
    return entries;
}

/* With no other range there is one row, and the field's name heads it. */
static zm_status sheet_begin(Sheet *sheet) {
    const Pivot *pivot = sheet->pivot;
    Context *context = pivot->question->context;
    sheet->first = pivot->count > 1 ? pivot->count - 1 : 1;
    size_t count = sheet->first + pivot->columns.count;
    if (!(sheet->across = sorted_entries(&pivot->columns)) ||
        !(sheet->cells = sorted_entries(&pivot->cells)) ||
        !(sheet->line = memory_new(context, count, sizeof *sheet->line)) ||
        !(sheet->names = memory_new(context, count, sizeof *sheet->names)) ||
        !(sheet->widths = memory_new(context, count, sizeof *sheet->widths)) ||
        !(sheet->faces = memory_new(context, count, sizeof *sheet->faces)))
        return ZM_LIMIT;
    sheet->columns =
        (Columns){pivot->question->output.format, count, sheet->names, sheet->widths, sheet->faces};
    for (size_t i = 0; i < count; i++) {
        bool is_head = i < sheet->first;
        sheet->names[i] = is_head ? pivot->names[i].text : "";
        sheet->faces[i] = !is_head            ? field_face(pivot->field)
                          : pivot->count == 1 ? FACE_WORDS
                          : pivot->cells.count && sheet->cells->ranks[i].is_kept ? FACE_CODE
                                                                                 : FACE_NUMBER;
    }
    return ZM_OK;
}

static void fill_heads(Sheet *sheet) {
    for (size_t i = 0; i < sheet->columns.count; i++)
        sheet->line[i] =
            i < sheet->first
                ? value_text(sheet->names[i])
                : pivot_ranked_value(sheet->pivot, sheet->across[i - sheet->first].ranks);
}

/* Fills the line that starts with this cell, and returns the next line's first. */
static const Entry *fill_line(Sheet *sheet, const Entry *start) {
    const Pivot *pivot = sheet->pivot;
    const Entry *cell = start, *end = sheet->cells + pivot->cells.count;
    size_t last = pivot->count - 1;
    for (size_t i = 0; i < sheet->first; i++)
        sheet->line[i] = last ? pivot_ranked_value(pivot, &start->ranks[i])
                              : value_text(field_name(pivot->field));
    for (size_t i = 0; i < pivot->columns.count; i++) {
        bool is_here = cell < end && !memcmp(cell->ranks, start->ranks, last * sizeof(Rank)) &&
                       !memcmp(&cell->ranks[last], sheet->across[i].ranks, sizeof(Rank));
        sheet->line[sheet->first + i] = is_here ? pivot->kept.items[cell++->kept] : value_text("");
    }
    return cell;
}

static void widen_to_line(Sheet *sheet, Text *room) {
    for (size_t i = 0; i < sheet->columns.count; i++) {
        text_cut(room, 0);
        value_write_briefly(room, &sheet->line[i]);
        int width = room->length ? (int)count_characters(room->bytes, room->length) : 1;
        if (width > abs(sheet->widths[i]))
            sheet->widths[i] = sheet->faces[i] == FACE_NUMBER ? width : -width;
    }
}

static zm_status measure(Sheet *sheet, Text *room) {
    fill_heads(sheet);
    widen_to_line(sheet, room);
    for (const Entry *cell = sheet->cells; cell < sheet->cells + sheet->pivot->cells.count;) {
        TRY(context_poll(room->context));
        cell = fill_line(sheet, cell);
        widen_to_line(sheet, room);
    }
    return text_status(room);
}

/* Empty cells at the end of a line of text leave blanks. */
static void trim_line(Text *text) {
    size_t length = text->length;
    while (length > 1 && text->bytes[length - 2] == ' ')
        length--;
    text_cut(text, length - 1);
    text_add_char(text, '\n');
}

zm_status pivot_print(Pivot *pivot) {
    Output *output = &pivot->question->output;
    CLEANUP(sheet_free) Sheet sheet = {.pivot = pivot};
    TRY(sheet_begin(&sheet));
    if (output_is_for_people(output))
        TRY(measure(&sheet, &pivot->key));
    fill_heads(&sheet);
    Spread spread = {.first = sheet.first, .heads = sheet.line};
    if (pivot->count > 1 && pivot->columns.count) {
        spread.parameter = pivot->names[pivot->count - 1].text;
        spread.field = field_name(pivot->field);
    }
    columns_spread_header(&sheet.columns, &spread, &output->text);
    for (const Entry *cell = sheet.cells; cell < sheet.cells + pivot->cells.count;) {
        TRY(context_poll(pivot->question->context));
        cell = fill_line(&sheet, cell);
        columns_row(&sheet.columns, sheet.line, &output->text);
        if (output_is_for_people(output))
            trim_line(&output->text);
        TRY(output_drain(output));
    }
    return ZM_OK;
}
