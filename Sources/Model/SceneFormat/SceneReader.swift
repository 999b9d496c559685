import CJSON
import ViewTree
import WorkerThreads

/// Turns a scene file into a `Scene`, by the property tables. After it, no other code meets a
/// spelling or a missing key.
package final class SceneReader {
  /// What is counted against the limits.
  struct Counts {
    var views = 0
    var parts = 0
  }

  var warnings = ReadingWarnings()
  let sets: (any NamedSets)?
  private let limits: Limits
  private let top: JSON
  private let ahead: ReadAhead?
  /// Without `root`, the top level is both the scene and its root view.
  private let isRootBare: Bool
  /// Each table has the row of each of the file's distinct keys.
  private var rowsByTable: [ObjectIdentifier: [Int?]] = [:]
  private let viewRows: [Int?]
  private(set) var counts: Counts
  private var depth = 0
  private var deepest = 0

  /// Reads UTF-8 text. `name` is what messages call the file.
  package static func read(
    _ file: UnsafeRawBufferPointer, name: String?, limits: Limits, sets: (any NamedSets)? = nil
  ) throws(RenderError) -> Scene {
    let readsAhead = file.count >= ReadAhead.leastBytes && Workers.available > 1
    let ahead = readsAhead ? ReadAhead(limits: limits, sets: sets) : nil
    return try read(file, name: name, limits: limits, sets: sets, ahead: ahead)
  }

  static func read(
    _ file: UnsafeRawBufferPointer, name: String?, limits: Limits, sets: (any NamedSets)?,
    ahead: ReadAhead?
  ) throws(RenderError) -> Scene {
    do throws(RenderError) {
      guard file.count <= limits.sceneBytes else { throw limits.sceneTooLarge }
      return try JSON.parse(file, limits: limits, ahead: ahead) { top throws(RenderError) in
        let reader = SceneReader(top, limits: limits, sets: sets, ahead: ahead)
        var scene = try DeepStack(levels: top.deepestNesting / 2).run(reader.scene)
        scene.source.name = name
        scene.source.sets = sets
        scene.source.warnings = reader.warnings.all.map { $0.inFile(name) }
        return scene
      }
    } catch {
      throw error.located(file: name)
    }
  }

  init(
    _ top: JSON, limits: Limits, sets: (any NamedSets)?, counts: Counts = Counts(),
    ahead: ReadAhead? = nil
  ) {
    self.ahead = ahead
    self.sets = sets
    self.counts = counts
    self.top = top
    self.limits = limits
    isRootBare = top.member("root") == nil
    viewRows = top.allKeys.map(View.table.position)
  }

  private func scene() throws(RenderError) -> Scene {
    guard top.kind == .object else { throw top.failure("expected an object: a scene or a view") }
    var scene = Scene(root: View())
    try fill(&scene, from: top, by: Scene.table, rows: rows(of: Scene.table)) { unknown in
      if !isRootBare { warnings.addUnknownKey(unknown, among: Scene.table.names) }
    }
    if isRootBare { scene.root = try view(top) }
    let expandingRows = ["items", "hiddenUnless"].map(View.table.position)
    scene.asRead = (deepest, mayNeedExpanding: viewRows.contains(where: expandingRows.contains))
    return scene
  }

  var isAtRootWithoutWindow: Bool { depth == 1 && top.member("size") == nil }

  func view(_ object: JSON) throws(RenderError) -> View {
    var view = View()
    counts.views += 1
    try fill(&view, from: object)
    return view
  }

  func views(_ list: JSON) throws(RenderError) -> [View] {
    guard list.kind == .array else { throw list.expected("a list of views") }
    counts.views += list.count
    try limits.check(views: counts.views, depth: depth)
    var items = list.children
    var views = takeViewsReadAhead(of: list, from: &items)
    views.reserveCapacity(list.count)
    try append(items, to: &views)
    return views
  }

  /// Reads views whose superview is not known yet, and gives the levels of the deepest.
  func readSubviews(_ items: JSON.Children, into views: inout [View]) throws(RenderError) -> Int {
    depth = 1
    try append(items, to: &views)
    return deepest - depth
  }

  /// Views that pass a limit are left to be read again, since that gives the error its place.
  private func takeViewsReadAhead(of list: JSON, from items: inout JSON.Children) -> [View] {
    guard let start = ahead?.takeStart(of: list), depth + start.levels <= limits.depth,
      counts.views + start.counts.views <= limits.views,
      counts.parts + start.counts.parts <= limits.sceneParts
    else { return [] }
    counts.views += start.counts.views
    counts.parts += start.counts.parts
    deepest = max(deepest, depth + start.levels)
    items.upcoming = JSON(tape: list.tape, index: start.next)
    items.remaining -= start.views.count
    ahead?.usedCount += start.views.count
    return start.views
  }

  /// Subviews are filled where they lie, because a view is large to move.
  private func append(_ items: JSON.Children, to views: inout [View]) throws(RenderError) {
    for item in items {
      views.append(View())
      try fill(&views[views.count - 1], from: item)
    }
  }

  func path(_ data: JSON) throws(RenderError) -> Path {
    let path = try data.path(stoppingPast: limits.sceneParts - counts.parts)
    try count(parts: path.segments.count, at: data)
    return path
  }

  func count(parts: Int, at value: JSON) throws(RenderError) {
    counts.parts += parts
    if counts.parts > limits.sceneParts { throw limits.tooManyParts.located(at: value.place) }
  }

  private func fill(_ view: inout View, from object: JSON) throws(RenderError) {
    guard object.kind == .object else { throw object.expected("a view, which is an object") }
    depth += 1
    deepest = max(deepest, depth)
    defer { depth -= 1 }
    try limits.check(views: counts.views, depth: depth)
    try fill(&view, from: object, by: View.table, rows: viewRows) { unknown in
      let isRoot = depth == 1
      if isRoot, isRootBare, Scene.table.position(of: unknown.key) != nil { return }
      warnings.addUnknownKey(unknown, among: View.table.names + (isRoot ? ["root"] : []))
    }
    view.setAsideStylesWithoutContent(keepsEmptyText: object.member("attributedtext") != nil)
  }

  /// Reads an object that is neither the scene nor a view.
  func fill<Owner>(_ owner: inout Owner, from object: JSON, by table: Table<Owner>)
    throws(RenderError)
  {
    guard object.kind == .object else {
      throw object.expected("an object with " + table.names.joined(separator: ", "))
    }
    let rows = rows(of: table)
    for required in table.requiredRows {
      let isGiven = object.children.contains { $0.kind != .null && rows[$0.keyIndex] == required }
      if !isGiven, let message = table.rows[required].messageIfMissing {
        throw object.failure(message)
      }
    }
    try fill(&owner, from: object, by: table, rows: rows) {
      warnings.addUnknownKey($0, among: table.names)
    }
    if let fault = table.rule?(owner) { try value(object).report(fault) }
  }

  func value(_ json: JSON) -> SceneValue { SceneValue(json: json, reader: self) }

  private func rows<Owner>(of table: Table<Owner>) -> [Int?] {
    if let known = rowsByTable[ObjectIdentifier(table)] { return known }
    let rows = top.allKeys.map(table.position)
    rowsByTable[ObjectIdentifier(table)] = rows
    return rows
  }

  private func fill<Owner>(
    _ owner: inout Owner, from object: JSON, by table: Table<Owner>, rows: [Int?],
    onUnknownKey: (JSON) -> Void
  ) throws(RenderError) {
    let readings = table.readings
    try OrderedMembers.withRoom(for: min(object.count, readings.count)) {
      members throws(RenderError) in
      for value in object.children where value.kind != .null {
        guard let row = rows[value.keyIndex] else {
          onUnknownKey(value)
          continue
        }
        if members.insert(value, row: row) { continue }
        warnings.add(
          "\(table.rows[row].name.quoted) is given twice; the last one counts", at: value)
      }
      for index in 0..<members.count {
        try readings[members[index].row].read(&owner, value(members[index].value))
      }
    }
  }
}
