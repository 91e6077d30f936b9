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

void escape_terminal(Text *out, const char *string, bool keep_layout) {
    while (*string) {
        const char *start = string;
        for (size_t length; (length = printable_length(string));)
            string += length;
        text_add_bytes(out, start, (size_t)(string - start));
        if (keep_layout && (*string == '\n' || *string == '\t'))
            text_add_char(out, *string++);
        else if (*string)
            text_format(out, "\\x%02x", (unsigned char)*string++);
    }
}

void escape_json(Text *out, const char *string) {
    text_add_char(out, '"');
    while (*string) {
        const char *start = string;
        for (size_t length;
             *string != '"' && *string != '\\' && (length = printable_length(string));)
            string += length;
        text_add_bytes(out, start, (size_t)(string - start));
        if (!*string)
            break;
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
    while (*string) {
        size_t length = printable_length(string);
        if (*string == '"')
            text_add_char(out, '"');
        if (length)
            text_add_bytes(out, string, length);
        else
            text_format(out, "\\x%02x", (unsigned char)*string);
        string += length ? length : 1;
    }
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
    const char *equals = memchr(word, '=', length), *rest = equals ? equals + 1 : word;
    text_add_bytes(out, word, (size_t)(rest - word));
    text_add_char(out, '\'');
    for (; *rest; rest += length ? length : 1) {
        length = *rest == '\n' || *rest == '\t' ? 1 : printable_length(rest);
        if (*rest == '\'')
            text_add(out, "'\"'\"'");
        else if (length)
            text_add_bytes(out, rest, length);
        else
            text_format(out, "'$'\\x%02x''", (unsigned char)*rest);
    }
    text_add_char(out, '\'');
}

/* Such as a zero-width space. The joiners of Persian and of emoji shape what shows, so they pass.
 */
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
