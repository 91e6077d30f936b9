/* Compiles and runs rules in C, in the process that checks them. */
#include "replay.h"

#define ZERMELO_RULES_HOST
#include <zermelo_rules.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const unsigned char header[] = {
#include "zermelo_rules.bytes"
};

/* The rules get the header's `prefer` only if they do not compile without it. */
static const char compile[] =
    "build() { TMPDIR=. ${CC:-cc} -O2 -fwrapv -fPIC -shared -Wl,-Bsymbolic -I. \"$@\" "
    "-o certified.so certified.c -lm; }; "
    "build -DZERMELO_RULES_NO_PREFER -Werror=implicit-function-declaration 2>/dev/null || build";

typedef struct Compiled {
    void *library;
    zm_rules_port *port;
    int64_t *records, *position;
    void (*start)(const zm_value *parameter);
    void (*moves)(const int64_t *p, int count);
    int (*over)(const int64_t *p, int count);
} Compiled;

static void write_source(Checker *checker, const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abandon(checker, FINDING_GAVE_UP, "cannot write the C rules to a temporary folder");
}

static void *build(Replay *replay, const char *folder) {
    enum { NO_SUCH_COMMAND = 127 };
    if (chdir(folder) != 0)
        abandon(replay->checker, FINDING_GAVE_UP, "cannot enter a temporary folder");
    write_source(replay->checker, "zermelo_rules.h", header, sizeof header);
    write_source(replay->checker, "certified.c", replay->source.text, replay->source.size);
    int status = system(compile);
    if (!WIFEXITED(status) || WEXITSTATUS(status) == NO_SUCH_COMMAND)
        abandon(replay->checker, FINDING_GAVE_UP, "cannot run the C compiler: name one in $CC");
    if (status != 0)
        reject(replay->checker, "the C rules do not compile");
    void *library = dlopen("./certified.so", RTLD_NOW);
    if (!library)
        reject(replay->checker, "the C rules do not load: %.300s", dlerror());
    return library;
}

static void grow(zm_rules_port *port, int count) {
    Replay *replay = port->host;
    Compiled *rules = replay->language;
    if (count < 0)
        reject(replay->checker, "the rules give a position of negative length");
    size_t used = (size_t)(port->next - rules->records), room = 2 * used + (size_t)count + 64;
    rules->records = enlarge(replay->checker, rules->records, room, sizeof(int64_t));
    port->next = rules->records + used;
    port->limit = rules->records + room;
}

/* Copies to the sheet what the rules have recorded, and forgets it. */
static void take_records(Replay *replay, Compiled *rules) {
    for (const int64_t *at = rules->records; at < rules->port->next; at += 1 + *at / 8) {
        int64_t kind = *at % 8;
        if (kind == ZM_RULES_TO || kind == ZM_RULES_PLUS) {
            (kind == ZM_RULES_TO ? replay_to : replay_plus)(replay);
            for (int64_t i = 1; i <= *at / 8; i++)
                replay_integer(replay, at[i]);
        } else if (kind == ZM_RULES_GAIN) {
            replay_gain(replay, at[1]);
        } else if (kind == ZM_RULES_AGAIN) {
            replay_again(replay);
        }
    }
    rules->port->next = rules->records;
    if (rules->port->used >> ZM_RULES_TURN & 1 && !replay->partisan)
        reject(replay->checker, "the rules read 'turn', and are not partisan");
}

static zm_value convert(Checker *checker, const Datum *datum) {
    if (datum->kind == DATUM_ABSENT)
        return (zm_value){.count = -1};
    if (datum->kind == DATUM_NUMBER)
        return (zm_value){.number = datum->number};
    size_t count = datum->kind == DATUM_LIST ? datum->count : datum->string.size;
    zm_value *items = allocate(checker, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        if (datum->kind == DATUM_LIST)
            items[i] = convert(checker, &datum->items[i]);
        else
            items[i].number = (unsigned char)datum->string.text[i];
    }
    return (zm_value){.items = items, .count = (int)count};
}

