import Cassowary
import Testing

struct SolverTests {
  private let x = Expression(variable: 0)
  private let y = Expression(variable: 1)

  private func equal(_ difference: Cassowary.Expression, at priority: Double = Requirement.required)
    -> Requirement
  {
    Requirement(difference, above: priority, below: priority)
  }

  private func notNegative(_ expression: Cassowary.Expression) -> Requirement {
    Requirement(expression, above: Requirement.free, below: Requirement.required)
  }

  @Test func simultaneousEquations() throws {
    let solution = try Solver.solve([equal(x + y - 10), equal(x - y * 2 - 1)], variableCount: 2)
    #expect(isClose(solution.values, [7, 3]))
    #expect(solution.ambiguous == [])
  }

  /// With weights, a hundred wishes at 749 would outvote the one at 750.
  @Test func higherPriorityWinsOutright() throws {
    let many = Array(repeating: equal(x - 1, at: 749), count: 100)
    #expect(try Solver.solve(many + [equal(x - 5, at: 750)], variableCount: 1).values == [5])
  }

  @Test func wishComesAsNearAsAnInequalityAllows() throws {
    let requirements = [notNegative(y - x - 20), equal(y - 50), equal(x - 100, at: 1)]
    #expect(isClose(try Solver.solve(requirements, variableCount: 2).values, [30, 50]))
  }

  @Test func conflictNamesJustItsRequirements() {
    let requirements = [
      notNegative(x - 10), equal(Expression(variable: 2) - 4), equal(y - x), equal(y - 3),
    ]
    let failure = #expect(throws: Solver.Failure.self) {
      try Solver.solve(requirements, variableCount: 3)
    }
    guard case .conflict(let indices) = failure else {
      return #expect(Bool(false), "\(failure.debugDescription)")
    }
    #expect(indices == [0, 2, 3])
  }

  @Test func variableThatIsOnlyBoundedIsAmbiguous() throws {
    #expect(
      try Solver.solve([equal(x - 1), notNegative(y - x)], variableCount: 2).ambiguous == [1])
  }

  /// The sum of distances is least at the median.
  @Test(arguments: 0..<20)
  func equalWishesMeetAtTheirMedian(seed: Int) throws {
    var random = Random(seed: seed)
    let targets = (0..<2 * random.whole(1...6) + 1).map { _ in random.number(-100...100) }
    let solution = try Solver.solve(targets.map { equal(x - $0, at: 500) }, variableCount: 1)
    #expect(isClose(solution.values, [targets.sorted()[targets.count / 2]]))
  }
}
