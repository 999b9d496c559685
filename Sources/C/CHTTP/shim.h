#include <microhttpd.h>
#include <nettle/hmac.h>

typedef void *(*HTTPTargetCallback)(void *context, const char *target, struct MHD_Connection *connection);

// Swift cannot call variadic C functions.
static inline struct MHD_Daemon *http_start(int listener, unsigned connections, unsigned idleSeconds, void *context,
                                            HTTPTargetCallback onTarget, MHD_AccessHandlerCallback onData,
                                            MHD_RequestCompletedCallback onCompleted,
                                            MHD_NotifyConnectionCallback onConnection) {
  return MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, onData, context,
                          MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, connections,
                          MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds, MHD_OPTION_NOTIFY_COMPLETED, onCompleted, context,
                          MHD_OPTION_NOTIFY_CONNECTION, onConnection, context, MHD_OPTION_URI_LOG_CALLBACK, onTarget,
                          context, MHD_OPTION_END);
}

static inline int http_socket(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
