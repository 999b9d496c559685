import ViewTree

public final class CGColor: Hashable, Sendable {
  private let space: CGColorSpace
  /// The components in its space, and then alpha.
  private let parts: [CGFloat]

  public var colorSpace: CGColorSpace? { space }
  public var components: [CGFloat]? { parts }
  public var numberOfComponents: Int { parts.count }
  public var alpha: CGFloat { parts[parts.count - 1] }

  package init(in space: CGColorSpace, _ parts: [CGFloat]) {
    self.space = space
    self.parts = parts.dropLast() + [parts[parts.count - 1].clamped(to: 0...1)]
  }

  public convenience init?(colorSpace space: CGColorSpace, components: UnsafePointer<CGFloat>) {
    self.init(
      in: space, Array(UnsafeBufferPointer(start: components, count: space.numberOfComponents + 1)))
  }

  public var pattern: CGPattern? { nil }
  public convenience init?(
    patternSpace: CGColorSpace, pattern: CGPattern, components: UnsafePointer<CGFloat>
  ) { nil }

  public convenience init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(in: .rgb, [red, green, blue, alpha])
  }

  public convenience init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
    self.init(in: .rgb, [red, green, blue, alpha])
  }

  public convenience init(gray: CGFloat, alpha: CGFloat) { self.init(in: .grey, [gray, alpha]) }

  package convenience init(_ color: Color) {
    self.init(in: .rgb, [color.red, color.green, color.blue, color.alpha].map { CGFloat($0) })
  }

  package static let transparent = CGColor(gray: 0, alpha: 0)
  package static let black = CGColor(gray: 0, alpha: 1)

  /// The colour in extended sRGB, which may lie outside what a screen shows.
  package var extended: Color {
    if space.model != .rgb {
      return Color(red: parts[0], green: parts[0], blue: parts[0], alpha: alpha)
    }
    return space == .wide
      ? Color(displayP3Red: parts[0], green: parts[1], blue: parts[2], alpha: alpha)
      : Color(red: parts[0], green: parts[1], blue: parts[2], alpha: alpha)
  }

  package var value: Color { extended.broughtIntoRange }

  public func copy() -> CGColor? { self }
  public func copy(alpha: CGFloat) -> CGColor? { CGColor(in: space, parts.dropLast() + [alpha]) }

  public func converted(
    to target: CGColorSpace, intent: CGColorRenderingIntent, options: CFDictionary?
  ) -> CGColor? {
    guard target != space else { return self }
    let own = extended.components(in: target == .wide ? .displayP3 : .sRGB)
    var values = [own.x, own.y, own.z]
    if target.model != .rgb {
      let light = zip(values, [0.2126, 0.7152, 0.0722]).reduce(0) {
        $0 + Color.Space.light(of: $1.0) * $1.1
      }
      values = [Color.Space.value(of: light)]
    }
    let isExtended = target == .rgb || target == .grey
    return CGColor(
      in: target, values.map { CGFloat(isExtended ? $0 : $0.clamped(to: 0...1)) } + [alpha])
  }

  public static func == (a: CGColor, b: CGColor) -> Bool {
    a.space == b.space && a.parts == b.parts
  }
  public func hash(into hasher: inout Hasher) { hasher.combine(parts) }
}

/// None can be made.
public final class CGPattern: Sendable {}
