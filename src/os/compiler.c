/* The cache holds a file for each source: the compiled library, and then its checksum. The name is
 * a hash of all that went into it. It is used only in a folder that nobody else can write to.
 *
 * Work is done in a new folder, and what is loaded is a copy there, as the loader would otherwise
 * give two games of one process the same variables. */
#include "os/compiler.h"

#include "os/confinement.h"
#include "os/descriptor.h"
#include "os/imports.h"
#include "os/process.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <xxhash.h>

#define SOURCE "zermelo-rules.c"
#define LIBRARY "rules.so"

/* $1 is the work folder, $2 the folder of the user's file, and $3 the flags. */
static const char script[] =
    "TMPDIR=\"$1\" LC_ALL=C exec ${CC:-cc} $3 -fPIC -shared -Wl,-Bsymbolic -I\"$1\" -iquote \"$2\" "
    "-o \"$1/" LIBRARY "\" \"$1/" SOURCE "\" -lm </dev/null";

typedef struct Path {
    char text[PATH_MAX];
} Path;

typedef struct Build {
    Context *context;
    const Compilation *job;
    Path folder, cached; /* the second is empty if the cache is not to be used */
    Text bytes, *log, *imports;
    SharedLibrary *library;
    bool blames_folder; /* another folder may work, as when this one is full, or mounted noexec */
} Build;

static Path path_in(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = '\0';
    return path;
}

static bool is_private(const struct stat *about) {
    return about->st_uid == geteuid() && !(about->st_mode & (S_IWGRP | S_IWOTH));
}

static bool find_cache(bool may_make, Path *out) {
    const char *named = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (named && *named == '/')
        *out = path_in(named, "zermelo");
    else if (home && *home == '/')
        *out = path_in(home, ".cache/zermelo");
    else
        return false;
    for (char *slash = out->text; may_make && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(out->text, S_IRWXU);
        *slash = '/';
    }
    struct stat about;
    if (may_make)
        mkdir(out->text, S_IRWXU);
    return stat(out->text, &about) == 0 && S_ISDIR(about.st_mode) && is_private(&about);
}

static Path cached_path(const Compilation *job, const Path *cache) {
    struct utsname system = {0};
    uname(&system);
    const char *const inputs[] = {script,     getenv("CC"),    system.machine,
                                  job->flags, job->late_flags, job->header};
    uint64_t seed = 0;
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        seed = XXH3_64bits_withSeed(inputs[i], inputs[i] ? strlen(inputs[i]) : 0, seed);
    XXH128_hash_t hash = XXH3_128bits_withSeed(job->source, strlen(job->source), seed);
    char name[40];
    snprintf(name, sizeof name, "%016" PRIx64 "%016" PRIx64 ".so", hash.high64, hash.low64);
    return path_in(cache->text, name);
}

/* Returns whether it read the whole of a plain file. */
static bool read_bytes(const char *path, bool must_be_private, Text *out) {
    text_cut(out, 0);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    struct stat about;
    ssize_t size = -1;
    if (descriptor >= 0 && fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode) &&
        (!must_be_private || is_private(&about))) {
        char block[4096];
        while (!out->failed && (size = read(descriptor, block, sizeof block)) > 0)
            text_add_bytes(out, block, (size_t)size);
    }
    close_descriptor(&descriptor);
    return size == 0;
}

static zm_status write_bytes(Build *build, const char *name, const void *bytes, size_t size) {
    Path path = path_in(build->folder.text, name);
    unlink(path.text);
    int descriptor = open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    int fault = descriptor < 0 ? errno : write_fully(descriptor, bytes, size);
    if (descriptor >= 0 && close(descriptor) != 0 && !fault)
        fault = errno;
    if (!fault)
        return ZM_OK;
    build->blames_folder = true;
    return fail_limit_in_file(build->context, build->job->path, 0, "cannot write %s: %s", path.text,
                              strerror(fault));
}

static bool load(Build *build) {
    build->library = dlopen(path_in(build->folder.text, LIBRARY).text, RTLD_NOW | RTLD_LOCAL);
    return build->library != NULL;
}

/* Loads nothing if the cache has no intact copy. */
static zm_status load_from_cache(Build *build) {
    Text *bytes = &build->bytes;
    uint64_t checksum;
    if (!read_bytes(build->cached.text, true, bytes) || bytes->length <= sizeof checksum)
        return text_status(bytes);
    size_t size = bytes->length - sizeof checksum;
    memcpy(&checksum, bytes->bytes + size, sizeof checksum);
    if (checksum == XXH3_64bits(bytes->bytes, size)) {
        TRY(write_bytes(build, LIBRARY, bytes->bytes, size));
        load(build);
    }
    return ZM_OK;
}

/* A cache that cannot be written only costs time. */
static zm_status put_in_cache(Build *build) {
    Text *bytes = &build->bytes;
    if (read_bytes(path_in(build->folder.text, LIBRARY).text, false, bytes)) {
        uint64_t checksum = XXH3_64bits(text_string(bytes), bytes->length);
        text_add_bytes(bytes, &checksum, sizeof checksum);
        if (!bytes->failed && write_bytes(build, "cached", bytes->bytes, bytes->length) == ZM_OK)
            rename(path_in(build->folder.text, "cached").text, build->cached.text);
    }
    return text_status(bytes);
}

