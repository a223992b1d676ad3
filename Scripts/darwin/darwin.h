// Stand-ins for the parts of Apple's C library that this package calls. They have Darwin's types
// and nullability, which differ from Linux's. The values of the constants do not matter.

typedef unsigned long size_t;
typedef long ssize_t;
typedef long time_t;
typedef long long off_t;
typedef unsigned short mode_t;
typedef int dev_t;
typedef unsigned long long ino_t;
typedef unsigned int uid_t;
typedef unsigned int gid_t;
typedef int pid_t;
typedef unsigned int useconds_t;
typedef unsigned int nfds_t;
typedef unsigned int sigset_t;

#define ENOENT 2
#define EINTR 4
#define EIO 5
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define EPIPE 32
#define EAGAIN 35
#define EWOULDBLOCK EAGAIN
#define ELOOP 62
char *strerror(int);

void *realloc(void *, size_t);
void free(void *);
int memcmp(const void *, const void *, size_t);
char *strdup(const char *);
char *getenv(const char *);

typedef struct converter *iconv_t;
#define E2BIG 7
#define EINVAL 22
#define EILSEQ 92
iconv_t iconv_open(const char *, const char *);
size_t iconv(iconv_t, char **, size_t *, char **, size_t *);
int iconv_close(iconv_t);

// Mathematics

double exp(double);
double log(double);
double log10(double);
double sin(double);
double cos(double);
double tan(double);
double asin(double);
double acos(double);
double atan(double);
double pow(double, double);
double atan2(double, double);

// Files

#define PATH_MAX 1024
#define PIPE_BUF 512
#define O_RDONLY 0
#define O_WRONLY 1
#define O_RDWR 2
#define O_NONBLOCK 4
#define O_NOFOLLOW 0x100
#define O_CREAT 0x200
#define O_EXCL 0x800
#define O_CLOEXEC 0x1000000
#define F_GETFD 1
#define F_SETFD 2
#define F_DUPFD_CLOEXEC 67
#define FD_CLOEXEC 1
#define LOCK_EX 2
#define LOCK_NB 4
#define SEEK_SET 0
#define SEEK_END 2
#define X_OK 1
#define POLLIN 1
#define POLLOUT 4

struct timespec { time_t tv_sec; long tv_nsec; };
struct stat {
  dev_t st_dev;
  mode_t st_mode;
  ino_t st_ino;
  uid_t st_uid;
  gid_t st_gid;
  struct timespec st_mtimespec;
  off_t st_size;
};
struct pollfd { int fd; short events; short revents; };
struct winsize { unsigned short ws_row, ws_col; };

int stat(const char *, struct stat *);
int fstat(int, struct stat *);
int access(const char *, int);
ssize_t read(int, void *, size_t);
ssize_t pread(int, void *, size_t, off_t);
ssize_t write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int poll(struct pollfd *, nfds_t, int);
int fsync(int);
int flock(int, int);
int fchmod(int, mode_t);
int fchown(int, uid_t, gid_t);
int close(int);
int pipe(int[2]);
int isatty(int);
int unlink(const char *);
int rename(const char *, const char *);
int mkdir(const char *, mode_t);
int rmdir(const char *);
char *realpath(const char *, char *);
ssize_t readlink(const char *, char *, size_t);

typedef struct { int flags; } FILE;
FILE *tmpfile(void);
int fileno(FILE *);
void rewind(FILE *);
size_t fread(void *, size_t, size_t, FILE *);
int fclose(FILE *);

// Threads

typedef enum { _CLOCK_REALTIME } clockid_t;
int clock_gettime(clockid_t, struct timespec *);
int usleep(useconds_t);

#define PTHREAD_CREATE_DETACHED 2
typedef struct opaque_thread { long signature; } *pthread_t;
typedef struct { long signature; } pthread_attr_t;
typedef struct { long signature; } pthread_mutex_t;
typedef struct { long signature; } pthread_cond_t;

#pragma clang assume_nonnull begin
int pthread_create(
    pthread_t _Nullable *_Nonnull, const pthread_attr_t *_Nullable,
    void *_Nullable (*_Nonnull)(void *), void *_Nullable);
pthread_t pthread_self(void);
void *pthread_get_stackaddr_np(pthread_t);
size_t pthread_get_stacksize_np(pthread_t);
int pthread_attr_init(pthread_attr_t *);
int pthread_attr_destroy(pthread_attr_t *);
int pthread_attr_setstacksize(pthread_attr_t *, size_t);
int pthread_attr_setdetachstate(pthread_attr_t *, int);
int pthread_mutex_init(pthread_mutex_t *, const void *_Nullable);
int pthread_mutex_destroy(pthread_mutex_t *);
int pthread_mutex_lock(pthread_mutex_t *);
int pthread_mutex_unlock(pthread_mutex_t *);
int pthread_cond_init(pthread_cond_t *, const void *_Nullable);
int pthread_cond_destroy(pthread_cond_t *);
int pthread_cond_broadcast(pthread_cond_t *);
int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *);
int pthread_cond_timedwait(pthread_cond_t *, pthread_mutex_t *, const struct timespec *_Nullable);
#pragma clang assume_nonnull end

// Signals and processes. Only macOS has all of these, so the libraries must do without them.

#ifdef STAND_IN_FOR_MACOS
#define SIGHUP 1
#define SIGINT 2
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGSEGV 11
#define SIGPIPE 13
#define SIGTERM 15
#define SIGXFSZ 25
#define SIG_UNBLOCK 2
#define WNOHANG 1

struct sigaction { sigset_t sa_mask; int sa_flags; };
void (*signal(int, void (*)(int)))(int);
int sigaction(int, const struct sigaction *, struct sigaction *);
int sigemptyset(sigset_t *);
int sigaddset(sigset_t *, int);
int pthread_sigmask(int, const sigset_t *, sigset_t *);
int raise(int);
int kill(pid_t, int);
void _exit(int) __attribute__((noreturn));
int execvp(const char *, char *const *);
pid_t waitpid(pid_t, int *, int);

typedef void *posix_spawn_file_actions_t;
int posix_spawn_file_actions_init(posix_spawn_file_actions_t *);
int posix_spawn_file_actions_destroy(posix_spawn_file_actions_t *);
int posix_spawn_file_actions_adddup2(posix_spawn_file_actions_t *, int, int);
int posix_spawn(
    pid_t *, const char *, const posix_spawn_file_actions_t *, const void *, char *const[],
    char *const[]);
#endif
