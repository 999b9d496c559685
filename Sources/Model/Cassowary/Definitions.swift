/// The rows of the caller's variables, which may have any sign and so never take part in a pivot.
///
/// Cassowary keeps these rows fully substituted, which makes a chain of n views cost n². Here a row
/// may name other defined variables, and is substituted only on demand.
struct Definitions {
  private var rows: [Expression?]
  /// A row names only variables of a lower rank, or undefined ones.
  private var ranks: [Int]
  private var variablesByRank: [Int]
  private var (lowestRank, highestRank): (Int, Int)
  private var sum: Accumulator

  init(variableCount: Int, symbolCount: Int) {
    rows = Array(repeating: nil, count: variableCount)
    ranks = Array(repeating: 0, count: variableCount)
    variablesByRank = Array(repeating: 0, count: 2 * variableCount + 1)
    lowestRank = variableCount
    highestRank = variableCount
    sum = Accumulator(symbolCount: symbolCount)
  }

  func isDefined(_ symbol: Int) -> Bool { symbol < rows.count && rows[symbol] != nil }

  /// Defines a variable that no row names yet. Short rows are folded in, so a chain of constants
  /// stays constant.
  mutating func defineNew(_ variable: Int, as value: Expression) {
    var folded = value
    for term in value.terms where isDefined(term.symbol) {
      if let row = rows[term.symbol], row.terms.count <= 2, let factor = folded.remove(term.symbol)
      {
        folded = folded.adding(row, times: factor)
      }
    }
    highestRank += 1
    store(folded, for: variable, rank: highestRank)
  }

  /// Defines a variable that rows may name already. `value` must be expanded.
  mutating func defineKnown(_ variable: Int, as value: Expression) {
    lowestRank -= 1
    store(value, for: variable, rank: lowestRank)
  }

  /// The same expression in parametric symbols alone.
  ///
  /// Going down the ranks visits each row once, and stops where terms cancel, as they do between
  /// neighbours in a chain.
  mutating func expand(_ expression: Expression, through tableau: Tableau) -> (
    Expression, termsVisited: Int
  ) {
    var result = Expression()
    var visited = 0
    var pending = MaxHeap()
    var next: (row: Expression?, factor: Double)? = (expression, 1)
    while let (row, factor) = next {
      if let row, abs(factor) > Expression.epsilon {
        result.constant += row.constant * factor
        visited += row.terms.count
        for term in row.terms {
          if let basic = tableau.row(of: term.symbol) {
            result.constant += basic.constant * term.coefficient * factor
            visited += basic.terms.count
            for inner in basic.terms {
              sum.add(inner.coefficient * term.coefficient * factor, to: inner.symbol)
            }
          } else {
            sum.add(term.coefficient * factor, to: term.symbol)
            if isDefined(term.symbol) { pending.push(ranks[term.symbol]) }
          }
        }
      }
      next = pending.pop().map { (rows[variablesByRank[$0]], sum.take(variablesByRank[$0])) }
    }
    result.terms = sum.drain().sorted { $0.symbol < $1.symbol }
    return (result, visited)
  }

  /// The values of the variables, given those of all parametric symbols.
  func evaluate(parameters: [Double], tableau: Tableau) -> [Double] {
    var values = parameters
    for symbol in rows.count..<values.count {
      if let row = tableau.row(of: symbol) { values[symbol] = row.value(with: parameters) }
    }
    for rank in lowestRank...highestRank where rank != rows.count {
      let variable = variablesByRank[rank]
      values[variable] = rows[variable]?.value(with: values) ?? 0
    }
    return Array(values.prefix(rows.count))
  }

  private mutating func store(_ value: Expression, for variable: Int, rank: Int) {
    rows[variable] = value
    ranks[variable] = rank
    variablesByRank[rank] = variable
  }
}
