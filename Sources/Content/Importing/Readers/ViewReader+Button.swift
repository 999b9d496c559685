import Likenesses
import ViewTree

extension ViewReader {
  /// What a button shows, whether its states or a configuration say so.
  private struct Face {
    var title: Text
    var picture: Project.Picture?
    var insets: EdgeInsets
    var imageTint: Color
    var tintsImage = true
    var imagePadding: Double = 0
    var imagePlacement = "leading"
    /// Before configurations, a button without insets of its own had a least size.
    var hasLeastSize = false
  }

  mutating func readButton() {
    let ink = isDisabled ? .system("tertiaryLabel") : tint
    if let sign = SignLikeness(buttonType: element["buttonType"] ?? "", tint: ink) {
      return wear(sign)
    }
    let face = element.child("configuration").map { self.face(configuredBy: $0) } ?? faceOfState()
    if let picture = face.picture { layOut(face, beside: picture) } else { layOut(titleOf: face) }
  }

  private var isDisabled: Bool { element.flag("enabled") == false }

  private mutating func faceOfState() -> Face {
    let key = isDisabled ? "disabled" : element.flag("selected") == true ? "selected" : "normal"
    let states = [element.child(key), element.child("normal")].compactMap { $0 }
    func first<Value>(_ read: (Element) -> Value?) -> Value? { states.compactMap(read).first }
    let isSystem = element["buttonType"] != nil
    let usual = isSystem ? isDisabled ? .system("tertiaryLabel") : tint : Color.white
    var title = Text(
      first { $0.string("title") } ?? "",
      font: element.child("fontDescription")?.font ?? Font(size: isSystem ? 15 : 18),
      color: first { [project] in project.color($0.child("titleColor")) } ?? usual)
    if let attributed = first({ $0.child("attributedTitle") }) {
      title.take(attributed, in: project)
    }
    title.lineBreakMode = element.lineBreakMode ?? .byTruncatingMiddle
    if [.byWordWrapping, .byCharWrapping].contains(title.lineBreakMode) { title.numberOfLines = 0 }
    if let background = first({ [project] in project.picture("backgroundImage", of: $0) }),
      background.image != nil || !title.hasContent
    {
      view.show(background, mode: .scaleToFill, tint: tint)
    }
    let insets = element.child("contentEdgeInsets")?.insets ?? EdgeInsets()
    return Face(
      title: title, picture: first { [project] in project.picture("image", of: $0) },
      insets: insets, imageTint: tint, tintsImage: isSystem, hasLeastSize: insets == EdgeInsets())
  }

  private mutating func face(configuredBy configuration: Element) -> Face {
    let background = configuration.child("background")
    var look = ButtonLikeness(
      style: configuration["style"] ?? "plain", isEnabled: !isDisabled, tint: tint)
    (look.size, look.cornerStyle) = (configuration["buttonSize"], configuration["cornerStyle"])
    look.baseBackground = project.color(configuration.child("baseBackgroundColor"))
    look.baseForeground = project.color(configuration.child("baseForegroundColor"))
    (look.background, look.cornerRadius) = (
      project.color(background?.child("backgroundColor")), background?.number("cornerRadius")
    )
    (look.strokeColor, look.strokeWidth) = (
      project.color(background?.child("strokeColor")), background?.length("strokeWidth") ?? 0
    )
    wear(look)
    var title = Text(
      configuration.string("title") ?? "",
      font: configuration.child("titleFontDescription")?.font ?? look.font, color: look.ink)
    if let attributed = configuration.child("attributedTitle") {
      title.take(attributed, in: project)
    }
    if let subtitle = configuration.string("subtitle") {
      title.runs.append(Text.Run("\n" + subtitle, font: ButtonLikeness.subtitleFont))
    }
    title.numberOfLines = 0
    return Face(
      title: title, picture: project.picture("image", of: configuration, symbolScale: "large"),
      insets: configuration.child("contentInsets")?.insets ?? look.insets, imageTint: look.ink,
      tintsImage: false, imagePadding: configuration.length("imagePadding"),
      imagePlacement: configuration["imagePlacement"] ?? "leading")
  }

  /// The title is the view's own text, so that a change to it resizes the button.
  private mutating func layOut(titleOf face: Face) {
    var title = face.title
    let height = ButtonLikeness.leastHeight(for: title.font)
    guard title.hasContent else {
      if view.image == nil {
        view.ownLayout.intrinsicContentSize =
          view.ownLayout.intrinsicContentSize
          ?? Size(width: ButtonLikeness.leastWidth, height: height)
      }
      return
    }
    title.insets =
      face.hasLeastSize
      ? EdgeInsets(x: 0, y: title.font.padding(toFill: height)) : face.insets
    title.alignment = ["left": .left, "right": .right][horizontalAlignment] ?? .center
    title.verticalAlignment =
      element["contentVerticalAlignment"].flatMap(Text.VerticalAlignment.init(name:)) ?? .center
    let shift = shift(by: "titleEdgeInsets")
    title.insets = title.insets.combined(with: shift, by: +)
    view.text = title
    guard face.hasLeastSize, title.runs.map(\.text.count).reduce(0, +) < 6 else { return }
    let resistance = min(999, view.ownLayout.contentCompressionResistancePriority.horizontal)
    view.constrain([
      "\(view.item).width >= \(ButtonLikeness.leastWidth.compactDescription) @\(resistance.compactDescription)"
    ])
  }

