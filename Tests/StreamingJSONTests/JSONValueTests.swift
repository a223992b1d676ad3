import Foundation
import StreamingJSON
import Testing

@Suite struct JSONValueTests {
  private func value(_ text: String) throws -> JSONValue {
    try StreamingJSONDecoder().decode(JSONValue.self, from: Data(text.utf8))
  }

  @Test func textIsStrictSortedAndKeepsEveryDigit() throws {
    let text =
      #"{"z": [1.50, 1e999, -0, 123456789012345678901234567890,], "a": "\u00e9\/\n", "m": {}}"#
    #expect(
      try value(text).json
        == #"{"a":"é/\n","m":{},"z":[1.50,1e999,-0,123456789012345678901234567890]}"#)
  }

  @Test func partsAreReachedBySubscript() throws {
    let value = try value(#"{"a": [null, true, 7, "x"], "a": 0}"#)
    #expect(value == ["a": [.null, true, 7, "x"]])
    #expect(value["a"]?[1]?.bool == true)
    #expect(value["a"]?[2]?.number?.int == 7)
    #expect(value["a"]?[3]?.string == "x")
    #expect(value["a"]?[4] == nil && value["a"]?[-1] == nil && value[0] == nil)
  }

  @Test(arguments: [
    ("1", "1.0", true), ("1200", "12e2", true), ("0.05", "5E-2", true), ("-0", "0e9", true),
    ("1", "-1", false), ("9007199254740993", "9007199254740992", false),
    ("1e99999999999999999998", "1e99999999999999999999", false),
  ])
  func numbersCompareByValue(left: String, right: String, areEqual: Bool) throws {
    #expect(Set([try value(left), try value(right)]).count == (areEqual ? 1 : 2))
  }

  @Test(arguments: ["", " 1", "01", "1.", "+1", "nan", "0x10", "\"1\"", "1\0", "\u{FEFF}1"])
  func onlyJSONNumbersAreNumbers(text: String) { #expect(JSONNumber(text) == nil) }

  @Test func nonFiniteNumbersCannotBeMade() {
    #expect(JSONNumber(Double.nan) == nil && JSONNumber(-Double.infinity) == nil)
  }

  @Test func foundationReadsAndWritesIt() throws {
    let text = #"{"a_b":[null,false,"1",0.1,-9223372036854775808,18446744073709551615,{},[]]}"#
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let value = try decoder.decode(JSONValue.self, from: Data(text.utf8))
    #expect(value.json == text)
    #expect(try JSONEncoder().encode(value) == Data(text.utf8))
  }

  @Test func encodingNeverRounds() throws {
    let long = "[0.1234567890123456789012345,123456789012345678901234567890]"
    #expect(try JSONEncoder().encode(value(long)) == Data(long.utf8))
    for text in ["1e999", "0." + String(repeating: "7", count: 60)] {
      #expect(throws: EncodingError.self) { try JSONEncoder().encode(value(text)) }
    }
  }
}
