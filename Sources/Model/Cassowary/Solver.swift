/// Solves a hierarchy of linear requirements by Cassowary's method, with strict priorities in place
/// of weights.
///
/// A requirement becomes `expression = over − under`, with both never negative. A required side has
/// no such symbol, on a free side it is a slack, and otherwise it is an error. The errors of each
/// priority are minimized in turn; then every symbol that would worsen that sum is frozen, so that
/// no lower priority can undo it.
package struct Solver {
  /// The best values that the requirements allow.
  package struct Solution {
    /// One for each variable.
    package let values: [Double]
    /// Variables that the requirements leave open.
    package let ambiguous: [Int]
  }

  /// Why there is no solution.
  package enum Failure: Error {
    /// The indices of required requirements that cannot hold together, though they can without any
    /// one of them.
    case conflict([Int])
    /// The numbers are too far apart in size for floating point.
    case unstable
  }

  /// Told of the terms that each step goes through. It stops the work by throwing.
  package typealias Interrupt = (_ terms: Int) throws -> Void

  private let requirements: [Requirement]
  private let variableCount: Int
  private let symbolCount: Int
  private let interrupt: Interrupt
  /// Whether equalities keep a marker symbol. It slows the solve, so it is done only to explain a
  /// conflict.
  private let explains: Bool
  private var tableau: Tableau
  private var definitions: Definitions

  /// Where priorities tie, the earlier requirement wins.
  package static func solve(
    _ requirements: [Requirement], variableCount: Int, interrupt: @escaping Interrupt = { _ in }
  )
    throws -> Solution
  {
    var solver = Solver(
      requirements, variableCount: variableCount, explains: false, interrupt: interrupt)
    do {
      try solver.insertAll()
    } catch Failure.conflict(let rough) {
      solver = Solver(
        requirements, variableCount: variableCount, explains: true, interrupt: interrupt)
      try solver.insertAll()
      throw Failure.conflict(rough)
    }
    return try solver.optimize()
  }

  private init(
    _ requirements: [Requirement], variableCount: Int, explains: Bool,
    interrupt: @escaping Interrupt
  ) {
    self.requirements = requirements
    self.variableCount = variableCount
    self.explains = explains
    self.interrupt = interrupt
    symbolCount = variableCount + 3 * requirements.count
    tableau = Tableau(symbolCount: symbolCount)
    definitions = Definitions(variableCount: variableCount, symbolCount: symbolCount)
  }

  private func symbols(of index: Int) -> (over: Int, under: Int, artificial: Int) {
    (variableCount + 3 * index, variableCount + 3 * index + 1, variableCount + 3 * index + 2)
  }

  private mutating func insertAll() throws {
    for (index, newVariable) in insertionOrder(of: requirements, variableCount: variableCount) {
      let requirement = requirements[index]
      let (over, under, _) = symbols(of: index)
      var equation = requirement.expression
      tableau.isFrozen[over] = requirement.above == Requirement.required
      tableau.isFrozen[under] = requirement.below == Requirement.required
      if !tableau.isFrozen[over] || explains {
        equation.terms.append(.init(symbol: over, coefficient: -1))
      }
      if !tableau.isFrozen[under] { equation.terms.append(.init(symbol: under, coefficient: 1)) }
      if let newVariable {
        definitions.defineNew(newVariable, as: equation.solved(for: newVariable))
      } else {
        let (expanded, visited) = definitions.expand(equation, through: tableau)
        // These terms are sorted and kept, which costs more than a pass.
        try interrupt(2 * visited + 6 * expanded.terms.count)
        try insert(expanded, of: index)
      }
    }
  }

  private mutating func insert(_ expanded: Expression, of index: Int) throws {
    var equation = expanded
    if !explains { equation.terms.removeAll { tableau.isFrozen[$0.symbol] } }
    let (over, under, artificial) = symbols(of: index)
    if let variable = equation.terms.last(where: { $0.symbol < variableCount })?.symbol {
      return definitions.defineKnown(variable, as: equation.solved(for: variable))
    }
    if !tableau.isFrozen[over], equation.constant >= 0 {
      return tableau.insert(equation.solved(for: over), for: over)
    }
    if !tableau.isFrozen[under], equation.constant <= 0 {
      return tableau.insert(equation.solved(for: under), for: under)
    }

    // The present point breaks the requirement. An artificial symbol measures by how much, and must
    // be brought to 0.
    tableau.insert(equation.constant < 0 ? equation * -1 : equation, for: artificial)
    try tableau.minimize([.init(symbol: artificial, coefficient: 1)], interrupt: interrupt)
    if let shortfall = tableau.row(of: artificial), shortfall.constant > 10 * Tableau.tolerance {
      // The row is a sum of requirements that no point can satisfy, and its symbols tell which
      // (Farkas' lemma).
      throw Failure.conflict(
        Set(shortfall.terms.map { ($0.symbol - variableCount) / 3 } + [index]).sorted())
    }
    try tableau.retire(artificial, interrupt: interrupt)
  }

  private mutating func optimize() throws -> Solution {
    var errors: [(symbol: Int, priority: Double, settlesTies: Bool)] = []
    for (index, requirement) in requirements.enumerated() {
      let (over, under, _) = symbols(of: index)
      if requirement.above.isNormal {
        errors.append((over, requirement.above, requirement.settlesTies))
      }
      if requirement.below.isNormal {
        errors.append((under, requirement.below, requirement.settlesTies))
      }
    }
    for (_, level) in Dictionary(grouping: errors, by: \.priority).sorted(by: { $0.key > $1.key }) {
      try settle(level.map(\.symbol))
    }
    for error in errors where error.settlesTies { try settle([error.symbol]) }
    let open = tableau
    for error in errors where !error.settlesTies { try settle([error.symbol]) }

    let zeros = [Double](repeating: 0, count: symbolCount)
    let values = definitions.evaluate(parameters: zeros, tableau: tableau)
    guard values.allSatisfy(\.isFinite) else { throw Failure.unstable }
    let one = definitions.evaluate(parameters: zeros, tableau: open)
    let another = try anotherSolution(open)
    return Solution(
      values: values, ambiguous: values.indices.filter { abs(one[$0] - another[$0]) > 1e-4 })
  }

  private mutating func settle(_ errors: [Int]) throws {
    let objective = errors.filter { !tableau.isFrozen[$0] }.map {
      Expression.Term(symbol: $0, coefficient: 1)
    }
    guard !objective.isEmpty else { return }
    for symbol in try tableau.minimize(objective, interrupt: interrupt) {
      tableau.isFrozen[symbol] = true
    }
  }

  /// Pushes every symbol that is still free to rise. The solution is unique exactly if none can.
  ///
  /// Each is pushed by another amount, so that two pushes do not cancel in a variable.
  private func anotherSolution(_ open: Tableau) throws -> [Double] {
    func push(_ symbol: Int) -> Double {
      1 + (Double(symbol) * 0.618033988749895).truncatingRemainder(dividingBy: 1)
    }
    var tableau = open
    var parameters = [Double](repeating: 0, count: symbolCount)
    for variable in 0..<variableCount where !definitions.isDefined(variable) {
      parameters[variable] = push(variable)
    }
    let free = requirements.indices.flatMap { [symbols(of: $0).over, symbols(of: $0).under] }
      .filter { !open.isFrozen[$0] && open.row(of: $0) == nil }
    try tableau.minimize(
      free.map { .init(symbol: $0, coefficient: -push($0)) }, interrupt: interrupt
    ) {
      parameters[$0] = push($0)
    }
    return definitions.evaluate(parameters: parameters, tableau: tableau)
  }
}
