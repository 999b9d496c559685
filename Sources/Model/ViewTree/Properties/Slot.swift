/// A value somewhere inside an owner, as an animation sees it.
package struct Slot<Owner>: Sendable {
  typealias Reading = @Sendable (any ValueSource) throws(RenderError) -> Animated

  /// Some value of its type.
  package let sample: Animated
  /// Reading takes values outside the key's range too, since they may be steps.
  let read: Reading
  /// `get` is nil where the owner has no value.
  package let get: @Sendable (Owner) -> Animated?
  /// Brings a value into the key's range. One that cannot be brought there changes nothing.
  package let set: @Sendable (inout Owner, Animated) -> Void

  /// The same slot, for a value that holds its owner.
  func seen<Whole>(through lens: Lens<Whole, Owner>) -> Slot<Whole> {
    Slot<Whole>(sample: sample, read: read, get: { lens.get($0).flatMap(get) }) { whole, value in
      guard var owner = lens.get(whole) else { return }
      set(&owner, value)
      lens.set(&whole, owner)
    }
  }
}

/// How the values of one type go into animations and come back.
struct Conversion<Value>: Sendable {
  let sample: Animated
  let read: Slot<Value>.Reading
  let wrap: @Sendable (Value) -> Animated?
  /// `unwrap` is nil for a value of another type, or one that the key cannot take.
  var unwrap: @Sendable (Animated) -> Value?

  var slot: Slot<Value> {
    Slot(sample: sample, read: read, get: wrap) { value, new in value = unwrap(new) ?? value }
  }

  var optional: Conversion<Value?> {
    Conversion<Value?>(
      sample: sample, read: read, wrap: { $0.flatMap(wrap) }, unwrap: { unwrap($0).map { $0 } })
  }

  var list: Conversion<[Value]> {
    Conversion<[Value]>(
      sample: .list([sample]),
      read: { source throws(RenderError) in .list(try (source.items() ?? [source]).map(read)) },
      wrap: { .list($0.compactMap(wrap)) },
      unwrap: { list in
        guard case .list(let items) = list else { return nil }
        let values = items.compactMap(unwrap)
        return values.count == items.count ? values : nil
      })
  }
}

extension Form {
  /// Lets animations have the value, read as this form now reads it.
  func animated(
    like sample: Value, as wrap: @escaping @Sendable (Value) -> Animated,
    _ unwrap: @escaping @Sendable (Animated) -> Value?
  ) -> Form {
    var form = self
    form.conversion = Conversion(
      sample: wrap(sample), read: { [read] source throws(RenderError) in wrap(try read(source)) },
      wrap: wrap, unwrap: unwrap)
    return form
  }

  /// Lets animations have the value as a number, which `convert` brings into range.
  func animatedAsNumber(
    reading form: Form<Double> = .plainNumber, _ number: @escaping @Sendable (Value) -> Double,
    _ convert: @escaping @Sendable (Double) -> Value
  ) -> Form {
    var animated = self
    animated.conversion = Conversion(
      sample: .number(1), read: { source throws(RenderError) in .number(try form.read(source)) },
      wrap: { .number(number($0)) },
      unwrap: { if case .number(let value) = $0 { convert(value) } else { nil } })
    return animated
  }
}

extension Form<Double> {
  /// Springs and splines overshoot, and are cut to the range.
  func animated(within range: ClosedRange<Double>, reading form: Form = .plainNumber) -> Form {
    animatedAsNumber(reading: form, { $0 }, { $0.clamped(to: range) })
  }
}

extension Form<Int> {
  func animated(within range: ClosedRange<Int>) -> Form {
    animatedAsNumber({ Double($0) }, { Int(saturating: $0.rounded()).clamped(to: range) })
  }
}
