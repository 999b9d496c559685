import ViewTree

package struct StepperLikeness: Likeness {
  package init() {}

  package func dress(_ view: inout View) {
    let size = Size(width: 94, height: 32)
    var plate = View.sign(
      "M16 16 H31 M63 16 H78 M70.5 8.5 V23.5", id: view.part("plate"), size: size, color: .label,
      width: 1.6)
    (plate.backgroundColor, plate.cornerRadius) = (.system("tertiarySystemFill"), 8)
    view.add(plate, View.sides("centerX", "centerY"))
    view.ownLayout.intrinsicContentSize = size
  }
}
