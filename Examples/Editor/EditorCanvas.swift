import UIKit

/// A story editor's canvas. This file is plain UIKit, so an app and its server can share it.
final class EditorCanvas: UIView {
  let photo = UIImageView()
  let caption = UILabel()
  /// The user may pan and pinch all stickers at once, so they lie in a view of their own.
  let stickerSheet = UIView()

  init(photo image: UIImage, caption text: String) {
    super.init(frame: CGRect(x: 0, y: 0, width: 360, height: 640))
    clipsToBounds = true
    photo.image = image
    photo.contentMode = .scaleAspectFill
    caption.text = text
    caption.font = .systemFont(ofSize: 34, weight: .bold)
    caption.textColor = .white
    caption.textAlignment = .center
    caption.numberOfLines = 0
    caption.translatesAutoresizingMaskIntoConstraints = false
    for view in [photo, stickerSheet, caption] { addSubview(view) }
    NSLayoutConstraint.activate([
      caption.leadingAnchor.constraint(equalTo: leadingAnchor, constant: 24),
      caption.trailingAnchor.constraint(equalTo: trailingAnchor, constant: -24),
      caption.bottomAnchor.constraint(equalTo: bottomAnchor, constant: -72),
    ])
  }

  required init?(coder: NSCoder) { nil }

  override func layoutSubviews() {
    super.layoutSubviews()
    photo.frame = bounds
    stickerSheet.bounds.size = bounds.size
    stickerSheet.center = CGPoint(x: bounds.midX, y: bounds.midY)
  }

  /// Places a sticker as gestures leave it: `anchorPoint` is where the fingers held it.
  func addSticker(
    _ image: UIImage, side: CGFloat, center: CGPoint,
    anchorPoint: CGPoint = CGPoint(x: 0.5, y: 0.5),
    transform: CGAffineTransform
  ) {
    let sticker = UIImageView(image: image)
    sticker.bounds = CGRect(x: 0, y: 0, width: side, height: side)
    sticker.layer.anchorPoint = anchorPoint
    sticker.center = center
    sticker.transform = transform
    stickerSheet.addSubview(sticker)
  }
}
