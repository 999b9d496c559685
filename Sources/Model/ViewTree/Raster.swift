/// The scene's types under one name, for a file that also imports SwiftUI.
///
/// Import this alone, and `View`, `Text` and the others stay SwiftUI's:
///
///     import SwiftUI
///     import enum ViewTree.Raster
///
///     var card = Raster.View(frame: Raster.Rect(x: 0, y: 0, width: 90, height: 40))
///     card.text = Raster.Text("Hello")
public enum Raster {
  /// A tree of views in a window.
  public typealias Scene = ViewTree.Scene
  /// A `UIView` and its `CALayer`.
  public typealias View = ViewTree.View
  /// What a label shows.
  public typealias Text = ViewTree.Text
  /// A typeface at a size.
  public typealias Font = ViewTree.Font
  /// An image and how a view shows it.
  public typealias Image = ViewTree.Image
  /// How an image is laid in a view's bounds.
  public typealias ContentMode = ViewTree.ContentMode
  /// An sRGB colour.
  public typealias Color = ViewTree.Color
  /// A layer's gradient.
  public typealias Gradient = ViewTree.Gradient
  /// A layer's shadow.
  public typealias Shadow = ViewTree.Shadow
  /// A filled or stroked path.
  public typealias Shape = ViewTree.Shape
  /// A view's part in Auto Layout.
  public typealias Layout = ViewTree.Layout
  /// An Auto Layout constraint.
  public typealias Constraint = ViewTree.Constraint
  /// How a stack view arranges its subviews.
  public typealias Stack = ViewTree.Stack
  /// Which side `leading` is.
  public typealias LayoutDirection = ViewTree.LayoutDirection
  /// An outline of lines and curves.
  public typealias Path = ViewGeometry.Path
  /// A position.
  public typealias Point = ViewGeometry.Point
  /// A width and a height.
  public typealias Size = ViewGeometry.Size
  /// An upright rectangle.
  public typealias Rect = ViewGeometry.Rect
  /// Distances inwards from the edges of a rectangle.
  public typealias EdgeInsets = ViewGeometry.EdgeInsets
  /// A view's transform.
  public typealias Transform = ViewGeometry.Transform
}
