/// One value of a scene file, as the property tables see it.
///
/// The source knows the spellings and its own place. The tables know what each key means and may
/// hold.
package protocol ValueSource {
  /// The text, if the value is written as text.
  var literalString: String? { get }
  /// Whether the value is an object.
  var isObject: Bool { get }
  /// The object or list that holds the value.
  var parent: any ValueSource { get }
  /// Whether the value is the root view of a scene without a `size`.
  var isRootWithoutWindow: Bool { get }
  /// The image and colour sets that the scene may name.
  var sets: (any NamedSets)? { get }
  /// An object's member, by its folded name.
  func member(_ name: String) -> (any ValueSource)?
  /// The elements, if the value is a list. They are counted against the limits.
  func items() throws(RenderError) -> [any ValueSource]?
  /// The members with their keys, if the value is an object. They are counted against the limits.
  func entries() throws(RenderError) -> [(key: String, value: any ValueSource)]?
  /// Counts list items against the limits.
  func count(parts: Int) throws(RenderError)

  func number() throws(RenderError) -> Double
  func angle() throws(RenderError) -> Double
  func boolean() throws(RenderError) -> Bool
  func string() throws(RenderError) -> String
  func color() throws(RenderError) -> Color
  func path() throws(RenderError) -> Path
  func point() throws(RenderError) -> Point
  func size() throws(RenderError) -> Size
  func offset() throws(RenderError) -> Point
  func rect() throws(RenderError) -> Rect
  func insets() throws(RenderError) -> EdgeInsets
  func priorities() throws(RenderError) -> Layout.Priorities
  func transform() throws(RenderError) -> Transform
  /// An object of changes, in the order of their keys.
  func changes() throws(RenderError) -> [Scene.Change]
  /// The position of the value among some names.
  func choice(among names: [String]) throws(RenderError) -> Int

  /// Reads an object's members into `owner`, in the order of the table's rows.
  func fill<Owner>(_ owner: inout Owner, by table: Table<Owner>) throws(RenderError)
  /// Reads a view, and counts it against the limits.
  func view() throws(RenderError) -> View
  /// Reads a list of views, and counts them against the limits.
  func views() throws(RenderError) -> [View]

  /// An error at this value that shows what was found.
  func expected(_ what: String) -> RenderError
  /// An error at this value.
  func failure(_ message: String) -> RenderError
  /// Notes a warning at this value.
  func warn(_ message: String)
}

extension ValueSource {
  /// Throws or warns, at the member that the fault names.
  package func report(_ fault: Fault) throws(RenderError) {
    let value = fault.key.flatMap { member($0.foldedName) } ?? self
    if fault.isError { throw value.failure(fault.message) }
    value.warn(fault.message)
  }
}
