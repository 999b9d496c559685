import Likenesses

/// Its segments have titles, and no images.
open class UISegmentedControl: UIControl {
  public nonisolated static let noSegment = -1

  open var selectedSegmentIndex = noSegment { didSet { contentDidChange() } }
  open var selectedSegmentTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var apportionsSegmentWidthsByContent = false { didSet { contentDidChange() } }
  open var numberOfSegments: Int { titles.count }
  var titles: [String?] = [] { didSet { contentDidChange() } }

  public convenience init(items: [String]?) {
    self.init(frame: .zero)
    titles = items ?? []
    sizeToFit()
  }

  open func insertSegment(withTitle title: String?, at index: Int, animated: Bool) {
    titles.insert(title, at: index.clamped(to: 0...titles.count))
  }
  open func removeSegment(at index: Int, animated: Bool) {
    if titles.indices.contains(index) { titles.remove(at: index) }
  }
  open func removeAllSegments() { titles = [] }
  open func setTitle(_ title: String?, forSegmentAt index: Int) {
    if titles.indices.contains(index) { titles[index] = title }
  }
  open func titleForSegment(at index: Int) -> String? {
    titles.indices.contains(index) ? titles[index] : nil
  }

  override var likeness: (any Likeness)? {
    SegmentsLikeness(
      titles: titles.map { $0 ?? " " }, selected: selectedSegmentIndex,
      isEven: !apportionsSegmentWidthsByContent,
      backgroundColor: backgroundColor == nil ? nil : .clear,
      selectedColor: selectedSegmentTintColor?.value)
  }

  override func didInitialize() { layer.cornerRadius = 9 }
}
