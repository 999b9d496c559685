import ViewTree

/// One row of a table of options. The same row gives a flag, a query parameter, a line of help and
/// its OpenAPI entry.
package struct Option<Target> {
  /// Without the dashes in front.
  package let name: String
  /// What stands for the value in help. Nil for a switch.
  package let placeholder: String?
  /// One line of help.
  package let summary: String
  /// What its value may be, for OpenAPI.
  package let schema: JSONValue
  /// The names that its value may be, if it is one of some.
  package let choices: [String]
  private let apply: (inout Target, String) throws(RenderError) -> Void

  /// Makes an option that reads its value by a form, and stores it.
  package init<Value>(
    _ name: String, _ form: ValueForm<Value>, _ summary: String,
    _ set: @escaping (inout Target, Value) -> Void
  ) {
    self.name = name
    placeholder = form.placeholder
    self.summary = summary
    schema = form.schema
    choices = form.choices
    apply = { target, text throws(RenderError) in
      guard let value = form.read(form.keepsSpaces ? text : text.trimmed) else {
        let problem =
          form.choices.isEmpty
          ? "expected \(form.expectation), not \(text.quoted)" : "unknown value \(text.quoted)"
        throw RenderError(.option, "\(name): \(problem)" + text.suggestion(from: form.choices))
      }
      set(&target, value)
    }
  }

  /// The same option, for a part of a larger value.
  package init<Part>(_ option: Option<Part>, at part: WritableKeyPath<Target, Part>) {
    name = option.name
    placeholder = option.placeholder
    summary = option.summary
    schema = option.schema
    choices = option.choices
    apply = { target, text throws(RenderError) in try option.apply(&target[keyPath: part], text) }
  }

  /// Reads a value into the target.
  package func set(_ text: String, in target: inout Target) throws(RenderError) {
    try apply(&target, text)
  }
}

/// The options that one command or route takes.
package struct OptionTable<Target> {
  /// In the order of the help.
  package let options: [Option<Target>]

  /// Makes a table.
  package init(_ options: [Option<Target>]) { self.options = options }

  /// The name of every option.
  package var names: [String] { options.map(\.name) }

  /// Finds an option by its name in any spelling.
  package func option(named name: String) -> Option<Target>? {
    options.first { $0.name.foldedName == name.foldedName }
  }

  /// The same options, for a value that holds the target.
  package func rows<Whole>(at part: WritableKeyPath<Whole, Target>) -> [Option<Whole>] {
    options.map { Option($0, at: part) }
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
      guard
        let value = halves.count == 2
          ? halves[1] : option.placeholder == nil ? "true" : rest.popFirst()
      else {
        throw RenderError(.option, "--\(option.name) needs a value: \(option.placeholder ?? "")")
      }
      try option.set(value, in: &target)
      let isOneWord = halves.count == 2 || option.placeholder == nil
      didRead(option.name, isOneWord ? [argument] : [argument, value])
    }
    return others
  }

  /// Reads the parameters of a URL.
  package func read(query: [(name: String, value: String)], into target: inout Target)
    throws(RenderError)
  {
    for (name, value) in query { try find(name, prefix: "").set(value, in: &target) }
  }

  private func find(_ name: String, prefix: String) throws(RenderError) -> Option<Target> {
    if let option = option(named: name) { return option }
    throw RenderError(
      .option,
      "unknown option \(name.quoted)" + name.suggestion(from: names.map { prefix + $0 }))
  }
}
