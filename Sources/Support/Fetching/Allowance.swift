import FileAccess
import Glibc
import Synchronization
import ViewDiagnostics

/// What all the downloads of one render may use.
package final class Allowance: Sendable {
  let byteLimit: Int
  /// `isWanted` is false once nobody waits for the result.
  let isWanted: @Sendable () -> Bool
  /// Gives an empty file for a large reply. Without it, replies lie in memory.
  let spill: (@Sendable () throws(RenderError) -> Descriptor)?
  private let deadline: ContinuousClock.Instant
  private let bytes = Atomic(0)
  private let addresses = Atomic(0)

  /// The most URLs in one render.
  package static let addressLimit = 256

  package init(
    bytes: Int, until deadline: ContinuousClock.Instant,
    spill: (@Sendable () throws(RenderError) -> Descriptor)? = nil,
    isWanted: @escaping @Sendable () -> Bool = { true }
  ) {
    self.spill = spill
    byteLimit = bytes
    self.deadline = deadline
    self.isWanted = isWanted
  }

  var lateness: RenderError { RenderError(.lateAsset, "its server did not send it in time") }

  var excess: RenderError {
    RenderError(.limit, "the scene's URLs have more bytes than the limit of \(byteLimit.grouped)")
  }

  func take(bytes count: Int) -> Bool { bytes.add(count, ordering: .relaxed).newValue <= byteLimit }

  func giveBack(bytes count: Int) { bytes.subtract(count, ordering: .relaxed) }

  var bytesLeft: Int { max(0, byteLimit - bytes.load(ordering: .relaxed)) }

  /// Waits before another try, but leaves it most of the time.
  func pause(seconds: Double) throws(RenderError) {
    let most = min(2, Double(try millisecondsLeft()) / 3000)
    usleep(UInt32(1e6 * seconds.clamped(to: 0...most)))
  }

  func takeAddress() throws(RenderError) {
    guard addresses.add(1, ordering: .relaxed).newValue > Self.addressLimit else { return }
    throw RenderError(.limit, "the scene has more URLs than the limit of \(Self.addressLimit)")
  }

  func millisecondsLeft() throws(RenderError) -> Int {
    let left = Int(ContinuousClock.now.duration(to: deadline) / .milliseconds(1))
    guard left > 0, isWanted() else { throw lateness }
    return left
  }
}
