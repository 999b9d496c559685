import ViewTree

/// What an option says about itself, in help, completions and schemas.
package struct OptionUsage {
  /// The name without the dashes in front.
  package let name: String
  /// What stands for the value in help. Nil for a switch.
  package let placeholder: String?
  package let summary: String
  package let schema: JSONValue
  /// The names that its value may be, if it is one of some.
  package let choices: [String]

  var flag: String { "--" + name }
  var synopsis: String { flag + (placeholder.map { " " + $0 } ?? "") }
}

/// One row of a table of options. The same row gives a flag, a query parameter, a line of help and
/// its OpenAPI entry.
package struct Option<Target> {
  package let usage: OptionUsage
  package let apply: (inout Target, _ text: String) throws(RenderError) -> Void
}

extension Option {
  /// Makes an option that reads its value by a form, and stores it.
  package init<Value>(
    _ name: String, _ form: ValueForm<Value>, _ summary: String,
    _ set: @escaping (inout Target, Value) -> Void
  ) {
    usage = OptionUsage(
      name: name, placeholder: form.placeholder, summary: summary, schema: form.schema,
      choices: form.choices)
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
}
