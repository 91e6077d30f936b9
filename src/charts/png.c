#include "charts/png.h"

#include "base/memory.h"

#include <zlib.h>

static void store_big(unsigned char *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(number >> (24 - 8 * i));
}

static void add_chunk(Text *out, const char *type, const unsigned char *bytes, size_t size) {
    unsigned char number[4];
    store_big(number, (uint32_t)size);
    text_add_bytes(out, number, 4);
    text_add_bytes(out, type, 4);
    text_add_bytes(out, bytes, size);
    store_big(number, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size));
    text_add_bytes(out, number, 4);
}

static void *allocate(void *context, uInt count, uInt size) {
    return memory_new(context, count, size);
}

static void release(void *context, void *block) { memory_free(context, block); }

/* With no filter: a picture has few colours, and repeats compress better than differences. */
static uInt pack_row(const Raster *raster, int row, int across, int channels, unsigned char *line) {
    const Colour *colours = raster->colours + (size_t)row * (size_t)raster->columns;
    unsigned char *next = line;
    *next++ = 0;
    for (int column = 0; column < raster->columns * across; column++) {
        Colour colour = colours[column / across];
        for (int channel = 0; channel < 3; channel++)
            *next++ = (unsigned char)colour_channel(colour, channel);
        if (channels == 4)
            *next++ = colour == CLEAR ? 0 : 0xff;
    }
    return (uInt)(next - line);
}

static zm_status add_pixels(const Raster *raster, int across, int down, int channels,
                            z_stream *stream, unsigned char *line, Text *out) {
    unsigned char packed[1 << 15];
    for (int row = 0; row < raster->rows * down; row++) {
        TRY(context_poll(out->context));
        stream->next_in = line;
        stream->avail_in = pack_row(raster, row / down, across, channels, line);
        do {
            stream->next_out = packed;
            stream->avail_out = sizeof packed;
            deflate(stream, row + 1 == raster->rows * down ? Z_FINISH : Z_NO_FLUSH);
            if (stream->avail_out < sizeof packed)
                add_chunk(out, "IDAT", packed, sizeof packed - stream->avail_out);
        } while (!stream->avail_out);
    }
    return ZM_OK;
}

zm_status png_write(const Raster *raster, int across, int down, bool transparent, Text *out) {
    enum { RGB = 2, RGBA = 6 };
    unsigned char header[13] = {[8] = 8, [9] = transparent ? RGBA : RGB};
    store_big(header, (uint32_t)(raster->columns * across));
    store_big(header + 4, (uint32_t)(raster->rows * down));
    text_add(out, "\x89PNG\r\n\x1a\n");
    add_chunk(out, "IHDR", header, sizeof header);

    z_stream stream = {.zalloc = allocate, .zfree = release, .opaque = out->context};
    unsigned char *line = memory_new(out->context, (size_t)raster->columns * (size_t)across + 1, 4);
    zm_status status = ZM_LIMIT;
    if (line && deflateInit(&stream, Z_DEFAULT_COMPRESSION) == Z_OK) {
        status = add_pixels(raster, across, down, transparent ? 4 : 3, &stream, line, out);
        deflateEnd(&stream);
    }
    memory_free(out->context, line);
    add_chunk(out, "IEND", header, 0);
    return status == ZM_OK ? text_status(out) : status;
}
