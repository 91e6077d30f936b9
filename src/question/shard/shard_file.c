#include "question/shard/shard_file.h"

#include "base/cleanup.h"
#include "question/shard/identity.h"
#include "question/shard/rerun.h"

static const char FIRST_LINE[] = "zermelo shard 1\n";
enum { ROWS = 0, CLOSING = 1, MOST_ROW_BYTES = 1 << 20, FLUSH_SIZE = 1 << 16 };

void shard_writer_begin(ShardWriter *writer, Context *context, Sink *sink, void *sink_user) {
    *writer = (ShardWriter){sink, sink_user, record_start(FIRST_LINE, strlen(FIRST_LINE)),
                            text_new(context), text_new(context)};
    text_add(&writer->waiting, FIRST_LINE);
}

static zm_status write_record(ShardWriter *writer, bool last) {
    Text *record = &writer->record, *waiting = &writer->waiting;
    TRY(text_status(record));
    if (record->length > RECORD_LIMIT)
        return fail_limit(record->context, "the shard's totals pass 64 MiB: use more shards");
    unsigned char head[RECORD_HEAD];
    record_frame(&writer->cursor, record->bytes, record->length, head);
    text_add_bytes(waiting, head, sizeof head);
    text_add_bytes(waiting, record->bytes, record->length);
    text_cut(record, 0);
    TRY(text_status(waiting));
    if (waiting->length < FLUSH_SIZE && !last)
        return ZM_OK;
    zm_status status = writer->sink(writer->sink_user, waiting->bytes, waiting->length);
    text_cut(waiting, 0);
    return status;
}

zm_status shard_write_rows(ShardWriter *writer, uint64_t piece, const char *bytes, size_t size) {
    for (size_t part; size; bytes += part, size -= part) {
        part = size < MOST_ROW_BYTES ? size : MOST_ROW_BYTES;
        pack_number(&writer->record, ROWS);
        pack_number(&writer->record, piece);
        text_add_bytes(&writer->record, bytes, part);
        TRY(write_record(writer, false));
    }
    return ZM_OK;
}

zm_status shard_write_closing(ShardWriter *writer, const ShardLabel *label, Question *question) {
    Text *record = &writer->record;
    const uint64_t numbers[] = {CLOSING, label->index, label->count, label->pieces, label->digest};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        pack_number(record, numbers[i]);
    /* The command shares the identity's string, after a NUL at which any comparison stops. */
    size_t both = pack_begin(record);
    write_identity(record, question);
    text_add_char(record, '\0');
    rerun_pack(record, question);
    pack_end(record, both);
    pack_string(record, question->verb->name);
    const Options *options = &question->options;
    uint64_t stored = 0;
    for (size_t i = 0; i < options->count; i++)
        stored += !options->given[i].option->is_incidental;
    pack_number(record, stored);
    for (size_t i = 0; i < options->count; i++)
        if (!options->given[i].option->is_incidental) {
            pack_string(record, options->given[i].option->name);
            pack_string(record, options->given[i].text);
        }
    summary_pack(&question->summary, record);
    return write_record(writer, true);
}

void shard_writer_free(ShardWriter *writer) {
    text_free(&writer->record);
    text_free(&writer->waiting);
}

zm_status shard_reader_begin(Context *context, ShardReader *reader, const char *path) {
    *reader = (ShardReader){path, record_start(FIRST_LINE, strlen(FIRST_LINE)), false};
    CLEANUP(file_close) File file = {0};
    TRY(file_open(context, path, &file));
    char start[sizeof FIRST_LINE - 1];
    size_t got = 0;
    if (file_size(&file))
        TRY(file_read_at(&file, 0, start, sizeof start, &got));
    reader->starts_as_shard = got && !memcmp(start, FIRST_LINE, got);
    return record_check_kind(&file, "shard");
}

zm_status shard_is_damaged(Context *context, const char *path) {
    return fail_in_file(context, path, 0, "the shard is corrupt or cut short");
}

static void unpack_record(const Text *buffer, ShardRecord *out) {
    Unpacker *in = &out->rest;
    *out = (ShardRecord){.rest = {buffer->bytes, buffer->length, false}};
    uint64_t kind = unpack_number(in);
    in->broken |= kind > CLOSING;
    out->closing = kind == CLOSING;
    if (!out->closing) {
        out->piece = unpack_number(in);
        return;
    }
    ShardLabel *label = &out->label;
    label->index = unpack_number(in);
    label->count = unpack_number(in);
    label->pieces = unpack_number(in);
    label->digest = unpack_number(in);
    size_t size;
    label->identity = unpack_bytes(in, &size);
    size_t taken = strlen(label->identity) + 1;
    if (taken < size)
        out->command = (Unpacker){label->identity + taken, size - taken, false};
    out->reads_input = unpack_number(&out->command) != 0;
    in->broken |= label->index >= label->count || label->count > MAX_SHARDS;
}

zm_status shard_read(ShardReader *reader, Text *buffer, ShardRecord *out) {
    Context *context = buffer->context;
    CLEANUP(file_close) File file = {0};
    RecordFound found;
    TRY(file_open(context, reader->path, &file));
    TRY(record_read(&file, &reader->cursor, buffer, &found));
    if (found != RECORD_WHOLE)
        return shard_is_damaged(context, reader->path);
    unpack_record(buffer, out);
    bool at_end = file_size(&file) == reader->cursor.offset;
    return out->rest.broken || out->closing != at_end ? shard_is_damaged(context, reader->path)
                                                      : ZM_OK;
}
