/// A command, declared once. Parsing, help, completions and the man page all come from this.
struct Command: Sendable {
  let name: String
  let summary: String
  /// More about it, for its own help page.
  var details = ""
  var operands: [Operand] = []
  var options: [Option] = []
  /// Arguments that follow the command's name, and what they do.
  let examples: KeyValuePairs<String, String>
  /// What became of the data when it fails.
  var outcomeOfFailure: String?
  let run: @MainActor (Call, Console) async throws -> Void

  var allOptions: [Option] { options + [.help] }

  var usage: String {
    (["chargraph", name] + operands.map(\.usage) + (options.isEmpty ? [] : ["[OPTIONS]"]))
      .joined(separator: " ")
  }
}

struct Operand: Sendable {
  enum Count {
    case one, optional, oneOrMore, any

    var isRequired: Bool { self == .one || self == .oneOrMore }
    var repeats: Bool { self == .oneOrMore || self == .any }
  }

  let name: String
  var count = Count.one
  var kind = ValueKind.text

  static let who = Operand(name: "WHO", kind: .stored(.names))

  var usage: String {
    switch count {
    case .one: name
    case .optional: "[\(name)]"
    case .oneOrMore: name + "..."
    case .any: "[\(name)...]"
    }
  }
}

/// What an option or an operand accepts.
enum ValueKind: Sendable, Equatable {
  case text
  case file
  case number(minimum: Int)
  case choice([String])
  /// Any text, which a shell completes from the database.
  case stored(StoredWords)
}

enum StoredWords: String, CaseIterable { case names, relations, kinds }

struct Option: Sendable {
  let name: String
  var letter: Character?
  /// What help calls its value; nil for a switch.
  var value: String?
  var kind = ValueKind.text
  var isRepeatable = false
  let help: String

  var flag: String { "--" + name }

  var usage: String {
    (letter.map { "-\($0), " } ?? "") + flag + (value.map { " " + $0 } ?? "")
  }
}

// The options that several commands share.
extension Option {
  static let help = Option(name: "help", letter: "h", help: "Show this help")
  static let json = Option(name: "json", help: "Print JSON")
  static let database = Option(
    name: "db", value: "PATH", kind: .file,
    help: "The database (default: $CHARGRAPH_DB, else characters.db)")
  static let timeout = Option(
    name: "timeout", value: "SECONDS", kind: .number(minimum: 0),
    help: "How long to wait for another writer (default: 60)")
  static let anyRelation = Option(
    name: "relation", value: "NAME", kind: .stored(.relations), isRepeatable: true,
    help: "Follow only this relation; repeatable (default: all)")
  static let weight = Option(
    name: "weight", value: "KEY", help: "Read each edge's strength from this attribute")
  static let bothWays = Option(name: "undirected", help: "Follow edges both ways")
  static let sample = Option(
    name: "sample", value: "N", kind: .number(minimum: 2),
    help: "Estimate betweenness or closeness from N nodes")

  static func limit(_ help: String) -> Option {
    Option(name: "limit", value: "N", kind: .number(minimum: 0), help: help)
  }

  static func depth(_ help: String) -> Option {
    Option(name: "depth", value: "N", kind: .number(minimum: 1), help: help)
  }

  static func output(_ help: String) -> Option {
    Option(name: "output", letter: "o", value: "PATH", kind: .file, help: help)
  }
}
