// Times view code inside one process, and prints the median in milliseconds.
import UIKit
import ViewCapture
import ViewRaster

final class Row: UIView {
  var height: CGFloat = 0
  override var intrinsicContentSize: CGSize {
    CGSize(width: UIView.noIntrinsicMetric, height: height)
  }
}

/// Builds, lays out and captures the chain of layout.py.
@MainActor func chain(of count: Int) throws {
  let root = UIView(frame: CGRect(x: 0, y: 0, width: 390, height: 844))
  var above: UIView?
  for index in 0..<count {
    let row = Row()
    row.height = CGFloat(20 + index % 7)
    row.translatesAutoresizingMaskIntoConstraints = false
    root.addSubview(row)
    NSLayoutConstraint.activate([
      row.topAnchor.constraint(equalTo: above?.bottomAnchor ?? root.topAnchor, constant: 8),
      row.leftAnchor.constraint(
        equalTo: (above ?? root).leftAnchor, constant: above == nil ? 16 : 0),
      row.widthAnchor.constraint(
        equalTo: (above ?? root).widthAnchor, constant: above == nil ? -32 : 0),
    ])
    above = row
  }
  guard try Capture(of: root).scene.root.subviews.last?.frame.width == 358 else {
    throw RenderError(.scene, "the chain was not laid out")
  }
}

/// Records and paints calls in groups of 100, each under a rectangle, a circle and a turned square.
func drawing(calls count: Int) {
  _ = UIGraphicsImageRenderer(size: CGSize(width: 360, height: 360)).image { drawing in
    let context = drawing.cgContext
    context.clip(to: CGRect(x: 10, y: 10, width: 340, height: 340))
    for group in 0..<count / 100 {
      context.saveGState()
      context.translateBy(x: CGFloat(40 + group * 37 % 280), y: CGFloat(40 + group * 59 % 280))
      UIBezierPath(ovalIn: CGRect(x: -40, y: -40, width: 80, height: 80)).addClip()
      context.rotate(by: CGFloat(group))
      context.clip(to: CGRect(x: -33, y: -33, width: 66, height: 66))
      for call in 0..<100 {
        context.setFillColor(red: CGFloat(call) / 100, green: 0.4, blue: 0.8, alpha: 0.5)
        context.fillEllipse(
          in: CGRect(x: call % 10 * 8 - 40, y: call / 10 * 8 - 40, width: 9, height: 9))
      }
      context.restoreGState()
    }
  }
}

let arguments = CommandLine.arguments
guard arguments.count == 4, let count = Int(arguments[2]), let rounds = Int(arguments[3]),
  rounds > 0
else {
  print("usage: views-bench chain|drawing COUNT ROUNDS")
  exit(2)
}
// The first round only warms up.
let times = try (0...rounds).map { _ in
  try ContinuousClock().measure {
    arguments[1] == "chain" ? try chain(of: count) : drawing(calls: count)
  }
}
print(times.dropFirst().sorted()[rounds / 2] / .milliseconds(1))
