/// A constant plus multiples of variables, which are numbered from 0.
package struct Expression: Sendable {
  /// A multiple of one symbol.
  package struct Term: Sendable {
    /// The number of a variable, or of one of the solver's own symbols.
    package var symbol: Int
    package var coefficient: Double
  }

  /// Sorted by symbol, with none twice.
  package var terms: [Term] = []
  package var constant: Double = 0

  /// A coefficient below this is what rounding left of a cancellation.
  static let epsilon: Double = 1e-10

  /// Makes an expression of no variable.
  package init(_ constant: Double = 0) { self.constant = constant }

  package init(variable: Int) { terms = [Term(symbol: variable, coefficient: 1)] }

  /// What it comes to, given the value of each variable.
  package func value(with values: [Double]) -> Double {
    terms.reduce(constant) { $0 + $1.coefficient * values[$1.symbol] }
  }

  package static func + (a: Expression, b: Expression) -> Expression { a.adding(b, times: 1) }
  package static func - (a: Expression, b: Expression) -> Expression { a.adding(b, times: -1) }
  /// Every part multiplied.
  package static func * (a: Expression, factor: Double) -> Expression {
    Expression().adding(a, times: factor)
  }
  package static func - (a: Expression, b: Double) -> Expression { a + -b }

  package static func + (a: Expression, b: Double) -> Expression {
    var sum = a
    sum.constant += b
    return sum
  }

  /// Merges two sorted lists. `appeared` is told each symbol that this expression did not have.
  func adding(_ other: Expression, times factor: Double, appeared: (Int) -> Void = { _ in })
    -> Expression
  {
    if other.terms.isEmpty { return self + other.constant * factor }
    var sum = Expression(constant + other.constant * factor)
    sum.terms.reserveCapacity(terms.count + other.terms.count)
    var next = 0
    for var term in other.terms {
      let start = next
      while next < terms.count, terms[next].symbol < term.symbol { next += 1 }
      if next > start { sum.terms += terms[start..<next] }
      term.coefficient *= factor
      if next < terms.count, terms[next].symbol == term.symbol {
        term.coefficient += terms[next].coefficient
        next += 1
      } else {
        appeared(term.symbol)
      }
      if abs(term.coefficient) > Self.epsilon { sum.terms.append(term) }
    }
    sum.terms += terms[next...]
    // Two long rows often cancel to a short one, which must not keep their room.
    if sum.terms.capacity > 4 * sum.terms.count + 16 { sum.terms = sum.terms.map { $0 } }
    return sum
  }

  /// The same as `adding`, in place. Gives a measure of the terms that it went through.
  mutating func add(_ other: Expression, times factor: Double, appeared: (Int) -> Void) -> Int {
    let before = terms.count
    guard other.terms.count <= 4, before > 64 else {
      self = adding(other, times: factor, appeared: appeared)
      // A row that grows takes memory too.
      return before + other.terms.count + 2 * max(0, terms.count - before)
    }
    // Moving the end of a long row aside is far quicker than merging it.
    constant += other.constant * factor
    for term in other.terms {
      let place = firstPosition(notBefore: term.symbol)
      if place == terms.count || terms[place].symbol != term.symbol {
        appeared(term.symbol)
        terms.insert(Term(symbol: term.symbol, coefficient: 0), at: place)
      }
      terms[place].coefficient += term.coefficient * factor
      if abs(terms[place].coefficient) <= Self.epsilon { terms.remove(at: place) }
    }
    return 16 + before / 16
  }

  func coefficient(of symbol: Int) -> Double {
    position(of: symbol).map { terms[$0].coefficient } ?? 0
  }

  /// Takes a symbol out and gives its coefficient, or nil if it was not there.
  mutating func remove(_ symbol: Int) -> Double? {
    position(of: symbol).map { terms.remove(at: $0).coefficient }
  }

  /// Reads the expression as equal to 0, and gives what `symbol` then equals.
  func solved(for symbol: Int) -> Expression {
    var rest = self
    let factor = -1 / (rest.remove(symbol) ?? 1)
    rest.constant *= factor
    for index in rest.terms.indices { rest.terms[index].coefficient *= factor }
    return rest
  }

  private func position(of symbol: Int) -> Int? {
    let place = firstPosition(notBefore: symbol)
    return place < terms.count && terms[place].symbol == symbol ? place : nil
  }

  private func firstPosition(notBefore symbol: Int) -> Int {
    var low = 0
    var high = terms.count
    while low < high {
      let middle = (low + high) / 2
      if terms[middle].symbol < symbol { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
