#include "print/latex.h"

#include "base/cleanup.h"
#include "base/escape.h"

#include <inttypes.h>

static const char DIGITS[] = "0123456789";

/* Whether pdflatex has it in the T1 encoding. Any other character would stop the run. */
static bool is_in_t1(uint32_t code) {
    static const uint32_t lacking[] = {0xad,  0x126, 0x127, 0x138, 0x13f,
                                       0x140, 0x149, 0x166, 0x167};
    static const uint32_t marks[] = {0x2013, 0x2014, 0x2018, 0x2019, 0x201c, 0x201d, 0x2026};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (code == lacking[i])
            return false;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (code == marks[i])
            return true;
    return code < 0x17f;
}

/* Whether escape_tex would not do for the character. It would let TeX drop a spare blank. A
 * typewriter font has all of ASCII, but LaTeX takes some of that from other fonts unless told. */
static bool needs_care(const char *character, bool is_first, bool is_code) {
    if (*character == ' ')
        return is_first || character[1] == ' ' || !character[1];
    return !is_in_t1(utf8_code(character)) || (is_code && is_one_of(*character, "\\{}_\"'"));
}

static void write_with_care(Text *out, const char *character) {
    if (*character == ' ')
        text_add_char(out, '~');
    else if (*character == '\'')
        text_add(out, "\\textquotesingle{}");
    else if (utf8_length(character) == 1)
        text_format(out, "\\symbol{%d}", *character);
    else /* XeTeX and LuaTeX, which have \Uchar, get the character, and pdfTeX gets its number. */
        text_format(out, "\\ifdefined\\Uchar %.*s\\else[U+%04" PRIX32 "]\\fi{}",
                    (int)utf8_length(character), character, utf8_code(character));
}

static void write_text(Text *out, const char *string, bool is_code) {
    CLEANUP(text_free) Text shown = text_new(out->context);
    escape_terminal(&shown, string, false);
    out->failed |= shown.failed;
    /* The \\ or the rule before a row would take these as its own. */
    text_add(out, is_one_of(*string, "[*") ? "{}" : "");
    for (char *run = shown.bytes; run && *run && !shown.failed;) {
        char *end = run;
        while (*end && !needs_care(end, end == shown.bytes, is_code))
            end += utf8_length(end);
        char stop = *end;
        *end = '\0';
        escape_tex(out, run);
        *end = stop;
        if (stop)
            write_with_care(out, end);
        run = stop ? end + utf8_length(end) : end;
    }
}

/* Each of these writes what starts the text, and returns the rest. */

static const char *write_number(Text *out, const char *text) {
    int above = (int)strspn(text, DIGITS);
    if (text[above] != '/') {
        text_add_bytes(out, text, (size_t)above);
        return text + above;
    }
    int below = (int)strspn(text + above + 1, DIGITS);
    text_format(out, "\\frac{%.*s}{%.*s}", above, text, below, text + above + 1);
    return text + above + 1 + below;
}

static const char *write_bars(Text *out, const char *text) {
    int bars = (int)strspn(text, "|");
    if (bars == 1)
        text_add(out, " \\mid ");
    else
        text_format(out, " \\mathrel{%.*s} ", bars, text);
    return text + bars;
}

static const char *write_symbol(Text *out, const char *text) {
    static const char *const symbols[][2] = {{"^^", "{\\Uparrow}"}, {"vv", "{\\Downarrow}"},
                                             {"^", "{\\uparrow}"},  {"v", "{\\downarrow}"},
                                             {"*", "{\\ast}"},      {"+-", "{\\pm}"},
                                             {"{", "\\{"},          {"}", "\\}"},
                                             {"[", "^{["},          {"]", "]}"},
                                             {"<", "^{"},           {">", "}"},
                                             {"Tiny(", "{+}_{"},    {"Miny(", "{-}_{"}};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        size_t length = strlen(symbols[i][0]);
        if (!strncmp(text, symbols[i][0], length)) {
            text_add(out, symbols[i][1]);
            return text + length;
        }
    }
    text_add_char(out, *text);
    return text + 1;
}

/* An integer, a fraction or a canonical form as forms/write.c spells it, in the notation of
 * Winning Ways. */
