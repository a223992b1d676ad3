import Foundation
import StreamingJSON
import TestSupport
import Testing

@Suite struct ListHelperTests {
  @Test(arguments: Backend.allCases)
  func aLossyArraySaysWhatItDropped(backend: Backend) throws {
    struct Box: Codable { @LossyArray var list: [Int] }
    let box = try backend.decode(Box.self, #"{"list": [1, "x", null, {"a": [2]}, 3]}"#)
    #expect(box.list == [1, 3])
    #expect(box.$list.map(\.index) == [1, 2, 3])
    #expect(
      box.$list.map { Failure($0.error).kind } == ["typeMismatch", "valueNotFound", "typeMismatch"])
    #expect(try encoded(box) == ["list": [1, 3]])
    #expect(
      failure { try backend.decode(Box.self, #"{"list": 1}"#) }?.summary == "typeMismatch at list")
  }

  struct Steps: Decodable {
    let all: [String]
    let complete: [Int]

    init(from decoder: any Decoder) throws {
      all = try decoder.decodeNumbered(String.self, prefix: "a", partners: ["b"])
        .map { "\($0.number) \($0.value) \($0.partners[0] ?? "-")" }
      complete = try decoder.decodeNumbered(
        String.self, prefix: "a", partners: ["b"], completeOnly: true
      )
      .map(\.number)
    }
  }

  @Test(arguments: Backend.allCases)
  func numberedKeysPairUpByNumber(backend: Backend) throws {
    let steps = try backend.decode(
      Steps.self,
      """
      {"a1000": "w", "a10": "x", "b10": "X", "a2": "y", "b2": " ", "a3": " ", "b3": "lone",
       "a4": null, "b9": "Z", "a09": "z", "a": 1, "a-1": 1, "a1x": 1, "a٣": 1}
      """)
    #expect(steps.all == ["2 y -", "9 z Z", "10 x X", "1000 w -"])
    #expect(steps.complete == [9, 10])
  }

  @Test(
    arguments: [
      (#"{"a1": 5}"#, "typeMismatch"), (#"{"a1": "x", "a01": "y"}"#, "dataCorrupted"),
      (#"{"a99999999999999999999": "x"}"#, "dataCorrupted"),
    ], Backend.allCases)
  func badNumberedKeysAreErrors(example: (text: String, kind: String), backend: Backend) {
    #expect(failure { try backend.decode(Steps.self, example.text) }?.kind == example.kind)
  }

  struct Count: Codable, Equatable { let count: Int }
  typealias Numbers = Page<Count, Int>

  @Test(arguments: Backend.allCases)
  func aPageFindsItsOnlyArray(backend: Backend) throws {
    let page = try backend.decode(Numbers.self, #"{"count": 9, "things": [1, 2]}"#)
    #expect(page == Page(facts: Count(count: 9), items: [1, 2], itemsKey: "things"))
    #expect(try encoded(page) == ["count": 9, "things": [1, 2]])
    let two = failure { try backend.decode(Numbers.self, #"{"count": 9, "b": [], "a": []}"#) }
    #expect(two?.message.contains(#"could be "a" or "b""#) == true)
    #expect(failure { try backend.decode(Numbers.self, #"{"count": 9}"#) }?.kind == "dataCorrupted")
  }

  @Test func aPageCanBeToldItsKey() throws {
    func items(at key: String) throws -> [Int] {
      let data = Data(#"{"count": 1, "a": [1], "b": [2], "c": null}"#.utf8)
      return try StreamingJSONDecoder().decode(Numbers.self, from: data, configuration: key).items
    }
    #expect(try items(at: "b") == [2] && items(at: "c") == [])
    #expect(failure { try items(at: "d") }?.kind == "no d")
  }
}

@Suite struct VariantTests {
  struct Circle: Decodable, Equatable { let radius: Int }
  struct Dot: Decodable, Equatable {}

  enum Tagged: Decodable, Equatable {
    case circle(Circle)
    case dot(Dot)

    init(from decoder: any Decoder) throws {
      self = try Discriminator("is").decode(
        ["circle": Variant(Self.circle), "dot": Variant(Self.dot)], from: decoder)
    }
  }

  enum Untagged: Decodable, Equatable {
    case circle(Circle)
    case link(URL)

    init(from decoder: any Decoder) throws {
      self = try decoder.decodeFirst(of: [Variant(Self.circle), Variant(Self.link)])
    }
  }

  @Test(arguments: Backend.allCases)
  func theDiscriminatorAloneChooses(backend: Backend) throws {
    #expect(try backend.decode(Tagged.self, #"{"radius": 2, "is": "dot"}"#) == .dot(Dot()))
    let broken = failure {
      try backend.decode([Tagged].self, #"[{"is": "circle", "radius": "2"}]"#)
    }
    #expect(broken?.summary == "typeMismatch at #0/radius")
    let unknown = failure { try backend.decode(Tagged.self, #"{"is": "star"}"#) }
    #expect(unknown?.message.hasSuffix(#""star" is none of "circle", "dot""#) == true)
    #expect(failure { try backend.decode(Tagged.self, "{}") }?.kind == "no is")
  }

  @Test(arguments: Backend.allCases)
  func theFirstThatFitsWinsOrAllErrorsAreKept(backend: Backend) throws {
    let link = try #require(URL(string: "https://example.com"))
    #expect(
      try backend.decode([Untagged].self, #"[{"radius": 1}, "\#(link)"]"#)
        == [.circle(Circle(radius: 1)), .link(link)])
    let error = try #require(throws: DecodingError.self) {
      try backend.decode([Untagged].self, "[{}]")
    }
    let mismatch = try #require(Failure(error).cause as? VariantMismatch)
    #expect(
      mismatch.errors.map { Failure($0).summary } == ["no radius at #0", "typeMismatch at #0"])
    #expect(error.jsonLocation?.column == (backend == .streaming ? 2 : nil))
  }
}

@Suite struct LenientValueTests {
  @Test(
    arguments: [
      ("7", "7"), ("7.0", "7"), (#""007""#, "007"), ("-1e2", "-100"),
      ("123456789012345678901234567890", "123456789012345678901234567890"), ("1.5", nil),
      ("1e300", nil), ("true", nil), ("null", nil),
    ], Backend.allCases)
  func anIDIsAStringOrAWholeNumber(example: (text: String, id: String?), backend: Backend) {
    #expect((try? backend.decode(LenientID.self, example.text))?.wrappedValue == example.id)
  }

  @Test(arguments: Backend.allCases)
  func aURLIsNilUnlessItIsUsable(backend: Backend) throws {
    struct Link: Codable { @LenientURL var url: URL? }
    for value in [
      #""""#, #"" ""#, #""n/a""#, #""not a url""#, #""https://""#, #""http://[""#, "null", "4",
    ] {
      #expect(try backend.decode(Link.self, #"{"url": \#(value)}"#).url == nil, "\(value)")
    }
    #expect(try backend.decode(Link.self, "{}").url == nil)
    let link = try backend.decode(Link.self, #"{"url": " https://example.com/a.png\n"}"#)
    #expect(try encoded(link) == ["url": "https://example.com/a.png"])
  }

  @Test(
    arguments: [
      ("1970-01-01T00:00:01Z", 1), ("1970-01-01T00:00:01.25Z", 1.25),
      ("1970-01-01t01:00:00+01:00", 0),
      ("1969-12-31 22:30:00,5-0130", 0.5), ("2000-02-29T00:00:00+00", 951_782_400),
      ("1900-02-29T00:00:00Z", nil), ("1970-13-01T00:00:00Z", nil), ("1970-01-01T00:00:00", nil),
      ("1970-01-01T00:00:00.Z", nil), ("1970-01-01T00:00:00Z!", nil), ("1970-01-01", nil),
      ("", nil),
    ] as [(String, Double?)], Backend.allCases)
  func aDateMayHaveAFraction(example: (text: String, seconds: Double?), backend: Backend) {
    let decoder = backend.decoder
    decoder.dateDecodingStrategy = .lenientISO8601
    let date = try? decoder.decode(Date.self, from: Data("\"\(example.text)\"".utf8))
    #expect(date?.timeIntervalSince1970 == example.seconds)
  }

  @Test func datesAgreeWithFoundationAndSurviveEncoding() throws {
    var random = SeededRandom(seed: 3)
    for _ in 0..<300 {
      let date = Date(
        timeIntervalSince1970: Double(random.number(-9_000_000_000...250_000_000_000)))
      #expect(try encoded(ISO8601Date(wrappedValue: date)) == .string(date.ISO8601Format()))
      let precise = ISO8601Date(wrappedValue: date + Double.random(in: 0..<1, using: &random))
      #expect(try decode(ISO8601Date.self, encoded(precise).json) == precise)
    }
    for text in ["0000-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "2023-02-14T13:28:38.264Z"] {
      #expect(try encoded(decode(ISO8601Date.self, "\"\(text)\"")) == .string(text))
    }
    for seconds in [Double.nan, .infinity, 1e12, -1e12] {
      #expect(throws: EncodingError.self) {
        try encoded(ISO8601Date(wrappedValue: Date(timeIntervalSince1970: seconds)))
      }
    }
  }
}
