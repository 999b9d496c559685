import Fetching
import Options
import Typesetting

extension Renderer {
  /// Loads the fonts in and below a folder, once. Every scene then sees them as its own.
  public mutating func addFonts(inFolder folder: String) throws(RenderError) {
    fonts = try fonts.adding(FontLibrary.files(in: folder))
  }

  /// Lets scenes name assets by http and https URLs that lie under some prefixes, in place of any
  /// that were allowed before. Each redirect must lie under one too.
  ///
  /// - Parameters:
  ///   - prefixes: URLs such as `https://cdn.example.com/photos/`.
  ///   - cacheBytes: The most memory that replies may keep, where their headers allow it.
  public mutating func allowURLs(under prefixes: [String], cacheBytes: Int = 64 << 20)
    throws(RenderError)
  {
    guard !prefixes.isEmpty else {
      urls = nil
      return
    }
    urls = LocalURLSource(try Fetcher(allowing: prefixes, cacheBytes: cacheBytes), limits: limits)
  }
}
