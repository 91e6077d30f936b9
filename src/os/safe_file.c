#include "os/safe_file.h"

#include "base/memory.h"
#include "os/confinement.h"
#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_TRIES = 1000, MOST_LINKS = 40, WAIT_MILLISECONDS = 100, CHUNK = 1 << 14 };

/* Where a path leads. */
typedef struct Target {
    char path[PATH_MAX], folder[PATH_MAX];
    bool is_descriptor; /* an entry of some process's /proc/PID/fd, */
    int own;            /* and its number if the process is this one; or else -1 */
} Target;

struct SafeFile {
    Context *context;
    int descriptor;
    bool in_place;
    bool named; /* whether `draft` exists; until then a kill leaves nothing behind */
    bool apart; /* whether the draft is in the temporary folder, and so must be copied */
    Target target;
    char path[PATH_MAX], draft[PATH_MAX + 64];
};

static bool is_folder(const char *real, const char *path) {
    char other[PATH_MAX];
    return realpath(path, other) && !strcmp(real, other);
}

static void describe_target(Target *target) {
    const char *slash = strrchr(target->path, '/'), *name = slash ? slash + 1 : target->path;
    snprintf(target->folder, sizeof target->folder, "%.*s", slash ? (int)(name - target->path) : 2,
             slash ? target->path : "./");
    char real[PATH_MAX];
    size_t digits = strspn(name, "0123456789");
    target->is_descriptor = digits && digits < 10 && !name[digits] &&
                            realpath(target->folder, real) && !fnmatch("/proc/*/fd", real, 0);
    bool is_own = target->is_descriptor &&
                  (is_folder(real, "/proc/self/fd") || is_folder(real, "/proc/thread-self/fd"));
    target->own = is_own ? (int)strtol(name, NULL, 10) : -1;
}

/* Follows symbolic links, also to a file that is yet to be made, so that none is replaced. It stops
 * at a descriptor, since the file behind that is open as a stream. Returns false with errno set. */
static bool find_target(const char *path, Target *target) {
    int length = snprintf(target->path, PATH_MAX, "%s", path);
    for (int links = 0; links < MOST_LINKS && length < PATH_MAX; links++) {
        char link[PATH_MAX];
        describe_target(target);
        ssize_t size = target->is_descriptor ? 0 : readlink(target->path, link, sizeof link);
        if (size <= 0)
            return true;
        length = snprintf(target->path, PATH_MAX, "%s%.*s", link[0] == '/' ? "" : target->folder,
                          (int)size, link);
    }
    errno = length < PATH_MAX ? ELOOP : ENAMETOOLONG;
    return false;
}

int named_descriptor(const Context *context, const char *path) {
    Target target;
    return !is_confined(context) && find_target(path, &target) ? target.own : -1;
}

bool descriptor_is_open(int descriptor) { return fcntl(descriptor, F_GETFD) >= 0; }

/* Gives the draft a name that is not taken: creates it, or links the nameless one there. */
static bool name_draft(SafeFile *file) {
    char nameless[64];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", file->descriptor);
    for (int try = 0; try < NAME_TRIES && !file->named; try++) {
        snprintf(file->draft, sizeof file->draft, "%s.zermelo-%d-%d.tmp", file->target.folder,
                 getpid(), try);
        if (file->descriptor >= 0) {
            file->named = !linkat(AT_FDCWD, nameless, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW);
        } else {
            file->descriptor = open(file->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            file->named = file->descriptor >= 0;
        }
        if (!file->named && errno != EEXIST)
            break;
    }
    return file->named;
}

/* A copy of our own descriptor shares its offset, so what is written through either stays. */
static int open_in_place(const Target *target) {
    if (target->own < 0)
        return open(target->path, O_WRONLY | O_CLOEXEC | (target->is_descriptor ? O_APPEND : 0));
    int flags = fcntl(target->own, F_GETFL);
    if (flags >= 0 && (flags & O_ACCMODE) != O_RDONLY)
        return fcntl(target->own, F_DUPFD_CLOEXEC, 0);
    errno = EBADF;
    return -1;
}

/* Unlike access(), this detects an append-only file. A running program can be replaced. */
static bool may_write(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 ? close(descriptor) == 0 : errno == ETXTBSY;
}

/* Whether the error says that a name cannot be made or replaced, though a file may be writable. */
static bool is_denial(int cause) {
    return cause == EACCES || cause == EPERM || cause == EROFS || cause == EBUSY || cause == EXDEV;
}

/* Leaves errno as the target's folder set it. */
static bool start_draft_apart(SafeFile *file) {
    int cause = errno;
    const char *folder = getenv("TMPDIR");
    snprintf(file->draft, sizeof file->draft, "%s/zermelo-XXXXXX",
             folder && *folder ? folder : "/tmp");
    file->descriptor = mkostemp(file->draft, O_CLOEXEC);
    file->apart = file->descriptor >= 0;
    if (file->apart)
        unlink(file->draft);
    errno = cause;
    return file->apart;
}

/* Returns false with errno set. */
static bool start_draft(SafeFile *file) {
    const Target *target = &file->target;
    struct stat old;
    if (!find_target(file->path, &file->target))
        return false;
    bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || !file->path[0]))
        return false;
    file->in_place = target->is_descriptor || (exists && !S_ISREG(old.st_mode));
    if (file->in_place) {
        file->descriptor = open_in_place(target);
        return file->descriptor >= 0;
    }
    if (exists && !may_write(target->path))
        return false;
    if (access("/proc/self/fd", X_OK) == 0)
        file->descriptor = open(target->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file->descriptor < 0 && !name_draft(file))
        return exists && is_denial(errno) && start_draft_apart(file);
    if (exists)
        fchmod(file->descriptor, old.st_mode & 0777);
    return true;
}

