import ViewTree

/// The options that one command or route takes.
package struct OptionTable<Target> {
  package let options: [Option<Target>]

  package init(_ options: [Option<Target>]) { self.options = options }

  package var usages: [OptionUsage] { options.map(\.usage) }
  package var names: [String] { usages.map(\.name) }

  /// Finds an option by its name in any spelling.
  package func option(named name: String) -> Option<Target>? {
    options.first { $0.usage.name.foldedName == name.foldedName }
  }

  /// The same options, for a value that holds the target.
  package func rows<Whole>(at part: WritableKeyPath<Whole, Target>) -> [Option<Whole>] {
    options.map { option in
      Option(usage: option.usage) { whole, text throws(RenderError) in
        try option.apply(&whole[keyPath: part], text)
      }
    }
  }

  /// Applies `--name value`, `--name=value` and `--switch`, and gives the other arguments.
  ///
  /// `didRead` is told of each option, with the words that gave it.
  package func read(
    arguments: some Collection<String>, into target: inout Target,
    didRead: (_ name: String, _ words: [String]) -> Void = { _, _ in }
  ) throws(RenderError) -> [String] {
    var rest = Array(arguments)[...]
    var others = [String]()
    while let argument = rest.popFirst() {
      if argument == "--" { return others + rest }
      guard argument.hasPrefix("-"), argument != "-" else {
        others.append(argument)
        continue
      }
      let halves = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        .map(String.init)
      let option = try find(halves[0], prefix: "--")
      let own = halves.dropFirst().first ?? (option.usage.placeholder == nil ? "true" : nil)
      guard let value = own ?? rest.popFirst() else {
        let usage = option.usage
        throw RenderError(.option, "\(usage.flag) needs a value: \(usage.placeholder ?? "")")
      }
      try option.apply(&target, value)
      didRead(option.usage.name, own == nil ? [argument, value] : [argument])
    }
    return others
  }

  package func read(query: [(name: String, value: String)], into target: inout Target)
    throws(RenderError)
  {
    for (name, value) in query { try find(name, prefix: "").apply(&target, value) }
  }

  private func find(_ name: String, prefix: String) throws(RenderError) -> Option<Target> {
    if let option = option(named: name) { return option }
    throw RenderError(
      .option, "unknown option \(name.quoted)" + name.suggestion(from: names.map { prefix + $0 }))
  }
}
