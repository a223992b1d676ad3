/// An array that goes on past the elements that do not decode, and keeps a list of them.
///
///     struct Cast: Decodable { @LossyArray var results: [Cartoon] }
///     for drop in cast.$results { print("left out", drop.index, drop.error) }
///
/// A value that is not an array is still an error. Only the elements are compared and encoded.
@propertyWrapper
public struct LossyArray<Element> {
  /// The elements that decoded, in order.
  public var elements: [Element]
  /// The elements that did not, in order.
  public private(set) var dropped: [DroppedElement] = []

  /// An array from which nothing was dropped.
  public init(wrappedValue: [Element]) { elements = wrappedValue }

  /// The same as ``elements``.
  public var wrappedValue: [Element] {
    get { elements }
    set { elements = newValue }
  }

  /// The same as ``dropped``.
  public var projectedValue: [DroppedElement] { dropped }
}

/// An element that a ``LossyArray`` left out.
public struct DroppedElement: Sendable {
  /// Its place in the input's array, counted from 0.
  public let index: Int
  /// Why it did not decode.
  public let error: any Error
}

extension LossyArray: Decodable where Element: Decodable {
  /// Reads the elements that can be read, and notes the others.
  public init(from decoder: any Decoder) throws {
    self.init(wrappedValue: [])
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      do {
        elements.append(try container.decode(Element.self))
      } catch {
        dropped.append(DroppedElement(index: container.currentIndex, error: error))
        try container.skip()
      }
    }
  }
}

extension LossyArray: Encodable where Element: Encodable {
  /// Writes the elements that were read.
  public func encode(to encoder: any Encoder) throws { try elements.encode(to: encoder) }
}

extension LossyArray: Equatable where Element: Equatable {
  /// Compares only the elements that were read.
  public static func == (left: Self, right: Self) -> Bool { left.elements == right.elements }
}

extension LossyArray: Hashable where Element: Hashable {
  /// Hashes only the elements that were read.
  public func hash(into hasher: inout Hasher) { hasher.combine(elements) }
}

extension LossyArray: Sendable where Element: Sendable {}
