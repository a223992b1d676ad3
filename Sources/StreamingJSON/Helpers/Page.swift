import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// One page of a list: an object with the items under one key and facts about them beside it.
///
///     struct Facts: Codable { let count: Int; let next: URL? }
///     let page = try decoder.decode(Page<Facts, Cartoon>.self, from: data)
///
/// The items are the object's only array. Where there may be several, or a null in place of an
/// empty one, name the key: `decode(_:from:configuration: "results")`.
public struct Page<Facts, Item> {
  /// Decoded from the page's own object, so it may take any of the fields beside the items.
  public var facts: Facts
  /// The items on this page.
  public var items: [Item]
  /// The key under which the items were found, and are encoded.
  public var itemsKey: String

  /// A page with these contents.
  public init(facts: Facts, items: [Item], itemsKey: String) {
    self.facts = facts
    self.items = items
    self.itemsKey = itemsKey
  }
}

extension Page: Decodable, DecodableWithConfiguration where Facts: Decodable, Item: Decodable {
  /// Reads the records and the facts of one page.
  public init(from decoder: any Decoder) throws {
    let object = try decoder.container(keyedBy: AnyCodingKey.self)
    let arrays = object.allKeys.filter { (try? object.nestedUnkeyedContainer(forKey: $0)) != nil }
      .map(\.stringValue).sorted()
    guard let key = arrays.first else { throw decoder.corruption("the page has no array of items") }
    guard arrays.count == 1 else {
      let names = arrays.map(Escapes.quoted).joined(separator: " or ")
      throw decoder.corruption(
        "the page's items could be \(names); pass a key as the configuration")
    }
    try self.init(from: decoder, configuration: key)
  }

  /// Takes the items from under `itemsKey`, where null is an empty page.
  public init(from decoder: any Decoder, configuration itemsKey: String) throws {
    let object = try decoder.container(keyedBy: AnyCodingKey.self)
    self.init(
      facts: try decoder.decodeWhole(Facts.self),
      items: try object.decode([Item]?.self, forKey: AnyCodingKey(itemsKey)) ?? [],
      itemsKey: itemsKey)
  }
}

extension Page: Encodable where Facts: Encodable, Item: Encodable {
  /// Writes the page as an object.
  public func encode(to encoder: any Encoder) throws {
    try facts.encode(to: encoder)
    var object = encoder.container(keyedBy: AnyCodingKey.self)
    try object.encode(items, forKey: AnyCodingKey(itemsKey))
  }
}

extension Page: Sendable where Facts: Sendable, Item: Sendable {}
extension Page: Equatable where Facts: Equatable, Item: Equatable {}
extension Page: Hashable where Facts: Hashable, Item: Hashable {}
