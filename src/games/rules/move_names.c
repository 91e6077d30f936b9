#include "games/rules/move_names.h"

#include "base/cleanup.h"

#include <ctype.h>

/* A cell of the table is  uses * 2^32 + move + 1.  While names are gathered, it is the number of
 * the only part that has the name, plus 1, or else SHARED. */
#define SHARED UINT64_MAX
#define ONE_USE (UINT64_C(1) << 32)

enum { MOVES_PER_POLL = 4096 };

void move_names_init(MoveNames *names, Context *context) {
    *names = (MoveNames){.table.context = context};
    names->texts = names->name = names->key = text_new(context);
}

void move_names_free(MoveNames *names) {
    int_list_free(names->table.context, &names->offsets);
    key_table_free(&names->table);
    text_free(&names->texts);
    text_free(&names->name);
    text_free(&names->key);
}

void write_parts(Rules *rules, const int64_t *first, const int64_t *end, Text *out) {
    for (const int64_t *record = first; record < end; record = record_after(record)) {
        if (!record_is_part(record))
            continue;
        text_add(out, record == first ? "" : " + ");
        text_add(out, record_count(record) ? "" : "-");
        rules_write(rules, record_position(record, 0), " ", false, out);
    }
}

static bool is_blank(char character) { return (unsigned char)character <= ' '; }
static bool is_word(char character) {
    return character & 0x80 || isalnum((unsigned char)character);
}

/* Copies the text as one line, with single blanks inside it. If `tight`, only between words. */
static void normalise_blanks(const char *text, bool tight, Text *out) {
    text_cut(out, 0);
    for (char last = 0; *text; text++) {
        if (is_blank(*text))
            continue;
        if (last && is_blank(text[-1]) && (!tight || (is_word(last) && is_word(*text))))
            text_add_char(out, ' ');
        text_add_char(out, last = *text);
    }
}

static zm_status find_cell(MoveNames *names, KeyTable *table, const char *text, uint64_t **cell) {
    Handle handle;
    normalise_blanks(text, true, &names->key);
    TRY(text_status(&names->key));
    TRY(key_table_add_bytes(table, text_string(&names->key), names->key.length, &handle));
    *cell = key_table_cell(table, handle);
    return ZM_OK;
}

static zm_status find_shared(MoveNames *names, const LegalMoves *legal, KeyTable *owners) {
    for (size_t i = 0; i < legal->count; i++) {
        const char *name = legal_moves_step(legal, i).name;
        uint64_t *cell, owner = legal->entries[i].part + 1;
        if (i % MOVES_PER_POLL == 0)
            TRY(context_poll(owners->context));
        if (name) {
            TRY(find_cell(names, owners, name, &cell));
            *cell = !*cell || *cell == owner ? owner : SHARED;
        }
    }
    return ZM_OK;
}

/* Adds the move's name to the texts. An earlier move may have the same name. */
static zm_status write_name(MoveNames *names, const LegalMoves *legal, size_t index,
                            KeyTable *owners) {
    Step step = legal_moves_step(legal, index);
    normalise_blanks(step.name ? step.name : "", false, &names->name);
    bool numbered = owners != NULL;
    if (!names->name.length) {
        text_cut(&names->key, 0);
        write_parts(legal->rules, step.first, step.end, &names->key);
        normalise_blanks(text_string(&names->key), false, &names->name);
        text_add(&names->name, names->name.length ? "" : "-");
    } else if (owners) {
        uint64_t *cell;
        TRY(find_cell(names, owners, step.name, &cell));
        numbered = *cell == SHARED;
    }
    if (numbered)
        text_format(&names->texts, "%zu: ", legal->entries[index].part + 1);
    text_add(&names->texts, text_string(&names->name));
    TRY(text_status(&names->name));
    return text_status(&names->texts);
}

static zm_status add_name(MoveNames *names, const LegalMoves *legal, size_t index,
                          KeyTable *owners) {
    Text *texts = &names->texts;
    size_t start = texts->length;
    TRY(int_list_push(texts->context, &names->offsets, (int64_t)start));
    TRY(write_name(names, legal, index, owners));
    for (;;) {
        uint64_t *cell;
        TRY(find_cell(names, &names->table, texts->bytes + start, &cell));
        *cell += *cell ? ONE_USE : ONE_USE + index + 1;
        if (*cell < 2 * ONE_USE)
            break;
        text_format(texts, " #%u", (unsigned)(*cell / ONE_USE));
        TRY(text_status(texts));
    }
    text_add_char(texts, '\0');
    return index % MOVES_PER_POLL ? text_status(texts) : context_poll(texts->context);
}

zm_status move_names_build(MoveNames *names, const LegalMoves *legal) {
    Context *context = names->table.context;
    if (legal->count > INT32_MAX)
        return fail_limit(context, "a position has 2^31 moves or more");
    key_table_free(&names->table);
    text_cut(&names->texts, 0);
    names->offsets.count = 0;
    CLEANUP(key_table_free) KeyTable owners = {.context = context};
    if (legal->is_sum)
        TRY(find_shared(names, legal, &owners));
    for (size_t i = 0; i < legal->count; i++)
        TRY(add_name(names, legal, i, legal->is_sum ? &owners : NULL));
    return text_status(&names->texts);
}

zm_status move_names_find(MoveNames *names, const char *text, size_t *out) {
    uint64_t *cell;
    TRY(find_cell(names, &names->table, text, &cell));
    *out = *cell ? (size_t)(*cell % ONE_USE) - 1 : NO_MOVE;
    return ZM_OK;
}

/* Gives 'n' for a number, 'w' for any other word, and 0 at the end. */
static char next_form(const char **text) {
    while (**text && !is_word(**text))
        ++*text;
    char form = **text ? 'n' : '\0';
    for (; is_word(**text); ++*text)
        if (!isdigit((unsigned char)**text))
            form = 'w';
    return form;
}

bool move_names_alike(const char *left, const char *right) {
    for (char form; (form = next_form(&left)) == next_form(&right);)
        if (!form)
            return true;
    return false;
}
