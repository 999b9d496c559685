import Likenesses

open class UIPageControl: UIControl {
  open var numberOfPages = 0 { didSet { contentDidChange() } }
  open var currentPage = 0 { didSet { setNeedsDisplay() } }
  open var hidesForSinglePage = false { didSet { contentDidChange() } }
  open var pageIndicatorTintColor: UIColor? { didSet { setNeedsDisplay() } }
  open var currentPageIndicatorTintColor: UIColor? { didSet { setNeedsDisplay() } }

  override var likeness: (any Likeness)? {
    PagesLikeness(
      count: hidesForSinglePage && numberOfPages == 1 ? 0 : numberOfPages, current: currentPage,
      color: pageIndicatorTintColor?.value,
      currentColor: currentPageIndicatorTintColor?.value)
  }
}
