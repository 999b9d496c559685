#if os(Linux)
  import Foundation
  import ViewTree

  extension View {
    /// `render(in:)` on iOS blends a gradient layer in Apple's Generic RGB, where the screen blends in sRGB.
    var blendedOffscreen: View {
      var view = self
      (view.gradient, view.mask, view.subviews) = (
        gradient?.inGenericRGB, mask?.blendedOffscreen, subviews.map(\.blendedOffscreen)
      )
      return view
    }
  }

  extension Gradient {
    /// The same with so many stops between its own that sRGB gives those colours.
    fileprivate var inGenericRGB: Gradient {
      guard colors.count > 1 else { return self }
      let places =
        locations.isEmpty ? colors.indices.map { Double($0) / Double(colors.count - 1) } : locations
      var gradient = self
      (gradient.locations, gradient.colors) = ([], [])
      for end in 1..<colors.count {
        let (from, to) = (colors[end - 1].generic, colors[end].generic)
        for share in stride(from: 0, through: 1, by: 1.0 / 16) {
          gradient.locations.append(
            min(places[end], places[end - 1] + share * (places[end] - places[end - 1])))
          gradient.colors.append(Color(generic: from + share * (to - from)))
        }
      }
      return gradient
    }
  }

  extension Color {
    // The rows lead from linear sRGB to linear Generic RGB, and back. Its gamma is 1.8.
    private static let toGeneric: [SIMD3<Double>] = [
      [0.974850, 0.027295, -0.002145], [-0.020000, 1.054209, -0.034209],
      [0.001691, 0.001564, 0.996745],
    ]
    private static let fromGeneric: [SIMD3<Double>] = [
      [1.025252, -0.026547, 0.001295], [0.019393, 0.948028, 0.032579],
      [-0.001770, -0.001443, 1.003212],
    ]

    fileprivate var generic: SIMD4<Double> {
      let light = SIMD3([red, green, blue].map(Space.light))
      return SIMD4(
        Self.toGeneric.map { pow(($0 * light).sum().clamped(to: 0...1), 1 / 1.8) } + [alpha])
    }

    fileprivate init(generic: SIMD4<Double>) {
      let light = SIMD3([generic.x, generic.y, generic.z].map { pow(max(0, $0), 1.8) })
      let own = Self.fromGeneric.map { Space.value(of: ($0 * light).sum().clamped(to: 0...1)) }
      self.init(red: own[0], green: own[1], blue: own[2], alpha: generic.w)
    }
  }
#endif
