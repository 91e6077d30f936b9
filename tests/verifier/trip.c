#include "verifier/trip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void keep_fields(Trip *trip, Reply reply) {
    snprintf(trip->winner, sizeof trip->winner, "%s", reply_field(reply, "winner"));
    snprintf(trip->nim, sizeof trip->nim, "%s", reply_field(reply, "nim"));
    snprintf(trip->capture, sizeof trip->capture, "%s", reply_field(reply, "capture"));
    snprintf(trip->score, sizeof trip->score, "%s", reply_field(reply, "score"));
    snprintf(trip->value, sizeof trip->value, "%s", reply_field(reply, "value"));
}

const Trip *round_trip(const char *format, ...) {
    static Trip trip;
    char question[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(question, sizeof question, format, arguments);
    va_end(arguments);

    Reply reply = ask_with(NULL, "%s --json --threads 1 --certificate trip.cert", question);
    if (reply.status != ZM_OK)
        fail_msg("%s: %s", question, reply.error);
    keep_fields(&trip, reply);
    reply = ask_with(NULL, "verify trip.cert --trust-rules");
    if (reply.status != ZM_OK)
        fail_msg("%s: %s%s", question, reply.answer, reply.error);
    snprintf(trip.statement, sizeof trip.statement, "%s", reply_field(reply, "statement"));
    if (strcmp(trip.winner, "null") != 0 && !strstr(trip.statement, trip.winner))
        fail_msg("%s: the winner is %s, but: %s", question, trip.winner, trip.statement);

    size_t size;
    free(trip.body);
    trip.body = read_file("trip.cert", &size);
    trip.body[size - strlen("end 0123456789abcdef\n")] = '\0';
    const char *second_line = strchr(trip.body, '\n') + 1;
    memmove(trip.body, second_line, strlen(second_line) + 1);
    return &trip;
}
