#include "base/safe_file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_TRIES = 1000, MOST_LINKS = 40 };

struct SafeFile {
    Context *context;
    int descriptor;
    bool in_place;
    bool named; /* whether `draft` exists; until then a kill leaves nothing behind */
    char path[PATH_MAX], target[PATH_MAX], folder[PATH_MAX], draft[PATH_MAX + 64];
};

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

static void find_folder(SafeFile *file) {
    const char *slash = strrchr(file->target, '/');
    if (slash)
        snprintf(file->folder, sizeof file->folder, "%.*s", (int)(slash - file->target + 1),
                 file->target);
    else
        snprintf(file->folder, sizeof file->folder, "./");
}

/* Follows symbolic links, also to a file that is yet to be made, so that none is replaced. */
static bool find_target(SafeFile *file) {
    memcpy(file->target, file->path, sizeof file->target);
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        find_folder(file);
        ssize_t size = readlink(file->target, link, sizeof link);
        if (size <= 0)
            return true;
        if (snprintf(file->target, PATH_MAX, "%s%.*s", link[0] == '/' ? "" : file->folder,
                     (int)size, link) >= PATH_MAX)
            break;
    }
    errno = ENAMETOOLONG;
    return false;
}

/* Gives the draft a name that is not taken: creates it, or links the nameless one there. */
static bool name_draft(SafeFile *file) {
    char nameless[64];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", file->descriptor);
    for (int try = 0; try < NAME_TRIES && !file->named; try++) {
        snprintf(file->draft, sizeof file->draft, "%s.zermelo-%ld-%d.tmp", file->folder,
                 (long)getpid(), try);
        if (file->descriptor >= 0) {
            file->named = !linkat(AT_FDCWD, nameless, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW);
        } else {
            file->descriptor = open(file->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            file->named = file->descriptor >= 0;
        }
        if (!file->named && errno != EEXIST)
            break;
    }
    return file->named;
}

/* Returns false with errno set. */
static bool start_draft(SafeFile *file) {
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || !file->path[0]))
        return false;
    if (exists && !S_ISREG(old.st_mode)) {
        file->in_place = true;
        file->descriptor = open(file->path, O_WRONLY | O_CLOEXEC);
        return file->descriptor >= 0;
    }
    if ((exists && access(file->path, W_OK) != 0) || !find_target(file))
        return false;
#if defined(O_TMPFILE)
    if (access("/proc/self/fd", X_OK) == 0)
        file->descriptor = open(file->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    if (file->descriptor < 0 && !name_draft(file))
        return false;
    if (exists)
        fchmod(file->descriptor, old.st_mode & 0777);
    return true;
}

zm_status safe_file_open(Context *context, const char *path, SafeFile **out) {
    SafeFile *file = memory_new(context, 1, sizeof *file);
    if (!file)
        return ZM_LIMIT;
    file->context = context;
    file->descriptor = -1;
    errno = ENAMETOOLONG;
    if (snprintf(file->path, PATH_MAX, "%s", path) < PATH_MAX && start_draft(file)) {
        *out = file;
        return ZM_OK;
    }
    int cause = errno;
    safe_file_close(file);
    context_say(context, "%.1000s: cannot write it: %s (choose another path)", path,
                strerror(cause));
    return cause == ENOSPC || cause == EDQUOT ? ZM_LIMIT : ZM_BAD_INPUT;
}

static zm_status write_failed(SafeFile *file, int cause) {
    return fail_limit(file->context, "%s: cannot write it: %s%s", file->path, strerror(cause),
                      file->in_place ? "" : " (the path is left as it was)");
}

zm_status safe_file_write(SafeFile *file, const void *bytes, size_t size) {
    int cause = write_fully(file->descriptor, bytes, size);
    return cause ? write_failed(file, cause) : ZM_OK;
}

zm_status safe_file_commit(SafeFile *file) {
    if (file->in_place)
        return ZM_OK;
    if (fsync(file->descriptor) != 0 || !name_draft(file) || rename(file->draft, file->target) != 0)
        return write_failed(file, errno);
    file->named = false;
    int folder = open(file->folder, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return ZM_OK;
}

void safe_file_close(SafeFile *file) {
    if (!file)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->named)
        unlink(file->draft);
    memory_free(file->context, file);
}
