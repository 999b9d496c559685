// The server's side: it fills the app's canvas, and exports it in three ways at 1080 × 1920.
import UIKit
import ViewCapture

guard CommandLine.arguments.count == 3 else {
  print("usage: example-editor IMAGES-FOLDER OUTPUT-FOLDER")
  exit(2)
}
let output = URL(filePath: CommandLine.arguments[2])
try UIHost.addResources(inFolder: CommandLine.arguments[1])
guard let photo = UIImage(named: "hills.jpg"), let star = UIImage(named: "star"),
  let badge = UIImage(named: "badge.svg")
else { exit(1) }

let canvas = EditorCanvas(photo: photo, caption: "Golden hour in the green hills 🌄")
canvas.addSticker(
  star, side: 120, center: CGPoint(x: 100, y: 150),
  transform: CGAffineTransform(rotationAngle: -0.3))
canvas.addSticker(
  star, side: 60, center: CGPoint(x: 200, y: 110), anchorPoint: CGPoint(x: 0, y: 1),
  transform: CGAffineTransform(rotationAngle: 0.4).scaledBy(x: -1.2, y: 1.2))
canvas.addSticker(
  badge, side: 80, center: CGPoint(x: 230, y: 300), anchorPoint: CGPoint(x: 0.25, y: 0.25),
  transform: CGAffineTransform(rotationAngle: 0.2).scaledBy(x: 1.6, y: 1.6))
canvas.stickerSheet.transform = CGAffineTransform(rotationAngle: 0.05).scaledBy(x: 1.1, y: 1.1)

try Capture(of: canvas).write(toFolder: output.appending(path: "capture").path)
try canvas.imageOfLayer(scale: 3).pngData()?.write(to: output.appending(path: "layer.png"))
try canvas.imageByHand(scale: 3).pngData()?.write(to: output.appending(path: "by-hand.png"))
