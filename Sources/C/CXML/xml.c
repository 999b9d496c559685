#include "xml.h"

#include <dlfcn.h>
#include <pthread.h>

// libxml2's headers need a search path that a package cannot give without linking it. These functions take only
// opaque pointers.
typedef void Reader;
typedef void ErrorHandler(XMLHandlers *handlers, const char *message, int severity, void *locator);

static struct {
  void (*InitParser)(void);
  Reader *(*ReaderForMemory)(const void *bytes, int count, const char *url, const char *encoding, int options);
  void (*FreeTextReader)(Reader *);
  void (*TextReaderSetErrorHandler)(Reader *, ErrorHandler *, XMLHandlers *);
  int (*TextReaderLocatorLineNumber)(void *locator);
  int (*TextReaderRead)(Reader *);
  int (*TextReaderNodeType)(Reader *);
  int (*TextReaderIsEmptyElement)(Reader *);
  int (*TextReaderMoveToNextAttribute)(Reader *);
  const char *(*TextReaderConstName)(Reader *);
  const char *(*TextReaderConstValue)(Reader *);
  void *(*TextReaderCurrentNode)(Reader *);
  long (*GetLineNo)(void *node);
} xml;
static bool isLoaded;

enum { NoNetwork = 1 << 11, IgnoreEncoding = 1 << 21, BigLines = 1 << 22 };
enum { Element = 1, Text = 3, CData = 4, Whitespace = 14, EndElement = 15 };
enum { SeverityError = 4 };

static void load_library(void) {
  void *library = dlopen("libxml2.so.2", RTLD_LAZY);
  if (!library) return;
#define RESOLVE(name) (xml.name = dlsym(library, "xml" #name))
  isLoaded = RESOLVE(InitParser) && RESOLVE(ReaderForMemory) && RESOLVE(FreeTextReader) &&
             RESOLVE(TextReaderSetErrorHandler) && RESOLVE(TextReaderLocatorLineNumber) && RESOLVE(TextReaderRead) &&
             RESOLVE(TextReaderNodeType) && RESOLVE(TextReaderIsEmptyElement) &&
             RESOLVE(TextReaderMoveToNextAttribute) && RESOLVE(TextReaderConstName) && RESOLVE(TextReaderConstValue) &&
             RESOLVE(TextReaderCurrentNode) && RESOLVE(GetLineNo);
  if (isLoaded) xml.InitParser();
}

bool xml_load(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_library);
  return isLoaded;
}

static void take_error(XMLHandlers *handlers, const char *message, int severity, void *locator) {
  if (severity == SeverityError)
    handlers->onError(handlers->context, message, xml.TextReaderLocatorLineNumber(locator));
}

static const char *value_of(Reader *reader) { return xml.TextReaderConstValue(reader) ?: ""; }

static bool take_element(Reader *reader, XMLHandlers handlers) {
  bool isEmpty = xml.TextReaderIsEmptyElement(reader) == 1;
  long line = xml.GetLineNo(xml.TextReaderCurrentNode(reader));
  if (!handlers.onOpen(handlers.context, xml.TextReaderConstName(reader) ?: "", line)) return false;
  while (xml.TextReaderMoveToNextAttribute(reader) == 1)
    if (!handlers.onAttribute(handlers.context, xml.TextReaderConstName(reader) ?: "", value_of(reader))) return false;
  if (isEmpty) handlers.onClose(handlers.context);
  return true;
}

bool xml_parse(const void *bytes, int count, XMLHandlers handlers) {
  Reader *reader = xml.ReaderForMemory(bytes, count, NULL, "UTF-8", NoNetwork | IgnoreEncoding | BigLines);
  if (!reader) return false;
  xml.TextReaderSetErrorHandler(reader, take_error, &handlers);
  int status;
  while ((status = xml.TextReaderRead(reader)) == 1) {
    int type = xml.TextReaderNodeType(reader);
    if (type == Element && !take_element(reader, handlers)) break;
    if (type == Text || type == CData || type == Whitespace) handlers.onText(handlers.context, value_of(reader));
    if (type == EndElement) handlers.onClose(handlers.context);
  }
  xml.FreeTextReader(reader);
  return status == 0;
}
