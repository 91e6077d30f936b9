/* The cache holds a file for each source: the compiled library, and then its checksum. The name is
 * a hash of all that went into it. It is used only in a folder that nobody else can write to.
 *
 * Work is done in a new folder, and what is loaded is a copy there, as the loader would otherwise
 * give two games of one process the same variables. */
#include "rules/c/c_compiler.h"

#include "os/safe_file.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

static const unsigned char header[] = {
#include "rules_header.inc"
};

/* $1 is the work folder, and $2 the folder of the user's file. */
static const char command[] =
    "TMPDIR=\"$1\" LC_ALL=C exec ${CC:-cc} -O2 -fwrapv -fPIC -shared -Wl,-Bsymbolic "
    "-Werror=implicit-function-declaration -Werror=return-type -Werror=int-conversion "
    "-I\"$1\" -iquote \"$2\" -o \"$1/rules.so\" \"$1/zermelo-rules.c\" -lm >\"$1/log\" 2>&1 "
    "</dev/null";

typedef struct Path {
    char text[PATH_MAX];
} Path;

typedef struct Build {
    Context *context;
    const char *path;
    const Text *source;
    Path folder, cached; /* the second is empty if the cache is not to be used */
    Text bytes;
} Build;

static Path path_in(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = '\0';
    return path;
}

bool c_is_self_contained(const Text *source) {
    for (const char *at = text_string(source); (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        if (strncmp(at, "include", 7) != 0 && strncmp(at, "embed", 5) != 0)
            continue;
        at += strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        at += strspn(at, " \t");
        bool is_system = at[0] == '<' && at[1] != '/' && at[1] != '.';
        if (!is_system && strncmp(at, "\"zermelo_rules.h\"", 17) != 0)
            return false;
    }
    return true;
}

static bool is_private(const struct stat *about) {
    return about->st_uid == geteuid() && !(about->st_mode & (S_IWGRP | S_IWOTH));
}

static bool find_cache(Path *out) {
    const char *named = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (named && *named == '/')
        *out = path_in(named, ".");
    else if (home && *home == '/')
        *out = path_in(home, ".cache/.");
    else
        return false;
    *out = path_in(out->text, "zermelo");
    for (char *slash = out->text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(out->text, S_IRWXU);
        *slash = '/';
    }
    struct stat about;
    mkdir(out->text, S_IRWXU);
    return stat(out->text, &about) == 0 && S_ISDIR(about.st_mode) && is_private(&about);
}

static Path cached_path(const Build *build, const Path *cache) {
    struct utsname system = {0};
    uname(&system);
    const char *compiler = getenv("CC");
    const char *const inputs[] = {command, compiler ? compiler : "", system.machine, build->path};
    uint64_t seed = XXH3_64bits(header, sizeof header);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        seed = XXH3_64bits_withSeed(inputs[i], strlen(inputs[i]), seed);
    XXH128_hash_t hash =
        XXH3_128bits_withSeed(text_string(build->source), build->source->length, seed);
    char name[40];
    snprintf(name, sizeof name, "%016llx%016llx.so", (unsigned long long)hash.high64,
             (unsigned long long)hash.low64);
    return path_in(cache->text, name);
}

/* Reads a regular file that only this user can change. Gives ZM_NO if there is none. */
static zm_status read_bytes(const char *path, bool must_be_private, Text *out) {
    text_cut(out, 0);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return ZM_NO;
    struct stat about;
    ssize_t size = -1;
    if (fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode) &&
        (!must_be_private || is_private(&about))) {
        char block[4096];
        while (!out->failed && (size = read(descriptor, block, sizeof block)) > 0)
            text_add_bytes(out, block, (size_t)size);
    }
    close(descriptor);
    return out->failed ? ZM_LIMIT : size == 0 ? ZM_OK : ZM_NO;
}

static zm_status write_bytes(Build *build, const char *name, const void *bytes, size_t size) {
    Path path = path_in(build->folder.text, name);
    unlink(path.text);
    int descriptor = open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    int fault = descriptor < 0 ? errno : write_fully(descriptor, bytes, size);
    if (descriptor >= 0 && close(descriptor) != 0 && !fault)
        fault = errno;
    if (fault)
        return fail_limit(build->context, "%s: cannot write %s: %s", build->path, path.text,
                          strerror(fault));
    return ZM_OK;
}

/* Gives ZM_NO if the cache has no sound copy. */
static zm_status take_from_cache(Build *build) {
    Text *bytes = &build->bytes;
    uint64_t checksum;
    TRY(read_bytes(build->cached.text, true, bytes));
    if (bytes->length <= sizeof checksum)
        return ZM_NO;
    size_t size = bytes->length - sizeof checksum;
    memcpy(&checksum, bytes->bytes + size, sizeof checksum);
    if (checksum != XXH3_64bits(bytes->bytes, size))
        return ZM_NO;
    return write_bytes(build, "rules.so", bytes->bytes, size);
}

/* A cache that cannot be written only costs time. */
static zm_status put_in_cache(Build *build) {
    Text *bytes = &build->bytes;
    if (read_bytes(path_in(build->folder.text, "rules.so").text, false, bytes) == ZM_OK) {
        uint64_t checksum = XXH3_64bits(text_string(bytes), bytes->length);
        text_add_bytes(bytes, &checksum, sizeof checksum);
        if (!bytes->failed && write_bytes(build, "cached", bytes->bytes, bytes->length) == ZM_OK)
            rename(path_in(build->folder.text, "cached").text, build->cached.text);
    }
    return text_status(bytes);
}

