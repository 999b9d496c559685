// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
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
  public typealias Scene = ViewTree.Scene
  public typealias View = ViewTree.View
  public typealias Text = ViewTree.Text
  public typealias Font = ViewTree.Font
  public typealias Image = ViewTree.Image
  public typealias ContentMode = ViewTree.ContentMode
  public typealias Color = ViewTree.Color
  public typealias Gradient = ViewTree.Gradient
  public typealias Shadow = ViewTree.Shadow
  public typealias Shape = ViewTree.Shape
  public typealias Appearance = ViewTree.Appearance
  public typealias Layout = ViewTree.Layout
  public typealias Constraint = ViewTree.Constraint
  public typealias Stack = ViewTree.Stack
  public typealias LayoutDirection = ViewTree.LayoutDirection
  public typealias Path = ViewGeometry.Path
  public typealias Point = ViewGeometry.Point
  public typealias Size = ViewGeometry.Size
  public typealias Rect = ViewGeometry.Rect
  public typealias EdgeInsets = ViewGeometry.EdgeInsets
  public typealias Transform = ViewGeometry.Transform
}
