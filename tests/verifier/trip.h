/* From the solver's --certificate to the verifier. */
#pragma once

#include "support/ask.h"
#include "verifier/forge.h"

/* The strings last until the next trip. */
typedef struct Trip {
    char winner[8], nim[24], capture[24], score[48]; /* as the solver gave them, or "null" */
    char value[VERDICT_SIZE], statement[VERDICT_SIZE];
    char *body; /* the certificate without its first and last lines */
} Trip;

/* Asks a question with --certificate. The certificate must be valid, and its statement must name
 * the solver's winner if there is one. */
const Trip *round_trip(const char *format, ...) PRINTF_LIKE(1, 2);
