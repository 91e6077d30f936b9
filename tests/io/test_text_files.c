/* Reading text as people save it, and writing users' text safely. */
#include "base/escape.h"
#include "io/reader.h"
#include "support/support.h"

#include <zlib.h>

typedef struct Bytes {
    const char *bytes;
    size_t size;
} Bytes;
#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

static ptrdiff_t drip(void *user, char *bytes, size_t room) {
    (void)room;
    Bytes *left = user;
    if (!left->size)
        return 0;
    left->size--;
    *bytes = *left->bytes++;
    return 1;
}

static void assert_reads(Context *context, const char *path, const char *expected) {
    Text text = text_new(context);
    assert_ok(context, read_text_file(context, path, &text));
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

static void every_encoding_gives_the_same_lines(void **state) {
    Context *context = *state;
    static const Bytes files[] = {
        BYTES("x\n\n\xf0\x9f\x8e\xb2\n"), BYTES("\xef\xbb\xbfx\r\n\r\n\xf0\x9f\x8e\xb2"),
        BYTES("x\r\r\xf0\x9f\x8e\xb2\r"), BYTES("\xff\xfex\0\r\0\n\0\n\0\x3c\xd8\xb2\xdf"),
        BYTES("\xfe\xff\0x\0\n\0\n\xd8\x3c\xdf\xb2")};
    const char *expected = files[0].bytes;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_bytes("file", files[i].bytes, files[i].size);
        assert_reads(context, "file", expected);
        gzFile zipped = gzopen("file", "wb");
        gzwrite(zipped, files[i].bytes, (unsigned)files[i].size);
        gzclose(zipped);
        assert_reads(context, "file", expected);
        Bytes left = files[i];
        context->budget->host = (Host){.input = drip, .input_user = &left};
        assert_reads(context, NULL, expected);
    }
}

static void lone_surrogates_stay_apart(void **state) {
    static const char file[] = "\xff\xfe\x00\xdcx\0\x01\xd8y\0";
    write_bytes("file", file, sizeof file - 1);
    assert_reads(*state, "file", "\xed\xb0\x80x\xed\xa0\x81y\n");
}

static void only_well_formed_utf8_has_a_length(void **state) {
    (void)state;
    static const char *const malformed[] = {"\x80",
                                            "\xc0\x80",
                                            "\xc3",
                                            "\xe0\x9f\xbf",
                                            "\xe2\x82",
                                            "\xed\xa0\x80",
                                            "\xf0\x8f\xbf\xbf",
                                            "\xf4\x90\x80\x80",
                                            "\xff"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_int_equal(utf8_length(malformed[i]), 0);
    assert_int_equal(utf8_length("\xf4\x8f\xbf\xbfx"), 4);
    assert_int_equal(utf8_code("\xe2\x82\xacx"), 0x20ac);
}

static void what_is_not_text_is_refused(void **state) {
    Context *context = *state;
    static const struct {
        Bytes file;
        const char *message;
    } faults[] = {{BYTES("a\nb\0c\n"), "file:2: the line has a NUL"},
                  {BYTES("\xff\xfex\0y"), "cut short"},
                  {BYTES("\x1f\x8b\x08\0"), "cut short"},
                  {BYTES("\x1f\x8b no gzip"), "damaged"}};
    Text text = text_new(context);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_bytes("file", faults[i].file.bytes, faults[i].file.size);
        assert_fails(context, read_text_file(context, "file", &text), ZM_BAD_INPUT,
                     faults[i].message);
    }
    assert_fails(context, read_text_file(context, ".", &text), ZM_BAD_INPUT, "folder");
    text_free(&text);
}

static void a_raw_reader_decodes_nothing(void **state) {
    Context *context = *state;
    static const struct {
        const char *file, *line;
    } files[] = {{"\x1f\x8bgzip\n", "\x1f\x8bgzip"},
                 {"\xff\xfeutf\n", "\xff\xfeutf"},
                 {"\xfe\xffutf\n", "\xfe\xffutf"},
                 {"\xef\xbb\xbf"
                  "6bytes\r\n",
                  "6bytes"},
                 {"7 bytes", NULL}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Reader *reader;
        char *line;
        size_t length;
        write_file("file", files[i].file);
        assert_ok(context, reader_open_raw(context, "file", 6, &reader));
        zm_status status = reader_line(reader, &line, &length);
        if (files[i].line) {
            assert_ok(context, status);
            assert_string_equal(line, files[i].line);
        } else {
            assert_fails(context, status, ZM_BAD_INPUT, "file:1: the line has over 6");
        }
        reader_close(reader);
    }
}

static void users_text_stays_text(void **state) {
    Text text = text_new(*state);
    escape_terminal(&text, "\033[m \xc2\x9b \xff \xc3\xa9\n", false);
    escape_json(&text, "\"\\\n\xff");
    escape_csv(&text, "=1,\"2\"");
    assert_contains(text.bytes, "\\x1b[m \\xc2\\x9b \\xff \xc3\xa9\\x0a");
    assert_contains(text.bytes, "\"\\\"\\\\\\");
    assert_contains(text.bytes, "\"'=1,\"\"2\"\"\"");
    assert_null(strpbrk(text.bytes, "\033\n\xff"));
    text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_encoding_gives_the_same_lines), TEST(lone_surrogates_stay_apart),
        TEST(only_well_formed_utf8_has_a_length),  TEST(what_is_not_text_is_refused),
        TEST(a_raw_reader_decodes_nothing),        TEST(users_text_stays_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
