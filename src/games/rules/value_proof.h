/* The lines of a certificate that prove a position's value, as docs/certificates.md has them. */
#pragma once

#include "forms/forms.h"
#include "games/certificate.h"

/* Claims a value for the start, and proves it by a search without `key` and `regions`. `*found` is
 * the value that this search gives, and the proof holds only if that is the claim. */
zm_status value_proof_write(Certificate *certificate, Rules *rules, State start, Forms *forms,
                            Form claim, Form *found);
