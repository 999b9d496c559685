/// The room that some text takes, in points.
package struct TextMetrics: Equatable, Sendable {
  /// The box around the lines.
  package var size: Size
  /// The baselines of the first and the last line, measured from the top.
  package var firstBaseline, lastBaseline: Double

  package init(size: Size, firstBaseline: Double, lastBaseline: Double) {
    self.size = size
    self.firstBaseline = firstBaseline
    self.lastBaseline = lastBaseline
  }
}
