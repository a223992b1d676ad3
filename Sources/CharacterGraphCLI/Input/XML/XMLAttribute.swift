import CharacterGraphFormats
import CharacterGraphSupport

/// An attribute that a GraphML or GEXF file declares for its nodes or its edges.
struct XMLAttribute {
  private enum Scalar { case text, number, boolean }

  private static let numbers: Set = [
    "int", "integer", "long", "short", "byte", "float", "double", "biginteger", "bigdecimal",
  ]

  let name: String
  private let scalar: Scalar
  private let isList: Bool

  /// - Parameter type: Such as `double` or `liststring`.
  init(name: String, type: String?) {
    let type = type?.folded ?? ""
    let element = String(type.trimmingPrefix("list"))
    self.name = name
    isList = type.hasPrefix("list")
    scalar = element == "boolean" ? .boolean : Self.numbers.contains(element) ? .number : .text
  }

  /// Nil if there is none. What does not fit the type stays text, so that nothing is lost.
  func value(_ text: String) -> AttributeValue? {
    guard isList, !text.isEmpty else { return element(text) }
    // GEXF 1.3 writes `[a, b]`, and the versions before it `a|b`.
    let isBracketed = text.hasPrefix("[") && text.hasSuffix("]")
    var quote: Character?
    let items = (isBracketed ? text.dropFirst().dropLast() : text[...]).split { character in
      if character == "\"" { quote = quote == nil ? character : nil }
      return quote == nil && (isBracketed ? "," : "|,;").contains(character)
    }
    return .list(
      items.map { String($0).trimmed }.compactMap { item in
        let isQuoted = item.count > 1 && item.first == item.last && "\"'".contains(item.prefix(1))
        return element(isQuoted ? String(item.dropFirst().dropLast()) : item)
      })
  }

  private func element(_ text: String) -> AttributeValue? {
    guard case let word = text.trimmed, !word.isEmpty else { return nil }
    switch scalar {
    case .text: return .text(text)
    case .number: return AttributeValue(numberOrText: word)
    case .boolean: return Bool(xml: word).map { .json(String($0)) } ?? .text(word)
    }
  }
}

extension Bool {
  init?(xml word: String) {
    guard let value = word == "1" ? true : word == "0" ? false : Bool(word.folded) else {
      return nil
    }
    self = value
  }
}

/// The attributes that a file has declared so far.
struct XMLDeclarations {
  private struct Domain {
    var attributes: [String: XMLAttribute] = [:]
    var defaults: [(key: String, value: AttributeValue)] = []
    var undeclared: Set<String> = []
  }

  /// Those of nodes, and those of edges.
  private var domains = [Domain(), Domain()]
  private var latest: (attribute: XMLAttribute, domains: [Int])?

  /// - Parameter domain: "node", "edge" or "all". Any other is of no use here.
  mutating func declare(_ attribute: XMLAttribute, id: String, for domain: String, line: Int) throws
  {
    let places = ["node": [0], "edge": [1], "all": [0, 1]][domain] ?? []
    for place in places {
      guard !domains[place].undeclared.contains(id) else {
        throw FormatError(
          line: line, "\(Wording.quoted(id)) is declared after its first use; move it up")
      }
      domains[place].attributes[id] = attribute
    }
    latest = (attribute, places)
  }

  /// For the attribute that was declared last.
  mutating func setDefault(_ text: String) {
    guard let (attribute, places) = latest.take(), let value = attribute.value(text) else { return }
    for place in places { domains[place].defaults.append((attribute.name, value)) }
  }

  /// One that was never declared is text, and is named by its id.
  mutating func attribute(_ id: String, ofEdge: Bool) -> XMLAttribute {
    let (own, other) = ofEdge ? (1, 0) : (0, 1)
    if let attribute = domains[own].attributes[id] { return attribute }
    domains[own].undeclared.insert(id)
    return domains[other].attributes[id] ?? XMLAttribute(name: id, type: nil)
  }

  func addDefaults(to element: inout OpenElement) {
    for (key, value) in domains[element.target == nil ? 0 : 1].defaults
    where element.fields[key] == nil {
      element.fields[key] = value
    }
  }
}
