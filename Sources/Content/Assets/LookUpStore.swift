import Budgeting
import Codecs
import Pixels
import ViewTree

/// The colour tables of one render context, each kept while frames use it.
package final class LookUpStore {
  private let loader: AssetLoader
  private var tables = GenerationalCache<Verbatim, LookUpTable>()

  package init(loader: AssetLoader) { self.loader = loader }

  /// Lets go of the tables that the frame did not use.
  package func sweep() { tables.sweep() }

  /// Reads a table when it is first needed.
  package func table(_ source: String, budget: Budget) throws(RenderError) -> LookUpTable {
    if let known = tables.use(source.verbatim) { return known }
    let table = try reading("LUT", source) {
      let loaded = try loader.load(source, budget: budget)
      return try LookUpTable(loaded.asset.bytes, limits: loader.limits, budget: budget)
    }
    tables.keep(table, for: source.verbatim)
    return table
  }
}
