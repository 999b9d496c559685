import Likenesses
import ViewTree

extension ViewReader {
  /// A flow layout places each prototype once. Under any other, cells stay where Xcode put them.
  mutating func readCollection() {
    let (header, footer) = (element.child("sectionHeaderView"), element.child("sectionFooterView"))
    let cells = element.list("cells")
    let all = [header].compactMap { $0 } + cells + [footer].compactMap { $0 }
    guard let layout = element.child("collectionViewLayout"),
      layout.name == "collectionViewFlowLayout"
    else {
      view.subviews += all.map { read($0, placing: .byItself) }
      return readScrolledFrames(all.compactMap(\.savedFrame))
    }
    let room = element.savedFrame?.size ?? project.canvas.device.size
    // Frames run from the leading side.
    var flow = FlowLayout(layout, in: room)
    var frames = [header].compactMap { $0 }.map {
      flow.place(band: $0, sizedBy: "headerReferenceSize")
    }
    frames += flow.place(cells.map { $0.savedSize ?? Size(width: 50, height: 50) })
    frames += [footer].compactMap { $0 }.map {
      flow.place(band: $0, sizedBy: "footerReferenceSize")
    }
    for (saved, frame) in zip(all, frames) {
      // What spans the collection in the file is meant to do so on any device.
      let spans = frame.width > 0.85 * room.width && frame.maxX <= room.width
      view.add(
        read(saved, placing: .byParent),
        [
          "$0.top == $1.safeArea.top\(frame.minY.asTerm)",
          "$0.leading == $1.safeArea.leading\(frame.minX.asTerm)",
          "$0.height == \(frame.height.rounded(places: 3).compactDescription)",
          spans
            ? "$0.trailing == $1.safeArea.trailing\((frame.maxX - room.width).asTerm)"
            : "$0.width == \(frame.width.rounded(places: 3).compactDescription)",
        ])
    }
    if let bottom = frames.map(\.maxY).max() {
      view.constrain(["\(view.item).content.bottom == \(view.item).safeArea.top\(bottom.asTerm)"])
    }
  }
}

/// One section of a `UICollectionViewFlowLayout`. A layout that scrolls sideways is worked out
/// turned, so that lines always run along x.
private struct FlowLayout {
  private let saved: Element
  private let isTurned: Bool
  private let width: Double
  private let insets: EdgeInsets
  private var bottom = 0.0

  init(_ saved: Element, in room: Size) {
    self.saved = saved
    isTurned = saved["scrollDirection"] == "horizontal"
    width = isTurned ? room.height : room.width
    let own = saved.child("sectionInset")?.insets ?? EdgeInsets()
    insets =
      isTurned
      ? EdgeInsets(top: own.left, left: own.top, bottom: own.right, right: own.bottom) : own
  }

  mutating func place(band: Element, sizedBy key: String) -> Rect {
    let height = turned(Rect(size: saved.child(key)?.size ?? band.savedSize ?? .zero)).height
    defer { bottom += height }
    return turned(Rect(x: 0, y: bottom, width: width, height: height))
  }

  /// The cells of a full line are spread over it, and one that is alone there is centred.
  mutating func place(_ sizes: [Size]) -> [Rect] {
    let gap = saved.number("minimumInteritemSpacing") ?? 0
    let room = width - insets.left - insets.right
    var lines: [(sizes: [Size], width: Double)] = []
    for size in sizes.map({ turned(Rect(size: $0).standardized).size }) {
      if let line = lines.last, line.width + gap + size.width <= room {
        lines[lines.count - 1].sizes.append(size)
        lines[lines.count - 1].width += gap + size.width
      } else {
        lines.append(([size], size.width))
      }
    }
    var frames: [Rect] = []
    bottom += insets.top
    for (number, line) in lines.enumerated() {
      if number > 0 { bottom += saved.number("minimumLineSpacing") ?? 0 }
      let height = line.sizes.map(\.height).max() ?? 0
      let isFull = line.width + gap + (line.sizes.last?.width ?? 0) > room
      let spare = isFull ? room - line.width : 0
      var x = insets.left + (line.sizes.count == 1 ? spare / 2 : 0)
      for size in line.sizes {
        frames.append(
          turned(Rect(origin: Point(x: x, y: bottom + (height - size.height) / 2), size: size)))
        x += size.width + gap + spare / Double(max(1, line.sizes.count - 1))
      }
      bottom += height
    }
    bottom += insets.bottom
    return frames
  }

  private func turned(_ rect: Rect) -> Rect {
    isTurned ? Rect(x: rect.minY, y: rect.minX, width: rect.height, height: rect.width) : rect
  }
}
