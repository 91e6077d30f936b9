#include "library/typed.h"

#include "api/solver_handle.h"

#include <stdlib.h>

int client_begin(void **state) {
    Client *client = *state = calloc(1, sizeof *client);
    if (!client)
        return 1;
    client->solver = zm_new();
    return !client->solver || test_begin(&client->folder_state);
}

int client_end(void **state) {
    Client *client = *state;
    zm_request_free(client->request);
    zm_game_close(client->game);
    solver_forget(client->solver);
    size_t leaked = atomic_load(&solver_budget(client->solver)->memory_used);
    zm_free(client->solver);
    int failed = test_end(&client->folder_state);
    free(client);
    assert_int_equal(leaked, 0);
    return failed;
}

void client_open(Client *client, const char *name) {
    zm_game_close(client->game);
    assert_done(client, zm_game_open(client->solver, name, &client->game));
}

zm_request *client_request(Client *client, const char *verb) {
    zm_request_free(client->request);
    assert_done(client, zm_request_new(client->solver, verb, &client->request));
    return client->request;
}

void expect_call(const Client *client, zm_status status, zm_status expected, const char *part,
                 const char *file, int line) {
    if (status != expected) {
        print_error("status %d, expected %d: %s\n", status, expected, zm_error(client->solver));
        _fail(file, line);
    }
    expect_part(zm_error(client->solver), part, file, line);
}

int64_t client_integer(const Client *client, const char *name) {
    int64_t number = 0;
    assert_done(client, zm_get_integer(client->solver, name, &number));
    return number;
}

const char *client_text(const Client *client, const char *name) {
    const char *text = "";
    assert_done(client, zm_get_text(client->solver, name, &text));
    return text;
}
