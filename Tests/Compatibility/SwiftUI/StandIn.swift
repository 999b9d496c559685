// SwiftUI does not exist on Linux. These are those of its names that ViewTree also has.

/// A stand-in.
public protocol View {}
/// A stand-in.
public protocol Shape {}
/// A stand-in.
public protocol Scene {}
/// A stand-in.
public struct Color {}
/// A stand-in.
public struct Font {}
/// A stand-in.
public struct Image {}

/// A stand-in.
public struct Text: View {
  /// A stand-in.
  public init(_ string: String) {}
}
