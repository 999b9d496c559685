import Hosting

extension CALayer: KeyContainer {
  private static let properties: Void = {
    MemberTable.add("bounds", \CALayer.bounds)
    MemberTable.add("frame", \CALayer.frame)
    MemberTable.add("position", \CALayer.position)
    MemberTable.add("position.x", \CALayer.position.x)
    MemberTable.add("position.y", \CALayer.position.y)
    MemberTable.add("anchorPoint", \CALayer.anchorPoint)
    MemberTable.add("zPosition", \CALayer.zPosition)
    MemberTable.add("transform", \CALayer.transform)
    MemberTable.add("transform.rotation", \CALayer.rotation)
    MemberTable.add("transform.rotation.z", \CALayer.rotation)
    MemberTable.add("transform.translation.x", \CALayer.transform.m41)
    MemberTable.add("transform.translation.y", \CALayer.transform.m42)
    MemberTable.add("isHidden", \CALayer.isHidden)
    MemberTable.add("opacity", \CALayer.opacity)
    MemberTable.add("masksToBounds", \CALayer.masksToBounds)
    MemberTable.add("backgroundColor", \CALayer.backgroundColor)
    MemberTable.add("cornerRadius", \CALayer.cornerRadius)
    MemberTable.add("cornerCurve", \CALayer.cornerCurveName)
    MemberTable.add("maskedCorners", \CALayer.maskedCornerBits)
    MemberTable.add("borderWidth", \CALayer.borderWidth)
    MemberTable.add("borderColor", \CALayer.borderColor)
    MemberTable.add("shadowColor", \CALayer.shadowColor)
    MemberTable.add("shadowOpacity", \CALayer.shadowOpacity)
    MemberTable.add("shadowOffset", \CALayer.shadowOffset)
    MemberTable.add("shadowRadius", \CALayer.shadowRadius)
    MemberTable.add("shadowPath", \CALayer.shadowPath)
    MemberTable.add("contents", \CALayer.contents)
    MemberTable.add("beginTime", \CALayer.beginTime)
    MemberTable.add("duration", \CALayer.duration)
    MemberTable.add("speed", \CALayer.speed)
    MemberTable.add("timeOffset", \CALayer.timeOffset)
    MemberTable.add("path", \CAShapeLayer.path)
    MemberTable.add("fillColor", \CAShapeLayer.fillColor)
    MemberTable.add("strokeColor", \CAShapeLayer.strokeColor)
    MemberTable.add("strokeStart", \CAShapeLayer.strokeStart)
    MemberTable.add("strokeEnd", \CAShapeLayer.strokeEnd)
    MemberTable.add("lineWidth", \CAShapeLayer.lineWidth)
    MemberTable.add("lineDashPhase", \CAShapeLayer.lineDashPhase)
    MemberTable.add("colors", \CAGradientLayer.colors)
    MemberTable.add("locations", \CAGradientLayer.locations)
    MemberTable.add("startPoint", \CAGradientLayer.startPoint)
    MemberTable.add("endPoint", \CAGradientLayer.endPoint)
  }()

  package func takesWhole(_ keyPath: String) -> Bool {
    ["transform.", "position.", "bounds."].contains(where: keyPath.hasPrefix)
  }

  package func storedValue(forKey key: String) -> Any? {
    Self.properties
    do { return try MemberTable.access(key, of: self, with: []) } catch {
      return extraValues[key] ?? Self.defaultValue(forKey: key)
    }
  }

  /// A layer keeps any key that is no property's.
  package func store(_ value: Any?, forKey key: String) -> Bool {
    Self.properties
    if (try? MemberTable.access(key, of: self, with: []) as Any) != nil {
      return (try? MemberTable.access(key, of: self, with: [value]) as Any) != nil
    }
    guard !takesWhole(key) else { return false }
    _setManagedValue(value, forKey: key)
    return true
  }

  /// The translation of `@NSManaged`. What has not been set is zero, as in Objective-C.
  public func _managedValue<Value>(forKey key: String) -> Value {
    let zeros: [Any?] = [
      nil, 0, CGPoint.zero, CGSize.zero, CGRect.zero, "", CGColor.transparent, [Any](),
    ]
    let given = [extraValues[key] ?? Self.defaultValue(forKey: key)] + zeros
    if let value = given.lazy.compactMap({ try? converted($0) as Value }).first { return value }
    guard let blank = (Value.self as? any HasBlank.Type)?.blank as? Value else {
      preconditionFailure(
        "the @NSManaged property \(key) of \(Self.self) is read before it is set, and a \(Value.self) has no zero"
      )
    }
    return blank
  }

  public func _setManagedValue(_ value: Any?, forKey key: String) {
    extraValues[key] = value
    if Self.needsDisplay(forKey: key) { setNeedsDisplay() }
  }

  private var rotation: CGFloat {
    get { atan2(transform.m12, transform.m11) }
    set {
      let turn = CGAffineTransform(rotationAngle: newValue - rotation)
      var turned = affineTransform().concatenating(turn)
      (turned.tx, turned.ty) = (transform.m41, transform.m42)
      setAffineTransform(turned)
    }
  }

  private var cornerCurveName: String {
    get { cornerCurve.rawValue }
    set { cornerCurve = CALayerCornerCurve(rawValue: newValue) }
  }

  private var maskedCornerBits: Int {
    get { Int(maskedCorners.rawValue & 15) }
    set { maskedCorners = CACornerMask(rawValue: UInt(newValue & 15)) }
  }
}

/// A class with a value that does what Objective-C's nil would.
package protocol HasBlank {
  static var blank: Any { get }
}
