import ViewRaster

extension GoldenSuite.Run {
  /// A list for a person names no more things than this.
  private static let mostNames = 8

  /// What was recorded, each kind of warning once, and the goldens that test nothing or have no scene.
  package var remarks: [String] {
    let recorded = results.filter { $0.outcome.verdict == .recorded }.map(\.name)
    var lines = recorded.count <= 20 ? recorded.map { "recorded \($0)" } : []
    lines += warningKinds
    if case let flat = results.filter(\.outcome.isFlat).map(\.name), !flat.isEmpty {
      let fact =
        flat.count == 1
        ? "golden is one flat colour, so it tests" : "goldens are one flat colour, so they test"
      let remedy = "if code fills the view, test it with that code: see docs/view-code.md"
      lines.append(
        "warning: \(flat.count.grouped) \(fact) nothing: \(Self.list(flat))\n  \(remedy)")
    }
    lines += orphans.prefix(20).map { "warning: \($0): the golden has no scene" }
    if orphans.count > 20 {
      lines.append("warning: \((orphans.count - 20).grouped) more goldens have no scene")
    }
    return lines
  }

  /// How many goldens passed, were recorded and failed.
  package var counts: String {
    let (passed, recorded) = (
      results.count { $0.outcome.verdict == .passed },
      results.count { $0.outcome.verdict == .recorded }
    )
    let parts =
      "\(passed.grouped) passed, \(recorded.grouped) recorded, \(failures.count.grouped) failed"
    return ["\(results.count.counting("golden")): \(parts).", skipped.asSkippedFiles].compactMap {
      $0
    }.joined(separator: " ")
  }

  /// A kind that lists names gives those of all goldens, and any other its first case.
  private var warningKinds: [String] {
    let all = results.flatMap { name, outcome in
      outcome.warnings.map { (golden: name, warning: $0) }
    }
    let kinds = Dictionary(grouping: all, by: \.warning.kind)
    return all.map(\.warning.kind).distinct.compactMap { kinds[$0] }.map { cases in
      var first = cases[0].warning
      let count = Set(cases.map(\.golden)).count
      if cases.allSatisfy({ !$0.warning.names.isEmpty }), Set(cases.map(\.warning.file)).count > 1 {
        first.message =
          first.message.prefix { $0 != ":" } + ": "
          + Self.list(cases.flatMap(\.warning.names).distinct)
        first.file = nil
      }
      let lines = first.line.split(separator: "\n", maxSplits: 1).map(String.init)
      return ([lines[0] + " (in \(count.counting("golden")))"] + lines.dropFirst()).joined(
        separator: "\n")
    }
  }

  private static func list(_ names: [String]) -> String {
    let rest = names.count > mostNames ? " and \((names.count - mostNames).grouped) more" : ""
    return names.prefix(mostNames).joined(separator: ", ") + rest
  }
}

extension Diagnostic {
  /// The start of the message, without its names and numbers.
  fileprivate var kind: String {
    let pieces = message.split(separator: "\"", omittingEmptySubsequences: false)
    let plain = stride(from: 0, to: pieces.count, by: 2).map { pieces[$0] }.joined()
    return plain.prefix { !":;\n".contains($0) }.filter { !$0.isNumber }
  }

  /// The names, if the message is about a whole file and ends in a list of them.
  fileprivate var names: [String] {
    guard place == nil, let start = message.firstRange(of: ": \"") else { return [] }
    let pieces = message[start.lowerBound...].split(
      separator: "\"", omittingEmptySubsequences: false)
    return stride(from: 1, to: pieces.count, by: 2).map { "\"\(pieces[$0])\"" }
  }
}

extension Int {
  func counting(_ one: String, _ several: String? = nil) -> String {
    "\(grouped) \(self == 1 ? one : several ?? one + "s")"
  }
}

extension [String] {
  /// A sentence on the files that were passed over for these reasons, if there are any.
  var asSkippedFiles: String? {
    let parts = distinct.map { reason in "\(count { $0 == reason }.counting("file")) \(reason)" }
    return isEmpty ? nil : "Skipped: \(parts.joined(separator: ", "))."
  }
}
