import ViewTree

// What is in this folder is not drawn. It lets a file compile that has a component beside a screen's
// table, and a capture that meets a table is refused.

open class UITableView: UIScrollView {
  public enum Style: Int, Sendable { case plain, grouped, insetGrouped }
  public enum ScrollPosition: Int, Sendable { case none, top, middle, bottom }

  public nonisolated static let automaticDimension: CGFloat = -1

  open var style: Style { .plain }
  open var separatorStyle = UITableViewCell.SeparatorStyle.singleLine
  open var separatorInset = UIEdgeInsets.zero
  open var rowHeight = automaticDimension
  open var estimatedRowHeight = automaticDimension
  open var sectionHeaderHeight = automaticDimension
  open var sectionFooterHeight = automaticDimension
  open var indexPathForSelectedRow: IndexPath? { nil }

  open func reloadData() {}
  open func beginUpdates() {}
  open func endUpdates() {}
  open func selectRow(at indexPath: IndexPath?, animated: Bool, scrollPosition: ScrollPosition) {}
  open func deselectRow(at indexPath: IndexPath, animated: Bool) {}

  override func didInitialize() { refuseCapture(as: "UITableView") }
}

open class UITableViewController: UIViewController {
  open var tableView: UITableView! { view as? UITableView }
  open var clearsSelectionOnViewWillAppear = true

  open override func loadView() { view = UITableView(frame: UIScreen.main.bounds) }

  open func numberOfSections(in tableView: UITableView) -> Int { 1 }
  open func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { 0 }
  open func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath)
    -> UITableViewCell
  { UITableViewCell() }
  open func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {}
  open func tableView(_ tableView: UITableView, heightForRowAt indexPath: IndexPath) -> CGFloat {
    tableView.rowHeight
  }
  open func tableView(_ tableView: UITableView, heightForHeaderInSection section: Int) -> CGFloat {
    tableView.sectionHeaderHeight
  }
  open func tableView(_ tableView: UITableView, heightForFooterInSection section: Int) -> CGFloat {
    tableView.sectionFooterHeight
  }
  open func tableView(_ tableView: UITableView, viewForHeaderInSection section: Int) -> UIView? {
    nil
  }
  open func tableView(_ tableView: UITableView, viewForFooterInSection section: Int) -> UIView? {
    nil
  }
}

extension IndexPath {
  public init(row: Int, section: Int) { self.init(indexes: [section, row]) }
  public init(item: Int, section: Int) { self.init(indexes: [section, item]) }

  public var section: Int { first ?? 0 }
  public var row: Int { last ?? 0 }
  public var item: Int { row }
}

extension UIView {
  func refuseCapture(as kind: String) {
    layer.parts = .failure(
      RenderError(
        .scene,
        "\(summary) is a \(kind), which is not drawn on Linux; hide it, or draw its parts on their own"
      ))
  }
}
