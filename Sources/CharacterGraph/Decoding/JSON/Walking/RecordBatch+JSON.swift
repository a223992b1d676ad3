import CharacterGraphSupport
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
    guard node.isNumber, let digits = NumberText(node.source).wholeDigits else {
      throw Unusable(
        node, "is \(node.summary), but an id is an integer or a string",
        advice: node.isObject
          ? "If the id is inside it, or elsewhere, name its path with \(.id)." : nil)
    }
    return id(spelled: digits.withBytes { add($0) })
  }

  /// `2:7`, for the id 7 among those of book 2.
  mutating func id(_ id: ID, within scope: JSONNode) -> ID {
    .text(add("\(scope.string?.trimmed ?? scope.source.string):\(self[id].owned)"))
  }

  /// Adds a string's text, or a number's digits, without the white space around it.
  @inline(__always)
  mutating func addTrimmed(_ node: JSONNode) -> Span {
    node.withText { add($0) } ?? add(node.source)
  }

  @inline(__always)
  mutating func addField(_ node: JSONNode) -> Field {
    let span = node.isNull ? .none : addTrimmed(node)
    return span.isEmpty ? .null : .text(span)
  }

  /// Adds `"key":value` to the object that starts at `start`, opening it if need be.
  @inline(__always)
  mutating func addMember(_ value: JSONNode, toObjectAt start: Int) {
    text.append(text.count == start ? UInt8(ascii: "{") : UInt8(ascii: ","))
    value.node(at: value.index &- 1).writeMinified(onto: &text)
    text.append(UInt8(ascii: ":"))
    value.writeMinified(onto: &text)
  }

  /// Closes the object that starts at `start`. One with no members is no text at all.
  @inline(__always)
  mutating func endObject(at start: Int) -> Span {
    if text.count > start { text.append(UInt8(ascii: "}")) }
    return span(from: start)
  }

  /// Adds an object's members, but for those whose values have their places in `used`.
  @inline(__always)
  mutating func addObject(_ object: JSONNode, without used: SIMD4<Int> = .zero) -> Span {
    let start = text.count
    for (_, value) in object.members where !any(used .== value.index) {
      addMember(value, toObjectAt: start)
    }
    return endObject(at: start)
  }
}

/// An element that cannot be read as a character, a studio or a link.
struct Unusable: Error, @unchecked Sendable {  // It never leaves the walker's thread.
  /// The value at fault.
  let node: JSONNode
  /// What follows the value's path in a message.
  let problem: String
  var advice: Phrase?

  init(_ node: JSONNode, _ problem: String, advice: Phrase? = nil) {
    self.node = node
    self.problem = problem
    self.advice = advice
  }
}
