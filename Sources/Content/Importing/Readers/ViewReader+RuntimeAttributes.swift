import ViewTree

extension ViewReader {
  /// Apps commonly forward `cornerRadius` and its like to the layer, so both spellings are taken.
  mutating func readRuntimeAttributes() {
    var shadow = Shadow(opacity: 0)
    for attribute in element.list("userDefinedRuntimeAttributes") {
      let path = attribute["keyPath"] ?? ""
      let value = attribute.child("value")
      var signed: Double {
        attribute["type"] == "number"
          ? attribute.length("value")
          : Double(attribute["value"] ?? "").flatMap { $0.isFinite ? $0 : nil } ?? 0
      }
      // Core Animation takes a negative radius, width or opacity as 0.
      var number: Double { max(0, signed) }
      var isOn: Bool {
        attribute["value"] == "YES" || (attribute["type"] == "number" && number > 0)
      }
      switch path.trimmingPrefix("self.").trimmingPrefix("layer.") {
      case "cornerRadius": view.cornerRadius = number
      case "cornerCurve":
        view.cornerCurve = attribute["value"] == "continuous" ? .continuous : .circular
      case "maskedCorners":
        view.maskedCorners = Corners(rawValue: UInt8(Int(saturating: number) & 15))
      case "masksToBounds", "clipsToBounds": view.clipsToBounds = isOn
      case "hidden", "isHidden": view.isHidden = isOn
      case "alpha", "opacity": view.alpha = min(1, number)
      case "zPosition": view.zPosition = signed
      case "transform.rotation", "transform.rotation.z": view.transform = .rotate(signed)
      case "backgroundColor": view.backgroundColor = project.color(value) ?? .clear
      case "borderWidth": view.borderWidth = number
      case "borderColor", "borderUIColor": view.borderColor = project.color(value) ?? .black
      case "shadowColor", "shadowUIColor": shadow.color = project.color(value) ?? .black
      case "shadowOpacity": shadow.opacity = min(1, number)
      case "shadowRadius": shadow.radius = number
      case "shadowOffset":
        let size = value?.size ?? .zero
        shadow.offset = Point(
          x: size.width + (value?.length("x") ?? 0), y: size.height + (value?.length("y") ?? 0))
      default: project.omissions.add(.attribute, path)
      }
    }
    if shadow.opacity > 0 { view.shadow = shadow }
  }
}
