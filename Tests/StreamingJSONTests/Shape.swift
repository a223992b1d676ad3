import Foundation
import TestSupport

/// A generated type: it can write JSON that mostly fits it, and read JSON as such a type would.
indirect enum Shape: Sendable {
  case leaf(Leaf)
  case object([(key: String, shape: Shape)])
  case array(Shape)

  /// Real types, with texts that are at or just past their edges.
  struct Leaf: Sendable {
    let type: any (Decodable & Sendable).Type
    let samples: [String]

    init(_ type: any (Decodable & Sendable).Type, _ samples: [String]) {
      self.type = type
      self.samples = samples
    }
  }

  enum Colour: String, Decodable, CodingKeyRepresentable {
    case red
    case darkBlue = "dark_blue"
  }

  /// Foundation reads a dictionary in hash order, so which of its errors comes first varies.
  struct Unordered<Key: Decodable & Hashable, Value: Decodable>: Decodable {
    let members: [String]?

    init(from decoder: any Decoder) {
      let dictionary = try? decoder.singleValueContainer().decode([Key: Value].self)
      members = dictionary?.map { "\($0)" }.sorted()
    }
  }

  struct Synthesized: Decodable {
    let id: Int16
    let fullName: String?
    let score: Double?
    let isOn: Bool?
    let next: [Synthesized]?
  }

  private static let integers = """
    0 -0 1 -1 127 128 -128 -129 255 256 32767 65536 2147483648 1.0 1e2 -12.50e1 1.5 1e-1 0.0
    9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 1e30
    """.split(whereSeparator: \.isWhitespace).map(String.init)
  private static let reals =
    integers + ["0.1", "-2.5E-7", "3.4e38", "3.5e38", "1e-46", "5e-324", "1e999", #""inf""#]
  private static let strings = [
    #""""#, #""red""#, #""dark_blue""#, #""é😀""#, #""\u00e9\ud83d\ude00\n\/\u0000""#, #""aGk=""#,
    #""https://example.com/a?b=c""#, #""2024-03-09T17:45:00Z""#, #""2024-03-09T17:45:00+01:00""#,
  ]
  private static let dictionaries = [
    "{}", #"{"red":1,"dark_blue":2}"#, #"{"a":1,"a":2}"#, #"{"1":1,"2":2}"#, #"{"a_b":null}"#,
  ]
  private static let keys = [
    "id", "full_name", "fullName", "_a_b_", "__", "URL_of_HTML", "a_1st", "é_ü", "e\u{301}_ü", "",
    "super", "a_key_that_is_longer_than_fifteen_bytes",
  ]

  private static let leaves: [Leaf] = {
    let integerTypes: [any (Decodable & Sendable).Type] = [
      Int.self, Int8.self, Int16.self, Int32.self, Int64.self, UInt.self, UInt8.self, UInt16.self,
      UInt32.self, UInt64.self, Int?.self,
    ]
    return integerTypes.map { Leaf($0, integers) } + [
      Leaf(Bool.self, ["true", "false"]), Leaf(Double.self, reals), Leaf(Float.self, reals),
      Leaf(Decimal.self, reals), Leaf(String.self, strings), Leaf(Colour.self, strings),
      Leaf(URL.self, strings), Leaf(Data.self, strings + ["[1,255]"]),
      Leaf(Date.self, strings + reals), Leaf(Date?.self, reals),
      Leaf([Int].self, integers.map { "[7,\($0)]" } + ["[]", "[null]"]),
      Leaf([Double].self, reals.map { "[\($0)]" }), Leaf([String].self, [#"["a","b"]"#, "[1]"]),
      Leaf(Unordered<String, Int>.self, dictionaries),
      Leaf(Unordered<String, Int?>.self, dictionaries),
      Leaf(Unordered<Int, Int>.self, [dictionaries[3], "{}", #"{"x":1}"#]),
      Leaf(Unordered<Colour, Int>.self, [dictionaries[1], "{}"]),
      Leaf(
        Synthesized.self,
        [
          #"{"id":1,"full_name":"a","fullName":"b","score":null,"isOn":true}"#, #"{"score":1}"#,
          #"{"id":2,"next":[{"id":3,"score":0.5},{"id":4,"isOn":1}]}"#,
        ]),
    ]
  }()

  init(depth: Int, using random: inout SeededRandom) {
    switch depth == 0 ? 0 : random.number(0...3) {
    case 0: self = .leaf(random.pick(Self.leaves))
    case 1: self = .array(Shape(depth: depth - 1, using: &random))
    default:
      self = .object(
        (0..<random.number(0...5)).map { _ in
          (random.pick(Self.keys), Shape(depth: depth - 1, using: &random))
        })
    }
  }

  func text(using random: inout SeededRandom) -> String {
    if random.chance(0.06) { return random.pick(["null", "true", "7", #""x""#, "[]", "{}"]) }
    let comma = random.pick([",", ", ", ",\n\t"])
    switch self {
    case .leaf(let leaf):
      return random.pick(leaf.samples)
    case .array(let shape):
      let elements = (0..<random.number(0...3)).map { _ in shape.text(using: &random) }
      return "[\(elements.joined(separator: comma))]"
    case .object(let fields):
      var members: [String] = []
      for (key, shape) in fields where random.chance(0.9) {
        let spelling = random.chance(0.1) ? key.replacing("a", with: #"\u0061"#) : key
        members.append("\"\(spelling)\":\(shape.text(using: &random))")
      }
      if random.chance(0.05) { members += (0..<70).map { "\"extra\($0)\":0" } }
      return "{\(members.shuffled(using: &random).joined(separator: comma))}"
    }
  }
}
