public final class CGDataProvider {
  public let data: CFData?

  public init?(data: CFData) { self.data = data }
}
