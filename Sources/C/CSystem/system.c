#define _GNU_SOURCE
#include "system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

int system_open_unnamed(const char *directory, mode_t mode) {
  return open(directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
}

int system_open_memory(void) { return memfd_create("render", MFD_CLOEXEC); }

void system_open_pipe(int *ends) {
  if (pipe2(ends, O_CLOEXEC) == 0) fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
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
  const size_t smallPart = 1 << 20, hugePart = 6 << 20, usualGrowth = 128 << 10;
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

int system_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

ptrdiff_t system_find(const void *bytes, size_t count, const void *wanted, size_t wantedCount) {
  const char *found = count > 0 ? memmem(bytes, count, wanted, wantedCount) : NULL;
  return found ? found - (const char *)bytes : -1;
}

/// For the main thread, pthread_getattr_np would parse a long file. Arguments take at most a quarter of that stack.
static char *lowest_stack_address(void) {
  extern char *__libc_stack_end;
  struct rlimit limit;
  char *here = __builtin_frame_address(0), *lowest = here;
  if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur >= 1 << 20 && limit.rlim_cur <= 64 << 20) {
    char *mainLowest = __libc_stack_end - limit.rlim_cur / 4 * 3;
    if (here > mainLowest && here < __libc_stack_end) return mainLowest;
  }
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, (void **)&lowest, &(size_t){0});
    pthread_attr_destroy(&attributes);
  }
  return lowest;
}

size_t system_stack_room(void) {
  static _Thread_local char *lowest;
  static _Thread_local size_t usual;
  if (!lowest) {
    lowest = lowest_stack_address();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &usual);
    pthread_attr_destroy(&attributes);
  }
  size_t left = (char *)__builtin_frame_address(0) - lowest;
  return left < usual ? left : usual;
}
