extension Font {
  /// The tags of each of Apple's feature types, in the order of its selectors.
  private static let choices: [Int: [String?]] = [
    6: ["tnum", "pnum"], 10: [nil, "sups", "subs", "ordn", "sinf"], 11: [nil, "afrc", "frac"],
    21: ["onum", "lnum"], 37: [nil, "smcp", "pcap"], 38: [nil, "c2sc", "c2pc"],
  ]
  /// Features of these types have two selectors for each tag: on, and then off.
  private static let switches: [Int: [String?]] = [
    1: ["rlig", "liga", "dlig"], 14: [nil, nil, "zero"], 33: ["case", "cpsp"],
    35: [nil] + (1...20).map { $0 < 10 ? "ss0\($0)" : "ss\($0)" }, 36: ["calt", "swsh", "cswh"],
  ]

  /// Sets a feature as Core Text numbers it. Gives false for one that has no OpenType tag here.
  package mutating func setFeature(type: Int, selector: Int) -> Bool {
    if let tags = Self.choices[type], tags.indices.contains(selector) {
      for case let tag? in tags { features[tag] = tag == tags[selector] ? 1 : nil }
      return true
    }
    guard let tags = Self.switches[type], selector >= 0, selector / 2 < tags.count,
      let tag = tags[selector / 2]
    else { return false }
    features[tag] = 1 - selector % 2
    return true
  }

  /// Sets an axis whose tag is the four bytes of a number.
  package mutating func setVariation(axis: Int, to value: Double) {
    let bytes = [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: axis >> $0) }
    variations[String(decoding: bytes, as: UTF8.self)] = value
  }
}
