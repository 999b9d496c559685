import ViewTree

extension Element {
  /// Leaves in the tree what a device's size classes see.
  func applyVariations(for device: Scene.Device) {
    let traits: Set<Substring> = [
      "default", device.isWide ? "widthClass=regular" : "widthClass=compact",
      device.isTall ? "heightClass=regular" : "heightClass=compact",
    ]
    for element in descendants {
      let all = element.children(named: "variation")
      let holding = all.filter { $0.conditions.allSatisfy(traits.contains) }
      if !all.isEmpty { element.apply(holding.sorted { $0.precedence < $1.precedence }) }
    }
  }

  private var conditions: [Substring] { (self["key"] ?? "").split(separator: "-") }

  /// The more a variation asks for, the later it applies.
  private var precedence: Int { self["key"] == "default" ? 0 : conditions.count }

  private func apply(_ variations: [Element]) {
    var excluded: Set<String?> = []
    for variation in variations {
      attributes.merge(variation.attributes.filter { $0.key != "key" }) { $1 }
      // Of children with one key, the last counts.
      children += variation.children.filter { $0.name != "mask" }
      for rule in variation.list("mask") {
        guard let reference = rule["reference"] else { continue }
        if rule.name == "exclude" { excluded.insert(reference) } else { excluded.remove(reference) }
      }
    }
    children.removeAll { $0.name == "variation" }
    for list in children where list.name == "subviews" || list.name == "constraints" {
      list.children.removeAll { excluded.contains($0.id) }
    }
  }
}