/* The compiler reads the text that was hashed, under the name that the user knows. */
static zm_status write_sources(Build *build) {
    Text *text = &build->bytes;
    text_cut(text, 0);
    text_add(text, "#line 1 \"");
    for (const char *at = build->path; *at; at++)
        text_format(text, "\\%03o", (unsigned char)*at);
    text_add(text, "\"\n");
    text_add(text, text_string(build->source));
    TRY(text_status(text));
    TRY(write_bytes(build, "zermelo-rules.c", text->bytes, text->length));
    return write_bytes(build, "zermelo_rules.h", header, sizeof header);
}

/* A host that ignores SIGCHLD hides the exit code, and then it counts as 0. */
static zm_status wait_for(Context *context, pid_t compiler, int *code) {
    int ending = 0;
    while (waitpid(compiler, &ending, WNOHANG) == 0) {
        if (context_poll(context) != ZM_OK) {
            kill(-compiler, SIGKILL);
            waitpid(compiler, &ending, 0);
            return ZM_LIMIT;
        }
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    *code = WIFEXITED(ending) ? WEXITSTATUS(ending) : INT_MAX;
    return ZM_OK;
}

static zm_status run_compiler(Build *build, int *code) {
    Path beside = path_in(".", "");
    const char *slash = strrchr(build->path, '/');
    if (slash)
        snprintf(beside.text, sizeof beside.text, "%.*s/", (int)(slash - build->path), build->path);
    char *const words[] = {"sh",        "-c", (char *)command, "sh", build->folder.text,
                           beside.text, NULL};
    posix_spawnattr_t attributes;
    pid_t compiler = 0;
    int fault = posix_spawnattr_init(&attributes);
    if (!fault) {
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        fault = posix_spawn(&compiler, "/bin/sh", NULL, &attributes, words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    if (fault)
        return fail_limit(build->context, "%s: cannot start the C compiler: %s", build->path,
                          strerror(fault));
    return wait_for(build->context, compiler, code);
}

static zm_status report_failure(Build *build, int code) {
    enum { CANNOT_RUN = 126 };
    if (code >= CANNOT_RUN)
        return fail_limit(build->context,
                          "%s: the C compiler did not run: install one, or name it in $CC",
                          build->path);
    read_bytes(path_in(build->folder.text, "log").text, false, &build->bytes);
    TRY(text_status(&build->bytes));
    const char *log = text_string(&build->bytes), *error = strstr(log, "error: ");
    const char *line = error ? error : log;
    while (line > log && line[-1] != '\n')
        line--;
    int length = (int)strcspn(line, "\n");
    if (strncmp(line, build->path, strlen(build->path)) == 0)
        return fail_input(build->context, "%.*s", length, line);
    /* An error inside one of the header's macros: the user's line follows it. */
    const char *use = error ? strstr(error, build->path) : NULL;
    return fail_input(
        build->context, "%.*s does not compile: %.*s",
        (int)(strlen(build->path) + (use ? strcspn(use + strlen(build->path), " \n") : 0)),
        use ? use : build->path, use ? (int)strcspn(error, "\n") : (int)strlen(log),
        use ? error : log);
}

/* Gives ZM_NO, with the loader's message, if the library does not load. */
static zm_status load(Build *build, SharedLibrary **out) {
    *out = dlopen(path_in(build->folder.text, "rules.so").text, RTLD_NOW | RTLD_LOCAL);
    if (*out)
        return ZM_OK;
    const char *reason = dlerror(), *end = reason ? strstr(reason, "rules.so: ") : NULL;
    context_say(build->context, "%s does not load: %s", build->path,
                end      ? end + strlen("rules.so: ")
                : reason ? reason
                         : "");
    return ZM_NO;
}

static zm_status build_and_load(Build *build, SharedLibrary **out) {
    zm_status status = take_from_cache(build);
    if (status == ZM_OK)
        status = load(build, out);
    if (status != ZM_NO)
        return status;
    int code = 0;
    TRY(write_sources(build));
    TRY(run_compiler(build, &code));
    if (code != 0)
        return report_failure(build, code);
    if (build->cached.text[0])
        TRY(put_in_cache(build));
    return load(build, out);
}

static void remove_folder(const char *path) {
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder)
        closedir(folder);
    rmdir(path);
}

/* Gives ZM_NO if this parent does not serve, as when its file system lets nothing run. */
static zm_status work_under(Build *build, const char *parent, bool *made, SharedLibrary **out) {
    build->folder = path_in(parent, "zermelo-XXXXXX");
    *made = mkdtemp(build->folder.text) != NULL;
    if (!*made) {
        context_say(build->context, "%s: cannot make a folder in %s: %s (set $TMPDIR)", build->path,
                    parent, strerror(errno));
        return ZM_NO;
    }
    zm_status status = build_and_load(build, out);
    remove_folder(build->folder.text);
    return status;
}

zm_status c_compile(Context *context, const char *path, const Text *source, SharedLibrary **out) {
    Build build = {.context = context, .path = path, .source = source, .bytes = text_new(context)};
    Path cache;
    zm_status status = ZM_NO;
    bool made = false;
    if (find_cache(&cache)) {
        if (c_is_self_contained(source) && !getenv("CPATH") && !getenv("C_INCLUDE_PATH"))
            build.cached = cached_path(&build, &cache);
        status = work_under(&build, cache.text, &made, out);
    }
    const char *temporary = getenv("TMPDIR");
    if (status == ZM_NO)
        status =
            work_under(&build, temporary && *temporary == '/' ? temporary : "/tmp", &made, out);
    text_free(&build.bytes);
    return status != ZM_NO ? status : made ? ZM_BAD_INPUT : ZM_LIMIT;
}
