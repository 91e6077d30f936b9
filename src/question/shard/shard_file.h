/* A shard's result: records of rows, then one closing record. docs/formats.md has the layout. */
#pragma once

#include "io/record.h"
#include "question/question.h"

enum { MAX_SHARDS = 1000000 };

typedef struct ShardWriter {
    Sink *sink;
    void *sink_user;
    RecordCursor cursor;
    Text record, waiting;
} ShardWriter;

void shard_writer_begin(ShardWriter *writer, Context *context, Sink *sink, void *sink_user);

/* Adds printed rows. `merge` orders them by piece, and then by shard. */
zm_status shard_write_rows(ShardWriter *writer, uint64_t piece, const char *bytes, size_t size);

/* Which part of which question a shard is. */
typedef struct ShardLabel {
    uint64_t index, count;
    uint64_t pieces, digest; /* of a stream's input */
    const char *identity;    /* set by a reader; a writer takes it from the question */
} ShardLabel;

/* Adds the label, the question's command, verb and options, and its summary. */
zm_status shard_write_closing(ShardWriter *writer, const ShardLabel *label, Question *question);

void shard_writer_free(ShardWriter *writer);

/* A shard being read. It is opened for each record, since there may be more shards than a process
 * may have open files. */
typedef struct ShardReader {
    const char *path;
    RecordCursor cursor;
    bool starts_as_shard; /* the file has this release's first line, or is cut short within it */
} ShardReader;

typedef struct ShardRecord {
    bool closing;
    uint64_t piece;   /* of rows */
    ShardLabel label; /* of the closing record */
    Unpacker command; /* of the same: its words, the verb first; may be empty */
    bool reads_input; /* whether that command needs standard input */
    Unpacker rest;    /* the rows; or the verb, the options and the summary */
} ShardRecord;

zm_status shard_reader_begin(Context *context, ShardReader *reader, const char *path);

/* Reads the next record into `buffer`, which `*out` refers to. Damage is ZM_BAD_INPUT. */
zm_status shard_read(ShardReader *reader, Text *buffer, ShardRecord *out);

zm_status shard_is_damaged(Context *context, const char *path);
