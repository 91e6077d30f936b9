/* Writes a certificate, as docs/certificates.md defines it. Once an addition fails the rest do
 * nothing, so that a writer need only ask certificate_poll in its loops and return the status of
 * certificate_end. */
#pragma once

#include "base/value.h"
#include "os/safe_file.h"
#include "rules/rules.h"

typedef struct Certificate Certificate;

/* Writes the version and the line "game NAME". Give the oldest version that has all the lines to
 * come, so that older verifiers read as much as they can. */
zm_status certificate_begin(Context *context, SafeFile *file, int version, const char *game,
                            Certificate **out);

/* Starts a line with this text. */
void certificate_line(Certificate *certificate, const char *format, ...) PRINTF_LIKE(2, 3);

/* Starts an empty line. */
void certificate_break(Certificate *certificate);

/* Each adds to the present line, after a blank if one is needed. */
void certificate_word(Certificate *certificate, const char *word);
void certificate_number(Certificate *certificate, int64_t number);
void certificate_string(Certificate *certificate, const char *bytes, size_t size);
void certificate_value(Certificate *certificate, const Value *value); /* integers, text and lists */

/* Adds the items of a rules file's position, without its turn. */
void certificate_position(Certificate *certificate, const Rules *rules, Position position);

/* Adds the set of the v < `order` whose bit v % 64 is set in bits[v / 64], in its shorter form. */
void certificate_set(Certificate *certificate, const uint64_t *bits, size_t order);

/* Adds the set of these vertices, which ascend. */
void certificate_vertices(Certificate *certificate, const uint32_t *vertices, size_t count);

/* Adds the lines of a rules file, each after a bar. */
void certificate_source(Certificate *certificate, const char *bytes, size_t size);

/* Reports a failed addition, and polls the context. Cheap enough to call for each line. */
zm_status certificate_poll(Certificate *certificate);

/* If `status` is ZM_OK, writes the checksum. Frees the certificate, which may be NULL if `status`
 * is not ZM_OK, and returns the first failure. Committing the file is left to its owner. */
zm_status certificate_end(Certificate *certificate, zm_status status);
