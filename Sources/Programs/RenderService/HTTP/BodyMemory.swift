/// The memory that all bodies in one direction share. Only the network thread uses it.
///
/// When it is full, the transfer that has cost the most, in bytes times seconds, gives way. So
/// clients that stall cannot lock out those that do not.
struct BodyMemory {
  private struct Holding {
    let exchange: Exchange
    let since = ContinuousClock.now
    var bytes = 0
    var isUnderWay = true

    var seconds: Double { since.duration(to: .now) / .seconds(1) }
  }

  private(set) var bytes = 0
  private let capacity: Int
  /// A transfer of up to this size cannot be displaced in its first second.
  private let smallBytes: Int
  private var holdings: [ObjectIdentifier: Holding] = [:]

  init(capacity: Int, smallBytes: Int) {
    self.capacity = capacity
    self.smallBytes = smallBytes
  }

  var isOverfull: Bool { bytes > capacity }

  /// Counts more bytes, and gives the transfers that have lost their room to them.
  mutating func add(_ count: Int, to exchange: Exchange) -> [Exchange] {
    holdings[ObjectIdentifier(exchange), default: Holding(exchange: exchange)].bytes += count
    bytes += count
    var displaced: [Exchange] = []
    while isOverfull, let costliest {
      release(costliest)
      displaced.append(costliest)
    }
    return displaced
  }

  /// The body is whole, and keeps its room until it is released.
  mutating func finishTransfer(of exchange: Exchange) {
    holdings[ObjectIdentifier(exchange)]?.isUnderWay = false
  }

  mutating func release(_ exchange: Exchange) {
    bytes -= holdings.removeValue(forKey: ObjectIdentifier(exchange))?.bytes ?? 0
  }

  private var costliest: Exchange? {
    let open = holdings.values.filter { $0.isUnderWay && ($0.bytes > smallBytes || $0.seconds > 1) }
    let costs = open.map { (exchange: $0.exchange, cost: Double($0.bytes) * $0.seconds) }
    return costs.max { $0.cost < $1.cost }?.exchange
  }
}
