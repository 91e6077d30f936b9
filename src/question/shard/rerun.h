/* The command that makes a missing shard, spelt after that of a shard at hand. */
#pragma once

#include "question/shard/shard_file.h"

/* Packs the command for a shard to store: whether it reads standard input, and then its words. It
 * adds nothing if the command reads another descriptor, as with a shell's <(...). */
void rerun_pack(Text *out, Question *question);

/* Adds an indented line with the command that writes shard `index` to `path`. `closing` is the last
 * record of the shard at hand. */
void rerun_write(Text *out, const ShardRecord *closing, uint64_t index, const char *path);
