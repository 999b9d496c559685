import UIKit

/// A cell as an app has it: a xib, outlets, an action, and a method that fills it.
final class ContactCell: UITableViewCell {
  @IBOutlet private weak var initialsLabel: UILabel!
  @IBOutlet private weak var nameLabel: UILabel!
  @IBOutlet private weak var followButton: UIButton!

  override func awakeFromNib() {
    super.awakeFromNib()
    followButton.setTitle("Following", for: .selected)
  }

  func configure(name: String, isFollowed: Bool) {
    nameLabel.text = name
    initialsLabel.text = String(name.split(separator: " ").compactMap(\.first).prefix(2))
    followButton.isSelected = isFollowed
  }

  @IBAction private func toggle(_ sender: UIButton) { sender.isSelected.toggle() }
}
