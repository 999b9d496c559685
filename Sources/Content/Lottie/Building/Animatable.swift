import Motion
import ViewTree

/// A value that a view's key can take.
protocol Animatable {
  /// How far an animation may stray from it.
  static var tolerance: Double { get }
  var animated: Animated { get }
}

/// A number of points, which needs less precision than a factor or an angle.
struct Length: Animatable {
  let points: Double

  init(_ points: Double) { self.points = points }

  static let tolerance = 0.02
  var animated: Animated { .number(points) }
}

extension Double: Animatable {
  static let tolerance = 0.0005
  var animated: Animated { .number(self) }
}

extension Bool: Animatable {
  static let tolerance = 0.0
  var animated: Animated { .flag(self) }
}

extension Color: Animatable {
  static let tolerance = 0.002
  var animated: Animated { .color(self) }
}

extension Point: Animatable {
  static let tolerance = Length.tolerance
  var animated: Animated { .point(self) }
}

extension Path: Animatable {
  static let tolerance = Length.tolerance
  var animated: Animated { .path(self) }
}

extension Array: Animatable where Element: Animatable {
  static var tolerance: Double { Element.tolerance }
  var animated: Animated { .list(map(\.animated)) }
}

extension Varying<Double> {
  var asLength: Varying<Length> { map(Length.init) }

  func isAlways(_ value: Double) -> Bool { isConstant && self[0] == value }
}
