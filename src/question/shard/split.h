/* How a verb's work splits into shards, and how a stream of it resumes from a checkpoint.
 *
 * A verb with --shard prints only rows in `run`, and adds all else to `question->summary`. Its
 * `conclude` then prints the end of the answer from the summary and the options alone, and gives
 * the status. In a shard the rows and the summary go to the file, and `merge` calls `conclude`.
 *
 * A verb over ranges needs nothing more, for question_ranges keeps only the shard's slice.
 *
 * A verb over a stream cuts it into pieces numbered from 0, in a way that depends on the input and
 * the question alone, and not on threads or on how the bytes arrive. It works on those that
 * split_wants, and calls split_piece_done for every piece, in order. */
#pragma once

#include "base/context.h"

struct Question;
typedef struct Split Split;

/* Whether this run prints what comes once, before all rows, such as a CSV header. */
bool split_prints_header(const struct Question *question);

/* Lets a stream take --checkpoint: call it before any output. The saved pieces' rows and summary
 * come back by themselves, as split_piece_done passes them. */
zm_status split_resume(struct Question *question);

/* Whether the piece is this run's to work on: its shard's, and not already in the checkpoint.
 * Any thread may ask. */
bool split_wants(const struct Question *question, uint64_t piece);

/* Whether the digests are used. If not, pass 0. */
bool split_needs_digests(const struct Question *question);

/* Ends a piece, wanted or not, after its rows and totals were added. `digest` is a hash of its
 * input, by which another input is told from this one. It drains the output. */
zm_status split_piece_done(struct Question *question, uint64_t piece, uint64_t digest);

/* Saves the pieces so far, and none from now on. Call it before a piece that the end of a pipe cut
 * short is done: if the pipe's writer died, the next run will find that piece longer. */
zm_status split_stop_saving(struct Question *question);

/* Cuts the question's ranges to the shard's slice. */
zm_status split_ranges(struct Question *question);

/* For the one who runs the verb: before it, and after it with its status. */
zm_status split_begin(struct Question *question);
zm_status split_end(struct Question *question, zm_status status);
void split_free(struct Question *question);
