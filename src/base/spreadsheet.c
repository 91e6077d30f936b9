/* An error cell is # and a word in capitals that ends in ! or ?, or has a slash inside. */
#include "base/spreadsheet.h"

#include "base/context.h"

#include <string.h>
#include <utf8proc.h>

/* Nothing but a list tells these from a comment such as #TODO. */
static const char *const UNMARKED[] = {"NV", "YOK", "HIÁNYZIK", "NEDOSTUPNÝ", "NENÍ_K_DISPOZICI",
                                       "ΟΝΟΜΑ", "GETTING_DATA",
                                       /* The same in Windows-1250 */
                                       "HI\301NYZIK", "NEDOSTUPN\335", "NEN\315_K_DISPOZICI"};

/* Latin, or Cyrillic or Greek in UTF-8. A word of a Latin script has small letters in ASCII too. */
static bool starts_with_small_letter(const unsigned char *at, size_t length) {
    int32_t code; /* or -1 */
    utf8proc_iterate(at, (utf8proc_ssize_t)length, &code);
    return (code >= 'a' && code <= 'z') || (code >= 0x3ac && code <= 0x3ce) ||
           (code >= 0x430 && code <= 0x45f);
}

static bool is_letter(unsigned char byte) { return (byte >= 'A' && byte <= 'Z') || byte >= 0x80; }

static bool is_in_word(unsigned char byte) {
    return is_letter(byte) || (byte >= '0' && byte <= '9') || (byte && strchr("_./", byte));
}

bool starts_with_error_cell(const char *bytes, size_t length) {
    if (length < 2 || *bytes != '#' || !is_letter((unsigned char)bytes[1]))
        return false;
    const unsigned char *word = (const unsigned char *)bytes + 1;
    size_t size = 0, room = length - 1;
    for (; size < room; size++) {
        if (starts_with_small_letter(word + size, room - size))
            return false;
        if (!is_in_word(word[size]))
            break;
    }
    if ((size < room && (word[size] == '!' || word[size] == '?')) || memchr(word, '/', size - 1))
        return true;
    for (size_t i = 0; i < COUNT_OF(UNMARKED); i++)
        if (size == strlen(UNMARKED[i]) && !memcmp(word, UNMARKED[i], size))
            return true;
    return false;
}
