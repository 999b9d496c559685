import CJSON
import ViewTree

extension SceneReader {
  enum Role {
    /// A bare root shares its object with the scene's own keys.
    case root(isBare: Bool, isInWindow: Bool)
    case descendant
  }

  /// A view's keys that cannot be applied as they come, because their order is fixed or they form one value.
  private struct Pending {
    var frame, bounds, contentOffset, center, mask, subviews: JSON?
    var shadow: Shadow?
    var image: [(ViewKey, JSON)] = []
    var text: [(ViewKey, JSON)] = []
    var layout: [(ViewKey, JSON)] = []
  }

  mutating func view(_ object: JSON, depth: Int, role: Role = .descendant) throws(RenderError) -> View {
    var view = View()
    viewCount += 1
    try fill(&view, from: object, depth: depth, role: role)
    return view
  }

  /// Subviews are filled where they lie, because a view is large to move.
  private mutating func fill(_ view: inout View, from object: JSON, depth: Int, role: Role) throws(RenderError) {
    guard object.kind == .object else { throw object.expected("a view, which is an object") }
    try limits.check(views: viewCount, depth: depth)

    var pending = Pending()
    var seen: UInt64 = 0
    for value in object.children where value.kind != .null {
      guard let key = viewKeys[value.keyIndex] else {
        if case .root(isBare: true, _) = role, SceneKey(name: value.key) != nil { continue }
        warnOfUnknownKey(value, among: ViewKey.names + ViewKey.aliases.map(\.key) + (depth == 1 ? ["root"] : []))
        continue
      }
      let bit: UInt64 = 1 << UInt64(unsafeBitCast(key, to: UInt8.self))
      if seen & bit != 0 { warnOfRepeatedKey(value, name: key.rawValue) }
      seen |= bit
      try read(key, value, into: &view, pending: &pending)
    }
    try applyGeometry(pending, to: &view, role: role)
    if let shadow = pending.shadow { view.shadow = shadow }
    if !pending.image.isEmpty { view.image = try image(pending.image) }
    if !pending.text.isEmpty { view.text = try text(pending.text) }
    if !pending.layout.isEmpty { view.layout = try layout(pending.layout) }
    if let mask = pending.mask { view.mask = try self.view(mask, depth: depth + 1) }
    if let subviews = pending.subviews {
      guard subviews.kind == .array else { throw subviews.expected("a list of views") }
      viewCount += subviews.count
      try limits.check(views: viewCount, depth: depth)
      view.subviews = Array(repeating: View(), count: subviews.count)
      for (index, item) in subviews.children.enumerated() {
        try fill(&view.subviews[index], from: item, depth: depth + 1, role: .descendant)
      }
    }
  }

  private mutating func read(_ key: ViewKey, _ value: JSON, into view: inout View, pending: inout Pending)
    throws(RenderError)
  {
    switch key {
    case .id: view.id = try value.string()
    case .frame: pending.frame = value
    case .bounds: pending.bounds = value
    case .contentOffset: pending.contentOffset = value
    case .center: pending.center = value
    case .anchorPoint: view.anchorPoint = try value.point()
    case .transform: view.transform = try value.transform()
    case .sublayerTransform: view.sublayerTransform = try value.transform()
    case .zPosition: view.zPosition = try value.number()
    case .doubleSided: view.isDoubleSided = try value.boolean()
    case .subviews: pending.subviews = value
    case .mask: pending.mask = value
    case .backgroundColor: view.backgroundColor = try value.color()
    case .borderWidth: view.borderWidth = try value.length()
    case .borderColor: view.borderColor = try value.color()
    case .cornerRadius: view.cornerRadius = try value.length()
    case .cornerCurve: view.cornerCurve = try value.name()
    case .maskedCorners: view.maskedCorners = try value.options(among: Self.cornerNames)
    case .clipsToBounds: view.clipsToBounds = try value.boolean()
    case .alpha: view.alpha = try fraction(value)
    case .hidden: view.isHidden = try value.boolean()
    case .userInteractionEnabled: view.isUserInteractionEnabled = try value.boolean()
    case .backdropBlur: view.backdropBlur = try value.length()
    case .gradient: view.gradient = try gradient(value)
    case .drawing: view.drawing = try value.oneOrMore { item throws(RenderError) in try shape(item) }
    case .shadowColor, .shadowOpacity, .shadowRadius, .shadowOffset, .shadowPath:
      pending.shadow = try shadow(pending.shadow ?? Shadow(opacity: 0), with: key, value)
    case .image, .imageScale, .contentMode, .tintColor, .magnificationFilter:
      pending.image.append((key, value))
    case .text, .attributedText, .font, .textColor, .textAlignment, .numberOfLines, .lineBreakMode, .lineSpacing, .kern,
      .adjustsFontSizeToFitWidth, .minimumScaleFactor, .textStroke, .language:
      pending.text.append((key, value))
    case .autoresizingMask, .constraints, .stack, .intrinsicContentSize, .contentHuggingPriority,
      .contentCompressionResistancePriority, .layoutMargins:
      pending.layout.append((key, value))
    }
  }

  /// Also `CACornerMask`'s full names, such as `layerMinXMinYCorner`.
  private static let cornerNames: [(name: String, member: Corners)] =
    Corners.names + Corners.names.map { ("layerM" + $0.name.dropFirst() + "Corner", $0.member) }

  private mutating func applyGeometry(_ keys: Pending, to view: inout View, role: Role) throws(RenderError) {
    if let frame = keys.frame { view.frame = try frame.rect() }
    if let bounds = keys.bounds { view.bounds = try bounds.rect() }
    if let offset = keys.contentOffset { view.contentOffset = try offset.point() }
    if let center = keys.center { view.center = try center.point() }

    if let frame = keys.frame, !view.transform.isIdentity, keys.bounds == nil || keys.center == nil {
      warn(
        "a frame under a transform is undefined in UIKit; it is read as the frame before the transform. Give bounds and center",
        at: frame)
    }
    if let bounds = keys.bounds, keys.frame == nil, keys.center == nil {
      if case .root(_, isInWindow: false) = role { return }
      warn("bounds without a frame or a center leaves the centre at (0, 0)", at: bounds)
    }
  }
}