/* A list of the values that `params` or `settings` declares. */
static zm_value declared(Replay *replay, const Compiled *rules, const char *symbol) {
    const char *const *names = dlsym(rules->library, symbol);
    Inputs inputs = {0};
    for (const char *at = names && *names ? *names : ""; *(at += strspn(at, " ,\t\n"));) {
        Token name = {at, strcspn(at, " ,\t\n")};
        replay_declare(replay, &inputs, name);
        at += name.size;
    }
    replay_bind(replay, &inputs);
    zm_value *values = allocate(replay->checker, inputs.count, sizeof *values);
    for (size_t i = 0; i < inputs.count; i++)
        values[i] = convert(replay->checker,
                            inputs.at[i].is_graph ? inputs.at[i].value.items : &inputs.at[i].value);
    return (zm_value){.items = values, .count = (int)inputs.count};
}

static void spread(Replay *replay, const zm_value *value) {
    if (!value->items)
        replay_integer(replay, value->number);
    for (int i = 0; value->items && i < value->count; i++)
        spread(replay, &value->items[i]);
}

static void start(Replay *replay) {
    Compiled *rules = replay->language;
    zm_value parameters = declared(replay, rules, "params");
    rules->port->mover = 1;
    if (rules->start) {
        rules->start(parameters.items);
        take_records(replay, rules);
    } else {
        replay_to(replay);
        spread(replay, &parameters);
    }
}

static Ending to_ending(Checker *checker, int number, Ending otherwise) {
    if (number < 0 || number > ENDING_TWO_WINS)
        reject(checker, "the rules give %d as a result", number);
    return number ? (Ending)number : otherwise;
}

static Ending play(Replay *replay, Token part, int turn) {
    Compiled *rules = replay->language;
    size_t item_size = 1 + sizeof(int64_t), count = 0;
    rules->position = enlarge(replay->checker, rules->position, part.size / 8, sizeof(int64_t));
    for (const char *at = part.text; at < part.text + part.size; at += item_size) {
        if (*at != 'i')
            reject(replay->checker, "a position of rules in C cannot hold a string");
        memcpy(&rules->position[count++], at + 1, sizeof(int64_t));
    }
    rules->port->mover = turn;
    int result = rules->over ? rules->over(rules->position, (int)count) : 0;
    if (result == 0 && !replay->only_over)
        rules->moves(rules->position, (int)count);
    take_records(replay, rules);
    return to_ending(replay->checker, result, ENDING_NONE);
}

static int constant(const Compiled *rules, const char *name) {
    const int *address = dlsym(rules->library, name);
    return address ? *address : 0;
}

void replay_load_c(Replay *replay, const char *folder) {
    Compiled *rules = replay->language = allocate(replay->checker, 1, sizeof *rules);
    rules->library = build(replay, folder);
    void (*setup)(const zm_value *setting);
    *(void **)&setup = dlsym(rules->library, "setup");
    *(void **)&rules->start = dlsym(rules->library, "start");
    *(void **)&rules->moves = dlsym(rules->library, "moves");
    *(void **)&rules->over = dlsym(rules->library, "over");
    rules->port = dlsym(rules->library, "zm_rules_link");
    if (!rules->port || !rules->moves)
        reject(replay->checker, "the C rules lack <zermelo_rules.h>, or the function 'moves'");
    rules->records = allocate(replay->checker, 0, sizeof(int64_t));
    *rules->port = (zm_rules_port){
        .next = rules->records, .limit = rules->records, .mover = 1, .host = replay, .grow = grow};

    replay->partisan = constant(rules, "partisan");
    replay->scored = constant(rules, "scored");
    replay->stuck = to_ending(replay->checker, constant(rules, "stuck"), ENDING_LOSS);
    replay->endless = to_ending(replay->checker, constant(rules, "endless"), ENDING_DRAW);
    replay->start = start;
    replay->play = play;
    zm_value settings = declared(replay, rules, "settings");
    if (setup)
        setup(settings.items);
}
