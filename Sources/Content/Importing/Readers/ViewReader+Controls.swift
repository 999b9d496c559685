import ViewTree

extension ViewReader {
  mutating func readSwitch() {
    let isOn = element.flag("on") == true
    var track = View(frame: Rect(x: 0, y: 0, width: 51, height: 31))
    track.backgroundColor =
      isOn ? color("onTintColor") ?? .system("systemGreen") : .system("secondarySystemFill")
    track.cornerRadius = 15.5
    var thumb = thumb()
    thumb.frame = Rect(x: isOn ? 22 : 2, y: 2, width: 27, height: 27)
    view.subviews += [track, thumb]
    view.ownLayout.intrinsicContentSize = Size(width: 49, height: 31)
    view.ownLayout.alignmentRectInsets = EdgeInsets(right: 2)
    dimIfDisabled()
  }

  mutating func readSlider() {
    let least = element.number("minValue") ?? 0
    let share = Self.share(
      (element.number("value") ?? 0) - least, of: (element.number("maxValue") ?? 1) - least)
    view.ownLayout.intrinsicContentSize = .height(30)
    view.ownLayout.alignmentRectInsets = EdgeInsets(left: 2, bottom: 1, right: 2)
    let thumb = thumb()
    let line = View.sides("left", "centerY") + ["$0.height == 4"]
    view.add(
      bar("track", color("maximumTrackTintColor") ?? .system("systemFill")),
      line + View.sides("right"))
    view.add(
      bar("fill", color("minimumTrackTintColor") ?? tint),
      line + ["$0.right == \(thumb.item).centerX"])
    // The thumb travels from the left edge to its own width before the right one.
    let place = "$0.left == \(share.compactDescription) * $1.right\((2 - 29 * share).asTerm)"
    view.add(thumb, [place, "$0.width == 27", "$0.height == 27"] + View.sides("centerY"))
    dimIfDisabled()
  }

  mutating func readProgressView() {
    let isBar = element["progressViewStyle"] == "bar"
    view.ownLayout.intrinsicContentSize = .height(
      isBar ? 2.5 : project.canvas.isAtLeast(iOS: 14) ? 4 : 2)
    let track = bar("track", color("trackTintColor") ?? (isBar ? .clear : .system("systemFill")))
    view.add(track, View.sides("leading", "trailing", "top", "bottom"))
    let share = Self.share(element.number("progress") ?? 0, of: 1)
    view.add(
      bar("fill", color("progressTintColor") ?? tint),
      View.sides("leading", "top", "bottom") + [
        "$0.width == \(share.compactDescription) * $1.width"
      ])
  }

  /// The control is a stack of its labels, so it is as wide as they need.
  mutating func readSegmentedControl() {
    let selected = element.number("selectedSegmentIndex").map(Int.init(saturating:))
    view.subviews += element.list("segments").enumerated().map { index, segment in
      let font = Font(size: 13, weight: index == selected ? 500 : 400)
      var label = View.label(
        segment.string("title") ?? " ", id: part(String(index)), font: font, color: .label)
      label.text?.insets = EdgeInsets(x: 8.25, y: 0)
      label.ownLayout.contentHuggingPriority = Layout.Priorities(
        horizontal: view.ownLayout.contentHuggingPriority.horizontal, vertical: 1)
      guard index == selected else { return label }
      label.backgroundColor =
        color("selectedSegmentTintColor") ?? Color(light: .white, dark: Color(hex: 0x636366))
      label.cornerRadius = 7
      label.shadow = Shadow(opacity: 0.12, radius: 3, offset: Point(x: 0, y: 2))
      return label
    }
    view.backgroundColor = color("backgroundColor") ?? .system("tertiarySystemFill")
    view.cornerRadius = 9
    let isEven = element.flag("apportionsSegmentWidthsByContent") != true
    view.ownLayout.stack = Stack(
      spacing: 3, distribution: isEven ? .fillEqually : .fillProportionally)
    view.ownLayout.layoutMargins = EdgeInsets(all: 2)
    view.ownLayout.insetsLayoutMarginsFromSafeArea = false
    view.ownLayout.intrinsicContentSize = .height(project.canvas.isAtLeast(iOS: 13) ? 31 : 28)
    view.ownLayout.alignmentRectInsets = EdgeInsets(bottom: 1)
    dimIfDisabled()
  }

  mutating func readActivityIndicator() {
    let side: Double = element["style"]?.lowercased().hasSuffix("large") == true ? 37 : 20
    let size = Size(width: side, height: side)
    view.ownLayout.intrinsicContentSize = size
    guard element.flag("animating") == true || element.flag("hidesWhenStopped") != true else {
      return
    }
    let directions: [(Double, Double)] = [
      (0, -1), (0.7, -0.7), (1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7),
    ]
    let spokes = directions.map { x, y in
      let ends = [0.22, 0.43].map { reach in
        [x, y].map { (side * (0.5 + reach * $0)).rounded(places: 1).compactDescription }
      }
      return "M" + ends.map { $0.joined(separator: " ") }.joined(separator: " L")
    }
    let ink =
      color("color")
      ?? (element["style"]?.hasPrefix("white") == true ? .white : .system("systemGray"))
    view.add(
      .sign(
        spokes.joined(separator: " "), id: part("spokes"), size: size, color: ink,
        width: (side / 8).rounded()), View.sides("centerX", "centerY"))
  }

  /// More pages than a screen has room for are left out, as on iOS.
  mutating func readPageControl() {
    let count = Int(saturating: element.number("numberOfPages") ?? 0).clamped(to: 0...20)
    var dots = View(id: part("dots"))
    dots.ownLayout.stack = Stack(spacing: 9)
    dots.subviews = (0..<count).map { index in
      let isCurrent = Double(index) == element.number("currentPage") ?? 0
      var dot = View(
        backgroundColor: color(
          isCurrent ? "currentPageIndicatorTintColor" : "pageIndicatorTintColor")
          ?? Color(hex: 0xFFFFFF, alpha: isCurrent ? 1 : 0.4))
      dot.cornerRadius = 3.5
      dot.ownLayout.intrinsicContentSize = Size(width: 7, height: 7)
      return dot
    }
    view.add(dots, View.sides("centerX", "centerY"))
    let isPadded = project.canvas.isAtLeast(iOS: 14)
    view.ownLayout.intrinsicContentSize = Size(
      width: Double(max(7, 16 * count - 9)) + (isPadded ? 83.5 : 0), height: isPadded ? 26 : 37)
  }

  private static func share(_ value: Double, of whole: Double) -> Double {
    (value / whole).clamped(to: 0...1).rounded(places: 4)
  }

  private func bar(_ name: String, _ color: Color) -> View {
    var bar = View(id: part(name), backgroundColor: color)
    bar.cornerRadius = 2
    return bar
  }

  private func thumb() -> View {
    var thumb = View(id: part("thumb"), backgroundColor: color("thumbTintColor") ?? .white)
    thumb.cornerRadius = 13.5
    thumb.shadow = Shadow(opacity: 0.2, radius: 2, offset: Point(x: 0, y: 1.5))
    return thumb
  }

  private mutating func dimIfDisabled() {
    if element.flag("enabled") == false { view.alpha /= 2 }
  }
}
