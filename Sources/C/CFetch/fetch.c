#include "fetch.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "library.h"

#define LIBRARY_PREFIX curl_
// clang-format off
#define FUNCTIONS(F)                                                                                          \
  F(global_init) F(easy_init) F(easy_cleanup) F(easy_setopt) F(easy_perform) F(easy_getinfo) F(easy_strerror) \
  F(url) F(url_set) F(url_get) F(url_cleanup) F(free) F(getdate) F(slist_append) F(slist_free_all)
// clang-format on
static struct { LIBRARY_MEMBERS(FUNCTIONS) } curl;

static bool prepare(void) { return curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK; }

bool fetch_load(void) { return LIBRARY_LOAD(curl, FUNCTIONS, prepare, "libcurl.so.4"); }

FetchURL fetch_parse(const char *url, const char *base) {
  FetchURL parts = {0};
  CURLU *handle = curl.url();
  if (base) curl.url_set(handle, CURLUPART_URL, base, 0);
  if (curl.url_set(handle, CURLUPART_URL, url, 0) == CURLUE_OK) {
    curl.url_set(handle, CURLUPART_FRAGMENT, NULL, 0);
    curl.url_get(handle, CURLUPART_URL, &parts.whole, 0);
    curl.url_get(handle, CURLUPART_SCHEME, &parts.scheme, 0);
    curl.url_get(handle, CURLUPART_USER, &parts.user, 0);
    curl.url_get(handle, CURLUPART_HOST, &parts.host, 0);
    curl.url_get(handle, CURLUPART_PORT, &parts.port, CURLU_DEFAULT_PORT);
    curl.url_get(handle, CURLUPART_PATH, &parts.path, 0);
    curl.url_get(handle, CURLUPART_QUERY, &parts.query, 0);
  }
  curl.url_cleanup(handle);
  return parts;
}

void fetch_free_url(FetchURL *url) {
  char *parts[] = {url->whole, url->scheme, url->user, url->host, url->port, url->path, url->query};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) curl.free(parts[i]);
}

long fetch_parse_date(const char *text) { return curl.getdate(text, NULL); }

static size_t take_header(char *line, size_t size, size_t count, FetchRequest *request) {
  return request->onHeader(request->context, line, count) ? count : 0;
}

static size_t take_body(char *bytes, size_t size, size_t count, FetchRequest *request) {
  return request->onBody(request->context, bytes, count) ? count : 0;
}

static int take_progress(FetchRequest *request, curl_off_t total, curl_off_t done, curl_off_t toSend, curl_off_t sent) {
  return !request->goesOn(request->context);
}

FetchClient *fetch_new_client(void) {
  CURL *client = curl.easy_init();
  curl.easy_setopt(client, CURLOPT_PROXY, "");
  curl.easy_setopt(client, CURLOPT_NOSIGNAL, 1L);
  curl.easy_setopt(client, CURLOPT_ACCEPT_ENCODING, "gzip");
  curl.easy_setopt(client, CURLOPT_USERAGENT, "ViewRaster");
  curl.easy_setopt(client, CURLOPT_HEADERFUNCTION, take_header);
  curl.easy_setopt(client, CURLOPT_WRITEFUNCTION, take_body);
  curl.easy_setopt(client, CURLOPT_XFERINFOFUNCTION, take_progress);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
  curl.easy_setopt(client, CURLOPT_PROTOCOLS_STR, "http,https");
  // Without this option, a timeout waits for a name lookup that hangs.
  curl.easy_setopt(client, CURLOPT_QUICK_EXIT, 1L);
#endif
  return (FetchClient *)client;
}

void fetch_free_client(FetchClient *client) { curl.easy_cleanup(client); }

static bool is_disconnection(CURLcode code) {
  return code == CURLE_COULDNT_RESOLVE_HOST || code == CURLE_COULDNT_CONNECT || code == CURLE_SSL_CONNECT_ERROR ||
         code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR || code == CURLE_GOT_NOTHING ||
         code == CURLE_PARTIAL_FILE || code == CURLE_HTTP2 || code == CURLE_HTTP2_STREAM;
}

