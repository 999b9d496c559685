import ViewTree

/// How an option's value is written.
package struct ValueForm<Value> {
  let placeholder: String?
  let expectation: String
  let schema: JSONValue
  var choices: [String] = []
  var keepsSpaces = false
  let read: (String) -> Value?

  package static func choice(
    _ placeholder: String, of names: [String], _ read: @escaping (String) -> Value?
  )
    -> ValueForm
  {
    ValueForm(
      placeholder: placeholder, expectation: "",
      schema: ["type": "string", "enum": JSONValue(names)], choices: names, read: read)
  }

  package static func text(
    _ placeholder: String, _ expectation: String, example: String,
    _ read: @escaping (String) -> Value?
  ) -> ValueForm {
    ValueForm(
      placeholder: placeholder, expectation: expectation,
      schema: ["type": "string", "examples": [.string(example)]], read: read)
  }
}

extension ValueForm<Bool> {
  /// A flag is set by being given.
  package static var flag: Self {
    Self(placeholder: nil, expectation: "true or false", schema: ["type": "boolean"]) {
      ["": true, "true": true, "1": true, "yes": true, "false": false, "0": false, "no": false][
        $0.lowercased()]
    }
  }
}

extension ValueForm<Int> {
  package static func whole(_ placeholder: String, _ range: ClosedRange<Int> = 1...Int(Int32.max))
    -> Self
  {
    let span =
      range.upperBound == Int32.max
      ? "of at least \(range.lowerBound)" : "from \(range.lowerBound) to \(range.upperBound)"
    let schema: JSONValue = [
      "type": "integer", "minimum": JSONValue(range.lowerBound),
      "maximum": JSONValue(range.upperBound),
    ]
    return Self(placeholder: placeholder, expectation: "a whole number " + span, schema: schema) {
      Double($0).flatMap { Int(exactly: $0) }.flatMap { range.contains($0) ? $0 : nil }
    }
  }
}

extension ValueForm<Double> {
  /// A number above 0.
  package static func positive(_ placeholder: String) -> Self {
    number(placeholder, "a number above 0", bound: "exclusiveMinimum") { $0 > 0 }
  }

  /// A number from 0 up.
  package static func notNegative(_ placeholder: String) -> Self {
    number(placeholder, "a number that is not negative", bound: "minimum") { $0 >= 0 }
  }

  private static func number(
    _ placeholder: String, _ expectation: String, bound: String,
    where fits: @escaping (Double) -> Bool
  ) -> Self {
    Self(placeholder: placeholder, expectation: expectation, schema: ["type": "number", bound: 0]) {
      Double($0).flatMap { fits($0) && $0.isFinite ? $0 : nil }
    }
  }
}

extension ValueForm<String> {
  package static func text(_ placeholder: String) -> Self {
    let schema: JSONValue = ["type": "string", "minLength": 1]
    return Self(placeholder: placeholder, expectation: "some text", schema: schema) {
      $0.isEmpty ? nil : $0
    }
  }
}

extension ValueForm<Size> {
  package static var size: Self {
    text("WxH", "a width and a height above 0, such as 390x844 or 390xfit", example: "390x844") {
      text in
      let fits = text.lowercased().hasSuffix("fit")
      return numbers(in: fits ? text.dropLast(3) + "1" : text, separatedBy: "xX×,").flatMap {
        $0.count == 2 && min($0[0], $0[1]) > 0 && (!fits || $0[1] == 1)
          ? Size(width: $0[0], height: fits ? .infinity : $0[1]) : nil
      }
    }
  }
}

extension ValueForm<[Double]> {
  /// Numbers with commas between them.
  package static func coordinates(_ placeholder: String, counts: [Int]) -> Self {
    text(placeholder, placeholder, example: "10,20") {
      numbers(in: $0, separatedBy: ",").flatMap { counts.contains($0.count) ? $0 : nil }
    }
  }
}

extension ValueForm<Color> {
  /// A colour as a scene spells it.
  package static var color: Self {
    text("COLOUR", "a colour such as #rrggbb or white", example: "white", color)
  }

  /// In a shell or a URL, `#` needs escaping, so it may be left out.
  package static func color(_ text: String) -> Color? { Color(text) ?? Color("#" + text) }
}

extension ValueForm<Scene.Change> {
  /// A key, and a value that is taken as it is.
  package static var change: Self {
    var form = text("ID.KEY=VALUE", "an id, a dot, a key, = and a value", example: "root.alpha=1") {
      // A combining mark at the start of the value must not hide the sign.
      let halves = $0.unicodeScalars.split(
        separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      return halves.count == 2
        ? Scene.Change(String(halves[0]).trimmed, to: String(halves[1])) : nil
    }
    form.keepsSpaces = true
    return form
  }
}

private func numbers(in text: String, separatedBy separators: String) -> [Double]? {
  let fields = text.split(omittingEmptySubsequences: false) { separators.contains($0) }
  let values = fields.compactMap { Double($0.trimmed) }.filter(\.isFinite)
  return values.count == fields.count ? values : nil
}
