/// The simplex tableau over the restricted symbols: slacks and errors, which are never negative.
///
/// Each row gives a basic symbol in terms of parametric ones, which are 0. The rows' constants are
/// never negative, so the tableau is always a feasible point. Rows are sparse and found by column,
/// so a pivot touches only the group of requirements that it belongs to.
struct Tableau {
  private var rows: [(basic: Int, value: Expression)] = []
  private var rowOfSymbol: [Int?]
  /// Each symbol has the rows that may hold it.
  private var columns: [[Int]]
  private var costs: Accumulator
  private var pivotsLeft: Int
  /// A frozen symbol stays at 0 for good.
  var isFrozen: [Bool]

  /// A value or cost below this counts as 0.
  static let tolerance: Double = 1e-7

  init(symbolCount: Int) {
    rowOfSymbol = Array(repeating: nil, count: symbolCount)
    columns = Array(repeating: [], count: symbolCount)
    isFrozen = Array(repeating: false, count: symbolCount)
    costs = Accumulator(symbolCount: symbolCount)
    pivotsLeft = 10_000 + 200 * symbolCount
  }

  func row(of symbol: Int) -> Expression? { rowOfSymbol[symbol].map { rows[$0].value } }

  mutating func insert(_ value: Expression, for symbol: Int) {
    rowOfSymbol[symbol] = rows.count
    for term in value.terms { columns[term.symbol].append(rows.count) }
    rows.append((symbol, value))
  }

  /// Makes a sum of symbols as small as it can be. Gives the parametric symbols whose rise would
  /// make it larger.
  ///
  /// The largest improving symbol enters and the largest blocking one leaves. That is Bland's rule,
  /// which cannot cycle, and it makes later requirements give way first. A symbol that nothing
  /// blocks is passed to `unbounded`.
  @discardableResult
  mutating func minimize(
    _ objective: [Expression.Term], interrupt: Solver.Interrupt, unbounded: (Int) -> Void = { _ in }
  ) throws -> [Int] {
    var candidates = MaxHeap()
    for term in objective {
      let value = row(of: term.symbol) ?? Expression(variable: term.symbol)
      try interrupt(value.terms.count)
      addCost(value, times: term.coefficient, candidates: &candidates)
    }
    while let entering = candidates.pop() {
      guard costs[entering] < -Self.tolerance else { continue }
      let cost = costs.take(entering)
      try interrupt(2 * columns[entering].count)
      guard let leaving = firstRow(blocking: entering) else {
        unbounded(entering)
        continue
      }
      pivotsLeft -= 1
      guard pivotsLeft > 0 else { throw Solver.Failure.unstable }
      try pivot(leaving, toward: entering, interrupt: interrupt)
      addCost(rows[leaving].value, times: cost, candidates: &candidates)
    }
    return costs.drain().filter { $0.coefficient > Self.tolerance }.map(\.symbol)
  }

  /// Holds a symbol that has reached 0 there, taking it out of the basis if it is in it.
  mutating func retire(_ symbol: Int, interrupt: Solver.Interrupt) throws {
    if let index = rowOfSymbol[symbol],
      let other = rows[index].value.terms.last(where: { !isFrozen[$0.symbol] })
    {
      rows[index].value.constant = 0
      try pivot(index, toward: other.symbol, interrupt: interrupt)
    }
    isFrozen[symbol] = true
  }

  private mutating func addCost(
    _ expression: Expression, times factor: Double, candidates: inout MaxHeap
  ) {
    for term in expression.terms where !isFrozen[term.symbol] {
      costs.add(term.coefficient * factor, to: term.symbol)
      if costs[term.symbol] < 0 { candidates.push(term.symbol) }
    }
  }

  /// The row that reaches 0 first as a symbol rises.
  private func firstRow(blocking symbol: Int) -> Int? {
    var best: Int?
    var least: Double = .infinity
    for index in columns[symbol] {
      let coefficient = rows[index].value.coefficient(of: symbol)
      guard coefficient < -1e-9 else { continue }
      let room = max(0, rows[index].value.constant) / -coefficient
      let winsTie = best.map { rows[index].basic > rows[$0].basic } ?? true
      if room < least - 1e-9 || (room <= least + 1e-9 && winsTie) {
        best = index
        least = room
      }
    }
    return best
  }

  private mutating func pivot(_ index: Int, toward entering: Int, interrupt: Solver.Interrupt)
    throws
  {
    let leaving = rows[index].basic
    let value = (rows[index].value - Expression(variable: leaving)).solved(for: entering)
    try interrupt(2 * value.terms.count)
    rows[index] = (entering, value)
    rowOfSymbol[leaving] = nil
    rowOfSymbol[entering] = index
    columns[leaving].append(index)
    let affected = columns[entering]
    columns[entering] = []
    for other in affected {
      guard let factor = rows[other].value.remove(entering) else { continue }
      try interrupt(rows[other].value.add(value, times: factor) { columns[$0].append(other) })
    }
  }
}