static zm_status wait_for(Process *compiler, Text *log, int *code) {
    enum { WAIT_MILLISECONDS = 2 };
    for (;;) {
        char block[4096];
        TRY(context_poll(log->context));
        process_wait(compiler, false, WAIT_MILLISECONDS);
        bool ended = process_has_ended(compiler, code);
        size_t size = process_read(&compiler->errors, block, sizeof block);
        if (!size)
            size = process_read(&compiler->output, block, sizeof block);
        text_add_bytes(log, block, size);
        if (ended && !size)
            return ZM_OK;
    }
}

static zm_status run_compiler(Build *build, const char *flags, int *code) {
    enum { CANNOT_RUN = 126 };
    const Compilation *job = build->job;
    TRY(write_bytes(build, SOURCE, job->source, strlen(job->source)));
    TRY(write_bytes(build, job->header_name, job->header, strlen(job->header)));
    Path beside = path_in(".", "");
    const char *slash = strrchr(job->path, '/');
    if (slash)
        snprintf(beside.text, sizeof beside.text, "%.*s/", (int)(slash - job->path), job->path);
    Command command = {"the C compiler", script, {build->folder.text, beside.text, flags}};
    Process compiler;
    zm_status status = process_start(build->context, &command, &compiler);
    if (status == ZM_OK)
        status = wait_for(&compiler, build->log, code);
    else
        context_locate(build->context, job->path, 0);
    process_end(&compiler);
    if (status == ZM_OK && (*code < 0 || *code >= CANNOT_RUN))
        return fail_limit_in_file(build->context, job->path, 0,
                                  "the C compiler did not run: install one, or name it in $CC");
    return status;
}

static bool first_error_has(const Text *log, const char *name) {
    const char *error = strstr(text_string(log), "error: ");
    const char *found = error ? strstr(error, name) : NULL;
    return found && found < error + strcspn(error, "\n");
}

static bool lacks_space(const Text *log) {
    return strstr(text_string(log), "No space left") || strstr(text_string(log), "quota exceeded");
}

static zm_status build_and_load(Build *build) {
    TRY(load_from_cache(build));
    if (build->library || build->job->is_cache_only)
        return ZM_OK;
    int code = 0;
    TRY(run_compiler(build, build->job->flags, &code));
    if (code != 0 && build->job->late_name && first_error_has(build->log, build->job->late_name)) {
        text_cut(build->log, 0);
        TRY(run_compiler(build, build->job->late_flags, &code));
    }
    TRY(text_status(build->log));
    if (code != 0) {
        build->blames_folder = lacks_space(build->log);
        return ZM_OK;
    }
    if (build->cached.text[0])
        TRY(put_in_cache(build));
    if (load(build))
        return ZM_OK;
    const char *reason = dlerror(), *name = strstr(reason, LIBRARY ": ");
    build->blames_folder = true;
    context_say(build->context, "%s does not load: %s", build->job->path,
                name ? name + strlen(LIBRARY ": ") : reason);
    context_place(build->context, build->job->path, 0);
    return ZM_BAD_INPUT;
}

static void remove_folder(const char *path) {
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder)
        closedir(folder);
    rmdir(path);
}

static zm_status work_under(Build *build, const char *parent) {
    build->folder = path_in(parent, "zermelo-XXXXXX");
    build->blames_folder = !mkdtemp(build->folder.text);
    if (build->blames_folder)
        return fail_limit_in_file(build->context, build->job->path, 0,
                                  "cannot make a folder in %s: %s (set $TMPDIR)", parent,
                                  strerror(errno));
    text_cut(build->log, 0);
    zm_status status = build_and_load(build);
    if (build->library && build->imports) {
        read_bytes(path_in(build->folder.text, LIBRARY).text, false, &build->bytes);
        imports_list(&build->bytes, build->imports);
        status = build->bytes.failed ? ZM_LIMIT : text_status(build->imports);
    }
    remove_folder(build->folder.text);
    return status;
}

zm_status compiler_load(const Compilation *job, Text *log, Text *imports, SharedLibrary **out) {
    Context *context = log->context;
    TRY(confinement_check(context, ACCESS_COMPILER, job->path));
    Build build = {
        .context = context, .job = job, .bytes = text_new(context), .log = log, .imports = imports};
    Path cache;
    zm_status status = ZM_OK;
    bool has_cache = find_cache(!job->is_cache_only, &cache);
    if (has_cache && job->may_cache && !getenv("CPATH") && !getenv("C_INCLUDE_PATH"))
        build.cached = cached_path(job, &cache);
    *out = NULL;
    if (job->is_cache_only && access(build.cached.text, R_OK) != 0)
        return ZM_OK;
    if (has_cache)
        status = work_under(&build, cache.text);
    const char *temporary = getenv("TMPDIR");
    if (!build.library && (!has_cache || build.blames_folder))
        status = work_under(&build, temporary && *temporary == '/' ? temporary : "/tmp");
    text_free(&build.bytes);
    *out = build.library;
    return status;
}
