/// The shape of a rounded corner, as `CALayerCornerCurve`.
public enum CornerCurve: String, CaseIterable, Sendable {
  /// A quarter circle.
  case circular
  /// Apple's smoother curve, which starts further along each edge.
  case continuous
}

/// A set of corners, as `CACornerMask`.
public struct Corners: OptionSet, Hashable, Sendable {
  /// One bit for each corner.
  public let rawValue: UInt8

  /// Makes a set from its bits.
  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// The top left corner.
  public static var minXMinY: Corners { Corners(rawValue: 1) }
  /// The top right corner.
  public static var maxXMinY: Corners { Corners(rawValue: 2) }
  /// The bottom left corner.
  public static var minXMaxY: Corners { Corners(rawValue: 4) }
  /// The bottom right corner.
  public static var maxXMaxY: Corners { Corners(rawValue: 8) }
  /// All four corners.
  public static var all: Corners { Corners(rawValue: 15) }

  package static let names: [(name: String, member: Corners)] = [
    ("minXMinY", .minXMinY), ("maxXMinY", .maxXMinY), ("minXMaxY", .minXMaxY),
    ("maxXMaxY", .maxXMaxY),
  ]
}

/// A view's outline. Its radius is at most half of the shorter side.
package struct RoundedRect: Hashable, Sendable {
  /// The box around the outline.
  package let rect: Rect
  /// 0 if no corner is rounded.
  package let radius: Double
  package let curve: CornerCurve
  package let corners: Corners

  /// Makes an outline, with a radius that is too large reduced to a capsule's.
  package init(
    _ rect: Rect, radius: Double = 0, curve: CornerCurve = .circular, corners: Corners = .all
  ) {
    self.rect = rect
    self.radius =
      corners.isEmpty || !(radius > 0) ? 0 : max(0, min(radius, rect.width / 2, rect.height / 2))
    self.curve = self.radius > 0 ? curve : .circular
    self.corners = self.radius > 0 ? corners : .all
  }

  /// The inner edge of a border of that width.
  package func inset(by width: Double) -> RoundedRect {
    RoundedRect(rect.outset(by: -width), radius: radius - width, curve: curve, corners: corners)
  }

  /// A large rectangle that lies wholly inside. Either curve crosses the diagonal at under 0.3
  /// radii.
  package var interior: Rect { rect.outset(by: -0.3 * radius) }

  /// Whether all of a rectangle is inside. Near a corner the answer may wrongly be no.
  package func contains(_ other: Rect) -> Bool {
    let shoulder = curve == .continuous ? 1.53 * radius : radius
    return interior.contains(other) || rect.outset(x: -shoulder, y: 0).contains(other)
      || rect.outset(x: 0, y: -shoulder).contains(other)
  }

  package var path: Path {
    if rect.isEmpty { return Path() }
    let order: [Corners] = [.minXMinY, .maxXMinY, .maxXMaxY, .minXMaxY]
    var segments: [Path.Segment] = []
    var back = Point(x: 0, y: 1)
    var ahead = Point(x: 1, y: 0)
    for (index, apex) in rect.corners.enumerated() {
      let (arriving, leaving) =
        index.isMultiple(of: 2) ? (rect.height, rect.width) : (rect.width, rect.height)
      var points = [apex]
      if radius > 0, corners.contains(order[index]) {
        let first = shoulder(onSide: arriving)
        let second = shoulder(onSide: leaving)
        points = first.map { apex + (back * $0.x + ahead * $0.y) * radius }
        points += second.reversed().map { apex + (ahead * $0.x + back * $0.y) * radius }
      }
      segments.append(index == 0 ? .move(points[0]) : .line(points[0]))
      for start in stride(from: 1, to: points.count, by: 3) {
        segments.append(.curve(points[start], points[start + 1], points[start + 2]))
      }
      let turned = back
      back = -ahead
      ahead = turned
    }
    return Path(segments: segments + [.close])
  }

  /// Half of a corner's ten Bézier points, as (along the side, into the shape) in radii.
  ///
  /// Where a side is too short for the continuous curve, its half blends into the circular one.
  private func shoulder(onSide length: Double) -> [Point] {
    guard curve == .continuous else { return Self.circularShoulder }
    let expansion = Self.continuousShoulder[0].x
    let blend = ((expansion - length / 2 / radius) / (expansion - 1)).clamped(to: 0...1)
    return zip(Self.continuousShoulder, Self.circularShoulder).map { $0 + ($1 - $0) * blend }
  }

  private static let continuousShoulder: [Point] = [
    Point(x: 1.528665, y: 0), Point(x: 1.088493, y: 0), Point(x: 0.868407, y: 0),
    Point(x: 0.631494, y: 0.074911), Point(x: 0.372824, y: 0.169060),
  ]

  /// A quarter circle cut at 22° and 68°, where the continuous curve has its joints.
  private static let circularShoulder: [Point] = [
    Point(x: 1, y: 0), Point(x: 0.871615, y: 0), Point(x: 0.744430, y: 0.024722),
    Point(x: 0.625393, y: 0.072816), Point(x: 0.373876, y: 0.174435),
  ]
}
