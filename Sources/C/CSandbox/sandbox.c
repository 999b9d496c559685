#define _GNU_SOURCE
#include "sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <pthread.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool lower(int resource, rlim_t wanted) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = wanted < limit.rlim_max ? wanted : limit.rlim_max;
  return setrlimit(resource, &limit) == 0;
}

bool sandbox_limit(size_t memoryBytes, int descriptorCount) {
  closefrom(descriptorCount);
  prctl(PR_SET_NAME, "render-worker");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // If the machine runs out of memory all the same, a worker goes before the server does.
  int score = open("/proc/self/oom_score_adj", O_WRONLY);
  dprintf(score, "1000");
  close(score);
  // Stacks count as memory, even where they are not touched.
  pthread_attr_t threads;
  pthread_attr_init(&threads);
  pthread_attr_setstacksize(&threads, 2 << 20);
  pthread_setattr_default_np(&threads);
  // A tool's files lie in memory too.
  return lower(RLIMIT_DATA, memoryBytes) && lower(RLIMIT_FSIZE, memoryBytes) && lower(RLIMIT_STACK, 8 << 20) &&
         lower(RLIMIT_CORE, 0);
}

int sandbox_new_rules(void) {
  // All the rights of Landlock's first version. The filter of calls covers those that came later.
  struct landlock_ruleset_attr rights = {.handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
  return syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
}

void sandbox_allow_reading(int rules, const char *path, bool mayRun) {
  uint64_t rights = LANDLOCK_ACCESS_FS_READ_FILE | (mayRun ? LANDLOCK_ACCESS_FS_EXECUTE : 0);
  struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH)};
  if (rule.parent_fd < 0) return;
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

void sandbox_allow_reopening(int rules, int descriptor) {
  struct stat status;
  const int flags = fcntl(descriptor, F_GETFL);
  // Any file can be opened as a mere path, so that proves no right.
  if (flags < 0 || flags & O_PATH || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return;
  uint64_t rights = ((flags & O_ACCMODE) != O_WRONLY ? LANDLOCK_ACCESS_FS_READ_FILE : 0) |
                    ((flags & O_ACCMODE) != O_RDONLY ? LANDLOCK_ACCESS_FS_WRITE_FILE : 0);
  struct landlock_path_beneath_attr rule = {rights, descriptor};
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

bool sandbox_enforce(int rules) {
  bool isEnforced = syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return isEnforced;
}

// clang-format off
static const char *const harmlessCalls[] = {
    "access", "brk", "clock_getres", "clock_gettime", "clock_nanosleep", "close", "epoll_create1", "epoll_ctl",
    "epoll_pwait", "epoll_wait", "eventfd2", "exit", "exit_group", "faccessat", "faccessat2", "fstat", "fstatfs",
    "futex", "get_mempolicy", "getcwd", "getegid", "geteuid", "getgid", "getpid", "getrandom", "gettid",
    "gettimeofday", "getuid", "lseek", "lstat", "madvise", "memfd_create", "mmap", "mprotect", "mremap", "munmap",
    "nanosleep", "newfstatat", "pipe2", "poll", "ppoll", "pread64", "read", "readlink", "readlinkat", "restart_syscall", "rseq",
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sched_getaffinity", "sched_getattr", "sched_yield",
    "set_robust_list", "sigaltstack", "stat", "statx", "sysinfo", "timerfd_create", "timerfd_settime", "uname",
    "write", "writev",
};
static const char *const toolCalls[] = {
    "arch_prctl", "dup", "execve", "getrusage", "set_tid_address", "statfs", "times",
};
// clang-format on

bool sandbox_filter_calls(bool isTool) {
  // For this error the C library falls back from a newer call, such as clone3, to one whose arguments can be checked.
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
  if (!filter) return false;
  seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
  seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2);
  for (size_t i = 0; i < sizeof harmlessCalls / sizeof *harmlessCalls; i++)
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(harmlessCalls[i]), 0);
#define ALLOW_IF(call, condition) seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(call), 1, condition)
  ALLOW_IF(openat, SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY));
  ALLOW_IF(clone, SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD));
  ALLOW_IF(tgkill, SCMP_A0(SCMP_CMP_EQ, getpid()));
  ALLOW_IF(fcntl, SCMP_A1(SCMP_CMP_LE, F_GETFL));
  ALLOW_IF(prctl, SCMP_A0(SCMP_CMP_EQ, PR_SET_NAME));
  ALLOW_IF(fcntl, SCMP_A1(SCMP_CMP_EQ, F_DUPFD_CLOEXEC));
  // A pair of streams leads nowhere but to itself.
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(socketpair), 2, SCMP_A0(SCMP_CMP_EQ, AF_UNIX),
                   SCMP_A1(SCMP_CMP_EQ, SOCK_STREAM | SOCK_CLOEXEC));
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(setsockopt), 2, SCMP_A1(SCMP_CMP_EQ, SOL_SOCKET),
                   SCMP_A2(SCMP_CMP_EQ, SO_SNDBUF));
  seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 2, SCMP_A1(SCMP_CMP_EQ, F_SETFL),
                   SCMP_A2(SCMP_CMP_EQ, O_NONBLOCK));
  ALLOW_IF(sendmsg, SCMP_A0(SCMP_CMP_EQ, STDIN_FILENO));
  ALLOW_IF(recvmsg, SCMP_A0(SCMP_CMP_EQ, STDIN_FILENO));
  if (isTool) {
    for (size_t i = 0; i < sizeof toolCalls / sizeof *toolCalls; i++)
      seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(toolCalls[i]), 0);
    // Landlock leaves it only the files that it was handed.
    ALLOW_IF(openat, SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE, O_WRONLY));
    ALLOW_IF(prlimit64, SCMP_A2(SCMP_CMP_EQ, 0));
  }
  bool isLoaded = seccomp_load(filter) == 0;
  seccomp_release(filter);
  return isLoaded;
}