FetchResult fetch_get(FetchClient *client, FetchRequest *request) {
  struct curl_slist header = {.data = (char *)request->header};
  curl.easy_setopt(client, CURLOPT_URL, request->url);
  curl.easy_setopt(client, CURLOPT_HTTPHEADER, request->header ? &header : NULL);
  curl.easy_setopt(client, CURLOPT_TIMEOUT_MS, request->milliseconds);
  curl.easy_setopt(client, CURLOPT_HTTP_CONTENT_DECODING, (long)request->decodes);
  curl.easy_setopt(client, CURLOPT_HEADERDATA, request);
  curl.easy_setopt(client, CURLOPT_WRITEDATA, request);
  curl.easy_setopt(client, CURLOPT_XFERINFODATA, request);
  curl.easy_setopt(client, CURLOPT_NOPROGRESS, 0L);
  CURLcode code = curl.easy_perform(client);
  curl.easy_setopt(client, CURLOPT_NOPROGRESS, 1L);
  FetchResult result = {.isLate = code == CURLE_OPERATION_TIMEDOUT,
                        .isDisconnected = is_disconnection(code),
                        .failure = curl.easy_strerror(code)};
  if (code == CURLE_OK) curl.easy_getinfo(client, CURLINFO_RESPONSE_CODE, &result.status);
  return result;
}

typedef struct {
  int file;
  off_t offset;
} Cursor;

static size_t read_file(char *bytes, size_t size, size_t count, Cursor *cursor) {
  const ssize_t added = pread(cursor->file, bytes, count, cursor->offset);
  cursor->offset += added;
  return added < 0 ? CURL_READFUNC_ABORT : added;
}

static size_t write_file(char *bytes, size_t size, size_t count, Cursor *cursor) {
  // What nobody reads may not go on for ever.
  if (cursor->file < 0) return (cursor->offset += count) < 1 << 20 ? count : 0;
  const ssize_t added = pwrite(cursor->file, bytes, count, cursor->offset);
  cursor->offset += added;
  return added < 0 ? 0 : added;
}

FetchResult fetch_send(const SendRequest *request) {
  CURL *client = fetch_new_client();
  Cursor source = {request->source}, target = {request->target};
  // Not every receiver answers "Expect". libcurl 7.88 would sign the line that takes it away.
  struct curl_slist *headers = request->signing ? NULL : curl.slist_append(NULL, "Expect:");
  for (const char *const *line = request->headers; *line; line++) headers = curl.slist_append(headers, *line);
  struct stat status;
  if (fstat(request->source, &status) == 0) {
    curl.easy_setopt(client, CURLOPT_UPLOAD, 1L);
    curl.easy_setopt(client, CURLOPT_INFILESIZE_LARGE, (curl_off_t)status.st_size);
  }
  curl.easy_setopt(client, CURLOPT_URL, request->url);
  curl.easy_setopt(client, CURLOPT_CUSTOMREQUEST, request->method);
  curl.easy_setopt(client, CURLOPT_HTTPHEADER, headers);
  curl.easy_setopt(client, CURLOPT_ACCEPT_ENCODING, NULL);
  curl.easy_setopt(client, CURLOPT_HEADERFUNCTION, NULL);
  curl.easy_setopt(client, CURLOPT_READFUNCTION, read_file);
  curl.easy_setopt(client, CURLOPT_READDATA, &source);
  curl.easy_setopt(client, CURLOPT_WRITEFUNCTION, write_file);
  curl.easy_setopt(client, CURLOPT_WRITEDATA, &target);
  curl.easy_setopt(client, CURLOPT_CONNECTTIMEOUT, 5L);
  curl.easy_setopt(client, CURLOPT_LOW_SPEED_LIMIT, 1000L);
  curl.easy_setopt(client, CURLOPT_LOW_SPEED_TIME, 30L);
  if (request->signing) {
    curl.easy_setopt(client, CURLOPT_AWS_SIGV4, request->signing);
    curl.easy_setopt(client, CURLOPT_USERNAME, request->user);
    curl.easy_setopt(client, CURLOPT_PASSWORD, request->password);
  }
  const CURLcode code = curl.easy_perform(client);
  FetchResult result = {.failure = code == CURLE_WRITE_ERROR ? "No space left on device" : curl.easy_strerror(code)};
  if (code == CURLE_OK || (code == CURLE_WRITE_ERROR && request->target < 0))
    curl.easy_getinfo(client, CURLINFO_RESPONSE_CODE, &result.status);
  curl.easy_cleanup(client);
  curl.slist_free_all(headers);
  return result;
}
