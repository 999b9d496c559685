/// What the key path of an animation stands for.
package struct AnimatedKey: Sendable {
  /// A part of a transform, which no key of the view holds by itself.
  package enum Component: String, CaseIterable, Sendable {
    case rotation, rotationX, rotationY, rotationZ
    case scale, scaleX, scaleY, scaleZ
    case translation, translationX, translationY, translationZ
    case skew, skewAxis

    fileprivate var sample: Animated { self == .translation ? .point(.zero) : .number(0) }

    fileprivate func read(_ source: any ValueSource) throws(RenderError) -> Animated {
      if self == .translation { return .point(try source.offset()) }
      let isAngle = rawValue.hasPrefix("rotation") || rawValue.hasPrefix("skew")
      return .number(try isAngle ? source.angle() : source.number())
    }
  }

  /// The value in the view; for a component, the whole transform.
  package let slot: Slot<View>
  /// The key path up to any component, by which equal keys are known.
  package let name: String
  /// `component` is set for a part of a transform.
  package private(set) var component: Component?

  private static let longestPath = 1000

  /// Finds a key. Those of a shape or a gradient may stand alone, as in their own layers.
  package init(_ keyPath: String) throws(RenderError) {
    guard keyPath.utf8.count <= Self.longestPath else {
      throw RenderError(.scene, "expected a key path of up to \(Self.longestPath.grouped) bytes")
    }
    var keys = Self.completed(keyPath.split { ".[]".contains($0) }.map(\.trimmed))
    if let last = keys.firstIndex(where: { $0.foldedName.hasSuffix("transform") }),
      last + 1 < keys.count
    {
      component = try Self.component(named: keys[(last + 1)...].joined(separator: "."))
      keys = Array(keys[...last])
    }
    guard !keys.contains(where: { Layout.table.position(of: $0) != nil }) else {
      throw RenderError(.scene, "\(keyPath.quoted) cannot be animated, since layout is solved once")
    }
    guard !keys.contains(where: { $0.foldedName == "animations" }),
      let slot = try View.table.field(at: keys).slot
    else {
      let types = "a number, point, size, rectangle, colour, path or transform"
      throw RenderError(
        .scene, "\(keyPath.quoted) cannot be animated: expected a key with \(types)")
    }
    self.slot = slot
    name = keys.joined(separator: ".").foldedName
  }

  /// Some value of the type that the key takes.
  package var sample: Animated { component?.sample ?? slot.sample }

  func read(_ source: any ValueSource) throws(RenderError) -> Animated {
    guard let component else { return try slot.read(source) }
    return try component.read(source)
  }

  /// Throws if the key lies in something that a view does not have.
  package func checkPresence(in view: View) throws(RenderError) {
    var trial = view
    slot.set(&trial, slot.sample)
    guard slot.get(trial) != nil else {
      throw RenderError(.scene, "the view has nothing at this key path")
    }
    if view.image == nil, trial.image != nil { throw RenderError(.scene, "the view has no image") }
    if name.hasPrefix("filters") || name.hasPrefix("backdropfilters"), slot.get(view) == nil {
      throw RenderError(.scene, "the view has another filter in that place")
    }
  }

  private static func completed(_ keys: [String]) -> [String] {
    guard let first = keys.first, View.table.position(of: first) == nil else { return keys }
    if Shape.layerTable.position(of: first) != nil { return ["shape"] + keys }
    return Gradient.table.position(of: first) == nil ? keys : ["gradient"] + keys
  }

  private static func component(named name: String) throws(RenderError) -> Component {
    if let component = Component(name: name.filter { $0 != "." }) { return component }
    let names = ["rotation", "scale", "translation"].flatMap { whole in
      ["", ".x", ".y", ".z"].map { whole + $0 }
    }
    throw RenderError(
      .scene,
      "a transform has no part \(name.quoted)"
        + name.suggestion(from: names + ["skew", "skew.axis"]))
  }
}
