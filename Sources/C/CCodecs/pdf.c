// Poppler. It is under the GPL, so it is never linked: it is used where the machine has it.
#include "glib_error.h"

void *g_bytes_new(const void *, size_t);
void g_bytes_unref(void *);
void *poppler_document_new_from_bytes(void *bytes, const char *password, GError **);
int poppler_document_get_n_pages(void *);
CodecPDFPage *poppler_document_get_page(void *, int);
void poppler_page_get_size(CodecPDFPage *, double *width, double *height);
void poppler_page_render(CodecPDFPage *, void *cairo);

// clang-format off
#define FUNCTIONS(F)                                                                                      \
  F(g_bytes_new) F(g_bytes_unref) F(g_object_unref) F(g_error_free) F(poppler_document_new_from_bytes)    \
  F(poppler_document_get_n_pages) F(poppler_document_get_page) F(poppler_page_get_size) F(poppler_page_render)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } pdf;

bool codec_load_pdf(void) { return LIBRARY_LOAD(pdf, FUNCTIONS, NULL, "libpoppler-glib.so.8"); }

CodecPDFPage *codec_open_pdf(CodecBytes file, double size[2], int32_t *pageCount, CodecMessage *message) {
  GError *error = NULL;
  void *bytes = pdf.g_bytes_new(file.start, file.count);
  void *document = pdf.poppler_document_new_from_bytes(bytes, NULL, &error);
  pdf.g_bytes_unref(bytes);
  if (!document) {
    report(error, pdf.g_error_free, message);
    return NULL;
  }
  *pageCount = pdf.poppler_document_get_n_pages(document);
  CodecPDFPage *page = *pageCount > 0 ? pdf.poppler_document_get_page(document, 0) : NULL;
  // The page keeps its document.
  pdf.g_object_unref(document);
  if (page) pdf.poppler_page_get_size(page, size, size + 1);
  if (!page) set_message(message, "it has no page");
  return page;
}

void codec_draw_pdf(CodecPDFPage *page, void *cairo) { pdf.poppler_page_render(page, cairo); }

void codec_close_pdf(CodecPDFPage *page) { pdf.g_object_unref(page); }
