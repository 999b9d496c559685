import Likenesses
import ViewTree

extension ViewReader {
  mutating func readSwitch() {
    wear(
      SwitchLikeness(
        isOn: element.flag("on") == true, onColor: color("onTintColor"),
        thumbColor: color("thumbTintColor"), isWide: project.canvas.isAtLeast(iOS: 26)))
    dimIfDisabled()
    followDirection()
  }

  mutating func readSlider() {
    let least = element.number("minValue") ?? 0
    let share =
      ((element.number("value") ?? 0) - least) / ((element.number("maxValue") ?? 1) - least)
    wear(
      SliderLikeness(
        share: share, fillColor: color("minimumTrackTintColor") ?? tint,
        trackColor: color("maximumTrackTintColor"),
        thumbColor: color("thumbTintColor"), isWide: project.canvas.isAtLeast(iOS: 26)))
    dimIfDisabled()
    followDirection()
  }

  mutating func readSearchBar() {
    let isMinimal = element["searchBarStyle"] == "minimal"
    let own = color("barTintColor") ?? color("backgroundColor")
    view.backgroundColor = own ?? (isMinimal ? .clear : .system("systemBackground"))
    if element["barStyle"]?.hasPrefix("black") == true { view.overrideUserInterfaceStyle = .dark }
    var search = SearchLikeness(
      text: element.string("text"), placeholder: element.string("placeholder"),
      cancelColor: element.flag("showsCancelButton") == true ? tint : nil)
    if !project.canvas.isAtLeast(iOS: 11) { search.height = 44 }
    wear(search)
  }

  mutating func readProgressView() {
    var progress = ProgressLikeness(
      share: element.number("progress") ?? 0, isBar: element["progressViewStyle"] == "bar",
      fillColor: color("progressTintColor") ?? tint, trackColor: color("trackTintColor"))
    if !project.canvas.isAtLeast(iOS: 14) { progress.height = 2 }
    wear(progress)
    followDirection()
  }

  mutating func readSegmentedControl() {
    var segments = SegmentsLikeness(
      titles: element.list("segments").map { $0.string("title") ?? " " },
      selected: element.number("selectedSegmentIndex").map(Int.init(saturating:)),
      isEven: element.flag("apportionsSegmentWidthsByContent") != true,
      backgroundColor: color("backgroundColor"),
      selectedColor: color("selectedSegmentTintColor"))
    if !project.canvas.isAtLeast(iOS: 13) { segments.height = 28 }
    wear(segments)
    dimIfDisabled()
  }

  mutating func readActivityIndicator() {
    let style = element["style"] ?? ""
    let isShown = element.flag("animating") == true || element.flag("hidesWhenStopped") != true
    let ink = color("color") ?? (style.hasPrefix("white") ? .white : .system("systemGray"))
    wear(
      SpinnerLikeness(isLarge: style.lowercased().hasSuffix("large"), color: isShown ? ink : nil))
  }

  mutating func readPageControl() {
    var pages = PagesLikeness(
      count: Int(saturating: element.number("numberOfPages") ?? 0),
      current: Int(saturating: element.number("currentPage") ?? 0),
      color: color("pageIndicatorTintColor"), currentColor: color("currentPageIndicatorTintColor"))
    pages.isPadded = project.canvas.isAtLeast(iOS: 14)
    wear(pages)
    if element.flag("hidesForSinglePage") == true, element.number("numberOfPages") == 1 {
      view.alpha = 0
    }
  }

  mutating func wear(_ likeness: some Likeness) { likeness.dress(&view) }

  /// The likenesses run from the left.
  private mutating func followDirection() {
    guard isRightToLeft else { return }
    view.transform = .scale(-1, 1)
    view.ownLayout.alignmentRectInsets = view.ownLayout.alignmentRectInsets.mirrored
  }

  private mutating func dimIfDisabled() {
    if element.flag("enabled") == false { view.alpha /= 2 }
  }
}
