import Catalogs
import FileAccess
import Hosting
import Importing
import ViewTree

/// A xib, which is read as it is and not compiled.
@MainActor @preconcurrency open class UINib: NSObject {
  public enum OptionsKey: Sendable { case externalObjects }

  private let name: String
  private let bundle: Bundle?

  public init(nibName name: String, bundle: Bundle?) { (self.name, self.bundle) = (name, bundle) }

  @discardableResult open func instantiate(withOwner owner: Any?, options: [OptionsKey: Any]? = nil)
    -> [Any]
  {
    InterfaceFile.lendObjects(in: name + ".xib", of: nil, bundle: bundle) {
      NibLoader(owner: owner as? NSObject).load($0)
    } ?? []
  }
}

extension Bundle {
  @MainActor @preconcurrency @discardableResult
  public func loadNibNamed(_ name: String, owner: Any?, options: [UINib.OptionsKey: Any]? = nil)
    -> [Any]?
  {
    UINib(nibName: name, bundle: self).instantiate(withOwner: owner)
  }
}

extension InterfaceFile {
  /// UIKit would end the program where this reports.
  static func lendObjects<Result>(
    in name: String, of identifier: String?, bundle: Bundle?, _ body: ([NibObject]) -> Result
  ) -> Result? {
    Host.attempt { _ in
      guard let path = Resources.file(named: name, in: bundle) else {
        throw RenderError(
          .asset, "there is no file named \(name.quoted); give its folder to UIHost.addResources")
      }
      let settings = Host.settings
      do throws(RenderError) {
        let limits = settings.renderer.limits
        var request = ImportRequest(
          root: identifier, traits: settings.traits, catalogs: Resources.index(for: bundle))
        request.strings = try StringTable(translating: path, for: settings.traits, limits: limits)
        return try InterfaceFile(FileBytes(contentsOf: path), limits: limits).withObjects(
          for: request, body)
      } catch {
        throw RenderError(error.kind, "\(path): \(error)")
      }
    }
  }
}
