import ViewTree

open class CAMediaTimingFunction: NSObject, @unchecked Sendable {
  private let curve: View.Animation.TimingFunction

  public init(controlPoints x1: Float, _ y1: Float, _ x2: Float, _ y2: Float) {
    curve = View.Animation.TimingFunction(
      controlPoints: Double(x1), Double(y1), Double(x2), Double(y2))
  }

  public init(name: CAMediaTimingFunctionName) {
    let curves: [CAMediaTimingFunctionName: View.Animation.TimingFunction] = [
      .easeIn: .easeIn, .easeOut: .easeOut, .easeInEaseOut: .easeInEaseOut, .default: .default,
    ]
    curve = curves[name] ?? .linear
  }

  open func getControlPoint(at index: Int, values: UnsafeMutablePointer<Float>) {
    let point = [.zero, curve.first, curve.second, Point(x: 1, y: 1)][index.clamped(to: 0...3)]
    (values[0], values[1]) = (Float(point.x), Float(point.y))
  }
}
