// Enters the sandbox of a worker or of a tool, and prints what still works there.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sandbox.h"

static void *do_nothing(void *value) { return value; }

int main(int count, char **arguments) {
  bool isTool = strcmp(arguments[1], "tool") == 0;
  sandbox_limit(100 << 20, 3);
  int rules = sandbox_new_rules();
  if (rules < 0) return puts("unsupported") < 0;
  sandbox_allow_reading(rules, "allowed", isTool);
  if (!sandbox_enforce(rules) || !sandbox_filter_calls(isTool)) return 1;
  if (open("allowed", O_RDONLY) >= 0) puts("read-allowed");
  if (open("secret", O_RDONLY) >= 0) puts("read-secret");
  if (open("allowed", O_WRONLY) >= 0) puts("write");
  if (chmod("allowed", 0600) == 0 || truncate("allowed", 0) == 0 || unlink("allowed") == 0) puts("change");
  if (socket(AF_INET, SOCK_DGRAM, 0) >= 0 || socket(AF_UNIX, SOCK_STREAM, 0) >= 0) puts("socket");
  if (kill(getppid(), 0) == 0) puts("signal");
  if (fork() >= 0) puts("fork");
  if (pthread_create(&(pthread_t){0}, NULL, do_nothing, NULL) == 0) puts("thread");
}
