#include "charts/label.h"

#include "base/escape.h"

#include <stdio.h>

typedef struct Glyph {
    size_t taken;
    int width;
    char text[8];
} Glyph;

/* XML and Cairo refuse Unicode's noncharacters, and the bidirectional controls would reorder the
 * text around them. */
static bool is_shown(uint32_t code) {
    return code >= 0x20 && (code < 0x7f || code >= 0xa0) && (code & 0xfffe) != 0xfffe &&
           (code < 0xfdd0 || code > 0xfdef) && (code < 0x2028 || code > 0x202e) &&
           (code < 0x2066 || code > 0x2069);
}

static Glyph next_glyph(const char *string) {
    Glyph glyph = {.taken = utf8_length(string)};
    uint32_t code = glyph.taken ? utf8_code(string) : 0;
    if (!is_shown(code)) {
        snprintf(glyph.text, sizeof glyph.text, "\\x%02x", (unsigned char)*string);
        glyph.taken = 1;
        glyph.width = 4;
    } else {
        memcpy(glyph.text, string, glyph.taken);
        glyph.width = code >= 0x2e80 ? 2 : 1;
    }
    return glyph;
}

int label_write(Text *out, const char *string, int room) {
    int width = 0;
    for (const char *at = string; *at && width <= room; at += next_glyph(at).taken)
        width += next_glyph(at).width;
    bool cut = width > room;
    for (width = 0; *string;) {
        Glyph glyph = next_glyph(string);
        if (width + glyph.width + cut > room)
            break;
        if (out)
            text_add(out, glyph.text);
        width += glyph.width;
        string += glyph.taken;
    }
    if (cut && out)
        text_add(out, "…");
    return width + cut;
}

static double glyph_ems(Glyph glyph) {
    char first = glyph.text[0];
    if (glyph.width > 1 || glyph.taken > 1)
        return glyph.width > 1 ? 0.62 * glyph.width : glyph.taken > 2 ? 1 : 0.85;
    return is_one_of(first, " ijl.,:;'|/IJ") ? 0.35
           : is_one_of(first, "frt()[]-!")   ? 0.43
           : is_one_of(first, "mMW@%")       ? 1
           : is_one_of(first, "w+<=>^~#&")   ? 0.84
           : first >= 'A' && first <= 'Z'    ? 0.79
                                             : 0.64;
}

double label_ems(const char *string) {
    double ems = 0;
    for (; *string; string += next_glyph(string).taken)
        ems += glyph_ems(next_glyph(string));
    return ems;
}

/* Where the string passes that width, or ends. */
static const char *end_within(const char *string, double room) {
    for (; *string && (room -= glyph_ems(next_glyph(string))) >= 0;)
        string += next_glyph(string).taken;
    return string;
}

const char *label_write_line(Text *out, const char *string, double room, bool is_last) {
    const char *end = end_within(string, room), *blank = end;
    bool cut = *end && is_last;
    while (blank > string && *blank != ' ')
        blank--;
    if (cut)
        end = end_within(string, room - 1);
    else if (*end && blank > string)
        end = blank;
    for (; out && string < end; string += next_glyph(string).taken)
        text_add(out, next_glyph(string).text);
    if (cut && out)
        text_add(out, "…");
    return end + strspn(end, " ");
}
