import UIKit

private let side: CGFloat = 44

extension Dial {
  #if os(iOS)
    override var intrinsicContentSize: CGSize { CGSize(width: side, height: side) }
  #else
    override var intrinsicContentSize: CGSize { .zero }
  #endif

  @objc func place() -> (file: String, line: Int) { (#filePath, #line) }
}

final class SmallDial: Dial {
  override func place() -> (file: String, line: Int) { ("small", super.place().line) }
}
