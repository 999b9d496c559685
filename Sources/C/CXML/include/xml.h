// libxml2's pull parser, loaded on first use.
#pragma once
#include <stdbool.h>
#include <stddef.h>

/// What is told of a document, in order. A handler that gives false ends the parse.
typedef struct {
  void *context;
  bool (*onOpen)(void *context, const char *name, long line);
  bool (*onAttribute)(void *context, const char *name, const char *value);
  void (*onText)(void *context, const char *text);
  void (*onClose)(void *context);
  void (*onError)(void *context, const char *message, long line);
} XMLHandlers;

/// False if libxml2 is not installed.
bool xml_load(void);

/// Parses UTF-8. No entity is expanded, and no file or address is opened. Gives whether it came to the end.
bool xml_parse(const void *bytes, int count, XMLHandlers handlers);
