#include "io/reader.h"

#include "base/memory.h"
#include "io/source.h"
#include "os/utf16.h"

#include <assert.h>

enum { CHUNK = 1 << 16 };

typedef enum Encoding { UNKNOWN, UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

struct Reader {
    Context *context;
    Source *source;
    Encoding encoding;
    Text text; /* decoded; the bytes from `start` on are unread */
    size_t start;
    uint64_t line;
    size_t longest_line;
    bool is_raw, ended, after_cr, saw_nul;
    size_t held; /* bytes at the start of `raw` that are not yet a whole character */
    char raw[CHUNK];
};

static zm_status reader_new(Context *context, SourceOrigin origin, size_t longest_line,
                            Reader **out) {
    Source *source;
    TRY(source_open(context, origin, &source));
    Reader *reader = memory_new(context, 1, sizeof *reader);
    if (!reader) {
        source_close(source);
        return ZM_LIMIT;
    }
    reader->context = context;
    reader->source = source;
    reader->text = text_new(context);
    reader->is_raw = origin.is_raw;
    reader->longest_line = longest_line;
    *out = reader;
    return ZM_OK;
}

zm_status reader_open(Context *context, const char *path, Reader **out) {
    return reader_new(context, (SourceOrigin){.name = path}, SIZE_MAX, out);
}

zm_status reader_open_raw(Context *context, const char *path, size_t longest_line, Reader **out) {
    return reader_new(context, (SourceOrigin){.name = path, .is_raw = true}, longest_line, out);
}

zm_status reader_open_bytes(Context *context, const char *name, const void *bytes, size_t size,
                            Reader **out) {
    return reader_new(context, (SourceOrigin){name, size ? bytes : "", size, false}, SIZE_MAX, out);
}

void reader_close(Reader *reader) {
    if (!reader)
        return;
    source_close(reader->source);
    text_free(&reader->text);
    memory_free(reader->context, reader);
}

const char *reader_name(const Reader *reader) { return source_name(reader->source); }
uint64_t reader_line_number(const Reader *reader) { return reader->line; }

/* Settles the encoding, unless the bytes may be the start of a BOM. Returns the BOM's length. */
static size_t read_bom(Reader *reader, size_t size) {
    static const struct {
        const char *bytes;
        Encoding encoding;
    } marks[] = {{"\xef\xbb\xbf", UTF8}, {"\xff\xfe", UTF16_LITTLE}, {"\xfe\xff", UTF16_BIG}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t length = strlen(marks[i].bytes);
        if ((reader->is_raw && marks[i].encoding != UTF8) ||
            memcmp(reader->raw, marks[i].bytes, size < length ? size : length) != 0)
            continue;
        if (size >= length) {
            reader->encoding = marks[i].encoding;
            return length;
        }
        if (!reader->ended)
            return 0;
    }
    reader->encoding = UTF8;
    return 0;
}

static void unify_line_ends(Reader *reader, size_t from) {
    Text *text = &reader->text;
    if (from == text->length)
        return;
    reader->saw_nul |= memchr(text->bytes + from, '\0', text->length - from) != NULL;
    if (!reader->after_cr && !memchr(text->bytes + from, '\r', text->length - from))
        return;
    size_t kept = from;
    for (size_t i = from; i < text->length; i++) {
        char byte = text->bytes[i];
        if (byte != '\n' || !reader->after_cr)
            text->bytes[kept++] = (char)(byte == '\r' ? '\n' : byte);
        reader->after_cr = byte == '\r';
    }
    text_cut(text, kept);
}

static zm_status read_more(Reader *reader) {
    Text *text = &reader->text;
    text_drop_used(text, &reader->start);
    size_t size, before = text->length;
    TRY(source_read(reader->source, reader->raw + reader->held, CHUNK - reader->held, &size));
    reader->ended = size == 0;
    size += reader->held;
    size_t used = reader->encoding == UNKNOWN ? read_bom(reader, size) : 0;
    if (reader->encoding == UTF8) {
        text_add_bytes(text, reader->raw + used, size - used);
        used = size;
    } else if (reader->encoding != UNKNOWN) {
        size_t taken;
        TRY(utf16_decode(text, reader->encoding == UTF16_BIG, reader->raw + used, size - used,
                         &taken));
        used += taken;
    }
    reader->held = size - used;
    memmove(reader->raw, reader->raw + used, reader->held);
    if (reader->ended && reader->held)
        return fail_in_file(reader->context, reader_name(reader), 0,
                            "it ends within a character (was it cut short?)");
    unify_line_ends(reader, before);
    return text_status(text);
}

zm_status reader_line(Reader *reader, char **line, size_t *length) {
    Text *text = &reader->text;
    for (size_t searched = 0;;) {
        size_t size = text->length - reader->start;
        char *first = size ? text->bytes + reader->start : NULL;
        char *end = first ? memchr(first + searched, '\n', size - searched) : NULL;
        *length = end ? (size_t)(end - first) : size;
        if (reader->saw_nul && first && memchr(first, '\0', *length))
            return fail_in_file(reader->context, reader_name(reader), reader->line + 1,
                                "the line has a NUL byte, so this is not a text "
                                "file: save it as plain text in UTF-8");
        if (*length > reader->longest_line)
            return fail_in_file(reader->context, reader_name(reader), reader->line + 1,
                                "the line has over %s: break it up",
                                size_text((double)reader->longest_line).text);
        if (end || reader->ended) {
            if (end)
                *end = '\0';
            *line = first;
            reader_skip(reader, *length + (end != NULL), first != NULL);
            return ZM_OK;
        }
        searched = size;
        TRY(read_more(reader));
    }
}

zm_status reader_peek(Reader *reader, size_t wanted, const char **bytes, size_t *size) {
    while (reader->text.length - reader->start < wanted && !reader->ended)
        TRY(read_more(reader));
    *bytes = text_string(&reader->text) + reader->start;
    *size = reader->text.length - reader->start;
    return ZM_OK;
}

void reader_skip(Reader *reader, size_t size, uint64_t lines) {
    assert(size <= reader->text.length - reader->start);
    reader->start += size;
    reader->line += lines;
}

zm_status reader_rest(Reader *reader, Text *out) {
    for (;;) {
        char *line;
        size_t length;
        TRY(reader_line(reader, &line, &length));
        if (!line)
            return ZM_OK;
        text_add_bytes(out, line, length);
        text_add_char(out, '\n');
        TRY(text_status(out));
    }
}

zm_status read_text_file(Context *context, const char *path, Text *out) {
    Reader *reader;
    TRY(reader_open(context, path, &reader));
    zm_status status = reader_rest(reader, out);
    reader_close(reader);
    return status;
}
