/// The `Decoder` of one value, and its single-value container.
///
/// Each decoder links to that of the container around it, so a coding path costs nothing until it
/// is asked for. Containers read plain numbers and strings straight from the tape, and make a
/// decoder only for a value that has an `init(from:)` to run or an error to report.
final class ValueDecoder {
  /// How a value is reached from its container.
  enum Step {
    case key(any CodingKey)
    case index(Int)
  }

  let node: JSONNode
  let context: DecodingContext
  private let link: (parent: ValueDecoder, step: Step)?
  /// Built on demand, for an object whose keys cannot simply be searched.
  var memberTable: MemberTable?
  /// Kept, since a loop may ask an unkeyed container for its count on every turn.
  private(set) lazy var elementCount = node.elements.reduce(0) { count, _ in count + 1 }

  /// Without a `link`, the coding path is the node's path in its document.
  init(_ node: JSONNode, in context: DecodingContext, link: (ValueDecoder, Step)? = nil) {
    self.node = node
    self.context = context
    self.link = link
  }

  func child(_ node: JSONNode, at step: Step) -> ValueDecoder {
    ValueDecoder(node, in: context, link: (self, step))
  }

  /// A null that stands in for a member that is not there, at the place of this object.
  func absentChild(at step: Step) -> ValueDecoder {
    let null = JSONDocument.standIn(
      "null", .null, origin: .init(position: context.position(of: node)))
    return ValueDecoder(
      null.first, in: DecodingContext(null, options: context.options), link: (self, step))
  }
}

extension ValueDecoder: Decoder {
  var userInfo: [CodingUserInfoKey: Any] { context.options.userInfo }

  var codingPath: [any CodingKey] {
    var keys: [any CodingKey] = []
    var decoder = self
    while let (parent, step) = decoder.link {
      switch step {
      case .key(let key): keys.append(key)
      case .index(let index): keys.append(AnyCodingKey(index: index))
      }
      decoder = parent
    }
    return decoder.context.document.path(to: decoder.node).map(AnyCodingKey.init) + keys.reversed()
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    guard node.isObject else { throw notAnObject }
    return KeyedDecodingContainer(JSONKeyedContainer(decoder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    guard node.isArray else { throw notAnArray }
    return JSONUnkeyedContainer(self)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
}
