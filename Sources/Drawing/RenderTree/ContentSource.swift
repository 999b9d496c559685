import Pixels
import Typesetting
import ViewTree

/// What the resolver needs to know of a scene's files.
package protocol ContentSource {
  /// Opens an image.
  func facts(ofImage source: String) throws(RenderError) -> ImageFacts
  /// Opens a video, or an image in its place.
  func facts(of video: Image.Video) throws(RenderError) -> ImageFacts
  /// The views of an image that is a tree, at a second of its file.
  func tree(ofImage source: String, at time: Double) throws(RenderError) -> ImageTree
  /// Reads the file of a `lut` filter.
  func lookUpTable(_ source: String) throws(RenderError) -> LookUpTable
  /// Lays text out in a box. Glyphs far outside `visible` may be left out.
  func marks(of text: Text, in size: Size, visible: Rect) throws(RenderError) -> TextMarks
}

/// One moment of an image that is made of views.
package struct ImageTree {
  let root: View
  /// What has its fonts.
  let content: any ContentSource
  let warnings: [String]

  package init(_ root: View, content: any ContentSource, warnings: [String]) {
    (self.root, self.content, self.warnings) = (root, content, warnings)
  }
}

extension ContentSource {
  /// Opens a view's image, or else its placeholder. `lack` then says why.
  package func open(_ image: Image) throws(RenderError) -> (
    source: String, facts: ImageFacts, lack: String?
  ) {
    var lack = "the view has no image"
    do {
      if let video = image.video { return (video.file, try facts(of: video), nil) }
      if !image.source.isEmpty { return (image.source, try facts(ofImage: image.source), nil) }
    } catch {
      guard error.isMissingAsset, image.placeholder != nil else { throw error }
      lack = error.diagnostic.message
    }
    let placeholder = image.placeholder ?? ""
    return (placeholder, try facts(ofImage: placeholder), lack)
  }
}
