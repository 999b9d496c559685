public enum UIKeyboardType: Sendable {
  case `default`, asciiCapable, numbersAndPunctuation, URL, numberPad, phonePad, namePhonePad,
    emailAddress, decimalPad, twitter, webSearch
  case asciiCapableNumberPad
}
public enum UIReturnKeyType: Sendable {
  case `default`, go, google, join, next, route, search, send, yahoo, done, emergencyCall,
    `continue`
}
public enum UIKeyboardAppearance: Sendable { case `default`, dark, light }
public enum UITextAutocapitalizationType: Sendable { case none, words, sentences, allCharacters }
public enum UITextAutocorrectionType: Sendable { case `default`, no, yes }
public enum UITextSpellCheckingType: Sendable { case `default`, no, yes }
public enum UITextContentType: Sendable {
  case name, givenName, familyName, nickname, username, password, newPassword, oneTimeCode,
    emailAddress, telephoneNumber, URL, postalCode
}

/// What a keyboard would be told.
public struct InputTraits {
  var keyboardType = UIKeyboardType.default
  var returnKeyType = UIReturnKeyType.default
  var keyboardAppearance = UIKeyboardAppearance.default
  var autocapitalizationType = UITextAutocapitalizationType.sentences
  var autocorrectionType = UITextAutocorrectionType.default
  var spellCheckingType = UITextSpellCheckingType.default
  var textContentType: UITextContentType?
  var enablesReturnKeyAutomatically = false
  var inputView, inputAccessoryView: UIView?
  var selectedTextRange: UITextRange?
}

// There is no caret, so all positions are one.
open class UITextPosition: NSObject {}

open class UITextRange: NSObject {
  open var start: UITextPosition { UITextPosition() }
  open var end: UITextPosition { start }
  open var isEmpty: Bool { true }
}

@MainActor @preconcurrency public protocol UITextInputTraits: AnyObject {
  var _inputTraits: InputTraits { get set }
}

extension UITextInputTraits {
  public var beginningOfDocument: UITextPosition { UITextPosition() }
  public var endOfDocument: UITextPosition { UITextPosition() }
  public func textRange(from start: UITextPosition, to end: UITextPosition) -> UITextRange? {
    UITextRange()
  }
  public func position(from position: UITextPosition, offset: Int) -> UITextPosition? { position }
  public func offset(from start: UITextPosition, to end: UITextPosition) -> Int { 0 }

  public var selectedTextRange: UITextRange? {
    get { _inputTraits.selectedTextRange }
    set { _inputTraits.selectedTextRange = newValue }
  }
  public var keyboardType: UIKeyboardType {
    get { _inputTraits.keyboardType }
    set { _inputTraits.keyboardType = newValue }
  }
  public var returnKeyType: UIReturnKeyType {
    get { _inputTraits.returnKeyType }
    set { _inputTraits.returnKeyType = newValue }
  }
  public var keyboardAppearance: UIKeyboardAppearance {
    get { _inputTraits.keyboardAppearance }
    set { _inputTraits.keyboardAppearance = newValue }
  }
  public var autocapitalizationType: UITextAutocapitalizationType {
    get { _inputTraits.autocapitalizationType }
    set { _inputTraits.autocapitalizationType = newValue }
  }
  public var autocorrectionType: UITextAutocorrectionType {
    get { _inputTraits.autocorrectionType }
    set { _inputTraits.autocorrectionType = newValue }
  }
  public var spellCheckingType: UITextSpellCheckingType {
    get { _inputTraits.spellCheckingType }
    set { _inputTraits.spellCheckingType = newValue }
  }
  public var textContentType: UITextContentType! {
    get { _inputTraits.textContentType }
    set { _inputTraits.textContentType = newValue }
  }
  public var enablesReturnKeyAutomatically: Bool {
    get { _inputTraits.enablesReturnKeyAutomatically }
    set { _inputTraits.enablesReturnKeyAutomatically = newValue }
  }
  public var inputView: UIView? {
    get { _inputTraits.inputView }
    set { _inputTraits.inputView = newValue }
  }
  public var inputAccessoryView: UIView? {
    get { _inputTraits.inputAccessoryView }
    set { _inputTraits.inputAccessoryView = newValue }
  }
}

// Nothing is typed, so a delegate is never called. Each method is optional.
@MainActor @preconcurrency public protocol UITextFieldDelegate: NSObjectProtocol {}
@MainActor @preconcurrency public protocol UITextViewDelegate: UIScrollViewDelegate {}

extension UIResponder {
  public nonisolated static let keyboardWillShowNotification = Notification.Name(
    "UIKeyboardWillShowNotification")
  public nonisolated static let keyboardDidShowNotification = Notification.Name(
    "UIKeyboardDidShowNotification")
  public nonisolated static let keyboardWillHideNotification = Notification.Name(
    "UIKeyboardWillHideNotification")
  public nonisolated static let keyboardDidHideNotification = Notification.Name(
    "UIKeyboardDidHideNotification")
  public nonisolated static let keyboardWillChangeFrameNotification = Notification.Name(
    "UIKeyboardWillChangeFrameNotification")
  public nonisolated static let keyboardDidChangeFrameNotification = Notification.Name(
    "UIKeyboardDidChangeFrameNotification")
  public nonisolated static let keyboardFrameBeginUserInfoKey = "UIKeyboardFrameBeginUserInfoKey"
  public nonisolated static let keyboardFrameEndUserInfoKey = "UIKeyboardFrameEndUserInfoKey"
  public nonisolated static let keyboardAnimationDurationUserInfoKey =
    "UIKeyboardAnimationDurationUserInfoKey"
  public nonisolated static let keyboardAnimationCurveUserInfoKey =
    "UIKeyboardAnimationCurveUserInfoKey"
}
