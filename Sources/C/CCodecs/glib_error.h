// GLib's error, for the libraries that are loaded only when a scene needs them. Their headers are not needed to build.
#pragma once
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#include "codecs.h"

typedef struct {
  uint32_t domain;
  int code;
  char *message;
} GError;

/// Fills the member of `table` with the function of that name, or leaves the caller.
#define RESOLVE(table, library, name) \
  if (!(table.name = dlsym(library, #name))) return;

static inline void set_message(CodecMessage *message, const char *text) {
  snprintf(message->text, sizeof message->text, "%s", text);
}

static inline void report(GError *error, void (*release)(GError *), CodecMessage *message) {
  set_message(message, error ? error->message : "it cannot be drawn");
  if (error) release(error);
}
