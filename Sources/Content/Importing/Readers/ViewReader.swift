import Likenesses
import ViewTree

/// Turns one element into a view. This file has what all views share, and each kind of view has an
/// extension.
struct ViewReader {
  /// Who says where a view lies.
  enum Placing {
    case byItself, byParent
  }

  let element: Element
  let project: Project
  let names: ViewNames
  let tint: Color
  var view: View

  /// The controls that are not drawn, and only take the size that iOS gives them.
  private static let plainSizes = [
    "pickerView": Size(width: 320, height: 216), "datePicker": Size(width: 320, height: 216),
    "colorWell": Size(width: 28, height: 28),
  ]

  private static let masks: KeyValuePairs<String, AutoresizingMask> = [
    "flexibleMinX": .flexibleLeftMargin, "widthSizable": .flexibleWidth,
    "flexibleMaxX": .flexibleRightMargin, "flexibleMinY": .flexibleTopMargin,
    "heightSizable": .flexibleHeight, "flexibleMaxY": .flexibleBottomMargin,
  ]

  /// Reads the top of a tree, which its caller places.
  static func read(tree: Element, in project: Project, tint: Color) -> View {
    let names = ViewNames(in: tree, of: project.document)
    return read(tree, in: project, names: names, tint: tint, placing: .byParent)
  }

  private static func read(
    _ element: Element, in project: Project, names: ViewNames, tint: Color, placing: Placing
  ) -> View {
    var reader = ViewReader(
      element: element, project: project, names: names,
      tint: project.color(element.child("tintColor")) ?? tint, view: View(id: names[element]))
    reader.readLook()
    reader.readLayout()
    if reader.isRightToLeft, element.child("directionalLayoutMargins") != nil {
      reader.view.ownLayout.layoutMargins = reader.view.ownLayout.layoutMargins?.mirrored
    }
    reader.readKind()
    reader.readSubviews()
    if element.name == "stackView" { reader.adjustMembers() }
    reader.readConstraints()
    reader.readRuntimeAttributes()
    reader.readPlaceholderSize()
    if placing == .byItself { reader.readPlace() }
    if let id = element.id, names[element] == id { project.captions[id] = element.caption }
    return reader.view
  }

  func read(_ child: Element, placing: Placing) -> View {
    Self.read(child, in: project, names: names, tint: tint, placing: placing)
  }

  func color(_ key: String) -> Color? { project.color(element.child(key)) }

  /// Whether `leading` is on the right in the view's own layout.
  var isRightToLeft: Bool {
    view.ownLayout.layoutDirection.map { $0 == .rightToLeft } ?? project.canvas.isRightToLeft
  }

  var trailingSide: WritableKeyPath<EdgeInsets, Double> { isRightToLeft ? \.left : \.right }

  func part(_ name: String) -> String { view.part(name) }

  /// What a live view needs of it, which draws its own kind and holds its own subviews.
  mutating func readShell(isPlaced: Bool) {
    readLook()
    readLayout()
    if element.name == "stackView" { readStack() }
    if element.name == "label" { readLabel() }
    if isPlaced { readPlace() }
  }

  private mutating func readKind() {
    switch element.name {
    case "view", "tableViewCellContentView", "collectionViewCellContentView": break
    case "collectionReusableView": break
    case "scrollView":
      readScrolledFrames(element.list("subviews").filter(keepsFrame).compactMap(\.savedFrame))
    case "stackView": readStack()
    case "label": readLabel()
    case "textField": readTextField()
    case "textView": readTextView()
    case "imageView": readImageView()
    case "button": readButton()
    case "switch": readSwitch()
    case "slider": readSlider()
    case "progressView": readProgressView()
    case "segmentedControl": readSegmentedControl()
    case "activityIndicatorView": readActivityIndicator()
    case "pageControl": readPageControl()
    case "stepper": wear(StepperLikeness())
    case "searchBar": readSearchBar()
    case "navigationBar", "toolbar", "tabBar": readBar()
    case "tableView": readTable()
    case "tableViewCell": readTableCell()
    case "collectionView": readCollection()
    case "collectionViewCell": readContentView()
    case "visualEffectView": readVisualEffect()
    default:
      project.omissions.add(.element, element.name)
      element.askForEverything()
      view.ownLayout.intrinsicContentSize = Self.plainSizes[element.name]
    }
  }