static void write_mathematics(Text *out, const char *text) {
    CLEANUP(text_free) Text closers = text_new(out->context); /* of the open parentheses */
    text_add_char(out, '$');
    while (*text) {
        if (is_one_of(*text, "(TM"))
            text_add_char(&closers, *text == '(' ? ')' : '}');
        if (*text == ')' && closers.length) {
            text_add_char(out, closers.bytes[closers.length - 1]);
            text_cut(&closers, closers.length - 1);
            text++;
        } else {
            text = is_one_of(*text, DIGITS) ? write_number(out, text)
                   : *text == '|'           ? write_bars(out, text)
                                            : write_symbol(out, text);
        }
    }
    text_add_char(out, '$');
    out->failed |= closers.failed;
}

static void write_in_face(Text *out, Face face, const char *text) {
    const char *caret = face == FACE_GENUS ? strchr(text, '^') : NULL;
    if (caret) {
        text_format(out, "$%.*s^{%s}$", (int)(caret - text), text, caret + 1);
    } else if (face == FACE_CLASS && *text) {
        text_format(out, "$\\mathcal{%s}$", text);
    } else {
        bool is_code = face == FACE_CODE && *text;
        text_add(out, is_code ? "\\texttt{" : "");
        write_text(out, text, is_code);
        text_add(out, is_code ? "}" : "");
    }
}

static void write_cell(Text *out, Face face, const Value *cell) {
    CLEANUP(text_free) Text spelling = text_new(out->context);
    value_write(&spelling, cell);
    out->failed |= spelling.failed;
    const char *text = text_string(&spelling);
    bool is_mathematics = cell->kind == VALUE_INTEGER || cell->kind == VALUE_DIGITS ||
                          cell->kind == VALUE_FRACTION || cell->kind == VALUE_GAME;
    if (cell->kind == VALUE_NONE)
        text_add(out, "--");
    else if (is_mathematics && !text[strspn(text, DIGITS)])
        text_add(out, text);
    else if (is_mathematics)
        write_mathematics(out, text);
    else if (cell->kind == VALUE_LIST && !text[strspn(text, "0123456789-,[]")])
        text_format(out, "$%s$", text);
    else
        write_in_face(out, face, text);
}

/* A name of one letter is a variable. */
static void write_name(Text *out, const char *name) {
    if ((*name | 0x20) >= 'a' && (*name | 0x20) <= 'z' && !name[1])
        text_format(out, "$%s$", name);
    else
        write_text(out, name, false);
}

static Face face_of(const Columns *columns, size_t column) {
    return columns->faces ? columns->faces[column] : FACE_NUMBER;
}

static void write_spread_name(const Columns *columns, const Spread *spread, Text *out) {
    for (size_t i = 0; i < spread->first; i++)
        text_add(out, " & ");
    text_format(out, "\\multicolumn{%zu}{c}{", columns->count - spread->first);
    write_name(out, spread->parameter);
    text_format(out, "} \\\\\n\\cmidrule(l){%zu-%zu}\n", spread->first + 1, columns->count);
}

void latex_header(const Columns *columns, const Spread *spread, Text *out) {
    size_t named = spread ? spread->first : columns->count;
    text_add(out, "% Needs \\usepackage{booktabs}, and for some accents and quotes "
                  "\\usepackage[T1]{fontenc}.\n");
    if (spread && spread->field)
        text_format(out, "%% Each cell is the field %s.\n", spread->field);
    /* Without the stretch, the fractions of two rows would touch. */
    text_add(out, "{\\renewcommand{\\arraystretch}{1.25}%\n\\begin{tabular}{");
    for (size_t i = 0; i < columns->count; i++)
        text_add(out, face_of(columns, i) == FACE_NUMBER ? "r" : i < named ? "l" : "c");
    text_add(out, "}\n\\toprule\n");
    if (spread && spread->parameter)
        write_spread_name(columns, spread, out);
    for (size_t i = 0; i < columns->count; i++) {
        text_add(out, i ? " & " : "");
        if (i < named)
            write_name(out, columns->names[i]);
        else
            write_cell(out, FACE_CODE, &spread->heads[i]);
    }
    text_add(out, " \\\\\n\\midrule\n");
}

void latex_row(const Columns *columns, const Value *cells, Text *out) {
    for (size_t i = 0; i < columns->count; i++) {
        text_add(out, i ? " & " : "");
        write_cell(out, face_of(columns, i), &cells[i]);
    }
    text_add(out, " \\\\");
}

void latex_footer(Text *out) { text_add(out, "\\bottomrule\n\\end{tabular}}\n"); }
