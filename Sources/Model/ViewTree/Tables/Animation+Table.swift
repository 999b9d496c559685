extension View.Animation {
  /// The keys of an item of `animations`.
  package static let table = Table(
    blank: Self(animations: []), valueRows + timingRows, rule: { $0.fault })

  private typealias Row = Property<View.Animation>

  private static var valueRows: [Row] {
    [
      Row("keyPath", \.keyPath, .optional(.keyPath), "A key of the view, or a part of one"),
      end("fromValue", \.fromValue, "The value at the start"),
      end("toValue", \.toValue, "The value at the end"),
      end("byValue", \.byValue, "The step from the start to the end"),
      Row("values", \.values, .list(.animated), "The values that it passes through")
        .reading { animation, source throws(RenderError) in
          let key = try animation.key(for: source)
          guard let items = try source.items() else { throw source.expected("a list of values") }
          animation.values = try items.map(key.read).map(Value.init)
        },
      Row("path", \.path, .optional(.path), "SVG path data that a point follows"),
      Row("keyTimes", \.keyTimes, .list(.fraction), "When each value is reached, rising"),
      Row("timingFunctions", \.timingFunctions, .list(.curve), "The pace from value to value"),
      Row("calculationMode", \.calculationMode, .name, "What lies between the values"),
      Row("rotationMode", \.rotationMode, .optional(.name), "How the view turns along its way"),
      Row("additive", alias: "isAdditive", \.isAdditive, .boolean, "Whether it adds to the key"),
      Row(
        "cumulative", alias: "isCumulative", \.isCumulative, .boolean,
        "Whether each repeat adds the end value"),
      Row("animations", \.animations, .animations, "The members of a group"),
    ]
  }

  private static var timingRows: [Row] {
    [
      Row("beginTime", \.beginTime, .number, "Seconds from the start of the scene or the group"),
      Row("duration", \.duration, .length, "The seconds of one run; 0.25 by default"),
      Row("speed", \.speed, .number, "A factor on time"),
      Row("timeOffset", \.timeOffset, .number, "How far into its cycle it starts"),
      Row("repeatCount", \.repeatCount, .endless, "The number of cycles, or \"infinity\""),
      Row("repeatDuration", \.repeatDuration, .endless, "The seconds that it repeats for"),
      Row("autoreverses", \.autoreverses, .boolean, "Whether each cycle runs back again"),
      Row("fillMode", \.fillMode, .name, "Which of its ends show outside its time"),
      Row(
        "removedOnCompletion", alias: "isRemovedOnCompletion", \.isRemovedOnCompletion, .boolean,
        "Whether the model value shows again afterwards"),
      Row("timingFunction", \.timingFunction, .curve, "The pace of each run; linear by default"),
      Row("spring", \.spring, .optional(.spring), "A spring that pulls the value to its end"),
    ]
  }

  private static func end(
    _ name: String, _ path: WritableKeyPath<Self, Value?> & Sendable, _ help: String
  ) -> Row {
    Row(name, path, .optional(.animated), help).reading { animation, source throws(RenderError) in
      animation[keyPath: path] = Value(try animation.key(for: source).read(source))
    }
  }

  /// A value is spelled as its key's are.
  private func key(for source: any ValueSource) throws(RenderError) -> AnimatedKey {
    guard let keyPath else { throw source.parent.failure(Self.noKeyPath) }
    return try AnimatedKey(keyPath)
  }
}

extension Form<[View.Animation]> {
  static var animations: Form {
    list(.object(View.Animation.table).described(by: Schema.reference("Animation")))
  }
}

extension Form<View.Animation.Value> {
  /// Only a key can read an animation's value.
  fileprivate static var animated: Form {
    Form(
      schema: { [:] },
      read: { source throws(RenderError) in throw source.failure("change the whole list") },
      write: { $0.content.json }, adapt: { Value($0.content.resolved(for: $1)) }
    ).finite { $0.content.numbers.allSatisfy(\.isFinite) }
  }
}

extension Form<String> {
  fileprivate static var keyPath: Form {
    string.reading { source throws(RenderError) in
      let keyPath = try source.string()
      do throws(RenderError) {
        _ = try AnimatedKey(keyPath)
      } catch {
        throw source.failure(error.diagnostic.message)
      }
      return keyPath
    }
  }
}

extension Form<Double> {
  /// A number that is not negative, or infinity.
  static var endless: Form {
    Form(
      schema: { ["anyOf": [length.schema(), Schema.choice(["infinity"])]] },
      read: { source throws(RenderError) in
        let name = source.literalString?.foldedName.drop { $0 == "." }
        if name == "infinity" || name == "inf" { return .infinity }
        guard let count = try? length.read(source) else {
          throw source.expected("a number that is not negative, or \"infinity\"")
        }
        return count
      },
      write: { $0 == .infinity ? "infinity" : .number($0) },
      review: { $0 == .infinity ? [] : length.review(&$0) })
  }
}
