/// A time after which work on a scene stops. Every long loop asks it.
package struct Deadline: Sendable {
  private let instant: ContinuousClock.Instant?

  package init(_ instant: ContinuousClock.Instant? = nil) { self.instant = instant }

  package func check() throws(RenderError) {
    if let instant, ContinuousClock.now > instant { throw RenderError(.deadline, "the deadline passed") }
  }
}
