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
