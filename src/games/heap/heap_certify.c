/* Certificates of heap games, as docs/certificates.md defines them. */
#include "games/certificate.h"
#include "games/heap/heap.h"

#include <inttypes.h>

enum { VALUES_IN_A_LINE = 32 };

static void add_heaps(Certificate *certificate, const char *word, const uint64_t *heaps,
                      size_t count) {
    certificate_line(certificate, "%s", word);
    for (size_t i = 0; i < count; i++)
        certificate_number(certificate, (int64_t)heaps[i]);
}

static void add_period(Certificate *certificate, const HeapPeriod *period) {
    certificate_line(certificate, "period %" PRIu64 " from %" PRIu64 " least", period->period,
                     period->preperiod);
}

static zm_status add_values(Certificate *certificate, const HeapTable *table, uint64_t last) {
    certificate_line(certificate, "values %" PRIu64, last + 1);
    for (uint64_t heap = 0; heap <= last; heap++) {
        if (heap % VALUES_IN_A_LINE == 0) {
            TRY(certificate_poll(certificate));
            certificate_break(certificate);
        }
        certificate_number(certificate, heap_value(table, heap));
    }
    return ZM_OK;
}

static zm_status add_normal_proof(Certificate *certificate, const HeapGame *game,
                                  const Answer *answer) {
    const HeapValues *values = &game->values;
    bool periodic = answer->method == METHOD_PERIOD;
    if (periodic)
        add_period(certificate, &values->period);
    add_heaps(certificate, "heaps", game->heaps.sizes, game->heaps.count);
    certificate_line(certificate, "nim %u", (unsigned)answer_integer(answer, FIELD_NIM));
    certificate_line(certificate, "winner %s", winner_name(answer->winner));
    return add_values(certificate, &values->table,
                      periodic ? values->period.last_heap : game->heaps.largest);
}

static zm_status add_misere_position(void *user, const uint64_t *heaps, size_t count, bool won) {
    add_heaps(user, won ? "won" : "lost", heaps, count);
    return certificate_poll(user);
}

static zm_status add_misere_proof(Certificate *certificate, const HeapGame *game,
                                  const Answer *answer) {
    certificate_line(certificate, "misere");
    add_heaps(certificate, "heaps", game->heaps.sizes, game->heaps.count);
    certificate_line(certificate, "winner %s", winner_name(answer->winner));
    return misere_prove(game->misere, game->heaps.sizes, game->heaps.count, add_misere_position,
                        certificate);
}

zm_status heap_certify(Game *base, const Value *values, SafeFile *file) {
    HeapGame *game = heap_game_of(base);
    Answer answer;
    TRY(base->ops->solve(base, values, base->usual, &answer));
    TRY(heap_game_read(game, values));
    Certificate *certificate;
    TRY(certificate_begin(base->context, file, 1, base->name, &certificate));
    return certificate_end(certificate, game->misere
                                            ? add_misere_proof(certificate, game, &answer)
                                            : add_normal_proof(certificate, game, &answer));
}

zm_status heap_certify_period(Game *base, SafeFile *file) {
    const HeapValues *values = &heap_game_of(base)->values;
    Certificate *certificate;
    TRY(certificate_begin(base->context, file, 1, base->name, &certificate));
    add_period(certificate, &values->period);
    return certificate_end(certificate,
                           add_values(certificate, &values->table, values->period.last_heap));
}
