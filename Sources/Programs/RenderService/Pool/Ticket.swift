import Glibc

/// A request's place in the pool. The pool's lock guards it.
final class Ticket: @unchecked Sendable {
  let order: Order
  let issued = ContinuousClock.now
  /// The body stays here until a worker takes it.
  var body: [UInt8]
  var worker: WorkerProcess?
  /// Whether it is known to be for something that moves.
  var moves: Bool
  /// Called once, on any thread. The reply is nil for a client that has left.
  let finish: @Sendable (Reply?) -> Void
  private let socket: Int32
  private var hasProbed = false

  /// POLLRDHUP: the other side will send no more.
  private static let doneSending: Int16 = 0x2000

  init(_ order: Order, body: [UInt8], socket: Int32, finish: @escaping @Sendable (Reply?) -> Void) {
    self.order = order
    moves = order.query.asksForMotion
    self.body = body
    self.socket = socket
    self.finish = finish
  }

  /// A client that has only closed its sending side looks like one that has left. One urgent byte
  /// tells them apart: a reader never sees it, and a closed socket answers with a reset.
  func checkWhetherClientLeft() -> Bool {
    var event = pollfd(fd: socket, events: Self.doneSending, revents: 0)
    guard poll(&event, 1, 0) > 0 else { return false }
    if event.revents & Int16(POLLERR | POLLHUP) != 0 { return true }
    if !hasProbed { send(socket, "\n", 1, Int32(MSG_OOB | MSG_DONTWAIT)) }
    hasProbed = true
    return false
  }
}
