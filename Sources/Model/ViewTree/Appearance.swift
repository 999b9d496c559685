/// Which of its two values a colour takes, as `UIUserInterfaceStyle`.
public struct Appearance: Hashable, Sendable, CaseIterable, NamedChoice {
  /// The name, as a scene writes it.
  public let name: String

  /// Dark on light.
  public static let light = Appearance(name: "light")
  /// Light on dark.
  public static let dark = Appearance(name: "dark")
  /// Both.
  public static let allCases: [Appearance] = [.light, .dark]
}

/// What a view takes from its surroundings.
package struct Traits {
  /// Nil where none is stated. Colours then keep their own components.
  package var appearance: Appearance?
  /// The family of fonts that name none, if it is not Inter.
  package var defaultFamily: String?

  /// Makes the traits of a scene's window.
  package init(of scene: Scene) {
    appearance = scene.appearance
    defaultFamily = scene.version >= 2 ? Font.systemFamily : nil
  }

  /// Whether they leave every view as it is.
  package var changeNothing: Bool { appearance == nil && defaultFamily == nil }
}

extension View {
  /// The tree with plain colours and named fonts. Nil if it is the same.
  package func adapted(to outer: Traits) -> View? {
    var traits = outer
    traits.appearance = overrideUserInterfaceStyle ?? outer.appearance
    var changed = traits.appearance.flatMap { Self.table.adapt(self, to: $0) }
    func change(_ body: (inout View) -> Void) {
      var view = changed.take() ?? self
      body(&view)
      changed = view
    }
    if let family = traits.defaultFamily, text != nil {
      change { $0.text?.nameDefaultFamily(family) }
    }
    if let mask = mask?.adapted(to: traits) { change { $0.mask = mask } }
    for index in subviews.indices {
      if let subview = subviews[index].adapted(to: traits) {
        change { $0.subviews[index] = subview }
      }
    }
    return changed
  }
}
