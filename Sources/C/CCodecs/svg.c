// librsvg, which is loaded only when a scene needs it. Its headers need GLib's, so the few calls are declared here.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#include "codecs.h"

typedef struct {
  uint32_t domain;
  int code;
  char *message;
} GError;

typedef struct {
  double x, y, width, height;
} RsvgRectangle;

static struct {
  CodecSVG *(*rsvg_handle_new_from_data)(const uint8_t *, size_t, GError **);
  int (*rsvg_handle_render_document)(CodecSVG *, void *cairo, const RsvgRectangle *, GError **);
  void (*g_object_unref)(void *);
  void (*g_error_free)(GError *);
} svg;
static bool isLoaded;

static void load_library(void) {
  void *library = dlopen("librsvg-2.so.2", RTLD_LAZY);
  if (!library) return;
#define RESOLVE(name) \
  if (!(svg.name = dlsym(library, #name))) return;
  RESOLVE(rsvg_handle_new_from_data)
  RESOLVE(rsvg_handle_render_document)
  RESOLVE(g_object_unref)
  RESOLVE(g_error_free)
  isLoaded = true;
}

static void report(GError *error, CodecMessage *message) {
  snprintf(message->text, sizeof message->text, "%s", error ? error->message : "SVG needs the package librsvg2-2");
  if (error) svg.g_error_free(error);
}

CodecSVG *codec_open_svg(CodecBytes file, CodecMessage *message) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_library);
  GError *error = NULL;
  CodecSVG *document = isLoaded ? svg.rsvg_handle_new_from_data(file.start, file.count, &error) : NULL;
  if (!document) report(error, message);
  return document;
}

bool codec_draw_svg(CodecSVG *document, void *cairo, const double box[4], CodecMessage *message) {
  GError *error = NULL;
  bool isDrawn =
      svg.rsvg_handle_render_document(document, cairo, &(RsvgRectangle){box[0], box[1], box[2], box[3]}, &error);
  if (!isDrawn) report(error, message);
  return isDrawn;
}

void codec_close_svg(CodecSVG *document) { svg.g_object_unref(document); }
