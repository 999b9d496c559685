import Glibc
import ViewRaster

/// A TCP socket that is bound and listening.
struct Listener: Sendable {
  let descriptor: Int32
  /// The address as it is written in a URL.
  let address: String
  let isLoopback: Bool

  init(host: String, port: Int) throws(RenderError) {
    func failure(_ cause: UnsafePointer<CChar>) -> RenderError {
      RenderError(.system, "cannot listen on \(host) port \(port): \(String(cString: cause))")
    }
    var hints = addrinfo()
    var found: UnsafeMutablePointer<addrinfo>?
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    let status = getaddrinfo(host, String(port), &hints, &found)
    guard status == 0, var first = found?.pointee else { throw failure(gai_strerror(status)) }
    defer { freeaddrinfo(found) }

    descriptor = socket(first.ai_family, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, [Int32(1)], 4)
    guard bind(descriptor, first.ai_addr, first.ai_addrlen) == 0, listen(descriptor, SOMAXCONN) == 0
    else {
      let error = failure(strerror(errno))
      close(descriptor)
      throw error
    }
    getsockname(descriptor, first.ai_addr, &first.ai_addrlen)
    var name = [CChar](repeating: 0, count: 64)
    var service = [CChar](repeating: 0, count: 8)
    getnameinfo(
      first.ai_addr, first.ai_addrlen, &name, 64, &service, 8, NI_NUMERICHOST | NI_NUMERICSERV)
    func text(_ bytes: [CChar]) -> String {
      String(decoding: bytes.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self)
    }
    address = (first.ai_family == AF_INET6 ? "[\(text(name))]" : text(name)) + ":" + text(service)
    isLoopback = text(name).hasPrefix("127.") || text(name) == "::1"
  }
}
