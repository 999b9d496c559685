import ViewTree

extension SceneReader {
  mutating func layout(_ keys: [(ViewKey, JSON)]) throws(RenderError) -> Layout {
    var layout = Layout()
    for (key, value) in keys {
      switch key {
      case .autoresizingMask: layout.autoresizingMask = try value.options(among: AutoresizingMask.names)
      case .constraints: layout.constraints = try value.oneOrMore { item throws(RenderError) in try constraint(item) }
      case .stack: layout.stack = try stack(value)
      case .intrinsicContentSize: layout.intrinsicContentSize = try value.size()
      case .contentHuggingPriority: layout.contentHuggingPriority = try value.priorities()
      case .contentCompressionResistancePriority: layout.contentCompressionResistancePriority = try value.priorities()
      default: layout.layoutMargins = try value.insets()
      }
    }
    return layout
  }

  private func constraint(_ value: JSON) throws(RenderError) -> Constraint {
    guard let text = value.literalString else {
      throw value.expected("a constraint, such as \"a.left == b.right + 8\"")
    }
    do { return try Constraint(text) } catch { throw error.located(at: value.place) }
  }

  private mutating func stack(_ object: JSON) throws(RenderError) -> Stack {
    let keys = try members(of: object, as: StackKey.self)
    var stack = Stack()
    if let axis = keys[.axis] { stack.axis = try axis.name() }
    if let spacing = keys[.spacing] { stack.spacing = try spacing.number() }
    if let alignment = keys[.alignment] { stack.alignment = try alignment.name() }
    if let distribution = keys[.distribution] { stack.distribution = try distribution.name() }
    if let alignment = keys[.alignment], stack.axis == .vertical,
      [.firstBaseline, .lastBaseline].contains(stack.alignment)
    {
      throw alignment.failure("only a horizontal stack can align baselines")
    }
    return stack
  }
}
