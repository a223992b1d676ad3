import CharacterGraphSupport
import StreamingJSON

/// Anything that an expression can give.
package enum QueryValue: Sendable {
  case null
  case bool(Bool)
  case integer(Int64)
  case float(Double)
  case string(String)
  case list([QueryValue])
  case map(QueryMap)
  case node(Int)
  case link(QueryLink)
  case path(QueryPath)
}

typealias Value = QueryValue

/// The values of a query's variables, each in its slot.
typealias Row = [Value]

extension QueryValue {
  init(_ truth: Bool?) { self = truth.map(Value.bool) ?? .null }
  init(_ integer: Int) { self = .integer(Int64(integer)) }

  /// A number with a point or an exponent, or too large for an integer, is a float.
  package init(_ json: JSONNode) {
    if let string = json.string {
      self = .string(string)
    } else if json.isNumber {
      let text = json.source.string
      self = Int64(text).map(Value.integer) ?? Double(text).map(Value.float) ?? .null
    } else if json.isArray {
      self = .list(json.elements.map(Value.init))
    } else if json.isObject {
      self = .map(QueryMap(json.members.map { ($0.key.string ?? "", Value($0.value)) }))
    } else {
      self = json.isNull ? .null : .bool(json.source == Bytes("true"))
    }
  }

  package var isNull: Bool { if case .null = self { true } else { false } }
  var node: Int? { if case .node(let node) = self { node } else { nil } }
  var link: QueryLink? { if case .link(let link) = self { link } else { nil } }
  var list: [Value]? { if case .list(let items) = self { items } else { nil } }
  var string: String? { if case .string(let text) = self { text } else { nil } }
  var integer: Int64? { if case .integer(let integer) = self { integer } else { nil } }

  var number: Double? {
    switch self {
    case .integer(let integer): Double(integer)
    case .float(let float): float
    default: nil
    }
  }

  /// Nil is the language's "unknown".
  func truth() throws(QueryError) -> Bool? {
    switch self {
    case .bool(let truth): truth
    case .null: nil
    default: throw ValueType.bool.refusal(of: self, by: "a condition")
    }
  }

  /// How many values it counts as in memory. Text counts one more for each 24 bytes.
  func weight(depth: Int = 0) throws(QueryError) -> Int {
    func sum(_ items: some Sequence<Value>) throws(QueryError) -> Int {
      guard depth < QueryLimits.valueNesting else {
        throw QueryError("lists and maps are nested more than \(QueryLimits.valueNesting) deep")
      }
      var total = 2
      for item in items { total += try item.weight(depth: depth + 1) }
      return total
    }
    return switch self {
    case .string(let text): 1 + text.utf8.count / 24
    case .list(let items): try sum(items)
    case .map(let map): try sum(map.members.lazy.map(\.value)) + map.members.count
    case .path(let path): 2 + path.links.count
    default: 1
    }
  }
}

/// Values by key, in the order in which they were written.
package struct QueryMap: Sendable {
  package typealias Member = (key: String, value: QueryValue)

  package private(set) var members: [Member] = []

  /// Of two members with one key, the last counts.
  package init(_ members: [Member] = []) {
    guard members.count > 1 else {
      self.members = members
      return
    }
    var places: [String: Int] = [:]
    for member in members {
      if let place = places[member.key] {
        self.members[place] = member
      } else {
        places[member.key] = self.members.count
        self.members.append(member)
      }
    }
  }

  package subscript(key: String) -> QueryValue { members.first { $0.key == key }?.value ?? .null }

  /// The keys in order, and their values: what two maps are compared by.
  var sorted: (keys: [String], values: [Value]) {
    let sorted = members.sorted { $0.key < $1.key }
    return (sorted.map(\.key), sorted.map(\.value))
  }
}