  private mutating func readLook() {
    if let name = element["customClass"] { project.omissions.add(.customClass, name) }
    view.backgroundColor = color("backgroundColor") ?? .clear
    view.alpha = element.number("alpha")?.rounded(places: 3) ?? 1
    view.isHidden = element.flag("hidden") ?? false
    view.clipsToBounds = element.flag("clipsSubviews") ?? false
    view.isUserInteractionEnabled = element.flag("userInteractionEnabled") ?? true
    view.overrideUserInterfaceStyle = element["overrideUserInterfaceStyle"].flatMap(
      Appearance.init(name:))
  }

  private mutating func readLayout() {
    func priorities(_ kind: String, usually usual: Double) -> Layout.Priorities {
      // In UIKit an intrinsic size gives way to a required constraint, whatever its priority.
      func priority(_ axis: String) -> Double {
        (element.number(axis + kind + "Priority") ?? usual).clamped(to: 0.1...999.9)
      }
      return Layout.Priorities(horizontal: priority("horizontal"), vertical: priority("vertical"))
    }
    var layout = Layout()
    layout.contentHuggingPriority = priorities("Hugging", usually: 250)
    layout.contentCompressionResistancePriority = priorities("CompressionResistance", usually: 750)
    layout.layoutDirection = element["semanticContentAttribute"].flatMap {
      $0 == "unspecified" ? nil : $0 == "forceRightToLeft" ? .rightToLeft : .leftToRight
    }
    layout.layoutMargins =
      (element.child("directionalLayoutMargins") ?? element.child("layoutMargins"))?.insets
    layout.layoutMarginsFollowReadableWidth =
      element.flag("layoutMarginsFollowReadableWidth") ?? false
    layout.preferredMaxLayoutWidth = element.number("preferredMaxLayoutWidth").flatMap {
      $0 > 0 ? $0 : nil
    }
    layout.preservesSuperviewLayoutMargins =
      element.flag("preservesSuperviewLayoutMargins") ?? false
    layout.insetsLayoutMarginsFromSafeArea = element.flag("insetsLayoutMarginsFromSafeArea") ?? true
    view.ownLayout = layout
  }

  private mutating func readSubviews() {
    let standard = element.parent?.standardParts ?? [:]
    view.subviews += element.list("subviews").map { inner in
      let isArranged = element.name == "stackView" || standard.values.contains(inner.id ?? "")
      return read(inner, placing: isArranged ? .byParent : .byItself)
    }
  }

  /// A placeholder size stands for what code will give the view, and so does the size that Xcode
  /// got from a designable class. Text measures itself, as in the app.
  private mutating func readPlaceholderSize() {
    if view.text == nil, let size = project.designedSizes[element.id] {
      view.ownLayout.intrinsicContentSize = size
    }
    let keys = ["placeholderIntrinsicWidth", "placeholderIntrinsicHeight"]
    guard keys.contains(where: { element[$0] != nil }), element.name != "label" else { return }
    let sides = keys.map { element[$0] == "infinite" ? -1 : element.number($0) ?? -1 }
    view.ownLayout.intrinsicContentSize = Size(width: sides[0], height: sides[1])
  }

  /// A view keeps its frame unless constraints place it.
  func keepsFrame(_ saved: Element) -> Bool {
    saved.flag("translatesAutoresizingMaskIntoConstraints") != false
      || saved.flag("fixedFrame") == true || !names.constrained.contains(saved.id ?? "")
  }

  private mutating func readPlace() {
    guard let frame = element.savedFrame else { return }
    if keepsFrame(element) {
      view.frame = frame
      let mask = element.child("autoresizingMask")
      view.ownLayout.autoresizingMask = AutoresizingMask(
        Self.masks.filter { mask?.flag($0.key) == true }.map(\.value))
      return
    }
    // Where Xcode found constraints missing, only the frame tells what was meant.
    guard element.flag("ambiguous") == true,
      let outer = element.parent?.parent.map({ names[$0].asItem })
    else { return }
    let own = view.item
    view.constrain([
      "\(own).left == \(outer).left\(frame.minX.asTerm) @1",
      "\(own).top == \(outer).top\(frame.minY.asTerm) @1",
      "\(own).width == \(frame.width.compactDescription) @2",
      "\(own).height == \(frame.height.compactDescription) @2",
    ])
  }
}
