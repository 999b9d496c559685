// librsvg, which draws an SVG on a Cairo context.
#include "glib_error.h"

typedef struct {
  double x, y, width, height;
} RsvgRectangle;

typedef struct {
  double length;
  unsigned unit;
} RsvgLength;

void *g_memory_input_stream_new_from_data(const void *, ptrdiff_t, void *destroy);
CodecSVG *rsvg_handle_new_from_stream_sync(void *stream, void *baseFile, int flags, void *cancellable, GError **);
void rsvg_handle_set_dpi(CodecSVG *, double);
int rsvg_handle_get_intrinsic_size_in_pixels(CodecSVG *, double *width, double *height);
void rsvg_handle_get_intrinsic_dimensions(CodecSVG *, int *, RsvgLength *, int *, RsvgLength *, int *, RsvgRectangle *);
int rsvg_handle_render_document(CodecSVG *, void *cairo, const RsvgRectangle *, GError **);

// clang-format off
#define FUNCTIONS(F)                                                                                  \
  F(g_memory_input_stream_new_from_data) F(rsvg_handle_new_from_stream_sync) F(rsvg_handle_set_dpi)   \
  F(rsvg_handle_get_intrinsic_size_in_pixels)                                                         \
  F(rsvg_handle_get_intrinsic_dimensions) F(rsvg_handle_render_document) F(g_object_unref) F(g_error_free)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } svg;

bool codec_load_svg(void) { return LIBRARY_LOAD(svg, FUNCTIONS, NULL, "librsvg-2.so.2"); }

/// 0 for a percentage, which is also what a missing length counts as.
static double pixels_in(RsvgLength side) {
  // Percent, px, em, ex, in, cm, mm, pt and pc.
  static const double sizes[] = {0, 1, 12, 6, 96, 96 / 2.54, 96 / 25.4, 96 / 72.0, 16};
  return side.unit < sizeof sizes / sizeof *sizes ? side.length * sizes[side.unit] : 0;
}

CodecSVG *codec_open_svg(CodecBytes file, double size[2], CodecMessage *message) {
  GError *error = NULL;
  // An embedded photo may pass libxml2's limit of 10 MB for a value. Our own limits have been checked.
  const int unlimited = 1;
  void *stream = svg.g_memory_input_stream_new_from_data(file.start, file.count, NULL);
  CodecSVG *document = svg.rsvg_handle_new_from_stream_sync(stream, NULL, unlimited, NULL, &error);
  svg.g_object_unref(stream);
  if (!document) {
    report(error, svg.g_error_free, message);
    return NULL;
  }
  svg.rsvg_handle_set_dpi(document, 96);
  if (svg.rsvg_handle_get_intrinsic_size_in_pixels(document, size, size + 1)) return document;
  int hasBox = false;
  RsvgRectangle box;
  RsvgLength width, height;
  svg.rsvg_handle_get_intrinsic_dimensions(document, NULL, &width, NULL, &height, &hasBox, &box);
  // Browsers give this size to a file that states none.
  if (!hasBox) box = (RsvgRectangle){0, 0, pixels_in(width) ?: 300, pixels_in(height) ?: 150};
  double zoom = pixels_in(width) / box.width ?: pixels_in(height) / box.height ?: 1;
  size[0] = box.width * zoom;
  size[1] = box.height * zoom;
  return document;
}

bool codec_draw_svg(CodecSVG *document, void *cairo, double width, double height, CodecMessage *message) {
  GError *error = NULL;
  bool isDrawn = svg.rsvg_handle_render_document(document, cairo, &(RsvgRectangle){0, 0, width, height}, &error);
  if (!isDrawn) report(error, svg.g_error_free, message);
  return isDrawn;
}

void codec_close_svg(CodecSVG *document) { svg.g_object_unref(document); }
