/// Which of its two values a colour takes, as `UIUserInterfaceStyle`.
public enum Appearance: String, CaseIterable, Sendable {
  case light, dark
}

extension View {
  /// The tree with each colour as its view's appearance has it, or nil if that changes nothing. A
  /// colour's own components are the light ones, so only dark views change.
  package func adapted(to outer: Appearance) -> View? {
    let appearance = overrideUserInterfaceStyle ?? outer
    var changed = appearance == .dark ? Self.table.adapt(self, to: appearance) : nil
    func change(_ body: (inout View) -> Void) {
      var view = changed.take() ?? self
      body(&view)
      changed = view
    }
    if let mask = mask?.adapted(to: appearance) { change { $0.mask = mask } }
    for (step, view) in drawnViews {
      if let drawn = view.adapted(to: appearance) { change { $0.change(at: step) { $0 = drawn } } }
    }
    for index in subviews.indices {
      if let subview = subviews[index].adapted(to: appearance) {
        change { $0.subviews[index] = subview }
      }
    }
    return changed
  }
}