  /// A stack holds the image and the title. The button hugs it as it would an intrinsic size.
  private mutating func layOut(_ face: Face, beside picture: Project.Picture) {
    let own = view.ownLayout
    var image = View(id: part("image"))
    let mode = element.contentMode
    image.show(
      picture, mode: mode == .scaleToFill ? .scaleAspectFit : mode, tint: face.imageTint,
      tintsByDefault: face.tintsImage)
    var title = View(id: part("title"))
    title.text = face.title
    title.ownLayout.alignmentRectInsets = shift(by: "titleEdgeInsets").combined(with: EdgeInsets())
    { $1 - $0 }
    let placed = freed(&image, in: face)
    var members = face.title.hasContent ? [image, title] : [image]
    for index in members.indices {
      members[index].ownLayout.contentHuggingPriority = Layout.Priorities(
        horizontal: 999, vertical: 999)
      members[index].ownLayout.contentCompressionResistancePriority =
        own.contentCompressionResistancePriority
    }
    let isReversed = ["trailing", "bottom"].contains(face.imagePlacement)
    var content = View(id: part("content"), subviews: isReversed ? members.reversed() : members)
    content.ownLayout.stack = Stack(
      axis: ["top", "bottom"].contains(face.imagePlacement) ? .vertical : .horizontal,
      spacing: face.imagePadding, alignment: .center)
    content.ownLayout.layoutDirection = own.layoutDirection

    let insets = face.insets
    let across = [
      "left": "$0.left == $1.left\(insets.left.asTerm)",
      "right": "$0.right == $1.right\((-insets.right).asTerm)",
    ]
    let upright = [
      "top": "$0.top == $1.top\(insets.top.asTerm)",
      "bottom": "$0.bottom == $1.bottom\((-insets.bottom).asTerm)",
    ]
    let least =
      face.hasLeastSize
      ? [
        "$1.height >= 22 @\(min(749, own.contentCompressionResistancePriority.vertical).compactDescription)"
      ] : []
    let sizes = [
      ("width", insets.left + insets.right, own.contentHuggingPriority.horizontal),
      ("height", insets.top + insets.bottom, own.contentHuggingPriority.vertical),
    ].flatMap { side, room, hugging in
      [
        "$1.\(side) >= $0.\(side)\(room.asTerm) @999",
        "$1.\(side) <= $0.\(side)\(room.asTerm) @\(min(998, hugging).compactDescription)",
      ]
    }
    view.add(
      content,
      [
        across[horizontalAlignment]
          ?? "$0.centerX == $1.centerX\(((insets.left - insets.right) / 2).asTerm)",
        upright[element["contentVerticalAlignment"] ?? ""]
          ?? "$0.centerY == $1.centerY\(((insets.top - insets.bottom) / 2).asTerm)",
      ] + sizes + least)
    if let placed { view.add(placed.image, placed.ties) }
  }

  /// Insets move and squeeze the image, and `fill` stretches it, but neither sizes the button. So an
  /// unseen twin keeps the image's place in the stack.
  private func freed(_ twin: inout View, in face: Face) -> (image: View, ties: [String])? {
    let own = element.child("imageEdgeInsets")?.insets ?? EdgeInsets()
    let fills = ["Horizontal", "Vertical"].map {
      element["content\($0)Alignment"] == "fill" && !face.title.hasContent
    }
    guard own != EdgeInsets() || fills.contains(true) else { return nil }
    var image = twin
    (twin.id, twin.alpha) = (part("slot"), 0)
    image.ownLayout.contentHuggingPriority = Layout.Priorities(horizontal: 2, vertical: 2)
    image.ownLayout.contentCompressionResistancePriority = Layout.Priorities(
      horizontal: 2, vertical: 2)
    let (all, shift) = (own.combined(with: face.insets, by: +), shift(by: "imageEdgeInsets"))
    let axes = [
      ("width", "centerX", all.left + all.right, shift.left),
      ("height", "centerY", all.top + all.bottom, shift.top),
    ]
    var ties = zip(axes, fills).flatMap { axis, fills in
      [
        "$0.\(axis.0) \(fills ? "==" : "<=") $1.\(axis.0)\((-axis.2).asTerm) @3",
        "$0.\(axis.1) == \(twin.item).\(axis.1)\(axis.3.asTerm)",
      ]
    }
    if ["left", "right"].contains(horizontalAlignment) {
      ties[1] =
        "$0.\(horizontalAlignment) == \(twin.item).\(horizontalAlignment)\(shift.left.asTerm)"
    }
    return (image, ties)
  }

  /// How far some edge insets move what they are for, as insets that keep its size.
  private func shift(by key: String) -> EdgeInsets {
    let own = element.child(key)?.insets ?? EdgeInsets()
    let x =
      ["left": own.left, "right": -own.right][horizontalAlignment] ?? (own.left - own.right) / 2
    let y =
      ["top": own.top, "bottom": -own.bottom][element["contentVerticalAlignment"]]
      ?? (own.top - own.bottom) / 2
    return EdgeInsets(top: y, left: x, bottom: -y, right: -x)
  }

  private var horizontalAlignment: String {
    let saved = element["contentHorizontalAlignment"] ?? "center"
    let sides =
      isRightToLeft
      ? ["leading": "right", "trailing": "left"] : ["leading": "left", "trailing": "right"]
    return sides[saved] ?? saved
  }
}
