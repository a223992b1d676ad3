import CharacterGraphSupport
import StreamingJSON

/// The stops of a page's slider: the values that one attribute has among the links, in order.
struct Timeline {
  /// Text compares piece by piece, so that "S2" comes before "S10".
  private enum Piece: Comparable, Hashable {
    case number(Double)
    case text(String)
  }

  let key: String
  let stops: [String]
  private let places: [[Piece]: Int]

  init(_ key: String, of links: [Scene.Link]) throws {
    var labels: [[Piece]: String] = [:]
    for link in links {
      for text in try Self.values(of: key, in: link) where labels[Self.pieces(of: text)] == nil {
        labels[Self.pieces(of: text)] = text
      }
    }
    let sorted = labels.sorted { $0.key.lexicographicallyPrecedes($1.key) }
    self.key = key
    stops = sorted.map { Wording.clipped($0.value, to: 40) }
    places = Dictionary(uniqueKeysWithValues: zip(sorted.map(\.key), 0...))
  }

  /// A list, such as that of a pair's seasons, is at each of its stops.
  func stops(of link: Scene.Link) throws -> [Int] {
    try Self.values(of: key, in: link).compactMap { places[Self.pieces(of: $0)] }
  }

  private static func values(of key: String, in link: Scene.Link) throws -> [String] {
    let path = String(key.trimmingPrefix(FieldReader.edgePrefix))
    return try StoredFields.read(text: link.attributes) { object in
      object.field(path).map { $0.isArray ? Array($0.elements) : [$0] }?
        .filter { !$0.isNull }.map { $0.string ?? $0.minified }
    } ?? []
  }

  private static func pieces(of text: String) -> [Piece] {
    if let number = JSONNumber.spelled(text)?.double { return [.number(number)] }
    var runs: [String] = []
    for character in DateSpelling(text).iso ?? text {
      if runs.last?.last?.isNumber == character.isNumber {
        runs[runs.count - 1].append(character)
      } else {
        runs.append(String(character))
      }
    }
    return runs.map {
      $0.first?.isNumber == true ? Double($0).map(Piece.number) ?? .text($0) : .text($0)
    }
  }
}
