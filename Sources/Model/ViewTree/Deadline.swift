/// A time after which work on a scene stops. Every long loop asks it.
package struct Deadline: Sendable {
  /// Nil if there is no hurry.
  package let instant: ContinuousClock.Instant?

  /// Makes a deadline at an instant, or none.
  package init(_ instant: ContinuousClock.Instant? = nil) { self.instant = instant }

  /// Makes a deadline some time from now, or none.
  package init(after duration: Duration?) {
    // The clock's arithmetic traps on a span of ages.
    instant = duration.map { .now + $0.clamped(to: .seconds(-1) ... .seconds(1e9)) }
  }

  /// The time that is left, which may be negative.
  package var remaining: Duration? { instant.map { ContinuousClock.now.duration(to: $0) } }

  /// Throws once the time is up.
  package func check() throws(RenderError) {
    if let instant, ContinuousClock.now > instant {
      throw RenderError(.deadline, "the deadline passed")
    }
  }
}
