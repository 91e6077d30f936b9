#include "io/source.h"

#include "base/memory.h"
#include "os/file.h"

#include <errno.h>
#include <zlib.h>

enum { CHUNK = 1 << 14, GZIP_WINDOW = 16 + MAX_WBITS };

struct Source {
    Context *context;
    File file;          /* if it is open, the bytes come from there; */
    const char *memory; /* or else from here, if this is set; or else from the host */
    size_t memory_left;
    bool sniffed, ended, gzipped, within_member;
    z_stream zip; /* next_in and avail_in hold what was read ahead, gzipped or not */
    unsigned char ahead[CHUNK];
    char name[];
};

zm_status source_open(Context *context, SourceOrigin origin, Source **out) {
    bool is_host = !origin.bytes && (!origin.name || !strcmp(origin.name, "-"));
    const char *name = is_host ? "standard input" : origin.name;
    Source *source = memory_new(context, 1, sizeof *source + strlen(name) + 1);
    if (!source)
        return ZM_LIMIT;
    source->context = context;
    source->memory = origin.bytes;
    source->memory_left = origin.size;
    source->sniffed = origin.is_raw;
    memcpy(source->name, name, strlen(name) + 1);
    zm_status status =
        is_host || origin.bytes ? ZM_OK : file_open(context, source->name, &source->file);
    if (status == ZM_OK)
        *out = source;
    else
        source_close(source);
    return status;
}

void source_close(Source *source) {
    if (!source)
        return;
    if (source->gzipped)
        inflateEnd(&source->zip);
    file_close(&source->file);
    memory_free(source->context, source);
}

const char *source_name(const Source *source) { return source->name; }

/* As a zm_input_fn. */
static ptrdiff_t read_once(Source *source, void *bytes, size_t room) {
    const Host *host = &source->context->budget->host;
    if (source->file.path)
        return file_read(&source->file, bytes, room);
    if (!source->memory)
        return host->input ? host->input(host->input_user, bytes, room) : 0;
    size_t size = room < source->memory_left ? room : source->memory_left;
    memcpy(bytes, source->memory, size);
    source->memory += size;
    source->memory_left -= size;
    return (ptrdiff_t)size;
}

static zm_status read_raw(Source *source, void *bytes, size_t room, size_t *size) {
    ptrdiff_t got = source->ended ? 0 : -EINTR;
    while (got == -EINTR) {
        TRY(context_poll(source->context));
        got = read_once(source, bytes, room);
    }
    if (got == -EISDIR)
        return fail_in_file(source->context, source->name, 0, "it is a folder: name a file");
    if (got < 0)
        return fail_limit_in_file(source->context, source->name, 0, "cannot read it: %s",
                                  strerror((int)-got));
    source->ended = got == 0;
    *size = (size_t)got;
    return ZM_OK;
}

static void *zip_allocate(void *context, unsigned count, unsigned size) {
    return memory_new(context, count, size);
}

static void zip_free(void *context, void *block) { memory_free(context, block); }

static zm_status sniff(Source *source) {
    size_t size, more = 0;
    TRY(read_raw(source, source->ahead, CHUNK, &size));
    if (size == 1 && source->ahead[0] == 0x1f)
        TRY(read_raw(source, source->ahead + 1, CHUNK - 1, &more));
    source->sniffed = true;
    source->zip = (z_stream){.next_in = source->ahead,
                             .avail_in = (unsigned)(size + more),
                             .zalloc = zip_allocate,
                             .zfree = zip_free,
                             .opaque = source->context};
    if (size + more < 2 || source->ahead[0] != 0x1f || source->ahead[1] != 0x8b)
        return ZM_OK;
    if (inflateInit2(&source->zip, GZIP_WINDOW) != Z_OK)
        return ZM_LIMIT;
    source->gzipped = true;
    return ZM_OK;
}

static zm_status read_gzipped(Source *source, char *bytes, size_t room, size_t *size) {
    z_stream *zip = &source->zip;
    unsigned wanted = room < 1U << 20 ? (unsigned)room : 1U << 20;
    zip->next_out = (unsigned char *)bytes;
    zip->avail_out = wanted;
    while (zip->avail_out == wanted) {
        TRY(context_poll(source->context));
        if (!zip->avail_in) {
            TRY(read_raw(source, source->ahead, CHUNK, size));
            zip->next_in = source->ahead;
            zip->avail_in = (unsigned)*size;
        }
        if (!zip->avail_in && !source->within_member)
            break;
        if (!source->within_member && !*zip->next_in) { /* padding, as a tape or dd leaves it */
            zip->next_in++;
            zip->avail_in--;
            continue;
        }
        int result = inflate(zip, Z_NO_FLUSH);
        source->within_member = result != Z_STREAM_END;
        if (result == Z_MEM_ERROR)
            return ZM_LIMIT;
        if (result == Z_STREAM_END)
            inflateReset(zip);
        else if (result != Z_OK)
            return fail_in_file(source->context, source->name, 0,
                                "its gzip data is %s: copy or compress it again",
                                result == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    *size = wanted - zip->avail_out;
    return ZM_OK;
}

zm_status source_read(Source *source, char *bytes, size_t room, size_t *size) {
    if (!source->sniffed)
        TRY(sniff(source));
    if (source->gzipped)
        return read_gzipped(source, bytes, room, size);
    z_stream *ahead = &source->zip;
    if (!ahead->avail_in)
        return read_raw(source, bytes, room, size);
    *size = room < ahead->avail_in ? room : ahead->avail_in;
    memcpy(bytes, ahead->next_in, *size);
    ahead->next_in += *size;
    ahead->avail_in -= (unsigned)*size;
    return ZM_OK;
}
