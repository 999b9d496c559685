import CHTTP
import Glibc
import ViewRaster

/// What happens on the network thread.
protocol DaemonDelegate: AnyObject {
  func didOpen(socket: Int32)
  func willClose(socket: Int32)
  /// The head has come.
  func begin(_ exchange: Exchange) -> MHD_Result
  func receive(_ bytes: UnsafeRawBufferPointer, for exchange: Exchange)
  /// The body is whole, or a suspended connection has been resumed.
  func respond(to exchange: Exchange) -> MHD_Result
  func end(_ exchange: Exchange, isWhole: Bool)
}

/// libmicrohttpd on a thread of its own, which runs until the process ends.
final class Daemon {
  /// What is kept for a request from its first line on.
  private final class Request {
    let target: [UInt8]
    var exchange: Exchange?

    init(target: [UInt8]) { self.target = target }
  }

  private let delegate: any DaemonDelegate

  static let mostConnections = 4096

  private init(_ delegate: any DaemonDelegate) { self.delegate = delegate }

  static func start(on listener: Listener, idleSeconds: Int, delegate: any DaemonDelegate)
    throws(RenderError)
  {
    let context = Unmanaged.passRetained(Daemon(delegate)).toOpaque()
    let daemon = http_start(
      listener.descriptor, UInt32(mostConnections), UInt32(idleSeconds), context, onTarget, onData,
      onCompleted, onConnection)
    guard daemon != nil else { throw RenderError(.system, "libmicrohttpd could not start") }
  }

  private static let onTarget: HTTPTargetCallback = { _, target, _ in
    let bytes = UnsafeRawBufferPointer(start: target, count: target.map { strlen($0) } ?? 0)
    return Unmanaged.passRetained(Request(target: Array(bytes))).toOpaque()
  }

  private static let onData: MHD_AccessHandlerCallback = {
    context, connection, path, method, _, data, count, slot in
    guard let path, let method, let count, let held = slot?.pointee else { return .NO }
    let delegate = borrow(Daemon.self, context).delegate
    let request = borrow(Request.self, held)
    guard let exchange = request.exchange else {
      let head = RequestHead(
        connection, method: String(cString: method), path: String(cString: path),
        target: request.target)
      let exchange = Exchange(connection, head: head)
      request.exchange = exchange
      return delegate.begin(exchange)
    }
    guard count.pointee > 0 else { return delegate.respond(to: exchange) }
    delegate.receive(UnsafeRawBufferPointer(start: data, count: count.pointee), for: exchange)
    count.pointee = 0
    return .YES
  }

  private static let onCompleted: MHD_RequestCompletedCallback = { context, _, slot, code in
    guard let held = slot?.pointee else { return }
    slot?.pointee = nil
    guard let exchange = Unmanaged<Request>.fromOpaque(held).takeRetainedValue().exchange else {
      return
    }
    borrow(Daemon.self, context).delegate.end(
      exchange, isWhole: code == .REQUEST_TERMINATED_COMPLETED_OK)
  }

  private static let onConnection: MHD_NotifyConnectionCallback = { context, connection, _, code in
    let delegate = borrow(Daemon.self, context).delegate
    if code == .CONNECTION_NOTIFY_STARTED {
      delegate.didOpen(socket: http_socket(connection))
    } else {
      delegate.willClose(socket: http_socket(connection))
    }
  }
}

/// The object behind a context pointer that C hands back.
private func borrow<Object: AnyObject>(_: Object.Type, _ pointer: UnsafeMutableRawPointer!)
  -> Object
{
  Unmanaged<Object>.fromOpaque(pointer).takeUnretainedValue()
}
