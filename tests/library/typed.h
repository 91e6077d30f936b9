/* What the tests of the typed library's own parts share. */
#pragma once

#include "support/support.h"

/* A test whose `*state` is a Client. It fails if the library has memory left once all is released.
 */
#define TYPED_TEST(test) cmocka_unit_test_setup_teardown(test, client_begin, client_end)
int client_begin(void **state);
int client_end(void **state);

/* A solver, with one game and one request at a time. */
typedef struct Client {
    zm_solver *solver;
    zm_game *game;
    zm_request *request;
    void *folder_state;
} Client;

/* Each replaces the one before. */
void client_open(Client *client, const char *name);
zm_request *client_request(Client *client, const char *verb);

#define assert_status(client, call, status, part)                                                  \
    expect_call(client, call, status, part, __FILE__, __LINE__)
#define assert_done(client, call) assert_status(client, call, ZM_OK, "")
#define assert_misuse(client, call, part) assert_status(client, call, ZM_BAD_INPUT, part)
void expect_call(const Client *client, zm_status status, zm_status expected, const char *part,
                 const char *file, int line);

/* Of the latest row, where it must have a value of that type. */
int64_t client_integer(const Client *client, const char *name);
const char *client_text(const Client *client, const char *name);
