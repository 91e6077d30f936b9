/* The command that makes a missing shard, spelt after that of a shard at hand. */
#pragma once

#include "question/shard/shard_file.h"

/* Packs the command for a shard to store: whether it reads standard input, and then its words. It
 * adds nothing if the command reads another descriptor, as with a shell's <(...). */
void rerun_pack(Text *out, Question *question);

typedef struct Rerun {
    ShardLabel label; /* of the shard at hand */
    const char *path; /* of the same */
    bool reads_input; /* whether its command needs standard input */
    Unpacker words;   /* that command as strings, the verb first; may be empty */
    bool (*is_free)(void *user, const char *path); /* whether a command may write there */
    void *user;
} Rerun;

/* Takes the label and the command from a closing record, which must outlive the rerun. */
void rerun_unpack(Rerun *rerun, ShardRecord closing);

/* Adds an indented line with the command for shard `index`. Its file is named like the shard at
 * hand: part.07 leads to part.12. */
void rerun_write(Text *out, const Rerun *rerun, uint64_t index);
