#define _GNU_SOURCE
#include "system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

int system_open_unnamed(const char *directory, mode_t mode) {
  return open(directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

int system_open_memory(void) { return memfd_create("render", MFD_CLOEXEC); }

void system_open_pipe(int *ends) { (void)!pipe2(ends, O_CLOEXEC); }

void system_open_stream(int *ends) {
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0)
    setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &(int){2 << 20}, sizeof(int));
}

void system_kill_at_hangup(int readingEnd, pid_t process) {
  fcntl(readingEnd, F_SETOWN, process);
  fcntl(readingEnd, F_SETSIG, SIGKILL);
  fcntl(readingEnd, F_SETFL, O_ASYNC);
}

void system_lower_priority(pid_t process) {
  // Since Linux 6.12, a thread that wakes takes the core at once from one with a longer slice.
  struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice, priority;
    uint64_t slice, deadline, period;
  } attributes = {sizeof attributes, SCHED_BATCH, .nice = getpriority(PRIO_PROCESS, 0) + 12, .slice = 100000000};
  syscall(SYS_sched_setattr, process, &attributes, 0);
}

void system_spare_core(pid_t thread, bool spares) {
  cpu_set_t cores;
  if (sched_getaffinity(getpid(), sizeof cores, &cores) != 0) return;
  const int count = CPU_COUNT(&cores);
  for (int core = 0; spares && count > 1 && CPU_COUNT(&cores) == count; core++) CPU_CLR(core, &cores);
  sched_setaffinity(thread, sizeof cores, &cores);
}

void system_allow_many_files(void) {
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

typedef union {
  struct cmsghdr header;
  char room[CMSG_SPACE(SYSTEM_MOST_DESCRIPTORS * sizeof(int))];
} Rights;

bool system_send_descriptors(int socket, const int *descriptors, size_t count) {
  if (count > SYSTEM_MOST_DESCRIPTORS) return false;
  size_t size = count * sizeof(int);
  Rights rights = {.header = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
  memcpy(CMSG_DATA(&rights.header), descriptors, size);
  struct iovec byte = {&(char){0}, 1};
  struct msghdr message = {
      .msg_iov = &byte, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = CMSG_SPACE(size)};
  return sendmsg(socket, &message, MSG_NOSIGNAL) == 1;
}

size_t system_receive_descriptors(int socket, int *descriptors) {
  Rights rights = {0};
  struct iovec byte = {&(char){0}, 1};
  struct msghdr message = {.msg_iov = &byte, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
  if (recvmsg(socket, &message, MSG_CMSG_CLOEXEC) != 1 || rights.header.cmsg_type != SCM_RIGHTS) return 0;
  size_t size = rights.header.cmsg_len - CMSG_LEN(0);
  memcpy(descriptors, CMSG_DATA(&rights.header), size);
  return size / sizeof(int);
}

void system_keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void system_prefer_huge_heap(void) {
  // A plain scene ends before the first huge page. Further on, they would fill the room that large arrays only reserve.
  const size_t smallPart = 1 << 20, hugePart = 12 << 20, usualGrowth = 128 << 10;
  mallopt(M_TOP_PAD, smallPart + hugePart);
  char *start = sbrk(0);
  void *volatile growth = malloc(smallPart);
  free(growth);
  mallopt(M_TOP_PAD, usualGrowth);
  if ((char *)sbrk(0) >= start + smallPart + hugePart) madvise(start + smallPart, hugePart, MADV_HUGEPAGE);
}

void system_share_heaps(void) { mallopt(M_ARENA_MAX, (system_core_count() + 1) / 2); }

const char *system_file_of_symbol(const char *name) {
  Dl_info library;
  void *address = dlsym(RTLD_DEFAULT, name);
  return address && dladdr(address, &library) ? library.dli_fname : NULL;
}

ptrdiff_t system_find(const void *bytes, size_t count, const void *wanted, size_t wantedCount) {
  const char *found = count > 0 ? memmem(bytes, count, wanted, wantedCount) : NULL;
  return found ? found - (const char *)bytes : -1;
}
