/* The two proofs of a pursuit's winner. Each reads the lines after `winner`. */
#ifndef VERIFIER_PURSUIT_H
#define VERIFIER_PURSUIT_H

#include "arena.h"

/* Returns the most moves that the chasers' strategy needs. */
uint32_t verify_capture(const Arena *arena);

void verify_escape(const Arena *arena);

/* Takes the chasers' vertices from the present line. */
void chasers_read(const Arena *arena, Chasers *out);

void chasers_sort(const Arena *arena, Chasers *chasers);

/* Rejects the certificate for a fault with the chasers here and the runner there. */
_Noreturn void reject_position(const Arena *arena, const Chasers *chasers, uint32_t runner,
                               const char *fault);

#endif
