import Glibc
import Testing

@testable import ViewGeometry

struct TrigonometryTests {
  @Test func agreesWithTheCLibrary() {
    var random = Random(seed: 1)
    for _ in 0..<2000 {
      let vector = Point(x: random.number(-700...700) / 7, y: random.number(-300...300) / 3)
      let unit = Point(angle: vector.x)
      #expect(isClose([unit.x, unit.y], [cos(vector.x), sin(vector.x)], within: 5e-16))
      #expect(abs(vector.angle - atan2(vector.y, vector.x)) < 2e-15)
    }
  }

  @Test(arguments: -8...8)
  func quarterTurnsAreExact(quarters: Int) {
    let numbers = Transform.rotate(Double(quarters) * 90 * (.pi / 180)).numbers
    #expect(Array(numbers[..<2]) == [[1, 0], [0, 1], [-1, 0], [0, -1]][quarters & 3])
  }
}
