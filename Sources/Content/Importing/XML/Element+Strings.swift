import ViewTree

extension Element {
  /// Puts translations in place, by Xcode's keys such as `a1B-2c-3D4.normalTitle`. As on iOS, a key
  /// of an object that is gone does nothing.
  func applyStrings(_ strings: [String: String]) {
    guard !strings.isEmpty else { return }
    let objects = Dictionary(descendants.map { ($0.id, $0) }) { first, _ in first }
    for (key, text) in strings {
      let steps = key.split(separator: ".").map(String.init)
      guard let object = objects[steps.first ?? ""],
        let (owner, name) = object.place(of: steps.dropFirst())
      else { continue }
      owner.children.removeAll { $0.role == name }
      owner.attributes[name] = text
    }
  }

  private func place(of steps: ArraySlice<String>) -> (owner: Element, name: String)? {
    guard let name = steps.last else { return nil }
    let inner = { (role: String) in self.children.last { $0.role == role } }
    if steps.count > 1 { return inner(steps[steps.startIndex])?.place(of: steps.dropFirst()) }
    if let index = Int(name.trimmingPrefix("segmentTitles[").dropLast()) {
      return index < 0
        ? nil : inner("segments")?.children.dropFirst(index).first.map { ($0, "title") }
    }
    if attributes[name] != nil || inner(name) != nil { return (self, name) }
    return name.hasSuffix("Title") ? inner(String(name.dropLast(5))).map { ($0, "title") } : nil
  }
}