zm_status safe_file_open(Context *context, const char *path, SafeFile **out) {
    TRY(confinement_check(context, ACCESS_WRITE, path));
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
    if (cause == EINTR)
        TRY(context_poll(context));
    context_say(context, "%.1000s: cannot write it: %s (choose another path)", path,
                strerror(cause));
    context_place(context, path, 0);
    return cause == ENOSPC || cause == EDQUOT ? ZM_LIMIT : ZM_BAD_INPUT;
}

static zm_status write_failed(SafeFile *file, int cause) {
    return fail_limit_in_file(file->context, file->path, 0, "cannot write it: %s%s",
                              strerror(cause),
                              file->in_place ? "" : " (the path is left as it was)");
}

/* A pipe may be full, and an inherited one may be non-blocking. */
zm_status safe_file_write(SafeFile *file, const void *bytes, size_t size) {
    for (const char *next = bytes; size;) {
        ssize_t written = write(file->descriptor, next, size);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = file->descriptor, .events = POLLOUT}, 1, WAIT_MILLISECONDS);
        else if (written < 0 && errno != EINTR)
            return write_failed(file, errno);
        next += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
        if (size && file->in_place)
            TRY(context_poll(file->context));
    }
    return ZM_OK;
}

/* Each returns 0 or an errno value. This one leaves the file as it was if it fails. */
static int make_room(int descriptor, off_t size) {
    struct stat old;
    if (fstat(descriptor, &old) != 0)
        return errno;
    int cause =
        size > old.st_size ? posix_fallocate(descriptor, old.st_size, size - old.st_size) : 0;
    return cause && ftruncate(descriptor, old.st_size) != 0 ? errno : cause;
}

static int copy_bytes(int from, int to, off_t size) {
    char chunk[CHUNK];
    for (off_t done = 0; done < size;) {
        ssize_t got = pread(from, chunk, sizeof chunk, done);
        int cause = got > 0 ? write_fully(to, chunk, (size_t)got) : got ? errno : EIO;
        if (cause)
            return cause;
        done += got;
    }
    return ftruncate(to, size) == 0 && fsync(to) == 0 ? 0 : errno;
}

static zm_status copy_into_target(SafeFile *file) {
    /* A sticky folder may refuse O_CREAT on another user's file. */
    int create = access(file->target.path, F_OK) == 0 ? 0 : O_CREAT;
    off_t size = lseek(file->descriptor, 0, SEEK_END);
    int target = size < 0 ? -1 : open(file->target.path, O_WRONLY | O_CLOEXEC | create, 0666);
    if (target < 0)
        return write_failed(file, errno);
    int cause = make_room(target, size);
    file->in_place = !cause;
    if (!cause)
        cause = copy_bytes(file->descriptor, target, size);
    close(target);
    return cause ? write_failed(file, cause) : ZM_OK;
}

zm_status safe_file_commit(SafeFile *file) {
    if (file->in_place)
        return ZM_OK;
    if (file->apart)
        return copy_into_target(file);
    if (fsync(file->descriptor) != 0)
        return write_failed(file, errno);
    if (!name_draft(file) || rename(file->draft, file->target.path) != 0)
        return is_denial(errno) ? copy_into_target(file) : write_failed(file, errno);
    file->named = false;
    int folder = open(file->target.folder, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return ZM_OK;
}

zm_status safe_file_save(SafeFile *file, const Text *text) {
    if (!file || text->failed)
        return text_status(text);
    TRY(safe_file_write(file, text->bytes, text->length));
    return safe_file_commit(file);
}

void safe_file_close(SafeFile *file) {
    if (!file)
        return;
    close_descriptor(&file->descriptor);
    if (file->named)
        unlink(file->draft);
    memory_free(file->context, file);
}
