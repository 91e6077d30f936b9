#include "os/utf16.h"

#include <errno.h>
#include <iconv.h>
#include <utf8proc.h>

zm_status utf16_decode(Text *out, bool big_endian, char *bytes, size_t size, size_t *taken) {
    size_t left = size, room = size / 2 * 3;
    if (!text_reserve(out, room))
        return ZM_LIMIT;
    iconv_t decoder = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)decoder == -1)
        return fail_limit(out->context, "the system cannot decode UTF-16: save the file as UTF-8");
    char *next = out->bytes + out->length;
    while (iconv(decoder, &bytes, &left, &next, &room) == (size_t)-1 && errno == EILSEQ) {
        int surrogate = (unsigned char)bytes[!big_endian] << 8 | (unsigned char)bytes[big_endian];
        next += utf8proc_encode_char(surrogate, (utf8proc_uint8_t *)next);
        room -= 3;
        bytes += 2;
        left -= 2;
    }
    iconv_close(decoder);
    *next = '\0';
    out->length = (size_t)(next - out->bytes);
    *taken = size - left;
    return ZM_OK;
}
