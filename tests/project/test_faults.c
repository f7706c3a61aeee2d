/* Each step of extract and build fails in turn, or is where the process dies. */
#include "support/sample_game.h"

#include "os/file.h"
#include "os/folder.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum fault {
    DISK_FULL,
    KILLED,
    NO_MEMORY
} fault;

static fault chosen;
static long steps_left; /* the step that brings this to zero meets the fault */

static bool is_due(bool allocates) {
    return allocates == (chosen == NO_MEMORY) && steps_left > 0 && --steps_left == 0;
}

static int strike(void) {
    if (chosen == KILLED)
        raise(SIGKILL);
    errno = chosen == NO_MEMORY ? ENOMEM : ENOSPC;
    return -1;
}

ssize_t __real_write(int descriptor, const void *data, size_t size);
int __real_rename(const char *from, const char *to);
int __real_mkdir(const char *path, mode_t mode);
void *__real_malloc(size_t size);
void *__real_realloc(void *memory, size_t size);

ssize_t __wrap_write(int descriptor, const void *data, size_t size) {
    if (!is_due(false))
        return __real_write(descriptor, data, size);
    __real_write(descriptor, data, size / 2);
    return strike();
}

/* As on a file system without it, so that copies go through write too. */
ssize_t __wrap_copy_file_range(void) {
    return -1;
}

int __wrap_rename(const char *from, const char *to) {
    return is_due(false) ? strike() : __real_rename(from, to);
}

int __wrap_mkdir(const char *path, mode_t mode) {
    return is_due(false) ? strike() : __real_mkdir(path, mode);
}

void *__wrap_malloc(size_t size) {
    return is_due(true) && strike() ? NULL : __real_malloc(size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return is_due(true) && strike() ? NULL : __real_realloc(memory, size);
}

/* A digest of names and contents, to compare whole folders. */
static uint32_t digest(const char *path, bool *has_staged) {
    uint32_t sum = 0;
    cel_name_list names = {};
    cel_bytes content = {};
    if (cel_path_kind_of(path) == CEL_PATH_FILE)
        content = test_read(path);
    else if (cel_path_kind_of(path) == CEL_PATH_FOLDER)
        assert_ok(cel_folder_list(path, &test_arena, &names, &test_error));
    *has_staged |= strstr(path, CEL_STAGED_SUFFIX) != NULL;
    for (size_t i = 0; i < content.size; i++)
        sum = sum * 31 + content.data[i];
    for (size_t i = 0; i < names.count; i++) {
        uint32_t inner = digest(cel_path_join(&test_arena, path, names.items[i]), has_staged);
        sum = inner ? (sum + (uint8_t)names.items[i][0]) * 33 + inner : sum;
    }
    return sum;
}

typedef struct job {
    const char *source, *output; /* without an output, the job is extract */
    void (*prepare)(const char *source);
} job;

static cel_status run(const job *job, long step) {
    const char *project = test_temp_path("t/p");
    const char *other = test_temp_path(job->output ? job->output : job->source);
    steps_left = step;
    return job->output
               ? cel_build(project, other, &(cel_build_options){.threads = 1}, NULL, &test_error)
               : cel_extract(other, project, &(cel_extract_options){.threads = 1}, NULL,
                             &test_error);
}

/* Tells whether the job had that many steps. */
static bool interrupt(const job *job, long step) {
    if (chosen == KILLED) {
        int status = 0;
        if (fork() == 0)
            _exit((int)run(job, step));
        wait(&status);
        assert_true(WIFSIGNALED(status) || status == 0);
        return status != 0;
    }
    cel_status status = run(job, step);
    bool struck = steps_left == 0, has_staged = false;
    steps_left = 0;
    if (status != CEL_OK && status != CEL_ERROR_IO && chosen == DISK_FULL)
        fail_msg("step %ld: %s", step, test_error.message);
    digest(test_temp_path("t"), &has_staged);
    assert_false(has_staged);
    assert_true(status == CEL_OK || !job->output || !sample_exists(job->output));
    return struck;
}

static void set_up(const job *job) {
    cel_path_remove_all(test_temp_path("t"));
    sample_write("t/in/a.narc", sample_packed(CEL_METHOD_LZ10, sample_set_narc(1)));
    sample_write("t/in/sub/b.nclr", sample_set_of(2).palette);
    if (job->prepare)
        job->prepare(job->source);
}

static void sweep(const job *job) {
    bool unused = false;
    set_up(job);
    assert_ok(run(job, 0));
    uint32_t finished = digest(test_temp_path("t"), &unused);
    for (chosen = DISK_FULL; chosen <= NO_MEMORY; chosen++) {
        long step = 1;
        for (set_up(job); interrupt(job, step); set_up(job), step++) {
            /* Whatever is left, it holds the one edit and nothing else that looks like one. */
            if (job->prepare && !job->output) {
                assert_ok(sample_build("t/p", "check", (cel_build_options){}));
                assert_int_equal(sample_built.edited, 1);
            }
            assert_ok(run(job, 0));
            assert_int_equal(digest(test_temp_path("t"), &unused), finished);
        }
        assert_true(step > 2);
    }
}

static void edit(const char *source) {
    assert_ok(sample_extract(source, "t/p"));
    sample_paint(sample_exists("t/p/a") ? "t/p/a/002/cell_000.png" : "t/p/002/cell_000.png");
}

static void edit_and_correct(const char *source) {
    edit(source);
    sample_replace("t/p/celkit.json", "\"palette\": \"a.narc#0\"", "\"palette\": \"sub/b.nclr\"");
}

TEST(a_first_extract) {
    sweep(&(job){"t/in"});
}

TEST(an_extract_after_a_correction) {
    sweep(&(job){"t/in", NULL, edit_and_correct});
}

TEST(a_build_of_a_file) {
    sweep(&(job){"t/in/a.narc", "t/out", edit});
}

TEST(a_build_of_a_folder) {
    sweep(&(job){"t/in", "t/out", edit});
}

TEST_MAIN(TEST_CASE(a_first_extract), TEST_CASE(an_extract_after_a_correction),
          TEST_CASE(a_build_of_a_file), TEST_CASE(a_build_of_a_folder))
