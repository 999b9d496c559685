/// A sum of many sparse expressions, held densely so that adding a term costs the same however long
/// the sum is.
struct Accumulator {
  private var coefficients: [Double]
  private var touched: [Int] = []

  init(symbolCount: Int) { coefficients = Array(repeating: 0, count: symbolCount) }

  subscript(symbol: Int) -> Double { coefficients[symbol] }

  mutating func add(_ amount: Double, to symbol: Int) {
    if coefficients[symbol] == 0 { touched.append(symbol) }
    coefficients[symbol] += amount
  }

  mutating func take(_ symbol: Int) -> Double {
    defer { coefficients[symbol] = 0 }
    return coefficients[symbol]
  }

  /// Gives the terms, in no order, and leaves the sum empty.
  mutating func drain() -> [Expression.Term] {
    defer { touched.removeAll(keepingCapacity: true) }
    var terms: [Expression.Term] = []
    for symbol in touched {
      let coefficient = take(symbol)
      if abs(coefficient) > Expression.epsilon {
        terms.append(Expression.Term(symbol: symbol, coefficient: coefficient))
      }
    }
    return terms
  }
}
