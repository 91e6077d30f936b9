#include "os/safe_file.h"
#include "support/support.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t files_here(void) {
    size_t count = 0;
    DIR *folder = opendir(".");
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count - 2;
}

static void assert_holds(const char *path, const char *text) {
    char *found = read_file(path, NULL);
    assert_string_equal(found, text);
    free(found);
}

static SafeFile *draft(Context *context, const char *path, const char *text) {
    SafeFile *file = NULL;
    assert_ok(context, safe_file_open(context, path, &file));
    assert_ok(context, safe_file_write(file, text, strlen(text)));
    return file;
}

static void commit(Context *context, SafeFile *file) {
    assert_ok(context, safe_file_commit(file));
    safe_file_close(file);
}

static void a_file_appears_only_when_committed(void **state) {
    safe_file_close(draft(*state, "out", "dropped"));
    assert_int_equal(files_here(), 0);
    SafeFile *file = draft(*state, "out", "kept");
    assert_int_not_equal(access("out", F_OK), 0);
    commit(*state, file);
    safe_file_close(draft(*state, "out", "dropped"));
    assert_holds("out", "kept");
    assert_int_equal(files_here(), 1);
}

static void two_drafts_do_not_mix(void **state) {
    SafeFile *first = draft(*state, "out", "the first"), *second = draft(*state, "./out", "2nd");
    commit(*state, first);
    assert_holds("out", "the first");
    commit(*state, second);
    assert_holds("out", "2nd");
    assert_int_equal(files_here(), 1);
}

static void links_and_modes_stay(void **state) {
    struct stat about;
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(symlink("real", "folder/link"), 0);
    commit(*state, draft(*state, "folder/link", "old"));
    assert_holds("folder/real", "old");
    assert_int_equal(chmod("folder/real", 0640), 0);
    commit(*state, draft(*state, "folder/link", "new"));
    assert_holds("folder/real", "new");
    assert_int_equal(stat("folder/real", &about), 0);
    assert_int_equal(about.st_mode & 0777, 0640);
}

static void pipes_and_devices_are_written_in_place(void **state) {
    if (HAS_LINUX_CALLS) {
        char got[8] = "";
        assert_int_equal(mkfifo("pipe", 0600), 0);
        int reader = open("pipe", O_RDONLY | O_NONBLOCK);
        commit(*state, draft(*state, "pipe", "through"));
        assert_int_equal(read(reader, got, sizeof got - 1), 7);
        assert_string_equal(got, "through");
        close(reader);
    }
    SafeFile *full = draft(*state, "/dev/full", "");
    assert_fails(*state, safe_file_write(full, "x", 1), ZM_LIMIT, "No space left");
    safe_file_close(full);
}

static void a_bad_path_is_refused_before_any_work(void **state) {
    char long_path[PATH_MAX + 9] = "", long_name[300] = "";
    memset(long_path, 'x', sizeof long_path - 1);
    memset(long_name, 'x', sizeof long_name - 1);
    write_file("file", "");
    assert_int_equal(symlink("loop", "loop"), 0);
    const char *paths[] = {"", ".", "no/where", "new/", "file/x", "loop", long_name, long_path};
    SafeFile *file;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_fails(*state, safe_file_open(*state, paths[i], &file), ZM_BAD_INPUT,
                     "cannot write it");
    assert_int_equal(files_here(), 2);
}

static void a_failed_commit_leaves_no_draft(void **state) {
    SafeFile *file = draft(*state, "out", "text");
    assert_int_equal(mkdir("out", 0700), 0);
    assert_fails(*state, safe_file_commit(file), ZM_LIMIT, "left as it was");
    safe_file_close(file);
    assert_int_equal(files_here(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_file_appears_only_when_committed),
        TEST(two_drafts_do_not_mix),
        TEST(links_and_modes_stay),
        TEST(pipes_and_devices_are_written_in_place),
        TEST(a_bad_path_is_refused_before_any_work),
        TEST(a_failed_commit_leaves_no_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
