import FileAccess
import FoundationEssentials
import ViewTree

/// The translations of one file into one language, from where Xcode keeps them: `de.lproj/Main.strings`,
/// or a string catalog, `Main.xcstrings`.
package struct StringTable: Sendable {
  package private(set) var strings: [String: String] = [:]
  /// The file that they come from. Nil if the language has none.
  package private(set) var path: String?

  private struct Catalog: Decodable {
    struct Entry: Decodable {
      let localizations: [String: Translation]?
    }

    struct Translation: Decodable {
      struct Unit: Decodable {
        let value: String?
      }

      let stringUnit: Unit?
      /// By `device` or `plural`, and then by a case of that.
      let variations: [String: [String: Translation]]?

      func text(for device: String) -> String? {
        let cases = variations?["device"] ?? variations?["plural"]
        return stringUnit?.value ?? (cases?[device] ?? cases?["other"])?.text(for: device)
      }
    }

    let strings: [String: Entry]
  }

  package init() {}

  /// Finds the table of a file such as `Base.lproj/Main.storyboard`.
  package init(translating file: String, for traits: Traits, limits: Limits) throws(RenderError) {
    guard traits.locale != nil else { return }
    let name = (file.pathSteps.last ?? "").withoutExtension
    let isLocalized = file.directory.realPath?.hasSuffix(".lproj") == true
    let folder = file.directory + (isLocalized ? "/.." : "")
    let languages = Folder.names(in: folder).filter {
      $0.hasSuffix(".lproj") && "\(folder)/\($0)/\(name).strings".realPath != nil
    }
    let own = traits.bestLanguage(among: languages.map(\.withoutExtension))
    let catalogs = [folder + "/mul.lproj", file.directory, folder].map { "\($0)/\(name).xcstrings" }
    path =
      (catalogs + [own.map { "\(folder)/\($0).lproj/\(name).strings" }]).compactMap { $0?.realPath }
      .first
    guard let path else { return }
    do throws(RenderError) {
      guard let bytes = try OpenFile(path).read(limit: limits.sceneBytes) else {
        throw limits.sceneTooLarge
      }
      strings =
        try path.hasSuffix(".strings")
        ? StringsParser.pairs(in: bytes) : Self.pairs(inCatalog: bytes, for: traits)
    } catch {
      throw error.located(file: path)
    }
  }

  private static func pairs(inCatalog bytes: FileBytes, for traits: Traits) throws(RenderError)
    -> [String: String]
  {
    defer { withExtendedLifetime(bytes) {} }
    guard let catalog = try? JSONDecoder().decode(Catalog.self, from: Data(bytes.buffer)) else {
      throw RenderError(.syntax, "expected a string catalog as Xcode writes it")
    }
    let languages = Set(catalog.strings.values.flatMap { ($0.localizations ?? [:]).keys })
    guard let language = traits.bestLanguage(among: Array(languages)) else { return [:] }
    let device = traits.device?.isTablet == true ? "ipad" : "iphone"
    return catalog.strings.compactMapValues { $0.localizations?[language]?.text(for: device) }
  }
}
