import Foundation
import StreamingJSON

func checkTypes(_ data: Data) {
  let decoder = StreamingJSONDecoder()
  if data.count % 2 == 0 { decoder.keyDecodingStrategy = .convertFromSnakeCase }
  precondition((try? decoder.decode(Probe.self, from: data)) != nil, "a walk failed")
}

/// Visits every value, and tries to read it as every type.
private struct Probe: Decodable {
  init(from decoder: any Decoder) throws {
    // Each try builds an error with its path, so depth would only slow the fuzzer down.
    let depth = decoder.codingPath.count
    guard depth < 6 else { return }
    if let object = try? decoder.container(keyedBy: AnyCodingKey.self) {
      for key in object.allKeys { _ = try object.decode(Probe.self, forKey: key) }
      _ = try Probe(from: object.superDecoder(forKey: "\0absent"))
      _ = try? decoder.decodeNumbered(String.self, prefix: "step", partners: ["strMeasure"])
      _ = try? Discriminator("type").decode(["a": Variant { (_: [String: Int]) in }], from: decoder)
      _ = try? Page<JSONValue, Int8>(from: decoder)
    } else if var array = try? decoder.unkeyedContainer() {
      while !array.isAtEnd { _ = try array.decode(Probe.self) }
      precondition(array.count == array.currentIndex, "an array miscounts")
      _ = try LossyArray<UInt16>(from: decoder)
    } else {
      try checkScalar(decoder.singleValueContainer())
    }
  }
}

private func checkScalar(_ value: any SingleValueDecodingContainer) throws {
  _ = try? value.decode(LenientID.self)
  guard let number = try? value.decode(JSONNumber.self) else {
    _ = (try value.decode(LenientURL.self), try? value.decode(Data.self))
    if let date = try? value.decode(ISO8601Date.self), let text = try? JSONEncoder().encode(date) {
      let again = try JSONDecoder().decode(ISO8601Date.self, from: text)
      precondition(
        abs(again.wrappedValue.timeIntervalSince(date.wrappedValue)) < 1e-6, "a date moved")
    }
    return
  }
  check(try? value.decode(Double.self), isNearestTo: number)
  check(try? value.decode(Float.self), isNearestTo: number)
  check(try? value.decode(Int8.self), isExactly: number)
  check(try? value.decode(Int64.self), isExactly: number)
  check(try? value.decode(UInt64.self), isExactly: number)
  _ = (try? value.decode(Decimal.self), try? JSONEncoder().encode(number))
}

private func check<Value: BinaryFloatingPoint & LosslessStringConvertible>(
  _ value: Value?, isNearestTo number: JSONNumber
) {
  let expected = Value(number.description)
  let isOutOfRange = expected?.isInfinite == true || expected?.isZero == true
  precondition(value == expected || value == nil && isOutOfRange, "a number is rounded wrongly")
}

private func check<Value: FixedWidthInteger>(_ value: Value?, isExactly number: JSONNumber) {
  let isRight = value.map { JSONNumber($0) == number } ?? (Value(number.description) == nil)
  precondition(isRight, "an integer is misread")
}
