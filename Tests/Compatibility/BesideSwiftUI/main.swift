import SwiftUI

import enum ViewTree.Raster

struct Editor: View {
  var color: Color?
  var font: Font?
  var image: Image?
  var shape: (any Shape)?
  var body: some View { Text("Hello") }

  var scene: Raster.Scene {
    var card = Raster.View(frame: Raster.Rect(x: 0, y: 0, width: 90, height: 40))
    card.text = Raster.Text("Hello", font: Raster.Font(size: 20), color: Raster.Color(hex: 0))
    card.image = Raster.Image("a.png")
    return Raster.Scene(root: card)
  }
}

print(Editor().scene.root.frame.maxX)
