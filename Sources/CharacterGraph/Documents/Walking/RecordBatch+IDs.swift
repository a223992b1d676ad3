import StreamingJSON

extension RecordBatch {
  /// Reads an id. Null and blank text are no id.
  @inline(__always)
  mutating func addID(_ node: JSONNode) throws(Unusable) -> ID? {
    if node.kind == .integer, let integer = Int64(canonical: node.source) {
      return .integer(integer)
    }
    return try addUncommonID(node.unwrappedID)
  }

  private mutating func addUncommonID(_ node: JSONNode) throws(Unusable) -> ID? {
    if node.isNull { return nil }
    if node.isString { return id(spelled: addTrimmed(node)) }
    guard node.isNumber, let digits = Self.integerDigits(of: node.source) else {
      throw Unusable(
        node, "is \(node.summary), but an id is an integer or a string",
        advice: node.isObject
          ? "If the id is inside it, or elsewhere, name its path with --id." : nil)
    }
    return id(spelled: digits.withBytes { add($0) })
  }

  func id(spelled span: Span) -> ID? {
    guard !span.isEmpty else { return nil }
    return Int64(canonical: self[span]).map(ID.integer) ?? .text(span)
  }

  /// A JSON number in plain digits, exactly, if it is whole: "7.0" and "70e-1" are "7".
  private static func integerDigits(of number: Bytes) -> [UInt8]? {
    let zero = UInt8(ascii: "0")
    let halves = number.split { $0 | 0x20 == UInt8(ascii: "e") }
    let parts = halves[0].drop { $0 == UInt8(ascii: "-") }.split(separator: UInt8(ascii: "."))
    var digits = Array(parts.joined().drop { $0 == zero })
    guard !digits.isEmpty else { return [zero] }
    guard let exponent = halves.count > 1 ? Int32(String(decoding: halves[1], as: UTF8.self)) : 0
    else { return nil }

    let shift = Int(exponent) - (parts.count > 1 ? parts[1].count : 0)
    if shift < 0 {
      guard -shift < digits.count, digits.suffix(-shift).allSatisfy({ $0 == zero }) else {
        return nil
      }
      digits.removeLast(-shift)
    } else {
      // No id has a hundred zeros, and "1e999999999" must not take a gigabyte.
      guard shift <= 100 else { return nil }
      digits += repeatElement(zero, count: shift)
    }
    return number[0] == UInt8(ascii: "-") ? [number[0]] + digits : digits
  }
}

/// An element that cannot be read as a character, a studio or a link.
struct Unusable: Error, @unchecked Sendable {  // It never leaves the walker's thread.
  /// The value at fault.
  let node: JSONNode
  /// What follows the value's path in a message.
  let problem: String
  var advice: String?

  init(_ node: JSONNode, _ problem: String, advice: String? = nil) {
    self.node = node
    self.problem = problem
    self.advice = advice
  }
}
