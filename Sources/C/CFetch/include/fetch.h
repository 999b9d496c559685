// libcurl, which is loaded only when URLs are allowed.
#pragma once
#include <stdbool.h>
#include <stddef.h>

/// Gives false if the library is not installed. Nothing else may be called then.
bool fetch_load(void);

/// The parts of a URL as libcurl will use them. Each is null if the URL has none, or cannot be read.
typedef struct {
  char *whole, *scheme, *user, *host, *port, *path, *query;
} FetchURL;

/// `base` may be null. Otherwise `url` may be relative to it.
FetchURL fetch_parse(const char *url, const char *base);
void fetch_free_url(FetchURL *url);

/// Seconds since 1970, or -1.
long fetch_parse_date(const char *text);

/// A client keeps its connections open for the next request. One thread uses it at a time.
typedef struct FetchClient FetchClient;
FetchClient *fetch_new_client(void);
void fetch_free_client(FetchClient *client);

typedef struct {
  const char *url;
  const char *header;  // One more line, or null.
  long milliseconds;
  bool decodes;  // Whether libcurl undoes a Content-Encoding. It fails on one that it does not know.
  void *context;
  // Each of these ends the transfer by giving false.
  bool (*onHeader)(void *context, const char *line, size_t count);
  bool (*onBody)(void *context, const char *bytes, size_t count);
  bool (*goesOn)(void *context);
} FetchRequest;

typedef struct {
  long status;  // 0 if the transfer failed.
  bool isLate;
  bool isDisconnected;  // No connection was made, or it broke.
  const char *failure;
} FetchResult;

typedef struct {
  const char *method, *url;
  const char *const *headers;  // The list ends with null.
  /// The files that are sent and received, from their starts. Either may be −1.
  int source, target;
  /// How AWS's signature is made, and the two keys. All are null for none.
  const char *signing, *user, *password;
} SendRequest;

/// Any other request, on a connection of its own. It follows no redirect, uses no proxy, and ends if it stalls.
FetchResult fetch_send(const SendRequest *request);

/// One GET. It follows no redirect, and uses no proxy.
FetchResult fetch_get(FetchClient *client, FetchRequest *request);
