import Hosting

/// Takes the place of Foundation's, which knows neither `UIHost.locale` nor the app's folders.
// swift-format-ignore: AlwaysUseLowerCamelCase
public func NSLocalizedString(
  _ key: String, tableName: String? = nil, bundle: Bundle = .main, value: String = "",
  comment: String
) -> String {
  Resources.strings(inTable: tableName ?? "Localizable", bundle: bundle)[key]
    ?? (value.isEmpty ? key : value)
}
