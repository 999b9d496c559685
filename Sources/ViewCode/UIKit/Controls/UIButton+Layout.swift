import Hosting
import Likenesses
import ViewTree

extension UIButton {
  var contentInsets: UIEdgeInsets {
    guard let own = configuration?.contentInsets else { return contentEdgeInsets }
    return UIEdgeInsets(top: own.top, left: own.leading, bottom: own.bottom, right: own.trailing)
      .mirrored(for: effectiveUserInterfaceLayoutDirection)
  }

  private var isColumn: Bool {
    configuration?.imagePlacement == .top || configuration?.imagePlacement == .bottom
  }
  private var gap: CGFloat {
    picture.image == nil || titleSize.width == 0 ? 0 : configuration?.imagePadding ?? 0
  }
  private var titleSize: CGSize {
    label.text?.isEmpty == false ? label.intrinsicContentSize : .zero
  }

  /// The insets of the title and the image only move them, and play no part in this.
  var naturalSize: CGSize {
    let (title, image, insets) = (titleSize, picture.image?.size ?? .zero, contentInsets)
    var size = CGSize(
      width: (isColumn ? max(title.width, image.width) : title.width + gap + image.width)
        + insets.left + insets.right,
      height: (isColumn ? title.height + gap + image.height : max(title.height, image.height))
        + insets.top + insets.bottom)
    guard configuration == nil else { return size }
    if insets == .zero, picture.image == nil, backdrop.image == nil {
      size = CGSize(
        width: max(ButtonLikeness.leastWidth, size.width),
        height: ButtonLikeness.leastHeight(for: label.font.value))
    }
    let behind = backdrop.image?.size ?? .zero
    return CGSize(
      width: max(size.width.rounded(.up), behind.width),
      height: max(size.height.rounded(.up), behind.height))
  }

  func frames(in content: CGRect) -> (image: CGRect, title: CGRect) {
    var (imageRoom, titleRoom) = (
      content.inset(by: imageEdgeInsets), content.inset(by: titleEdgeInsets)
    )
    let image = picture.image?.size ?? .zero
    let taken = isColumn ? 0 : min(image.width, max(0, imageRoom.size.width)) + gap
    let title =
      titleSize.width == 0
      ? .zero : label.sizeThatFits(CGSize(width: titleRoom.size.width - taken, height: 0))
    let isMirrored = !isColumn && effectiveUserInterfaceLayoutDirection == .rightToLeft
    let imageIsFirst = [.trailing, .bottom].contains(configuration?.imagePlacement) == isMirrored
    // Each is aligned in the room that the other leaves.
    if isColumn {
      imageRoom = imageRoom.inset(
        by: imageIsFirst
          ? UIEdgeInsets(EdgeInsets(bottom: title.height + gap))
          : UIEdgeInsets(EdgeInsets(top: title.height + gap)))
      titleRoom = titleRoom.inset(
        by: imageIsFirst
          ? UIEdgeInsets(EdgeInsets(top: image.height + gap))
          : UIEdgeInsets(EdgeInsets(bottom: image.height + gap)))
    } else {
      let beside = max(0, min(title.width + gap, content.width - taken + gap))
      if effectiveContentHorizontalAlignment != .fill || picture.image != nil {
        imageRoom = imageRoom.inset(
          by: UIEdgeInsets(imageIsFirst ? EdgeInsets(right: beside) : EdgeInsets(left: beside)))
      }
      titleRoom = titleRoom.inset(
        by: UIEdgeInsets(imageIsFirst ? EdgeInsets(left: taken) : EdgeInsets(right: taken)))
    }
    let shown = CGSize(
      width: isColumn ? image.width : taken - gap,
      height: min(image.height, max(0, imageRoom.size.height)))
    return (
      aligned(shown, in: imageRoom),
      aligned(
        CGSize(width: min(title.width, max(0, titleRoom.size.width)), height: title.height),
        in: titleRoom)
    )
  }

  private func aligned(_ size: CGSize, in room: CGRect) -> CGRect {
    let (across, down) = (effectiveContentHorizontalAlignment, contentVerticalAlignment)
    let own = CGSize(
      width: across == .fill ? room.size.width : size.width,
      height: down == .fill ? room.size.height : size.height)
    let x =
      room.origin.x + (room.size.width - own.width)
      * (across == .left ? 0 : across == .right ? 1 : 0.5)
    let y =
      room.origin.y + (room.size.height - own.height)
      * (down == .top ? 0 : down == .bottom ? 1 : 0.5)
    let scale = CGFloat(Host.scale)
    return CGRect(
      origin: CGPoint(x: (x * scale).rounded() / scale, y: (y * scale).rounded() / scale), size: own
    )
  }
}
