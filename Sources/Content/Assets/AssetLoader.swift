import Budgeting
import Catalogs
import Codecs
import Fetching
import FileAccess
import FoundationEssentials
import Pixels
import SVGReading
import Subprocesses
import ViewTree

/// Turns the names in one scene into bytes, and charges them to a budget.
package struct AssetLoader: Sendable {
  /// An asset, and its share of the budget.
  struct Loaded: Sendable {
    let asset: Asset
    let lease: MemoryBudget.Lease
  }

  let limits: Limits
  let launcher: any Launcher
  private let provider: any AssetProvider
  private let downloads: Downloads?
  private let origin: Scene.Source?

  package init(
    provider: any AssetProvider, downloads: Downloads?, origin: Scene.Source?, limits: Limits,
    launcher: any Launcher = LocalLauncher()
  ) {
    self.launcher = launcher
    self.downloads = downloads
    self.provider = provider
    self.origin = origin
    self.limits = limits
  }

  /// Reads fonts that are to be kept, at no render's cost.
  package func fonts(_ names: [String]) throws(RenderError) -> [NamedBytes] {
    try names.map { name throws(RenderError) in
      (name.assetName, try reading("font", name) { try load(name, budget: .unlimited) }.asset.bytes)
    }
  }

  /// Reads what an `.imageset` folder says of its files.
  package func imageSet(_ folder: String, budget: Budget) throws(RenderError) -> ImageSet {
    try reading("image set", folder) {
      let contents = try load(folder + "/Contents.json", budget: budget).asset.bytes
      try budget.spend(100 * Double(contents.buffer.count), on: .decoding)
      return try ImageSet(contents)
    }
  }

  /// The image of a symbol set's template, as a `data:` URI.
  package func symbol(inTemplate name: String, budget: Budget) throws(RenderError) -> String {
    try reading("symbol", name) {
      let file = try load(name, budget: budget).asset.bytes
      return try SymbolDrawing(template: file, limits: limits, budget: budget).dataURI
    }
  }

  /// The same for the likeness of a system symbol.
  package func likeness(of symbol: SystemSymbol, budget: Budget) throws(RenderError) -> String {
    try reading("icon", symbol.icon) {
      try SymbolDrawing(symbol, limits: limits, budget: budget).dataURI
    }
  }

  package func lookUpTable(_ name: String, budget: Budget) throws(RenderError) -> LookUpTable {
    try reading("LUT", name) {
      let loaded = try load(name, budget: budget)
      return try LookUpTable(loaded.asset.bytes, limits: limits, budget: budget)
    }
  }

  func load(_ name: String, leavingOpen: AssetRequest.Streamed? = nil, budget: Budget) throws
    -> Loaded
  {
    try budget.checkDeadline()
    let request = AssetRequest(
      name: name, sceneDirectory: origin?.directory, byteLimit: limits.offscreenBytes,
      deadline: budget.deadline, leftOpen: leavingOpen, isFromSceneFile: origin?.path != nil)
    var asset =
      try name.isDataURI
      ? Asset(FileBytes(dataURI: name), identity: nil)
      : downloads?.asset(named: name) ?? provider.asset(for: request)
    if let file = asset.bytes.file {
      asset = Asset(streaming: file, as: leavingOpen, identity: asset.identity) ?? asset
    }
    try budget.spend(20_000 + Double(asset.bytes.buffer.count) / 8, on: .decoding)
    return Loaded(asset: asset, lease: try budget.lease(Double(asset.bytes.buffer.count)))
  }
}

/// Names the asset in whatever goes wrong.
func reading<Value>(
  _ kind: String, _ name: String, at place: String? = nil, _ body: () throws -> Value
) throws(RenderError) -> Value {
  do {
    return try body()
  } catch {
    let cause = RenderError(error)
    if cause.kind == .deadline || cause.blamesMachine { throw cause }
    let message = "cannot read the \(kind) \(name.assetName): \(cause)"
    throw RenderError(
      cause.kind == .limit || cause.isMissingAsset ? cause.kind : .asset, message, at: place)
  }
}

extension SymbolDrawing {
  fileprivate var dataURI: String { "data:image/svg+xml;base64," + Data(svg).base64EncodedString() }
}

extension String {
  /// How messages call an asset. A URL that has lost its scheme still has a secret query.
  package var assetName: String {
    if isDataURI { return "in the data: URI" }
    guard !isWebAddress, let query = utf8.firstIndex(of: UInt8(ascii: "?")) else { return quoted }
    return "\(self[..<query])…".quoted
  }
}
