/// Orders requirements so that as many as possible bring in exactly one new variable.
///
/// Such a requirement just defines that variable, at no cost, whatever order the caller wrote them
/// in. Equalities go first, since they define a variable with the fewest new symbols.
func insertionOrder(of requirements: [Requirement], variableCount: Int) -> [(
  index: Int, newVariable: Int?
)] {
  var users = [[Int]](repeating: [], count: variableCount)
  var unknowns = requirements.map(\.expression.terms.count)
  var isKnown = [Bool](repeating: false, count: variableCount)
  var isPlaced = [Bool](repeating: false, count: requirements.count)
  var ready: [ArraySlice<Int>] = [[], [], []]
  func tier(_ index: Int) -> Int {
    requirements[index].isRequiredEquality ? 0 : requirements[index].isInequality ? 2 : 1
  }
  for (index, requirement) in requirements.enumerated() {
    for term in requirement.expression.terms { users[term.symbol].append(index) }
    if unknowns[index] == 1 { ready[tier(index)].append(index) }
  }

  var order: [(index: Int, newVariable: Int?)] = []
  var fallback = requirements.indices[...]
  while let index = ready[0].popFirst() ?? ready[1].popFirst() ?? ready[2].popFirst()
    ?? fallback.popFirst()
  {
    guard unknowns[index] > 0 else { continue }
    var newVariable: Int?
    for term in requirements[index].expression.terms where !isKnown[term.symbol] {
      isKnown[term.symbol] = true
      newVariable = term.symbol
      for user in users[term.symbol] {
        unknowns[user] -= 1
        if unknowns[user] == 1 { ready[tier(user)].append(user) }
      }
    }
    isPlaced[index] = true
    order.append((index, newVariable))
  }
  // Bounds on a variable that stands alone come next. After a long row, each might have to undo a
  // part of it.
  let alone = Set(
    order.filter { requirements[$0.index].expression.terms.count == 1 }.map(\.newVariable))
  func rank(_ index: Int) -> Int {
    let terms = requirements[index].expression.terms
    return tier(index) == 2 && terms.count == 1 && alone.contains(terms[0].symbol)
      ? -1 : tier(index)
  }
  let rest = requirements.indices.filter { !isPlaced[$0] }
  return order + (-1...2).flatMap { wanted in rest.filter { rank($0) == wanted }.map { ($0, nil) } }
}
