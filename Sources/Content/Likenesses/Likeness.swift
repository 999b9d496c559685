import ViewTree

/// One of UIKit's controls at rest, as plain views. The xib reader and the live controls both draw these.
package protocol Likeness: Sendable {
  /// Gives a view the control's parts, and its own size.
  func dress(_ view: inout View)
}

extension View {
  /// A track, or the filled part of one.
  func bar(_ name: String, _ color: Color) -> View {
    var bar = View(id: part(name), backgroundColor: color)
    bar.cornerRadius = 2
    return bar
  }

  func thumb(_ color: Color?) -> View {
    var thumb = View(id: part("thumb"), backgroundColor: color ?? .white)
    thumb.cornerRadius = 13.5
    thumb.shadow = Shadow(opacity: 0.2, radius: 2, offset: Point(x: 0, y: 1.5))
    return thumb
  }
}

extension Double {
  /// Within 0…1, and as short as a constraint needs it.
  var asShare: Double { clamped(to: 0...1).rounded(places: 4) }
}
