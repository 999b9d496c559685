/// A choice that later releases may add to, which an enum would not allow.
package protocol NamedChoice: Hashable, Sendable, CaseIterable {
  /// As a scene writes it.
  var name: String { get }
}

extension NamedChoice {
  /// The name of every choice.
  package static var names: [String] { allCases.map(\.name) }

  /// Finds a choice by its name in any spelling.
  package static func named(_ name: String) -> Self? {
    allCases.first { $0.name.foldedName == name.foldedName }
  }
}

extension Form where Value: NamedChoice {
  /// The name of a choice. `aliases` are read too, but never written.
  static func named(aliases: [Named<Value>] = []) -> Form {
    choice(Value.allCases.map { ($0.name, $0) }, aliases: aliases)
  }
}
