import WorkerThreads

private let clock = Locked<CFTimeInterval>(65_536)

/// The clock stands still but for the ticks of display links, so an animation's times never depend on how
/// long the code has run.
public func CACurrentMediaTime() -> CFTimeInterval { clock.withLock { $0 } }

public struct CAFrameRateRange: Sendable {
  public static let `default` = CAFrameRateRange(minimum: 0, maximum: 0)

  public init(minimum: Float, maximum: Float, preferred: Float? = nil) {}
}

/// It ticks 60 times a second while its run loop runs.
open class CADisplayLink: NSObject {
  open var isPaused = false
  open var preferredFramesPerSecond = 0
  open var preferredFrameRateRange = CAFrameRateRange.default
  open private(set) var timestamp: CFTimeInterval = 0
  open var duration: CFTimeInterval { 1 / 60 }
  open var targetTimestamp: CFTimeInterval { timestamp + duration }
  private var target: Any?
  private let selector: Selector
  private var timer: Timer?

  public init(target: Any, selector: Selector) { (self.target, self.selector) = (target, selector) }

  open func add(to runloop: RunLoop, forMode mode: RunLoop.Mode) {
    nonisolated(unsafe) let link = self
    let own = timer ?? Timer(timeInterval: duration, repeats: true) { _ in link.tick() }
    (timer, timestamp) = (own, CACurrentMediaTime())
    runloop.add(own, forMode: mode)
  }

  open func remove(from runloop: RunLoop, forMode mode: RunLoop.Mode) { timer.take()?.invalidate() }

  open func invalidate() {
    timer.take()?.invalidate()
    target = nil
  }

  private func tick() {
    guard !isPaused, let target else { return }
    let next = targetTimestamp
    timestamp = clock.withLock { now in
      now = max(now, next)
      return now
    }
    MemberTable.perform(selector, on: target, with: self)
  }
}
