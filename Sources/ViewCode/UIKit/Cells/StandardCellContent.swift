/// The labels and the image that a table cell has by itself. Each joins the cell when it is first asked for.
@MainActor final class StandardCellContent {
  var style = UITableViewCell.CellStyle.default {
    didSet {
      (detail.font, detail.textColor) =
        style == .subtitle ? (.systemFont(ofSize: 12), .label) : (title.font, .secondaryLabel)
    }
  }
  var title = UILabel(), detail = UILabel(), picture = UIImageView()
  /// The ids that a nib has for the two labels.
  var savedLabels: [String?] = []
  private unowned let cell: UITableViewCell

  init(of cell: UITableViewCell) { self.cell = cell }

  func shown<Part: UIView>(_ part: KeyPath<StandardCellContent, Part>) -> Part {
    if self[keyPath: part].superview == nil { cell.content.addSubview(self[keyPath: part]) }
    cell.setNeedsLayout()
    return self[keyPath: part]
  }

  func height(at width: CGFloat) -> CGFloat {
    let sizes = sizes(at: width)
    let text =
      style == .subtitle
      ? sizes.title.height + sizes.detail.height : max(sizes.title.height, sizes.detail.height)
    return max(44, text + cell.layoutMargins.top + cell.layoutMargins.bottom)
  }

  func layOut() {
    let (box, sizes) = (cell.content.bounds, sizes(at: cell.content.bounds.width))
    let image = picture.image?.size ?? .zero
    picture.frame = CGRect(
      origin: CGPoint(x: cell.layoutMargins.left, y: box.midY - image.height / 2), size: image)
    let top = box.midY - (sizes.title.height + (style == .subtitle ? sizes.detail.height : 0)) / 2
    title.frame = CGRect(origin: CGPoint(x: start, y: top), size: sizes.title)
    let beside = CGPoint(
      x: box.maxX - cell.layoutMargins.right - sizes.detail.width,
      y: box.midY - sizes.detail.height / 2)
    detail.frame = CGRect(
      origin: style == .subtitle ? CGPoint(x: start, y: title.frame.maxY) : beside,
      size: sizes.detail)
    guard cell.effectiveUserInterfaceLayoutDirection == .rightToLeft else { return }
    for part in [title, detail, picture] { part.center.x = box.width - part.center.x }
  }

  private var start: CGFloat {
    cell.layoutMargins.left + (picture.image.map { $0.size.width + 15 } ?? 0)
  }

  private func sizes(at width: CGFloat) -> (title: CGSize, detail: CGSize) {
    let room = max(1, width - start - cell.layoutMargins.right)
    func size(of label: UILabel, in room: CGFloat) -> CGSize {
      label.textRect(
        forBounds: CGRect(x: 0, y: 0, width: max(1, room), height: 1e6),
        limitedToNumberOfLines: label.numberOfLines
      ).size
    }
    let first = size(of: title, in: room)
    return (
      style == .default ? CGSize(width: room, height: first.height) : first,
      size(of: detail, in: style == .subtitle ? room : room - first.width - 6)
    )
  }
}
