// librsvg, and Expat to look a file over before librsvg meets it.
#include <expat.h>

#include "glib_error.h"

typedef struct {
  double x, y, width, height;
} RsvgRectangle;

typedef struct {
  double length;
  unsigned unit;
} RsvgLength;

static struct {
  CodecSVG *(*rsvg_handle_new_from_data)(const uint8_t *, size_t, GError **);
  void (*rsvg_handle_set_dpi)(CodecSVG *, double);
  int (*rsvg_handle_get_intrinsic_size_in_pixels)(CodecSVG *, double *width, double *height);
  void (*rsvg_handle_get_intrinsic_dimensions)(CodecSVG *, int *, RsvgLength *, int *, RsvgLength *, int *hasBox,
                                               RsvgRectangle *);
  int (*rsvg_handle_render_document)(CodecSVG *, void *cairo, const RsvgRectangle *, GError **);
  void (*g_object_unref)(void *);
  void (*g_error_free)(GError *);
} svg;

// clang-format off
#define XML_FUNCTIONS(F)                                                                                      \
  F(XML_ParserCreate) F(XML_ParserFree) F(XML_SetUserData) F(XML_SetElementHandler)                           \
  F(XML_SetCharacterDataHandler) F(XML_SetUnknownEncodingHandler) F(XML_Parse) F(XML_GetErrorCode)            \
  F(XML_ErrorString)
// clang-format on
#define DECLARE(name) __typeof__(name) *name;
static struct {
  XML_FUNCTIONS(DECLARE)
  /// New headers deprecate it for a function that Debian 12 lacks.
  unsigned long (*XML_GetCurrentLineNumber)(XML_Parser);
} xml;
static bool isLoaded;

static void load_libraries(void) {
  void *rsvg = dlopen("librsvg-2.so.2", RTLD_LAZY), *expat = dlopen("libexpat.so.1", RTLD_LAZY);
  if (!rsvg || !expat) return;
  RESOLVE(svg, rsvg, rsvg_handle_new_from_data)
  RESOLVE(svg, rsvg, rsvg_handle_set_dpi)
  RESOLVE(svg, rsvg, rsvg_handle_get_intrinsic_size_in_pixels)
  RESOLVE(svg, rsvg, rsvg_handle_get_intrinsic_dimensions)
  RESOLVE(svg, rsvg, rsvg_handle_render_document)
  RESOLVE(svg, rsvg, g_object_unref)
  RESOLVE(svg, rsvg, g_error_free)
#define RESOLVE_XML(name) RESOLVE(xml, expat, name)
  XML_FUNCTIONS(RESOLVE_XML)
  RESOLVE_XML(XML_GetCurrentLineNumber)
  isLoaded = true;
}

bool codec_load_svg(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_libraries);
  return isLoaded;
}

/// The structure of a file is the same in any encoding that extends ASCII.
static int read_as_latin1(void *data, const XML_Char *name, XML_Encoding *encoding) {
  for (int byte = 0; byte < 256; byte++) encoding->map[byte] = byte;
  return XML_STATUS_OK;
}

CodecWalk codec_walk_xml(CodecBytes file, CodecXMLVisitor visitor, CodecMessage *message) {
  enum { piece = 1 << 16 };
  XML_Parser parser = xml.XML_ParserCreate(NULL);
  if (!parser) return CodecWalkExpanded;
  xml.XML_SetUserData(parser, visitor.context);
  xml.XML_SetElementHandler(parser, visitor.start, visitor.end);
  xml.XML_SetCharacterDataHandler(parser, visitor.text);
  xml.XML_SetUnknownEncodingHandler(parser, read_as_latin1, NULL);
  CodecWalk result = CodecWalkDone;
  // The pieces double, so that a long token is not scanned again for each.
  for (size_t done = 0, size = piece; done < file.count && visitor.goesOn(visitor.context); done += size, size *= 2) {
    size = size < file.count - done ? size : file.count - done;
    if (xml.XML_Parse(parser, (const char *)file.start + done, (int)size, done + size == file.count)) continue;
    enum XML_Error code = xml.XML_GetErrorCode(parser);
    snprintf(message->text, sizeof message->text, "line %lu: %s", xml.XML_GetCurrentLineNumber(parser),
             xml.XML_ErrorString(code));
    result = code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH ? CodecWalkExpanded : CodecWalkBroken;
    break;
  }
  xml.XML_ParserFree(parser);
  return result;
}

/// 0 for a percentage, which is also what a missing length counts as.
static double pixels_in(RsvgLength side) {
  // Percent, px, em, ex, in, cm, mm, pt and pc.
  static const double sizes[] = {0, 1, 12, 6, 96, 96 / 2.54, 96 / 25.4, 96 / 72.0, 16};
  return side.unit < sizeof sizes / sizeof *sizes ? side.length * sizes[side.unit] : 0;
}

CodecSVG *codec_open_svg(CodecBytes file, double size[2], CodecMessage *message) {
  GError *error = NULL;
  CodecSVG *document = svg.rsvg_handle_new_from_data(file.start, file.count, &error);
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
