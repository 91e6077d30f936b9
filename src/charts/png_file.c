#include "charts/png_file.h"

#include "base/memory.h"
#include "os/shared_library.h"

#include <png.h>

// clang-format off
#define PNG_FUNCTIONS(X)                                                                           \
    X(create_info_struct) X(create_write_struct) X(destroy_write_struct) X(set_filter) X(set_IHDR) \
    X(set_write_fn) X(write_end) X(write_info) X(write_row)
// clang-format on

typedef struct Writer {
#define DECLARE(name) __typeof__(png_##name) *name; // NOLINT(bugprone-macro-parentheses)
    PNG_FUNCTIONS(DECLARE)
    png_structp file;
    png_infop header;
    unsigned char *line;
    jmp_buf escape;
    Text *out;
} Writer;

/* A callback could get its argument only from a function of libpng, which is in here. */
static _Thread_local Writer *current;

static zm_status load(Context *context, Writer *png) {
#define LOCATE(name) SYMBOL(png_##name, offsetof(Writer, name), false),
    static const Symbol symbols[] = {PNG_FUNCTIONS(LOCATE)};
    return shared_library_load(context, "libpng16.so.16", symbols, COUNT_OF(symbols), png);
}

bool png_file_is_possible(Context *context) { return load(context, &(Writer){0}) == ZM_OK; }

static void on_bytes(png_structp file, png_bytep bytes, size_t size) {
    (void)file;
    text_add_bytes(current->out, bytes, size);
}

static void on_fault(png_structp file, const char *reason) {
    (void)file;
    context_say(current->out->context, "libpng could not write the picture (%s)", reason);
    longjmp(current->escape, 1);
}

/* With three channels, the next pixel overwrites the fourth byte. Inlined beside setjmp, its
 * variables would get a warning. */
static __attribute__((noinline)) void pack_row(const Raster *raster, int row, int across,
                                               int channels, unsigned char *next) {
    const Colour *colour = raster->colours + (size_t)row * (size_t)raster->columns;
    for (const Colour *end = colour + raster->columns; colour < end; colour++) {
        const unsigned char pixel[] = {(uint8_t)(*colour >> 16), (uint8_t)(*colour >> 8),
                                       (uint8_t)*colour, *colour == CLEAR ? 0 : 0xff};
        for (int i = 0; i < across; i++, next += channels)
            memcpy(next, pixel, sizeof pixel);
    }
}

/* With no filter: a chart has few colours, and repeats compress better than differences. */
static zm_status encode(Writer *png, const Raster *raster, int across, int down, bool transparent) {
    if (setjmp(png->escape))
        return ZM_LIMIT;
    png->file = png->create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_fault, on_fault);
    if (!(png->header = png->create_info_struct(png->file)))
        on_fault(NULL, "out of memory");
    png->set_write_fn(png->file, NULL, on_bytes, NULL);
    png->set_filter(png->file, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png->set_IHDR(png->file, png->header, (uint32_t)(raster->columns * across),
                  (uint32_t)(raster->rows * down), 8,
                  transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                  PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png->write_info(png->file, png->header);
    for (int row = 0; row < raster->rows * down; row++) {
        TRY(context_poll(png->out->context));
        if (row % down == 0)
            pack_row(raster, row / down, across, 3 + transparent, png->line);
        png->write_row(png->file, png->line);
    }
    png->write_end(png->file, NULL);
    return text_status(png->out);
}

zm_status png_file_write(const Raster *raster, int across, int down, bool transparent, Text *out) {
    Writer png = {.out = out};
    TRY(load(out->context, &png));
    png.line = memory_new(out->context, (size_t)raster->columns * (size_t)across, 4);
    current = &png;
    zm_status status = png.line ? encode(&png, raster, across, down, transparent) : ZM_LIMIT;
    png.destroy_write_struct(&png.file, &png.header);
    current = NULL;
    memory_free(out->context, png.line);
    return status;
}
