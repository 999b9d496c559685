// GLib's error, for the libraries that are loaded only when a scene needs them. Their headers are not needed to build.
#pragma once
#include "library.h"
#include "message.h"

typedef struct {
  uint32_t domain;
  int code;
  char *message;
} GError;

void g_object_unref(void *);
void g_error_free(GError *);

#define LIBRARY_PREFIX

static inline void report(GError *error, void (*release)(GError *), CodecMessage *message) {
  set_message(message, error ? error->message : "it cannot be drawn");
  if (error) release(error);
}
