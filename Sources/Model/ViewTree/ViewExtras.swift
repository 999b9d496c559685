/// The properties that most views lack, behind one pointer that is copied on write. It keeps `View`
/// small, and copying a view cheap.
struct ViewExtras: Equatable, Sendable {
  struct Values: Equatable, Sendable {
    @Boxed var sublayerTransform: Transform?
    @Boxed var mask: View?
    @Boxed var shadow: Shadow?
    @Boxed var gradient: Gradient?
    @Boxed var image: Image?
    @Boxed var text: Text?
    @Boxed var layout: Layout?
    @Boxed var appearance: Appearance?
    @Boxed var shape: Shape?
    @Boxed var timing: View.Timing?
    var sublayerTime: Double?
    var items: [[Scene.Change]]?
    var hiddenUnless: String?
    var maskMode = View.MaskMode.alpha
    var spareStyles = SpareStyles()
    var drawing: [Shape] = []
    var filters: [View.Filter] = []
    var backdropFilters: [View.Filter] = []
    var animations: [View.Animation] = []

    var paints: Bool {
      _image.isSet || _text.isSet || _mask.isSet || _shadow.isSet || _gradient.isSet
        || !drawing.isEmpty || _shape.isSet || !filters.isEmpty || !backdropFilters.isEmpty
    }
  }

  /// The storage changes only while one view holds it.
  final class Storage: @unchecked Sendable {
    var values: Values

    init(_ values: Values) { self.values = values }

    /// It asks for each property in place, since a method of `values` would copy them all.
    var needsSurvey: Bool {
      values.$mask.isSet || values.$layout.isSet || values.$appearance.isSet
        || values.$timing.isSet || values.sublayerTime != nil || !values.drawing.isEmpty
        || values.$image.satisfies { $0.followsTraits }
    }
  }

  private(set) var storage: Storage?

  /// The storage, once no other view shares it.
  mutating func unique() -> Storage {
    if isKnownUniquelyReferenced(&storage), let storage { return storage }
    let own = Storage(storage?.values ?? Values())
    storage = own
    return own
  }

  static func == (a: ViewExtras, b: ViewExtras) -> Bool {
    a.storage === b.storage || a.storage?.values ?? Values() == b.storage?.values ?? Values()
  }
}
