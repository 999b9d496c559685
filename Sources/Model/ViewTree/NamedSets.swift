/// The image and colour sets of the asset catalogs that a scene can see.
package protocol NamedSets: Sendable {
  /// The path of an image set's folder, from the scene's.
  func imageSet(named name: String) -> String?
  /// The colour of a colour set, with its dark value.
  func color(named name: String) throws(RenderError) -> Color?
  /// The folders in which catalogs are looked for.
  var folders: [String] { get }
  /// The files that have been read to answer so far.
  var filesRead: [String] { get }
}
