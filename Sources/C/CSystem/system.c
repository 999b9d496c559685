#define _GNU_SOURCE
#include "system.h"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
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
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

int system_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

ptrdiff_t system_find(const void *bytes, size_t count, const void *wanted, size_t wantedCount) {
  const char *found = count > 0 ? memmem(bytes, count, wanted, wantedCount) : NULL;
  return found ? found - (const char *)bytes : -1;
}

size_t system_stack_room(void) {
  // Asking is slow on the main thread, and the answer never changes.
  static _Thread_local char *lowest;
  static _Thread_local size_t usual;
  pthread_attr_t attributes;
  if (!lowest && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, (void **)&lowest, &(size_t){0});
    pthread_attr_destroy(&attributes);
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &usual);
    pthread_attr_destroy(&attributes);
  }
  size_t left = (char *)__builtin_frame_address(0) - lowest;
  return left < usual ? left : usual;
}
