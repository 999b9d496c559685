import FoundationEssentials
import ViewTree

extension JSONValue {
  /// With sorted keys, and a line break at the end. A number that is not finite is written as null.
  package func bytes(pretty: Bool = false) -> [UInt8] {
    let finite = mapLeaves { leaf in
      if case .number(let number) = leaf, !number.isFinite { .null } else { leaf }
    }
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes, pretty ? .prettyPrinted : []]
    // Nothing else can make encoding fail.
    return Array((try? encoder.encode(finite)) ?? Data()) + [UInt8(ascii: "\n")]
  }
}
