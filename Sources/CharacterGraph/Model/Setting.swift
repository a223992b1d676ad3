import CharacterGraphSupport

/// An option or a call that advice refers to, perhaps with a value to give it.
public struct Setting: Sendable, Hashable, Codable, CustomStringConvertible {
  /// As the library spells it, such as `skipInvalid`.
  public let name: String
  /// The value that the advice gives it, if any.
  public private(set) var value: String?
  private let word: String?

  /// - Parameter word: Its flag without the dashes, if that is not its name with hyphens.
  init(_ name: String, word: String? = nil) {
    self.name = name
    self.word = word
  }

  /// This setting with a value.
  public func set(to value: String?) -> Setting {
    var setting = self
    setting.value = value
    return setting
  }

  /// As it is written in Swift: an argument such as `records: "data"` or, for an option that the
  /// initializer lacks, a statement such as `options.kind = "film"`.
  public var description: String {
    let (name, literal) = self == .undirected ? ("directed", "false") : (name, literal)
    let isProperty = Self.properties.contains(name)
    let subject = isProperty ? "options." + name : name
    return "`\(subject)\(literal.map { (isProperty ? " = " : ": ") + $0 } ?? "")`"
  }

  private static let properties: Set = [
    "allRelations", "directed", "encoding", "ends", "format", "kind", "mapping", "relationFrom",
    "source", "sourceName", "split", "sum", "target",
  ]

  /// Its value in the type that the option has.
  private var literal: String? {
    func quoted(_ text: some StringProtocol) -> String { String(text).debugDescription }
    return switch name {
    case "allRelations", "append", "directed", "follow", "force", "skipInvalid", "strict", "sync":
      value ?? "true"
    case "depth", "maxPages", "maxRequests", "sample": value
    case "ends", "format": value.map { "." + $0 }
    case "name": value.map { "[\($0.split(separator: ",").map(quoted).joined(separator: ", "))]" }
    case "relations": value.map { "[\(quoted($0))]" }
    default: value.map(quoted)
    }
  }

  /// As it is written in a shell, which is the form that a report's suggestions have.
  public var flag: String {
    let hyphenated = name.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
    return "--" + (word ?? hyphenated) + (value.map { " " + Wording.shellWord($0) } ?? "")
  }
}

// Those of a store. An import's are beside `ImportOptions`.
extension Setting {
  package static let databasePath = Setting("path")
  package static let timeout = Setting("timeout")
  /// Where an export goes.
  package static let destination = Setting("to")
  package static let importing = Setting("importJSON(at:)")
  package static let listingCharacters = Setting("characters()")
  package static let linking = Setting("pinLink(_:to:)")
  package static let unlinking = Setting("pinUnlink(_:from:)")
  package static let listingStudios = Setting("studios()")
}
