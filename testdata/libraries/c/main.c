/* Reads the name of a small program and runs it. "list" prints the names. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#define SHOW(call) printf("%s: %s\n", #call, (call) < 0 ? strerror(errno) : "done")

static void temporary_files(void) {
    FILE *file = tmpfile();
    int number = 0;
    fputs("42", file);
    rewind(file);
    SHOW(fscanf(file, "%d", &number));
    char name[] = "/tmp/libraryXXXXXX", folder[] = "/tmp/libraryXXXXXX";
    SHOW(mkstemp(name));
    SHOW(remove(name));
    SHOW(rmdir(mkdtemp(folder)));
    printf("%d\n", number);
}

static void streams(void) {
    FILE *file = fopen("data.txt", "r+");
    fseek(file, 1, SEEK_SET);
    fputs("!", file);
    fclose(file);
    char line[99];
    fputs(fgets(line, sizeof line, freopen("data.txt", "r", stdin)), stdout);
    SHOW(rename("data.txt", "notes/old.txt"));
    SHOW(truncate("notes/old.txt", 2));
}

static void locks(void) {
    struct flock whole = {.l_type = F_WRLCK};
    const int file = open("data.txt", O_RDWR);
    SHOW(flock(file, LOCK_EX));
    SHOW(fcntl(file, F_SETLK, &whole));
    if (fork() == 0) {
        const int again = open("data.txt", O_RDWR);
        SHOW(flock(again, LOCK_EX | LOCK_NB));
        SHOW(lockf(again, F_TLOCK, 0));
        SHOW(fcntl(again, F_GETLK, &whole));
        printf("%d\n", whole.l_pid == getppid());
        exit(0);
    }
    wait(NULL);
}

static void mapped_files(void) {
    const int file = open("mapped", O_RDWR | O_CREAT, 0600);
    SHOW(-posix_fallocate(file, 0, 8192));
    char *bytes = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0), copy[8] = "";
    SHOW(msync(strcpy(bytes, "mapped"), 8192, MS_SYNC));
    SHOW(read(file, copy, 7));
    puts(copy);
}

static void named_memory(void) {
    char name[40];
    sprintf(name, "/library-%d", getpid());
    SHOW(ftruncate(shm_open(name, O_RDWR | O_CREAT, 0600), 4096));
    SHOW(shm_unlink(name));
    sem_t *semaphore = sem_open(name, O_CREAT, 0600, 1);
    SHOW(sem_trywait(semaphore));
    SHOW(sem_trywait(semaphore));
    SHOW(sem_unlink(name));
}

static void fifo(void) {
    char text[8] = "";
    SHOW(mkfifo("fifo", 0600));
    if (fork() == 0) exit(write(open("fifo", O_WRONLY), "through", 7) != 7);
    SHOW(read(open("fifo", O_RDONLY), text, 7));
    puts(text);
}

static void modes_and_times(void) {
    struct stat status;
    const int file = creat("new", 0666);
    SHOW(fchmod(file, 0604));
    SHOW(fchown(file, getuid(), getgid()));
    SHOW(futimens(file, NULL));
    SHOW(utime("new", &(struct utimbuf){7, 9}));
    SHOW(fchmodat(AT_FDCWD, "new", 0640, AT_SYMLINK_NOFOLLOW));
    SHOW(fstat(file, &status));
    printf("%o %ld\n", status.st_mode, (long)status.st_mtime);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

static void folders(void) {
    glob_t found;
    SHOW(mkdir("notes/inner", 0755));
    SHOW(-glob("notes/*", GLOB_MARK, NULL, &found));
    for (size_t i = 0; i < found.gl_pathc; ++i) puts(found.gl_pathv[i]);
    puts(strrchr(realpath("notes/inner/..", NULL), '/'));
    SHOW(nftw("notes", remove_entry, 4, FTW_DEPTH | FTW_PHYS));
    SHOW(access("notes", F_OK));
}

static void beside_the_executable(void) {
    char path[4096] = "";
    SHOW(readlink("/proc/self/exe", path, sizeof path - 20));
    strcpy(strrchr(path, '/'), "/beside");
    SHOW(creat(path, 0644));
    SHOW(access("beside", R_OK));
}

static void other_programs(void) {
    char line[99];
    pid_t child;
    FILE *pipe = popen("sort -r data.txt | head -1", "r");
    fputs(fgets(line, sizeof line, pipe), stdout);
    printf("%d %d\n", pclose(pipe), WEXITSTATUS(system("exit 3")));
    posix_spawnp(&child, "cat", NULL, NULL, (char *[]){"cat", "notes/old.txt", NULL}, environ);
    SHOW(wait(NULL));
}

static void forgotten_children(void) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 50; ++i) {
        if (fork() == 0) exit(0);
    }
    SHOW(wait(NULL));
}

static void own_stack(void) {
    SHOW(setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}));
}

#define PROGRAM(name) {#name, name}
static const struct {
    const char *name;
    void (*run)(void);
} programs[] = {PROGRAM(temporary_files), PROGRAM(streams), PROGRAM(locks), PROGRAM(mapped_files),
                PROGRAM(named_memory), PROGRAM(fifo), PROGRAM(modes_and_times), PROGRAM(folders),
                PROGRAM(beside_the_executable), PROGRAM(other_programs), PROGRAM(forgotten_children),
                PROGRAM(own_stack)};

int main(void) {
    char wanted[99];
    setbuf(stdout, NULL);
    if (scanf("%98s", wanted) != 1) return 1;
    for (size_t i = 0; i < sizeof programs / sizeof *programs; ++i) {
        if (strcmp(wanted, "list") == 0) puts(programs[i].name);
        if (strcmp(wanted, programs[i].name) == 0) programs[i].run();
    }
}
