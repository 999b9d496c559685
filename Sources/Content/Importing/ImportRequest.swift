import Catalogs
import ViewTree

/// What is wanted of a xib or a storyboard.
package struct ImportRequest: Sendable {
  /// An id, an identifier or a class. The default is the initial controller, or the first view.
  package var root: String?
  /// Without a device, the size classes and margins are those that Xcode showed.
  package var traits: Traits
  package var strings = StringTable()
  package var catalogs: CatalogIndex?
  /// Whether the caller says what bars cover, so that Xcode's simulated ones are left out.
  package var statesSafeArea = false
  /// Whether a view that is smaller than a screen keeps its own size on a device, as a cell does.
  package var fitsSmallViews = false

  package init(root: String?, traits: Traits, catalogs: CatalogIndex?) {
    (self.root, self.traits, self.catalogs) = (root, traits, catalogs)
  }
}
