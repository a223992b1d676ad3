import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

/// Prints the answer to a query, with the filters, order and columns that a call asks for.
struct QueryTable {
  /// A number that a command has for each row, such as a distance.
  struct Figure {
    let title: String
    /// Its key in JSON, if it is there.
    var key: String?
    let values: [CharacterID: Int]
  }

  static let options: [Option] = [.filter, .from, .sort, .reverse, .shown, .most, .database, .json]

  private let call: Call
  private let console: Console
  private let whenEmpty: String
  private let fields: [String]

  init(_ call: Call, _ console: Console, whenEmpty: String) throws {
    self.call = call
    self.console = console
    self.whenEmpty = try call.filters().isEmpty ? whenEmpty : "Nothing passes the filter."
    fields = call.columns.filter { $0 != "id" && $0 != "name" }
  }

  /// Whether the call asks for the whole answer as it is.
  var isPlain: Bool { ![.filter, .sort, .reverse, .shown, .most].contains(where: call.has) }

  /// Returns whether there was nobody to print.
  @discardableResult
  func print(_ query: CharacterQuery, figure: Figure? = nil, from graph: borrowing GraphSnapshot)
    throws -> Bool
  {
    var query = try call.narrowed(query)
    if let field = call.text(.sort) { query = query.sorted(by: field) }
    if call.has(.reverse) { query = query.reversed() }
    try graph.validate(query, fields: fields)

    let columns: [Listing.Column] =
      [.id, .name] + (figure.map { [.init(title: $0.title, isNumeric: true)] } ?? [])
      + fields.map { .init(title: $0.uppercased(), isNumeric: nil) }
    var isEmpty = call.number(.most) != 0
    try Listing.print(columns, for: call, console, whenEmpty: whenEmpty) { listing in
      try graph.forEachCharacter(in: query, fields: fields, limit: call.number(.most)) {
        character, values in
        let number = figure?.values[character.id]
        let cells = values.map(cell)
        isEmpty = false
        try listing.add(character, cells: (number.map { [String($0)] } ?? []) + cells) { json in
          if let key = figure?.key { json.member(key, number) }
          let taken = ["avatarPath", figure?.key, character.kind == .character ? nil : "kind"]
          for (field, value) in zip(fields, values) where !taken.contains(field) {
            json.member(field, RawJSON(value.json))
          }
        }
      }
    }
    if isEmpty { try call.hint(forEmpty: query, in: graph).map(console.note) }
    return isEmpty
  }

  /// A terminal gets a list without its brackets and quotes.
  private func cell(_ value: JSONValue) -> String {
    guard console.isTerminal, let items = value.array else {
      return value == .null ? "" : value.string ?? value.json
    }
    return items.map { $0.string ?? $0.json }.joined(separator: ", ")
  }
}

extension Option {
  fileprivate static let most = limit("Print at most N")
  fileprivate static let sort = Option(name: "sort", value: "KEY", help: "Order by this field")
  fileprivate static let reverse = Option(name: "reverse", help: "In the opposite order")
  fileprivate static let shown = columns("Print these fields too")
}
