extension UIView {
  /// The keys that runtime attributes and observers commonly name.
  static let keys: Void = {
    MemberTable.add(key: "layer", get: { (view: UIView) in view.layer }, set: nil)
    MemberTable.add("frame", \UIView.frame)
    MemberTable.add("bounds", \UIView.bounds)
    MemberTable.add("center", \UIView.center)
    MemberTable.add("transform", \UIView.transform)
    MemberTable.add("alpha", \UIView.alpha)
    MemberTable.add("isHidden", \UIView.isHidden)
    MemberTable.add("clipsToBounds", \UIView.clipsToBounds)
    MemberTable.add("backgroundColor", \UIView.backgroundColor)
    MemberTable.add("tintColor", \UIView.tintColor)
    MemberTable.add("tag", \UIView.tag)
    MemberTable.add("accessibilityIdentifier", \UIView.accessibilityIdentifier)
    MemberTable.add("contentOffset", \UIScrollView.contentOffset)
    MemberTable.add("contentSize", \UIScrollView.contentSize)
    MemberTable.add("contentInset", \UIScrollView.contentInset)
    MemberTable.add("text", \UILabel.text)
    MemberTable.add("font", \UILabel.font)
    MemberTable.add("textColor", \UILabel.textColor)
    MemberTable.add("numberOfLines", \UILabel.numberOfLines)
    MemberTable.add("adjustsFontSizeToFitWidth", \UILabel.adjustsFontSizeToFitWidth)
    MemberTable.add("minimumScaleFactor", \UILabel.minimumScaleFactor)
    MemberTable.add("image", \UIImageView.image)
    MemberTable.add(key: "titleLabel", get: { (button: UIButton) in button.titleLabel }, set: nil)
  }()
}

extension UIColor: HasBlank {
  package static var blank: Any { clear }
}

extension UIFont: HasBlank {
  package static var blank: Any { systemFont(ofSize: systemFontSize) }
}
