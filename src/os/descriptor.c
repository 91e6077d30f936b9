#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

void close_descriptor(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

int write_fully(int descriptor, const void *bytes, size_t size) {
    for (const char *next = bytes; size;) {
        ssize_t written = write(descriptor, next, size);
        if (written < 0 && errno != EINTR)
            return errno;
        if (written > 0) {
            next += written;
            size -= (size_t)written;
        }
    }
    return 0;
}

void read_small_file(const char *path, char *text, size_t room) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, room - 1);
    text[size > 0 ? size : 0] = '\0';
    close_descriptor(&file);
}
