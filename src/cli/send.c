#include "cli/send.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { WAIT_MILLISECONDS = 100 };

/* One socket may be standard input too, so closing would not end it. The number stays taken, or the
 * next file that is opened would get it. */
static void end_stream(void) {
    shutdown(STDOUT_FILENO, SHUT_WR);
    int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nothing >= 0) {
        dup2(nothing, STDOUT_FILENO);
        close(nothing);
    }
}

/* O_NONBLOCK would reach every process that shares the pipe. But one that is ready takes PIPE_BUF
 * bytes at once. The wait ends early if the contestant speaks. */
ptrdiff_t contestant_send(void *user, const char *bytes, size_t size) {
    (void)user;
    if (!size) {
        end_stream();
        return 0;
    }
    struct pollfd streams[] = {{.fd = STDOUT_FILENO, .events = POLLOUT},
                               {.fd = STDIN_FILENO, .events = POLLIN}};
    if (poll(streams, 2, WAIT_MILLISECONDS) <= 0 || !streams[0].revents)
        return -EINTR;
    ssize_t written = write(STDOUT_FILENO, bytes, size < PIPE_BUF ? size : PIPE_BUF);
    return written >= 0 ? written : errno == EAGAIN ? -EINTR : -errno;
}
