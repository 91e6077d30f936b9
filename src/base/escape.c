#include "base/escape.h"

#include <stdio.h>
#include <utf8proc.h>

static utf8proc_ssize_t decode(const char *string, int32_t *code) {
    return utf8proc_iterate((const utf8proc_uint8_t *)string, (utf8proc_ssize_t)strnlen(string, 4),
                            code);
}

size_t utf8_length(const char *string) {
    int32_t code;
    utf8proc_ssize_t length = (unsigned char)*string < 0x80 ? 1 : decode(string, &code);
    return length > 0 ? (size_t)length : 0;
}

uint32_t utf8_code(const char *string) {
    int32_t code;
    return decode(string, &code) > 0 ? (uint32_t)code : 0;
}

/* The length of the first character if it is safe to show, or else 0. */
static size_t printable_length(const char *string) {
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0))
        return 0;
    return utf8_length(string);
}

/* Adds what is safe to show, up to either stop, and returns where it ended. */
static inline const char *add_printable(Text *out, const char *string, char stop, char other_stop) {
    const char *end = string;
    for (size_t length; *end != stop && *end != other_stop && (length = printable_length(end));)
        end += length;
    text_add_bytes(out, string, (size_t)(end - string));
    return end;
}

void escape_terminal(Text *out, const char *string, bool keep_layout) {
    for (; *(string = add_printable(out, string, 0, 0)); string++)
        if (keep_layout && (*string == '\n' || *string == '\t'))
            text_add_char(out, *string);
        else
            text_format(out, "\\x%02x", (unsigned char)*string);
}

void escape_json(Text *out, const char *string) {
    text_add_char(out, '"');
    while (*(string = add_printable(out, string, '"', '\\'))) {
        size_t length = utf8_length(string);
        if (*string == '"' || *string == '\\')
            text_format(out, "\\%c", *string);
        else if (*string == '\n')
            text_add(out, "\\n");
        else
            text_format(out, "\\u%04x", length ? (unsigned char)string[length - 1] : 0xfffdU);
        string += length ? length : 1;
    }
    text_add_char(out, '"');
}

void escape_csv(Text *out, const char *string) {
    const char *start = string + strspn(string, " ");
    bool formula = *start && start[1] && strchr("=+-@", *start);
    bool quoted = string[strcspn(string, ",\";")] != '\0';
    if (quoted)
        text_add_char(out, '"');
    if (formula)
        text_add_char(out, '\'');
    for (; *(string = add_printable(out, string, '"', 0)); string++)
        if (*string == '"')
            text_add(out, "\"\"");
        else
            text_format(out, "\\x%02x", (unsigned char)*string);
    if (quoted)
        text_add_char(out, '"');
}

void escape_shell(Text *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@=";
    size_t length = *word == '=' ? 0 : strspn(word, plain); /* zsh expands =NAME */
    if (length && !word[length]) {
        text_add(out, word);
        return;
    }
    const char *equals = memchr(word, '=', length);
    const char *rest = equals && equals[1] != '=' ? equals + 1 : word;
    text_add_bytes(out, word, (size_t)(rest - word));
    text_add_char(out, '\'');
    for (; *(rest = add_printable(out, rest, '\'', 0)); rest++)
        if (*rest == '\'')
            text_add(out, "'\"'\"'");
        else if (*rest == '\n' || *rest == '\t')
            text_add_char(out, *rest);
        else
            text_format(out, "'$'\\x%02x''", (unsigned char)*rest);
    text_add_char(out, '\'');
}

void escape_tex(Text *out, const char *string) {
    static const char specials[] = "\\^~<>|`\"";
    static const char *const names[] = {"textbackslash",  "textasciicircum", "textasciitilde",
                                        "textless",       "textgreater",     "textbar",
                                        "textasciigrave", "textquotedbl"};
    for (size_t length; *string; string += length ? length : 1) {
        const char *special = strchr(specials, *string);
        length = utf8_length(string);
        if (special)
            text_format(out, "\\%s{}", names[special - specials]);
        else if (is_one_of(*string, "#$%&_{}"))
            text_format(out, "\\%c", *string);
        else if (!length || (unsigned char)*string < ' ' || *string == 0x7f)
            text_add_char(out, length ? ' ' : '?');
        else
            text_add_bytes(out, string, length);
        /* Two of these would join into a dash or a quotation mark. */
        text_add(out, is_one_of(*string, "-',") && string[1] == *string ? "{}" : "");
    }
}

/* Such as a zero-width space, but not the joiners of Persian and emoji, which change shapes. */
static bool is_invisible(const char *character) {
    return utf8proc_get_property((int32_t)utf8_code(character))->boundclass ==
           UTF8PROC_BOUNDCLASS_CONTROL;
}

Excerpt excerpt(const char *bytes, size_t length) {
    enum { SHOWN = 44 };
    char start[SHOWN + 4] = {0};
    if (length)
        memcpy(start, bytes, length < SHOWN + 3 ? length : SHOWN + 3);
    Excerpt result;
    size_t taken = 0, used = 0;
    while (taken < length && taken < SHOWN) {
        size_t size = printable_length(start + taken);
        if (size > 1 && is_invisible(start + taken))
            size = 0;
        if (size)
            memcpy(result.text + used, start + taken, size);
        else
            snprintf(result.text + used, 5, "\\x%02x", (unsigned char)start[taken]);
        used += size ? size : 4;
        taken += size ? size : 1;
    }
    snprintf(result.text + used, 4, "%s", taken < length ? "..." : "");
    return result;
}
