import ViewTree

/// One row of a table of options. The same row gives a flag, a query parameter, a line of help and
/// its OpenAPI entry.
package struct Option<Target> {
  /// The name without the dashes in front.
  package let name: String
  /// What stands for the value in help. Nil for a switch.
  package let placeholder: String?
  package let summary: String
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

  package func set(_ text: String, in target: inout Target) throws(RenderError) {
    try apply(&target, text)
  }
}
