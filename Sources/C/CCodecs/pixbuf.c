// BMP and ICO, through GdkPixbuf, which librsvg brings.
#include "glib_error.h"

typedef struct GdkPixbuf GdkPixbuf;
void *gdk_pixbuf_loader_new_with_type(const char *type, GError **);
int gdk_pixbuf_loader_write(void *loader, const uint8_t *, size_t, GError **);
int gdk_pixbuf_loader_close(void *loader, GError **);
GdkPixbuf *gdk_pixbuf_loader_get_pixbuf(void *loader);
int gdk_pixbuf_get_width(GdkPixbuf *), gdk_pixbuf_get_height(GdkPixbuf *);
int gdk_pixbuf_get_rowstride(GdkPixbuf *), gdk_pixbuf_get_n_channels(GdkPixbuf *);
const uint8_t *gdk_pixbuf_read_pixels(GdkPixbuf *);

// clang-format off
#define FUNCTIONS(F)                                                                                                  \
  F(gdk_pixbuf_loader_new_with_type) F(gdk_pixbuf_loader_write) F(gdk_pixbuf_loader_close)                            \
  F(gdk_pixbuf_loader_get_pixbuf) F(gdk_pixbuf_get_width) F(gdk_pixbuf_get_height) F(gdk_pixbuf_get_rowstride)        \
  F(gdk_pixbuf_get_n_channels) F(gdk_pixbuf_read_pixels) F(g_object_unref) F(g_error_free)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } gdk;

static bool copy_pixels(GdkPixbuf *picture, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t width, ptrdiff_t height) {
  if (!picture || gdk.gdk_pixbuf_get_width(picture) != width || gdk.gdk_pixbuf_get_height(picture) != height)
    return false;
  const int channels = gdk.gdk_pixbuf_get_n_channels(picture);
  for (ptrdiff_t y = 0; y < height; y++) {
    const uint8_t *in = gdk.gdk_pixbuf_read_pixels(picture) + y * gdk.gdk_pixbuf_get_rowstride(picture);
    for (ptrdiff_t x = 0; x < width; x++, in += channels)
      pixels[y * stride + x] = (uint32_t)(channels == 4 ? in[3] : 255) << 24 | in[0] << 16 | in[1] << 8 | in[2];
  }
  return true;
}

bool codec_decode_pixbuf(CodecBytes file, const char *type, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t width,
                         ptrdiff_t height, CodecMessage *message) {
  if (!LIBRARY_LOAD(gdk, FUNCTIONS, NULL, "libgdk_pixbuf-2.0.so.0")) {
    set_message(message, "BMP and ICO need the package libgdk-pixbuf-2.0-0");
    return false;
  }
  GError *error = NULL;
  void *loader = gdk.gdk_pixbuf_loader_new_with_type(type, &error);
  // A write that fails closes the loader.
  bool isDecoded = loader && gdk.gdk_pixbuf_loader_write(loader, file.start, file.count, &error) &&
                   gdk.gdk_pixbuf_loader_close(loader, &error) &&
                   copy_pixels(gdk.gdk_pixbuf_loader_get_pixbuf(loader), pixels, stride, width, height);
  if (!isDecoded) report(error, gdk.g_error_free, message);
  if (loader) gdk.g_object_unref(loader);
  return isDecoded;
}
