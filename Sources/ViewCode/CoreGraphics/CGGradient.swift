import ViewTree

public final class CGGradient: Sendable {
  /// The colours and their locations, rising.
  let value: Gradient

  private init?(_ colors: [CGColor], at locations: UnsafePointer<CGFloat>?) {
    guard !colors.isEmpty else { return nil }
    let places = colors.indices.map {
      locations?[$0].native ?? Double($0) / Double(max(1, colors.count - 1))
    }
    let stops = zip(places, colors).sorted { $0.0 < $1.0 }
    value = Gradient(colors: stops.map(\.1.value), locations: stops.map { $0.0.clamped(to: 0...1) })
  }

  public convenience init?(
    colorsSpace space: CGColorSpace?, colors: CFArray, locations: UnsafePointer<CGFloat>?
  ) {
    guard let colors = colors as? [CGColor] else { return nil }
    self.init(colors, at: locations)
  }

  public convenience init?(
    colorSpace space: CGColorSpace, colorComponents components: UnsafePointer<CGFloat>,
    locations: UnsafePointer<CGFloat>?, count: Int
  ) {
    let starts = (0..<max(0, count)).map { components + $0 * (space.numberOfComponents + 1) }
    self.init(starts.compactMap { CGColor(colorSpace: space, components: $0) }, at: locations)
  }
}

public struct CGGradientDrawingOptions: OptionSet, Sendable {
  public let rawValue: UInt32

  public init(rawValue: UInt32) { self.rawValue = rawValue }

  public static let drawsBeforeStartLocation = Self(rawValue: 1)
  public static let drawsAfterEndLocation = Self(rawValue: 2)
}
